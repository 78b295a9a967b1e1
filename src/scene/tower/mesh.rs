//! Faces as the vertices that `assets/shaders/tower.wgsl` takes.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    prelude::*,
};

use super::{
    Tower,
    faces::{Face, SIDES, corners},
};

/// A vertex's height is its level's remainder by this, so that an `f32` holds any tick.
pub const LEVELS: u64 = 4096;
/// A face's normal, and how crowded it is as a whole.
pub const NORMAL: MeshVertexAttribute =
    MeshVertexAttribute::new("Normal", 0x6c69_6665, VertexFormat::Snorm8x4);
/// How crowded a corner is; and whether it is of the top layer, of a lit cube, or of the border.
pub const LOOK: MeshVertexAttribute =
    MeshVertexAttribute::new("Look", 0x6c69_6666, VertexFormat::Unorm8x4);

#[derive(Default)]
pub struct Quads {
    pub places: Vec<[f32; 3]>,
    normals: Vec<[i8; 4]>,
    looks: Vec<[u8; 4]>,
}

impl Quads {
    pub fn add_face(&mut self, face: Face, level: u64, tower: &Tower) {
        let is_lit = |lit: &crate::life::Ancestry| {
            lit.at(level).binary_search(&tower.stack.cell(face.spot)).is_ok()
        };
        let flags = [level == tower.top, tower.lit.as_deref().is_some_and(is_lit)]
            .map(|is| 255 * u8::from(is));
        let corner = Vec3::new(face.spot[1].into(), face.spot[0].into(), (level % LEVELS) as f32);
        let looks = face.crowding.map(|cubes| [85 * cubes, flags[0], flags[1], 0]);
        self.add(corners(face.side).map(|place| corner + place), face.side, looks);
    }

    /// A rail round the top layer, along each wall that the tower reaches.
    pub fn add_border(&mut self, tower: &Tower) {
        let Some(walls) = tower.border else { return };
        let [walls, part] = [walls, tower.stack.part].map(|cells| tower.stack.area_of(cells));
        let width = (part.size().max_element() / 200.0).max(0.2);
        let (Rect { min, max }, outer) = (walls.inflate(width), part.inflate(2.0 * width));
        let (near, far) = (min - width, max + width);
        let rails = [
            Rect { min: near, max: far.with_y(min.y) },
            Rect { min: near.with_y(max.y), max: far },
            Rect { min: min.with_x(near.x), max: max.with_x(min.x) },
            Rect { min: min.with_x(max.x), max: max.with_x(far.x) },
        ];
        for rail in
            rails.map(|rail| rail.intersect(outer)).into_iter().filter(|rail| !rail.is_empty())
        {
            let height = width.min(1.0);
            let corner = rail.min.extend((tower.top % LEVELS) as f32 + 1.0 - height);
            for side in 0..SIDES.len() as u8 {
                let places = corners(side).map(|place| corner + place * rail.size().extend(height));
                self.add(places, side, [[0, 0, 0, 255]; 4]);
            }
        }
    }

    fn add(&mut self, mut places: [Vec3; 4], side: u8, mut looks: [[u8; 4]; 4]) {
        // The cut between its two triangles then keeps a dark corner's shade from streaking across it.
        let crowding = looks.map(|look| u16::from(look[0]));
        if crowding[0] + crowding[2] > crowding[1] + crowding[3] {
            places.rotate_left(1);
            looks.rotate_left(1);
        }
        let mean = i32::from(crowding.iter().sum::<u16>() / 8);
        let normal =
            (127 * SIDES[usize::from(side)][0]).extend(mean).to_array().map(|part| part as i8);
        self.places.extend(places.map(<[f32; 3]>::from));
        self.normals.extend([normal; 4]);
        self.looks.extend(looks);
    }

    pub fn into_mesh(self) -> Mesh {
        let firsts = (0..self.places.len() as u32).step_by(4);
        let indices =
            firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.places)
            .with_inserted_attribute(NORMAL, VertexAttributeValues::Snorm8x4(self.normals))
            .with_inserted_attribute(LOOK, VertexAttributeValues::Unorm8x4(self.looks))
            .with_inserted_indices(Indices::U32(indices))
    }
}
