//! `cgol film`: its pictures are decoded, and their cells compared with the naive stepper.

use crate::support::{
    CGOL, Folder, Ran, World,
    pictures::{ACCENT, CELL, Picture, decode, is_near, probe},
};

/// The cells of a 20x40 world that a picture in the default theme shows with this camera.
fn live_cells(picture: &Picture, [row, col]: [f64; 2], span: f64) -> Vec<(usize, usize)> {
    let (width, height) = (picture.width as f64, (picture.pixels.len() / picture.width) as f64);
    let pitch = width.min(height) / span;
    let is_alive = |&(r, c): &(usize, usize)| {
        let x = width / 2.0 + (c as f64 + 0.5 - col) * pitch;
        let y = height / 2.0 + (r as f64 + 0.5 - row) * pitch;
        (0.0..width).contains(&x)
            && (0.0..height).contains(&y)
            && is_near(picture.pixels[y as usize * picture.width + x as usize], CELL, 12)
    };
    (0..20).flat_map(|r| (0..40).map(move |c| (r, c))).filter(is_alive).collect()
}

fn key(at: f64, tick: usize, centre: [f64; 2], span: f64) -> String {
    format!("[[key]]\nat = {at}\ntick = {tick}\ncentre = {centre:?}\nspan = {span}\n")
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_script_shows_each_keys_tick_with_its_camera() {
    let folder = Folder::new();
    let start: World = folder.world("R-pentomino.seed");
    let stops = [(0, [10.0, 20.0], 8.0), (7, [9.3, 18.6], 17.7), (30, [10.0, 20.0], 41.3)];
    // Each is held for a while, since ticks blend when they pass quickly.
    let keys = (0..).zip(stops).flat_map(|(second, (tick, centre, span))| {
        [0.0, 0.5].map(|later| key(f64::from(second) + later, tick, centre, span))
    });
    folder.write("a.toml", keys.collect::<String>());
    folder
        .cgol("film R-pentomino.seed --script a.toml --bare --fps 4 --resolution 500x300 --out a.apng")
        .ok();
    let film = decode(&folder.path("a.apng"));
    assert_eq!((film.len(), film.iter().map(|(_, seconds)| seconds).sum()), (10, 2.5));
    for (index, (tick, centre, span)) in stops.into_iter().enumerate() {
        assert_eq!(
            live_cells(&film[4 * index + 1].0, centre, span),
            start.after(tick).live(),
            "tick {tick}"
        );
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_plan_films_as_the_film_that_it_was_planned_for() {
    let folder = Folder::new();
    let options = "--duration 3 --fps 5 --resolution 240x426 --theme ember --title Mine --ticks 30";
    let ran = folder.cgol(&format!("film soup:3362741 {options} --out a.apng")).ok();
    assert!(ran.stdout.starts_with("a.apng: 3.00 s, ") && ran.stderr.is_empty(), "{ran:?}");
    folder.cgol(&format!("film soup:3362741 {options} --plan plan.toml")).ok();
    assert_eq!(folder.files(), ["a.apng", "plan.toml"]);
    folder.cgol("film soup:3362741 --script plan.toml --out b.apng").ok();
    assert!(decode(&folder.path("a.apng")) == decode(&folder.path("b.apng")));

    folder.write("plan.toml", folder.read("plan.toml").replacen("span", "spam", 1));
    folder
        .cgol("film soup:3362741 --script plan.toml --out c.gif")
        .fails(1, "column 1: unknown field `spam`");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn words_and_the_end_card_are_there_unless_it_is_bare() {
    let folder = Folder::new();
    let last_picture = |options: &str| {
        folder
            .cgol(&format!("film soup:3362741 {options} --theme default --out a.png --force"))
            .ok();
        decode(&folder.path("a.png")).remove(0).0
    };
    assert!(last_picture("").count(ACCENT, 8) > 200, "the command is on the end card");
    let bare = last_picture("--bare");
    // Nothing but type has this much red in it.
    assert!(
        bare.pixels.iter().all(|pixel| pixel[0] <= CELL[0] + 2) && bare.count(CELL, 2) > 10_000
    );

    // Debian's font has the first two, and no font has the last.
    let [life, game, unknown, marks] = ["生命", "游戏", "\u{378}\u{378}", "??"]
        .map(|title| last_picture(&format!("--title {title}")));
    assert!(life != game && life != marks && unknown == marks);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_ships_loop_has_no_seam() {
    let folder = Folder::new();
    folder.cgol("film diehard --loop --out a.gif").fails(1, "no loop to film");
    let seed = "lightweight-spaceship --edges none";
    folder
        .cgol(&format!(
            "film {seed} --loop --duration 0.8 --resolution 320x180 --theme neon --plan a.toml"
        ))
        .ok();
    folder.cgol(&format!("film {seed} --script a.toml --fps 10 --out a.apng")).ok();
    let film = decode(&folder.path("a.apng"));
    // Not being a loop, this one ends on the last key itself: the picture after the loop's last.
    folder.write("b.toml", folder.read("a.toml").replace("loop = true", ""));
    folder.cgol(&format!("film {seed} --script b.toml --bare --out after.png")).ok();
    folder.cgol(&format!("film {seed} --script a.toml --bare --fps 10 --out bare.apng")).ok();
    let (after, first) = (
        decode(&folder.path("after.png")).remove(0).0,
        decode(&folder.path("bare.apng")).remove(0).0,
    );
    assert!(after.pixels.iter().zip(&first.pixels).all(|(&a, &b)| is_near(a, b, 2)));
    assert!(film.len() == 8 && film.windows(2).all(|pair| pair[0].0 != pair[1].0));
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn with_no_options_it_is_an_mp4_named_after_the_seed_or_else_a_gif() {
    let folder = Folder::new();
    folder.write("little ship.rle", "#N Glider\n#O Richard K. Guy\nbo$2bo$3o!");
    let film = |options: &str, path: Option<&str>| {
        let mut command = folder.command(CGOL, &format!("film {options}"));
        command.arg("little ship.rle").envs(path.map(|path| ("PATH", path)));
        Ran::of(command.spawn().unwrap()).ok()
    };
    film("--duration 0.5", None);
    assert_eq!(probe(&folder.path("little-ship.mp4")), "h264,1280,720,yuv420p,15");
    assert!(film("--duration 0.5 --shape tall", Some("")).stderr.contains("a GIF instead"));
    assert_eq!(decode(&folder.path("little-ship.gif"))[0].0.width, 720);

    film("--plan plane.toml", None);
    film("--plan walls.toml --edges dead", None);
    let plan = folder.read("plane.toml");
    for words in [
        "'little ship.rle' --script",
        "title = \"Glider\"",
        "Richard K. Guy",
        "at = 20.0",
        "It moves 1 cell",
    ] {
        assert!(plan.contains(words), "{plan}");
    }
    assert!(folder.read("walls.toml").contains("It settles"));
}
