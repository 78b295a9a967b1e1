// One triangle that covers the target. Bevy's copy to the screen asks for it by these names.

#define_import_path bevy_core_pipeline::fullscreen_vertex_shader

struct FullscreenVertexOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn fullscreen_vertex_shader(@builtin(vertex_index) corner: u32) -> FullscreenVertexOutput {
    let right = select(0.0, 2.0, corner == 2u);
    let down = select(0.0, 2.0, corner == 1u);
    return FullscreenVertexOutput(vec4(2.0 * right - 1.0, 1.0 - 2.0 * down, 0.0, 1.0), vec2(right, down));
}
