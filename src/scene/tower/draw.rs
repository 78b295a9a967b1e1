//! Draws the tower, as meshes that each hold a few layers. While it stands, the flat board is not drawn.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    asset::uuid_handle,
    camera::visibility::{NoFrustumCulling, RenderLayers},
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::{
        render_resource::{
            AsBindGroup, Face, FrontFace, RenderPipelineDescriptor, ShaderType,
            SpecializedMeshPipelineError,
        },
        renderer::RenderAdapterInfo,
    },
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    Raised, Tower,
    faces::SIDES,
    mesh::{LEVELS, LOOK, NORMAL, Quads},
    stack::Layer,
};
use crate::{
    life::Ancestry,
    scene::{
        layout::{Canvas, Purpose, SceneSystems},
        sprites::placed,
        theme::Theme,
    },
};

const SHADER: Handle<Shader> = uuid_handle!("6f1c6f0e-3a57-4f0b-9d0c-c601b0a2d002");
const IN_TOWER: RenderLayers = RenderLayers::layer(1);
/// For a sprite that is not of the flat board alone.
pub fn in_both_views() -> RenderLayers {
    IN_TOWER.with(0)
}

/// The layers in a mesh. It divides [`LEVELS`].
const SLAB: u64 = 16;
/// A larger picture needs no smoothing, and has no memory to spare for it.
const MOST_PIXELS_TO_SMOOTH: u32 = 4096 * 4096;

pub(in crate::scene) fn plugin(app: &mut App) {
    let systems = (switch_view, build, light).run_if(resource_changed::<Raised>);
    app.init_resource::<Raised>()
        .add_plugins(Material2dPlugin::<TowerMaterial>::default())
        .add_systems(Update, systems.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let shader =
        Shader::from_wgsl(include_str!("../../../assets/shaders/tower.wgsl"), "tower.wgsl");
    // A handle made from a UUID cannot have been dropped.
    let _ = world.resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    let material = world.add_asset(TowerMaterial::default());
    world.insert_resource(Built { material, slabs: default(), lit: None });
    world.spawn_batch(
        [true, false].map(|is_above| (Blind { is_above }, Sprite::default(), IN_TOWER)),
    );
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Detail)]
struct TowerMaterial {
    #[uniform(0)]
    tower: Uniforms,
}

/// Whether faces are large enough for seams and graded shade, which slow a software driver.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Detail(bool);

impl From<&TowerMaterial> for Detail {
    fn from(material: &TowerMaterial) -> Self {
        Self(material.tower.sun.w > 0.0)
    }
}

/// `Tower` in the shader, which says what each field is.
#[derive(ShaderType, Clone, Default)]
struct Uniforms {
    lens: Mat4,
    ramp: [Vec4; 6],
    ground: LinearRgba,
    top: LinearRgba,
    lit: LinearRgba,
    border: LinearRgba,
    sun: Vec4,
    heights: Vec4,
    amounts: Vec4,
}

impl Material2d for TowerMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = (0..).zip([Mesh::ATTRIBUTE_POSITION, NORMAL, LOOK]);
        let attributes: Vec<_> =
            attributes.map(|(place, one)| one.at_shader_location(place)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        // Rows run down the picture.
        (descriptor.primitive.front_face, descriptor.primitive.cull_mode) =
            (FrontFace::Cw, Some(Face::Back));
        if let (Detail(true), Some(fragment)) = (key.bind_group_data, &mut descriptor.fragment) {
            fragment.shader_defs.push("NEAR".into());
            descriptor.vertex.shader_defs.push("NEAR".into());
        }
        Ok(())
    }
}

#[derive(Resource)]
struct Built {
    material: Handle<TowerMaterial>,
    /// By their lowest level. The top layer is a slab of its own.
    slabs: BTreeMap<(bool, u64), Slab>,
    lit: Option<Arc<Ancestry>>,
}

struct Slab {
    /// The last layer that it holds.
    last: Arc<Layer>,
    /// A mesh for each way that faces look, since those that look away need not be sent at all.
    meshes: Vec<Side>,
}

struct Side {
    entity: Entity,
    normal: Vec3,
    /// The eye sees some of it only from further along the normal than this.
    hindmost: f32,
}

/// Hides what a zoom pushes out of the tower's room and under the captions.
#[derive(Component)]
struct Blind {
    is_above: bool,
}

