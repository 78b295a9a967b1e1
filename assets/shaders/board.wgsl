// The board: its border, its grid, and its cells when they are not sprites.
// Lengths are in physical pixels, and colours are linear.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}

struct Board {
    // Left, top, right and bottom: the border's outside, and the pixels that show cells.
    frame: vec4<f32>,
    inside: vec4<f32>,
    // How strongly each side of the border is drawn.
    sides: vec4<f32>,
    ground: vec4<f32>,
    board: vec4<f32>,
    grid: vec4<f32>,
    border: vec4<f32>,
    // The top left of each texture, and the pixels that all of it covers.
    cells_area: vec4<f32>,
    glow_area: vec4<f32>,
    // Where one mark on the ground is, how far it is to the next, and the length of its arms.
    marks: vec4<f32>,
    // For hexagons: the left, top, right and bottom of the world, in texels.
    world: vec4<f32>,
    // Grid lines are left out before this, where the first row and column have no neighbour.
    first_line: vec2<f32>,
    thickness: f32,
    radius: f32,
    pitch: f32,
    line: f32,
    line_strength: f32,
    half_size: f32,
    // From 0, where cells are solid squares, to 1, where they have their shape.
    detail: f32,
    // The width over which an edge fades, and the inverse of that width in texels.
    softness: f32,
    sharpness: f32,
    is_crisp: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> uniforms: Board;
// A texel for each cell: its colour, and its size as alpha.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smoothly: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var glow: texture_2d<f32>;

// A software driver fetches a uniform anew for each pixel, which doubles the cost of a frame. What
// comes from the vertices is nearly free, so `Board` travels that way.
struct Packed {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) frame: vec4<f32>,
    @location(1) @interpolate(flat) inside: vec4<f32>,
    @location(2) @interpolate(flat) sides: vec4<f32>,
    @location(3) @interpolate(flat) ground: vec4<f32>,
    @location(4) @interpolate(flat) board: vec4<f32>,
    @location(5) @interpolate(flat) grid: vec4<f32>,
    @location(6) @interpolate(flat) border: vec4<f32>,
    @location(7) @interpolate(flat) cells_area: vec4<f32>,
    @location(8) @interpolate(flat) glow_area: vec4<f32>,
    @location(9) @interpolate(flat) walls: vec4<f32>,
    @location(10) @interpolate(flat) spacing: vec4<f32>,
    @location(11) @interpolate(flat) edges: vec4<f32>,
    @location(12) @interpolate(flat) marks: vec4<f32>,
}

var<private> board: Board;

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) corner: vec3<f32>) -> Packed {
    let u = uniforms;
    return Packed(
        mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(corner, 1.0)),
        u.frame, u.inside, u.sides, u.ground, u.board, u.grid, u.border, u.cells_area, u.glow_area,
        vec4(u.first_line, u.thickness, u.radius),
        vec4(u.pitch, u.line, u.line_strength, u.half_size),
        vec4(u.detail, u.softness, u.sharpness, u.is_crisp),
        u.marks,
    );
}

fn unpacked(p: Packed) -> Board {
    return Board(
        p.frame, p.inside, p.sides, p.ground, p.board, p.grid, p.border, p.cells_area, p.glow_area,
        p.marks, vec4(0.0),
        p.walls.xy, p.walls.z, p.walls.w,
        p.spacing.x, p.spacing.y, p.spacing.z, p.spacing.w,
        p.edges.x, p.edges.y, p.edges.z, p.edges.w,
    );
}

fn covered(depth: f32) -> f32 {
    return saturate(depth / board.softness + 0.5);
}

// How far inside a rounded rectangle a point is.
fn depth_in(from_middle: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let beyond = abs(from_middle) - half_size + radius;
    return radius - length(max(beyond, vec2(0.0))) - min(max(beyond.x, beyond.y), 0.0);
}

fn shape(from_middle: vec2<f32>, half_size: f32) -> f32 {
#ifdef CROSS
    let corner = abs(from_middle);
    let along = min(0.5 * (corner.x + corner.y), 0.66 * half_size);
    let coverage = covered(0.24 * half_size - length(corner - along));
#else
    let radius = select(0.0, 0.44 * half_size, half_size > 1.6);
    let coverage = covered(depth_in(from_middle, vec2(half_size), radius));
#endif
    // Five levels look as smooth as 256, and make a much smaller GIF.
    return mix(coverage, round(4.0 * coverage) / 4.0, board.is_crisp);
}

fn grid_lines(pixel: vec2<f32>, from_middle: vec2<f32>) -> f32 {
    let distance = 0.5 * board.pitch - abs(from_middle);
    let near = saturate((distance + 0.5 * board.line) / board.softness + 0.5);
    let far = saturate((distance - 0.5 * board.line) / board.softness + 0.5);
    let lines = (near - far) * step(board.first_line, pixel);
    return max(lines.x, lines.y) * board.line_strength;
}

