//! The board as one quad, drawn by `assets/shaders/board.wgsl` from a texture with a texel for each
//! visible cell. The cost goes by its pixels, whatever the size of the world.

use bevy::{
    asset::uuid_handle,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, RenderPipelineDescriptor, ShaderType,
        SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    easing::Easing,
    glow::Glow,
    images::{replace_image, smooth_image},
    layout::{Canvas, Layout, Purpose, Row, SceneSystems},
    shades::Shades,
    sprites::{Spacing, placed},
    staging::Staging,
    theme::{Shape, Theme},
    viewport::{Stage, Viewport, corners},
};
use crate::life::{self, Grid};

const SHADER: Handle<Shader> = uuid_handle!("6f1c6f0e-3a57-4f0b-9d0c-c601b0a2d001");

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .add_systems(Update, draw.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let shader = Shader::from_wgsl(include_str!("../../assets/shaders/board.wgsl"), "board.wgsl");
    // A handle made from a UUID cannot have been dropped.
    let _ = world.resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    let [cells, glow] = [(); 2].map(|()| world.add_asset(smooth_image(UVec2::ONE, vec![[0; 4]])));
    let material = BoardMaterial { board: default(), cells, glow, parts: default() };
    let (mesh, material) = (world.add_asset(Rectangle::default()), world.add_asset(material));
    world.spawn((Name::new("Board"), Mesh2d(mesh), MeshMaterial2d::<BoardMaterial>(material)));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Parts)]
struct BoardMaterial {
    #[uniform(0)]
    board: Uniforms,
    #[texture(1)]
    #[sampler(2)]
    cells: Handle<Image>,
    #[texture(3)]
    glow: Handle<Image>,
    parts: Parts,
}

/// `Board` in the shader, which says what each field is.
#[derive(ShaderType, Clone, Default)]
struct Uniforms {
    frame: Vec4,
    inside: Vec4,
    sides: Vec4,
    ground: LinearRgba,
    board: LinearRgba,
    grid: LinearRgba,
    border: LinearRgba,
    cells_area: Vec4,
    glow_area: Vec4,
    marks: Vec4,
    world: Vec4,
    first_line: Vec2,
    thickness: f32,
    radius: f32,
    pitch: f32,
    line: f32,
    line_strength: f32,
    half_size: f32,
    detail: f32,
    softness: f32,
    sharpness: f32,
    is_crisp: f32,
}

/// A software driver runs both sides of a branch, so what is not needed is left out of the shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parts {
    cells: bool,
    cross: bool,
    walls: bool,
    glow: bool,
    lines: bool,
    shapes: bool,
    marks: bool,
    turned: bool,
    hexagons: bool,
}

impl From<&BoardMaterial> for Parts {
    fn from(material: &BoardMaterial) -> Self {
        material.parts
    }
}