fn switch_view(
    raised: Res<Raised>,
    canvas: Res<Canvas>,
    theme: Res<Theme>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut camera: Single<(&mut RenderLayers, &mut Msaa), With<Camera>>,
    mut blinds: Query<(&Blind, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let is_live = matches!(canvas.purpose, Purpose::Window | Purpose::Embedded);
    let is_software = adapter.is_some_and(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let can_smooth =
        !(is_live && is_software) && canvas.size.element_product() <= MOST_PIXELS_TO_SMOOTH;
    camera.0.set_if_neq(if raised.0.is_some() { IN_TOWER } else { default() });
    camera.1.set_if_neq(if raised.0.is_some() && can_smooth { Msaa::Sample4 } else { Msaa::Off });
    let Some(Tower { room, .. }) = &raised.0 else { return };
    let size = canvas.size.as_vec2();
    for (blind, mut sprite, mut place, mut visibility) in &mut blinds {
        let rows = if blind.is_above { [0.0, room.min.y] } else { [room.max.y, size.y] };
        let area = Rect::new(0.0, rows[0], size.x, rows[1]);
        (*sprite, *place) = (Sprite::from_color(theme.ground, area.size()), placed(area, 1.0));
        visibility.set_if_neq(if is_live { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn build(
    raised: Res<Raised>,
    built: ResMut<Built>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let Built { material, slabs, lit } = built.into_inner();
    let mut old = std::mem::take(slabs);
    if let Some(tower @ Tower { stack, top, .. }) = &raised.0 {
        let was_lit = std::mem::replace(lit, tower.lit.clone());
        let is_lit_alike = was_lit.as_ref().map(Arc::as_ptr) == lit.as_ref().map(Arc::as_ptr);
        let layers: Vec<_> = stack.shown(*top).collect();
        let place = |level: u64| (level == *top, level / SLAB);
        for layers in layers.chunk_by(|one, next| place(one.0) == place(next.0)) {
            // Layers that have faded from the bottom of a slab stay in it, unseen, until all of it goes.
            let (first, last) = (layers[0].0, layers[layers.len() - 1].1);
            let is_whole = |(key, slab): (&(bool, u64), &Slab)| {
                (place(key.1) == place(first)
                    && key.1 <= first
                    && key.0 == (first == *top)
                    && Arc::ptr_eq(&slab.last, last))
                .then_some(*key)
            };
            let kept = old
                .iter()
                .find_map(is_whole)
                .filter(|_| is_lit_alike)
                .and_then(|key| old.remove_entry(&key));
            let (key, slab) = kept.unwrap_or_else(|| {
                let spawn = |(normal, quads): (Vec3, Quads)| {
                    let along = quads.places.iter().map(|&place| normal.dot(place.into()));
                    let hindmost = along.reduce(f32::min)?;
                    let mesh =
                        (Mesh2d(meshes.add(quads.into_mesh())), MeshMaterial2d(material.clone()));
                    let entity = commands.spawn((mesh, NoFrustumCulling, IN_TOWER)).id();
                    Some(Side { entity, normal, hindmost })
                };
                let normals = SIDES.map(|[normal, ..]| normal.as_vec3());
                let sides =
                    normals.into_iter().zip(quads(tower, layers.iter().map(|&(level, _)| level)));
                let mut border = Quads::default();
                if first == *top {
                    border.add_border(tower);
                }
                let meshes = sides.chain([(Vec3::ZERO, border)]).filter_map(spawn).collect();
                ((first == *top, first), Slab { last: Arc::clone(last), meshes })
            });
            let eye = tower.lens.eye() + Vec3::Z * (top - first + first % LEVELS + 1) as f32;
            for Side { entity, normal, hindmost } in &slab.meshes {
                let is_seen = normal.dot(eye) >= *hindmost;
                commands.entity(*entity).insert(if is_seen {
                    Visibility::Inherited
                } else {
                    Visibility::Hidden
                });
            }
            slabs.insert(key, slab);
        }
    }
    old.into_values()
        .flat_map(|slab| slab.meshes)
        .for_each(|mesh| commands.entity(mesh.entity).despawn());
}

/// Those of each side.
pub(super) fn quads(tower: &Tower, levels: impl Iterator<Item = u64>) -> [Quads; SIDES.len()] {
    let mut sides: [Quads; SIDES.len()] = default();
    for level in levels {
        let on_top = (level == tower.top).then(|| tower.stack.faces_on_top(level));
        for &face in on_top.as_deref().unwrap_or_else(|| tower.stack.faces(level)) {
            sides[usize::from(face.side)].add_face(face, level, tower);
        }
    }
    sides
}

fn light(
    raised: Res<Raised>,
    canvas: Res<Canvas>,
    theme: Res<Theme>,
    built: Res<Built>,
    mut materials: ResMut<Assets<TowerMaterial>>,
) {
    /// The colours of a young tower are only the top of the ramp.
    const LEAST_RAMP: usize = 24;
    /// The pixels to a cell over which detail comes in.
    const DETAILED: [f32; 2] = [7.5, 11.0];
    let Some(Tower { stack, top, lens, share, lit, .. }) = &raised.0 else { return };
    let Some(mut material) = materials.get_mut(&built.material) else { return };
    let is_dark = theme.ground.luminance() < 0.5;
    let brightest = if is_dark { theme.cells[0].mix(&Srgba::WHITE, 0.8) } else { theme.accent };
    let layers = stack.shown(*top).count().max(LEAST_RAMP);
    // From over the viewer's left shoulder, however the tower is turned.
    let sun = Mat3::from_rotation_z(-lens.angles.orbit.to_radians()) * Vec3::new(-0.55, 0.35, 0.76);
    let depth = stack.depth.map_or(f32::MAX, |depth| depth as f32);
    material.tower = Uniforms {
        lens: lens.matrix(canvas.size.as_vec2()),
        ramp: std::array::from_fn(|stop| LinearRgba::from(theme.sunk(stop as f32 / 5.0)).to_vec4()),
        ground: theme.ground.into(),
        top: theme.cells[0].mix(&brightest, *share).into(),
        lit: theme.accent.into(),
        border: theme.border.into(),
        sun: sun.extend(f32::inverse_lerp(DETAILED[0], DETAILED[1], lens.pitch).clamp(0.0, 1.0)),
        heights: Vec4::new((top % LEVELS + 1) as f32, LEVELS as f32, layers as f32, depth),
        amounts: Vec4::new(*share, lens.pitch, lit.is_some().into(), is_dark.into()),
    };
}
