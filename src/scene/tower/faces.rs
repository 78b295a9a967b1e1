//! The faces of a layer's cubes that no other cube hides, and the shade in their creases.

use bevy::math::{IVec3, Vec3};

use super::stack::Spot;

/// Each side's normal, and two ways along it, whose cross product that is.
pub const SIDES: [[IVec3; 3]; 6] = {
    let (x, y, z) = (IVec3::X, IVec3::Y, IVec3::Z);
    [
        [x, y, z],
        [IVec3::NEG_X, z, y],
        [y, z, x],
        [IVec3::NEG_Y, x, z],
        [z, x, y],
        [IVec3::NEG_Z, y, x],
    ]
};
/// Round a face, in those two ways.
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];

#[derive(Clone, Copy)]
pub struct Face {
    pub spot: Spot,
    /// Its place in [`SIDES`].
    pub side: u8,
    /// For each corner, how many cubes crowd it, from 0 to 3.
    pub crowding: [u8; 4],
}

/// Those of one side of a cube whose own corners are 0 and 1.
pub fn corners(side: u8) -> [Vec3; 4] {
    let [normal, one, other] = SIDES[usize::from(side)];
    CORNERS.map(|(a, b)| (normal + a * one + b * other + 1).as_vec3() / 2.0)
}

/// Takes the cells under the layer, its own, and those over it.
pub fn faces(layers: [&[Spot]; 3]) -> Vec<Face> {
    let mut faces = Vec::new();
    // Where each of the nine rows around a cube has been read to. The cubes come in order.
    let mut read = [0; 9];
    for &spot @ [row, col] in layers[1] {
        let mut around = 0u32;
        for (line, read) in read.iter_mut().enumerate() {
            let (cells, row) = (layers[line / 3], row + (line % 3) as i16 - 1);
            while cells.get(*read).is_some_and(|&cell| cell < [row, col - 1]) {
                *read += 1;
            }
            for near in cells[*read..].iter().take_while(|&&cell| cell <= [row, col + 1]) {
                around |= 1 << (3 * line as i16 + near[1] - col + 1);
            }
        }
        let has = |by: IVec3| (around >> (by + 1).dot(IVec3::new(1, 3, 9)) & 1) as u8;
        for (side, [normal, one, other]) in (0..).zip(SIDES).filter(|(_, ways)| has(ways[0]) == 0) {
            let crowding = CORNERS.map(|(a, b)| {
                let beside = has(normal + a * one) + has(normal + b * other);
                if beside == 2 { 3 } else { beside + has(normal + a * one + b * other) }
            });
            faces.push(Face { spot, side, crowding });
        }
    }
    faces
}
