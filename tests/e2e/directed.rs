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
    let options = "--duration 8 --fps 2 --resolution 240x426 --theme ember --title Mine --card Yours --ticks 30";
    let ran = folder.cgol(&format!("film soup:3362741 {options} --out a.apng")).ok();
    assert!(ran.stdout.starts_with("a.apng: 8.00 s, ") && ran.stderr.is_empty(), "{ran:?}");
    folder.cgol(&format!("film soup:3362741 {options} --plan plan.toml")).ok();
    assert_eq!(folder.files(), ["a.apng", "plan.toml"]);
    folder.cgol("film soup:3362741 --script plan.toml --out b.apng").ok();
    assert!(decode(&folder.path("a.apng")) == decode(&folder.path("b.apng")));

    folder.write("plan.toml", folder.read("plan.toml").replacen("tick =", "spam =", 1));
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
        "title = \"Glider: 5 cells that fly\"",
        "Richard K. Guy",
        "at = 20.0",
        "It moves 1 cell",
    ] {
        assert!(plan.contains(words), "{plan}");
    }
    assert!(folder.read("walls.toml").contains("It settles"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_fast_picture_is_one_true_tick_even_after_a_cut_back() {
    let folder = Folder::new();
    let (start, centre) = (folder.world("R-pentomino.seed"), [10.0, 20.0]);
    let keys =
        [(0.0, 40), (0.9, 49), (1.0, 0), (2.0, 30)].map(|(at, tick)| key(at, tick, centre, 21.0));
    folder.write("a.toml", keys.concat().replace("tick = 0\n", "tick = 0\ncut = true\n"));
    let options = "--script a.toml --bare --fps 10 --resolution 420x210 --out a.apng";
    folder.cgol(&format!("film R-pentomino.seed {options}")).ok();
    let film = decode(&folder.path("a.apng"));
    // At 30 ticks a second the step is even.
    let ticks = (40..50).chain([0, 2, 6, 8, 12, 14, 18, 20, 24, 30]);
    assert_eq!(film.len(), 20);
    for ((picture, _), tick) in film.iter().zip(ticks) {
        assert_eq!(live_cells(picture, centre, 21.0), start.after(tick).live(), "tick {tick}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_turned_board_is_the_same_picture_a_quarter_turn_clockwise() {
    let folder = Folder::new();
    let picture = |turn: bool, resolution: &str| {
        let keys = [0.0, 1.0].map(|at| key(at, 9, [9.0, 19.0], 12.0)).concat();
        folder.write("a.toml", format!("turn = {turn}\nmarks = 4\n{keys}"));
        let options =
            format!("--script a.toml --bare --resolution {resolution} --out a.png --force");
        folder.cgol(&format!("film R-pentomino {options}")).ok();
        decode(&folder.path("a.png")).remove(0).0.pixels
    };
    let (plain, turned) = (picture(false, "200x120"), picture(true, "120x200"));
    assert!((0..200 * 120).all(|at| is_near(
        plain[at],
        turned[at % 200 * 120 + 119 - at / 200],
        3
    )));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_card_leaves_the_colony_in_sight_and_names_no_local_file() {
    let folder = Folder::new();
    let last_picture = |options: &str| {
        folder.cgol(&format!("film {options} --theme default --out a.png --force")).ok();
        decode(&folder.path("a.png")).remove(0).0
    };
    for shape in ["--shape square", "--resolution 640x720"] {
        let picture = last_picture(&format!("pulsar {shape}"));
        let height = picture.pixels.len() / picture.width;
        let [_, top, _, bottom] = picture.extent_of(ACCENT).expect("the command");
        assert!(top > height * 7 / 10 && bottom < height * 96 / 100, "{shape}");
        let colony = &picture.pixels[picture.width * height / 6..picture.width * height * 6 / 10];
        assert!(colony.iter().filter(|&&pixel| is_near(pixel, CELL, 2)).count() > 5000, "{shape}");
    }
    folder.write("secret.rle", "3o!");
    assert_eq!(last_picture("secret.rle").count(ACCENT, 8), 0);
    assert!(last_picture("secret.rle --card Hello").count(ACCENT, 8) > 100);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_film_that_shows_nothing_says_so() {
    let folder = Folder::new();
    let notes = |line: &str| folder.cgol(&format!("{line} --resolution 64x64 --force")).ok().stderr;
    folder.write("far.toml", [0.0, 1.0].map(|at| key(at, 0, [900.0, 900.0], 9.0)).concat());
    assert!(
        notes("film glider --script far.toml --fps 2 --out a.gif")
            .contains("never sees a live cell")
    );
    folder.write(
        "long.toml",
        [0, 200].map(|tick| key(tick as f64 / 200.0, tick, [10.0, 20.0], 30.0)).concat(),
    );
    assert!(
        notes("film diehard --script long.toml --loop --fps 4 --out a.gif")
            .contains("this world dies")
    );
    assert!(notes("record diehard --loop --out a.gif").contains("this world dies"));
    assert_eq!(notes("film diehard --out a.png"), "");
}
