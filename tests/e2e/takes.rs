//! Takes and scenes: played in a real window, filmed, and compared with the naive stepper.

use crate::support::{
    Folder, World,
    desktop::Desktop,
    eventually,
    pictures::{ACCENT, CELL, Picture, decode, is_near, probe},
};

const WHITE: [u8; 3] = [255; 3];

/// The box of all that has this colour must hold just the world's live cells.
#[track_caller]
fn assert_shows(picture: &Picture, colour: [u8; 3], world: &World) {
    let live = world.live();
    let corner = (live[0].0, live.iter().map(|cell| cell.1).min().unwrap());
    let wanted: Vec<_> = live.iter().map(|(row, col)| (row - corner.0, col - corner.1)).collect();
    let (rows, cols) =
        (wanted[wanted.len() - 1].0 + 1, wanted.iter().map(|cell| cell.1 + 1).max().unwrap());
    let [left, top, right, bottom] = picture.extent_of(colour).unwrap();
    let is_lit = |&(row, col): &(usize, usize)| {
        let middle = |index, count: usize, length| (2 * index + 1) * length / (2 * count);
        let (x, y) =
            (left + middle(col, cols, right - left), top + middle(row, rows, bottom - top));
        is_near(picture.pixels[y * picture.width + x], colour, 24)
    };
    let places = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    assert_eq!(places.filter(is_lit).collect::<Vec<_>>(), wanted);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_play_is_kept_and_then_filmed_and_played_in_another_folder() {
    let desktop = Desktop::new();
    desktop.folder.write("mine.rle", "x = 3, y = 3\nb2o$2o$bo!");
    let mut world = desktop.folder.world("mine.rle --rows 12 --cols 16");
    let window = desktop.open("mine.rle 6 12 16 --record play.toml");
    let middle = window.shows(&world).middle_of((12, 16)).unwrap();
    window.press("e").point(middle(1, 1), "mousedown 1").point(middle(1, 3), "mouseup 1");
    (1..=3).for_each(|col| world.0[1][col] = true);
    window.shows(&world);
    window.press("e y").wait_for("Continue");
    window.press("Left Left").wait_for("tick 4");
    window.press("n");
    assert!(window.closes().ok().stderr.contains("saved the take as play.toml"));

    let other = Desktop::new();
    other.folder.write("play.toml", desktop.folder.read("play.toml"));
    let film =
        "film --script play.toml --bare --tighten --theme default --fps 4 --resolution 360x640";
    for name in ["a", "b"] {
        assert!(other.folder.cgol(&format!("{film} --out {name}.apng")).ok().stderr.is_empty());
    }
    let pictures = decode(&other.folder.path("a.apng"));
    assert!(pictures == decode(&other.folder.path("b.apng")));
    assert_shows(&pictures.last().unwrap().0, CELL, &world.after(4));
    assert!(pictures.iter().any(|(picture, _)| picture.count(WHITE, 4) > 20), "no pointer");

    // The take's own n closes nothing.
    let window = other.open("--script play.toml");
    window.wait_for("tick 4 - Finished");
    window.press("q");
    let ran = window.closes().ok();
    assert!(ran.stdout.contains("tick 4"), "{ran:?}");
    assert_eq!(other.folder.files(), ["a.apng", "b.apng", "play.toml"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ffmpeg and a Vulkan driver"]
fn shift_d_saves_and_films_what_was_just_played() {
    let desktop = Desktop::new();
    let window = desktop.open("blinker 2");
    window.press("y").wait_for("Continue");
    window.press("shift+d");
    let film = desktop.folder.path("blinker-take.mp4");
    eventually(|| film.exists().then_some(()).ok_or(format!("{:?}", desktop.folder.files())));
    assert!(probe(&film).starts_with("h264,1280,720,yuv420p,"));
    assert!(desktop.folder.read("blinker-take.toml").contains("key = \"y\", do = \"yes\""));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_live_film_has_the_pointer_and_a_screenshot_neither_it_nor_the_selection() {
    let desktop = Desktop::new();
    let window = desktop.open("diehard --record a.apng");
    let middle = window.shows(&desktop.folder.world("diehard")).middle_of((20, 40)).unwrap();
    window.press("m").point(middle(2, 2), "mousedown 1").point(middle(6, 9), "mouseup 1");
    let is_selected = |picture: &Picture| {
        let (x, y) = middle(4, 2);
        (x - 12..x).any(|x| is_near(picture.pixels[y * picture.width + x], ACCENT, 8))
    };
    eventually(|| is_selected(&window.picture()).then_some(()).ok_or("no selection".to_owned()));
    window.press("p");
    let still = eventually(|| {
        desktop
            .folder
            .files()
            .into_iter()
            .find(|name| name.ends_with(".png") && !name.starts_with('.'))
            .ok_or("no still".to_owned())
    });
    window.point(middle(7, 9), "").press("q");
    window.closes().ok();
    let (still, _) = decode(&desktop.folder.path(&still)).remove(0);
    assert!(!is_selected(&still) && still.count(WHITE, 4) == 0);
    let film = decode(&desktop.folder.path("a.apng"));
    assert!(film.iter().any(|(picture, _)| is_selected(picture) && picture.count(WHITE, 4) > 20));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn scenes_follow_each_other_with_a_cut_or_a_fade() {
    let folder = Folder::new();
    let held = |seed, tick| {
        format!(
            "[[scene]]\nseed = \"{seed}\"\nkey = [{{ at = 0, tick = {tick} }}, {{ at = 1, tick = {tick} }}]\n"
        )
    };
    let scenes = [
        held("glider.seed", 1),
        held("R-pentomino.seed", 5),
        held("glider.seed", 2) + "fade = 0.5\n",
    ];
    folder.write("a.toml", scenes.concat());
    let ran = folder
        .cgol(
            "film --script a.toml --bare --theme default --fps 4 --resolution 480x270 --out a.apng",
        )
        .ok();
    assert!(ran.stdout.starts_with("a.apng: 3.00 s"), "{ran:?}");
    let film = decode(&folder.path("a.apng"));
    let [glider, r] = ["glider.seed", "R-pentomino.seed"].map(|seed| folder.world(seed));
    for (index, world) in
        [(3, glider.after(1)), (4, r.after(5)), (8, r.after(5)), (10, glider.after(2))]
    {
        assert_shows(&film[index].0, CELL, &world);
    }
    assert!(film[9].0 != film[8].0 && film[9].0 != film[10].0);
    folder.cgol("film acorn --script a.toml").fails(2, "has its own seeds");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_flip_marks_just_the_cells_that_differ() {
    let folder = Folder::new();
    let start = folder.world("R-pentomino.seed");
    let mut flipped = start.clone();
    flipped.0[9][20] = true;
    folder.write(
        "a.toml",
        "seed = \"R-pentomino.seed\"\nflip = [9, 20]\nkey = [{ at = 1, tick = 4 }]",
    );
    folder.cgol("film --script a.toml --bare --theme default --out a.png").ok();
    let (picture, _) = decode(&folder.path("a.png")).remove(0);
    let halves = [0, 640].map(|left| {
        let rows = picture.pixels.chunks(1280).flat_map(|row| &row[left..left + 640]);
        Picture { width: 640, pixels: rows.copied().collect() }
    });
    let (one, other) = (start.after(4), flipped.after(4));
    for (half, (mut own, other)) in
        halves.iter().zip([(one.clone(), &other), (other.clone(), &one)])
    {
        other.live().into_iter().for_each(|(row, col)| own.0[row][col] = false);
        assert_shows(half, ACCENT, &own);
    }
    folder.cgol("film diehard --flip 20,3").fails(2, "outside this world of 20x40");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_manuals_take_and_storyboards_film() {
    let folder = Folder::new();
    let pages = [include_str!("../../docs/storyboards.md"), include_str!("../../docs/tower.md")];
    let examples = pages.into_iter().flat_map(|page| page.split("```toml\n").skip(1));
    let examples = examples.map(|rest| rest.split("```").next().unwrap());
    for text in examples.chain([include_str!("../../docs/take.toml")]) {
        folder.write("a.toml", text);
        let ran =
            folder.cgol("film --script a.toml --fps 1 --resolution 160x90 --out a.gif --force");
        assert!(!ran.ok().stderr.contains("no prompt"), "{text}");
    }
}
