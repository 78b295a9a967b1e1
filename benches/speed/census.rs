//! Worlds that are quick to play and hard to count.

use std::fs;

/// What each world is, and the arguments that count it.
pub fn write_worlds() -> Vec<(String, String)> {
    let mut worlds = Vec::new();
    for side in [316, 1000, 3160] {
        fs::write(format!("{side}.rle"), glider_among_blocks(side)).unwrap();
        worlds.push((format!("a glider among blocks, {side}² torus"), format!("run {side}.rle")));
    }
    let blocks = format!("{0}${0}3$\n", "2o2b".repeat(1500)).repeat(1500);
    fs::write("blocks.rle", format!("x = 6000, y = 6000, rule = B3/S23:P6000,6000\n{blocks}!"))
        .unwrap();
    worlds.push(("2,250,000 blocks".into(), "run blocks.rle".into()));
    let line = "run random:1 100 8192 8192 --rule B3/S012345678";
    worlds.push(("one object that fills 8192²".into(), line.into()));
    worlds
}

/// A torus with a block every five cells, but for the glider's lane along the diagonal.
fn glider_among_blocks(side: usize) -> String {
    let mut rle = format!("x = {side}, y = {side}, rule = B3/S23:T{side},{side}\nbo$2bo$3o3$\n");
    for row in 1..side / 5 {
        let is_clear = |col: usize| (2..=side / 5 - 2).contains(&col.abs_diff(row));
        let blocks: String =
            (0..side / 5).map(|col| if is_clear(col) { "2o3b" } else { "5b" }).collect();
        rle += &format!("{blocks}${blocks}4$\n");
    }
    rle + "!"
}