fn marks(pixel: vec2<f32>) -> f32 {
    let away = abs(fract((pixel - board.marks.xy) / board.marks.z + 0.5) - 0.5) * board.marks.z;
    return covered(min(0.13 * board.marks.w - min(away.x, away.y), board.marks.w - max(away.x, away.y)));
}

// The way from the top left of a texture, which hexagons slant.
fn upright(way: vec2<f32>) -> vec2<f32> {
#ifdef HEXAGONS
    let down = way.y / sqrt(0.75);
    return vec2(way.x + 0.5 * down, down);
#else
    return way;
#endif
}

// The middle of the hexagon in some row that is nearest to a place, and the way out to its edge at 0.5.
fn hexagon_in(row: f32, place: vec2<f32>) -> vec3<f32> {
    let along = place.x + 0.5 * (row - place.y);
    let away = abs(vec2(fract(along) - 0.5, place.y - row));
    return vec3(floor(along) + 0.5, row, max(away.x, 0.5 * away.x + 0.75 * away.y));
}

#ifdef GLOW
fn glow_at(pixel: vec2<f32>) -> vec3<f32> {
    let place = upright(pixel - board.glow_area.xy) / board.glow_area.zw;
    let root = textureSampleLevel(glow, smoothly, place, 0.0).rgb;
    return root * root;
}
#endif

fn bordered(pixel: vec2<f32>, colour: vec3<f32>) -> vec3<f32> {
    let from_middle = pixel - 0.5 * (board.frame.xy + board.frame.zw);
    let half_size = 0.5 * (board.frame.zw - board.frame.xy);
    let depth = depth_in(from_middle, half_size, board.radius);
    let beyond = abs(from_middle) - half_size;
    let sides = select(board.sides.zw, board.sides.xy, from_middle < vec2(0.0));
    let border = mix(board.board.rgb, board.border.rgb, select(sides.x, sides.y, beyond.y > beyond.x));
    return mix(board.ground.rgb, mix(border, colour, covered(depth - board.thickness)), covered(depth));
}

@fragment
fn fragment(in: Packed) -> @location(0) vec4<f32> {
    board = unpacked(in);
#ifdef TURNED
    let pixel = vec2(in.position.y, -in.position.x);
#else
    let pixel = in.position.xy;
#endif
    var colour = board.board.rgb;
#ifdef HEXAGONS
    let place = upright(pixel - board.cells_area.xy) / board.pitch;
    let upper = hexagon_in(floor(place.y - 0.5) + 0.5, place);
    let lower = hexagon_in(floor(place.y + 0.5) + 0.5, place);
    let hexagon = select(lower, upper, upper.z < lower.z);
    let exists = f32(all(hexagon.xy > uniforms.world.xy) && all(hexagon.xy < uniforms.world.zw));
    // Where hexagons are too small for lines, a tint shows how far the world reaches.
    let on_line = covered(board.line - (0.5 - hexagon.z) * board.pitch - 0.3);
    let tint = 0.12 * f32(any(abs(uniforms.world) < vec4(1e9)));
    colour = mix(colour, board.grid.rgb, exists * mix(tint, on_line, board.line_strength));
#else
    // A cell's shape is centred between two grid lines, each of which starts its cell.
    let place = (pixel - board.cells_area.xy - 0.5 * board.line) / board.pitch;
    let from_middle = (fract(place) - 0.5) * board.pitch;
#ifdef LINES
    colour = mix(colour, board.grid.rgb, grid_lines(pixel, from_middle));
#endif
#endif
#ifdef MARKS
    colour = mix(colour, board.border.rgb, 0.6 * marks(pixel));
#endif

#ifdef CELLS
    // Each pixel takes the cells under it by area, so that nothing shimmers as the camera moves.
    let blend = saturate((fract(place - 0.5) - 0.5) * board.sharpness + 0.5);
    let blended = floor(place - 0.5) + 0.5 + blend;
#ifdef HEXAGONS
    let texel = select(blended, hexagon.xy, board.pitch >= 3.0);
#else
    let texel = blended;
#endif
    let cell = textureSampleLevel(cells, smoothly, texel * board.pitch / board.cells_area.zw, 0.0);
#ifdef HEXAGONS
    let coverage = exists * mix(1.0, covered(board.half_size * cell.a - hexagon.z * board.pitch), board.detail);
#else ifdef SHAPES
    let coverage = mix(1.0, shape(from_middle, board.half_size * cell.a), board.detail);
#else
    let coverage = 1.0;
#endif
    colour += (cell.rgb - board.board.rgb) * coverage * step(0.002, cell.a);
#endif

#ifdef WALLS
    let is_inside = all(pixel >= board.inside.xy) && all(pixel < board.inside.zw);
    colour = bordered(pixel, select(board.board.rgb, colour, is_inside));
#endif
#ifdef GLOW
    colour += glow_at(pixel) * f32(all(pixel >= board.frame.xy) && all(pixel < board.frame.zw));
#endif
    return vec4(colour, 1.0);
}
