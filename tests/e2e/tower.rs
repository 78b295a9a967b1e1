//! The tower, as it is drawn in posters, films and a real window.

use crate::support::{
    Folder,
    desktop::Desktop,
    eventually,
    pictures::{ACCENT, Picture, decode},
};

/// The rows that show anything, and the first and last column of each that does.
fn spans(picture: &Picture) -> Vec<(usize, usize)> {
    let ground = picture.pixels[0];
    let span = |row: &[[u8; 3]]| {
        Some((row.iter().position(|&it| it != ground)?, row.iter().rposition(|&it| it != ground)?))
    };
    picture.pixels.chunks(picture.width).filter_map(span).collect()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_block_is_a_pillar_and_a_glider_a_staircase() {
    let folder = Folder::new();
    let [pillar, staircase] = ["block", "glider"].map(|seed| {
        let line = format!("record {seed} --tower --bare --resolution 400x600 --out {seed}.png");
        folder.cgol(&line).ok();
        spans(&decode(&folder.path(&format!("{seed}.png"))).remove(0).0)
    });
    let lean = |spans: &[(usize, usize)]| {
        let [high, low] =
            [spans[40], spans[spans.len() - 40]].map(|(left, right)| left.midpoint(right));
        high.abs_diff(low)
    };
    for spans in [&pillar, &staircase] {
        assert!((480..600).contains(&spans.len()), "it fills the poster: {}", spans.len());
        assert!(spans.iter().all(|&(left, right)| left > 0 && right < 399));
    }
    assert!(lean(&pillar) <= 2 && lean(&staircase) > 15, "{} {}", lean(&pillar), lean(&staircase));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_film_starts_flat_and_rises_and_its_plan_films_the_same() {
    let folder = Folder::new();
    let film = "film block --bare --resolution 200x300 --fps 2";
    folder.cgol(&format!("{film} --tower --duration 4 --out a.apng")).ok();
    folder.cgol(&format!("{film} --tower --duration 4 --plan a.toml")).ok();
    folder.cgol("film block --script a.toml --out b.apng").ok();
    let [pictures, again] = ["a.apng", "b.apng"].map(|name| decode(&folder.path(name)));
    assert!(pictures.iter().map(|it| &it.0.pixels).eq(again.iter().map(|it| &it.0.pixels)));
    let [first, last] = [0, pictures.len() - 1].map(|index| spans(&pictures[index].0));
    assert!(first.len().abs_diff(first[5].1 - first[5].0) <= 2, "a square: {first:?}");
    assert!(last.len() > 8 * (last[50].1 - last[50].0), "a pillar");

    folder.write(
        "bad.toml",
        "seed = \"block\"\ntower = true\nkey = [{ at = 1, tick = 4, tilt = 91 }]",
    );
    folder.cgol("film --script bad.toml").fails(1, "line 3");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_click_lights_a_cube_and_z_lays_the_tower_flat() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("block");
    let window = desktop.open("block --edges dead --tower");
    window.wait_for("tick 0 - Start?");
    let mut looks = 0;
    eventually(|| {
        // The block comes to rest there. A click first puts out what is lit, so not every look follows one.
        if looks % 8 == 0 {
            window.point((400, 204), "click 1");
        }
        looks += 1;
        // Above the prompt, whose Yes has the same colour.
        let board = Picture { width: 800, pixels: window.picture().pixels[..800 * 400].to_vec() };
        (board.count(ACCENT, 30) > 20).then_some(()).ok_or("no cube is lit".to_owned())
    });
    window.press("z").shows(&start);
}
