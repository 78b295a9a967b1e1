// The tower's cubes. Nearly all is worked out at their corners, since a software driver pays for each pixel.
// Colours are linear.

struct Tower {
    // From a column, a row and a height over the top, to clip space.
    lens: mat4x4<f32>,
    // The colours from just under the top to the bottom.
    ramp: array<vec4<f32>, 6>,
    ground: vec4<f32>,
    top: vec4<f32>,
    lit: vec4<f32>,
    border: vec4<f32>,
    // The way to the light; and from 0 to 1, how much a face shows besides one flat colour.
    sun: vec4<f32>,
    // The height of the top; the number at which heights start again from 0; the layers that the ramp
    // covers; and the depth at which all has faded.
    heights: vec4<f32>,
    // How far it has risen from flat; pixels to a cell; whether any cubes are lit; whether the ground is dark.
    amounts: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tower: Tower;

struct Corner {
    @builtin(position) position: vec4<f32>,
#ifndef NEAR
    @location(0) @interpolate(flat) colour: vec3<f32>,
#else
    @location(0) colour: vec3<f32>,
    // In cells along the face.
    @location(1) place: vec2<f32>,
    // The colour of the seams between cubes, and the pixels to a cell.
    @location(2) @interpolate(flat) seam: vec4<f32>,
    @location(3) @interpolate(flat) strength: f32,
#endif
}

@vertex
fn vertex(@location(0) point: vec3<f32>, @location(1) normal: vec4<f32>, @location(2) look: vec4<f32>) -> Corner {
    let detail = tower.sun.w;
    let crowding = mix(normal.w, look.x, detail);
    let is_top = look.y;
    let is_lit = look.z;
    let is_border = look.w;
    let share = tower.amounts.x;
    let ground = tower.ground.rgb;
    var depth = tower.heights.x - point.z;
    depth += tower.heights.y * f32(depth < -0.5);
    let position = tower.lens * vec4(point.xy, -depth, 1.0);

    let along = 5.0 * depth / tower.heights.z;
    var colour = mix(tower.ramp[0].rgb, tower.ramp[1].rgb, saturate(along));
    colour = mix(colour, tower.ramp[2].rgb, saturate(along - 1.0));
    colour = mix(colour, tower.ramp[3].rgb, saturate(along - 2.0));
    colour = mix(colour, tower.ramp[4].rgb, saturate(along - 3.0));
    colour = mix(colour, tower.ramp[5].rgb, saturate(along - 4.0));
    colour = mix(mix(colour, tower.top.rgb, is_top), tower.lit.rgb, is_lit);
    colour = mix(colour, tower.border.rgb, is_border);

    let facing = 0.5 + 0.5 * dot(normal.xyz, tower.sun.xyz);
    let open = 1.0 - 0.62 * crowding;
    let light = (0.1 + 1.16 * facing * facing) * open * open;
    colour *= mix(1.0, mix(light, 0.35 + 0.65 * light, is_top), share);

    // What is far, deep or dim sinks into the ground. On a dark one, a little light still looks like much.
    let near = saturate(1.0 - 1.1 * share * (position.w - 1.0));
    let high = saturate(2.2 * (1.0 - depth / tower.heights.w));
    let bright = 1.0 - 0.72 * tower.amounts.z * (1.0 - max(is_lit, is_border));
    let seen = near * high * bright * max(share, max(is_top, is_border));
    colour = mix(ground, colour, seen * mix(1.0, seen, tower.amounts.w));

#ifndef NEAR
    return Corner(position, colour);
#else
    let pixels = tower.amounts.y / position.w;
    let is_level = abs(normal.z) > 0.5;
    let gap = is_top * f32(is_level);
    let strength = mix(mix(0.06, 0.22, tower.amounts.w), 1.0 - 0.45 * share, gap) * detail * (1.0 - is_border);
    let place = select(vec2(point.x + point.y, point.z), point.xy, is_level);
    return Corner(position, colour, place, vec4(ground, pixels), strength);
#endif
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
#ifndef NEAR
    return vec4(in.colour, 1.0);
#else
    let from_middle = abs(fract(in.place) - 0.5);
    let seam = saturate((max(from_middle.x, from_middle.y) - 0.46) * in.seam.w + 0.7);
    return vec4(mix(in.colour, in.seam.rgb, seam * in.strength), 1.0);
#endif
}