impl Material2d for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Nothing lies behind the board, and a depth test is not free on a software driver.
        if let Some(depth) = &mut descriptor.depth_stencil {
            (depth.depth_write_enabled, depth.depth_compare) =
                (Some(false), Some(CompareFunction::Always));
        }
        let Parts { cells, cross, walls, glow, lines, shapes, marks, turned, hexagons } =
            key.bind_group_data;
        let parts = [
            ("CELLS", cells),
            ("CROSS", cross),
            ("WALLS", walls),
            ("GLOW", glow),
            ("LINES", lines),
            ("SHAPES", shapes),
            ("MARKS", marks),
            ("TURNED", turned),
            ("HEXAGONS", hexagons),
        ];
        if let Some(fragment) = &mut descriptor.fragment {
            let wanted = parts.into_iter().filter(|&(_, is_wanted)| is_wanted);
            fragment.shader_defs.extend(wanted.map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

fn draw(
    canvas: Res<Canvas>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    shades: Res<Shades>,
    easing: Res<Easing>,
    grid: Res<Grid>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut quad: Single<(&MeshMaterial2d<BoardMaterial>, &mut Transform)>,
) {
    let (has_cells, has_glow) = (!shades.are_sprites(&viewport), theme.glow > 0.0);
    let cells_changed = (has_cells || has_glow) && (shades.is_changed() || easing.is_changed());
    if !cells_changed && !layout.is_changed() && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    let Some(mut material) = materials.get_mut(&quad.0.0) else { return };
    let area = |squares: life::Rect, side: i64| {
        let scaled = |range: std::ops::Range<i64>| range.start * side..range.end * side;
        let cells = life::Rect::new(scaled(squares.rows()), scaled(squares.cols()));
        if viewport.is_hexagonal {
            // The shader slants it.
            let (first, last) = corners(cells);
            let size = (last - first) * viewport.view.pitch;
            return Vec4::from((viewport.pixel_at(first).as_vec2(), size.as_vec2()));
        }
        let pixels = viewport.pixels_of(cells);
        Vec4::from((pixels.min, pixels.size()))
    };
    let world = walls(&grid, &viewport).unwrap_or(life::Rect::PLANE).in_squares(shades.side);
    let (first, last) = corners(world.moved(life::Cell::default() - shades.squares.corner()));
    material.board = Uniforms {
        world: (first.as_vec2(), last.as_vec2()).into(),
        cells_area: area(shades.squares, shades.side),
        ..uniforms(canvas.purpose, &layout, &viewport, &theme, &grid, shades.side)
    };

    // A shape needs a few pixels to be told from a square.
    let spacing = Spacing::of(&viewport);
    let cross = theme.sprite == Shape::Cross && spacing.size > 3.0;
    let film = if let Purpose::Film(staging) = canvas.purpose { Some(staging) } else { None };
    let Staging { is_turned, marks, .. } = film.unwrap_or_default();
    material.parts = Parts {
        cells: has_cells,
        cross,
        walls: walls(&grid, &viewport).is_some(),
        glow: has_glow,
        // A window would stutter for each new shader, as it zooms.
        lines: film.is_none() || spacing.line_strength > 0.0,
        shapes: film.is_none() || spacing.detail > 0.0,
        marks: marks.is_some(),
        turned: is_turned,
        hexagons: viewport.is_hexagonal,
    };
    if let Some(apart) = marks.map(i64::from) {
        let first = area(viewport.visible.in_squares(apart), apart).xy() + spacing.line / 2.0;
        let apart = (viewport.view.pitch * apart as f64) as f32;
        material.board.marks = Vec4::from((first, apart, (7.0 * layout.unit).min(apart / 10.0)));
    }
    if has_cells {
        // An empty cell has no size, so that it hides no grid line.
        let empty = theme.board.with_alpha(0.0).to_u8_array();
        let mut texels = vec![empty; shades.size().element_product() as usize];
        for (index, look) in shades.looks(&theme, &easing) {
            // `to_u8_array` would call the C library to round each channel.
            let levels = look.colour.with_alpha(look.scale).to_vec4() * 255.0 + 0.5;
            texels[index] = levels.to_array().map(|level| level as u8);
        }
        replace_image(&mut images, &material.cells, smooth_image(shades.size(), texels));
    }
    if has_glow {
        let glow = Glow::of(&shades, &theme, &easing, viewport.view.pitch);
        material.board.glow_area = area(glow.squares, glow.side);
        replace_image(&mut images, &material.glow, glow.image);
    }
    *quad.1 = placed(layout[Row::Board], 0.0).with_scale(layout[Row::Board].size().extend(1.0));
}

/// The cells that have a border around them.
pub(super) fn walls(grid: &Grid, viewport: &Viewport) -> Option<life::Rect> {
    let is_endless = grid.is_plane() || matches!(viewport.stage, Stage::Tiled(_));
    (!is_endless).then(|| grid.topology().region())
}

/// The border and the gap inside it. The layout keeps no room for that of a tube.
pub(super) fn rim(layout: &Layout) -> f32 {
    if layout.rim > 0.0 { layout.rim } else { (6.0 * layout.unit).round() }
}

fn uniforms(
    purpose: Purpose,
    layout: &Layout,
    viewport: &Viewport,
    theme: &Theme,
    grid: &Grid,
    side: i64,
) -> Uniforms {
    // Far walls are brought near, where an `f32` is still exact.
    let out_of_sight =
        layout[Row::Board].union(viewport.board).inflate(64.0 * layout.unit.max(1.0));
    let world =
        walls(grid, viewport).map_or(out_of_sight, |bounds| viewport.pixels_with_tips(bounds));
    let world = Rect { min: world.min.max(out_of_sight.min), max: world.max.min(out_of_sight.max) };
    let has_border = !matches!(purpose, Purpose::Film(_)) && grid.bounds().is_some();
    let inside = if has_border { viewport.board } else { world };
    let frame = inside.inflate(rim(layout));
    // The border is faint along a side where the world goes on.
    let goes_on = Vec4::from((inside.min - world.min, world.max - inside.max)).cmpgt(Vec4::ONE);
    let pitch = (viewport.view.pitch * side as f64) as f32;
    let spacing = Spacing::of(viewport);
    Uniforms {
        frame: (frame.min, frame.max).into(),
        inside: (inside.min, inside.max).into(),
        sides: Vec4::select(goes_on, Vec4::splat(0.3), Vec4::ONE),
        ground: theme.ground.into(),
        board: theme.board.into(),
        grid: theme.grid.into(),
        border: theme.border.into(),
        first_line: world.min + spacing.line + 0.5 * f32::from(!viewport.is_crisp),
        thickness: (rim(layout) / 3.0).round().max(1.0),
        radius: (rim(layout) * 1.7).min(frame.size().min_element() / 2.0),
        pitch,
        line: spacing.line,
        line_strength: spacing.line_strength,
        half_size: spacing.size / 2.0,
        detail: spacing.detail,
        softness: if viewport.is_crisp { 1.0 } else { 1.4 },
        sharpness: if viewport.is_crisp { 1e3 } else { (pitch / 1.4).max(1.0) },
        is_crisp: viewport.is_crisp.into(),
        ..default()
    }
}
