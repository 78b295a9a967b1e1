//! Three users, from start to end, doing what the README tells them.

use crate::{
    golly::{in_golly, shape},
    support::{
        desktop::Desktop,
        pictures::{decode, probe},
        wait_for_text,
    },
};

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_student_mends_a_seed_and_resizes_its_world() {
    let desktop = Desktop::new();
    let seed = "0 0 0 0 0\n0 0 1 0 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n";
    desktop.folder.write("my.seed", seed.replace("0 1 1 1", "0 1 l 1"));
    desktop
        .folder
        .cgol("my.seed 20")
        .fails(1, "my.seed, line 4, column 5: `l` is not 0 or 1\n  4 | 0 1 l 1 0\n    |     ^\n");

    desktop.folder.write("my.seed", seed);
    let window = desktop.open("my.seed 20 --speed 20");
    window.press("y");
    assert!(window.closes().ok().stdout.contains("1 block"));

    let window = desktop.open("my.seed 20 30 60 --speed 20");
    window.press("y").wait_for("my.seed - tick 20 - Continue?");
    window.shows(&desktop.folder.world("my.seed --rows 30 --cols 60").after(20));
    window.press("n");
    window.closes().ok();
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver and ffmpeg"]
fn a_blogger_hunts_a_pulsar_and_films_it() {
    let desktop = Desktop::new();
    let hunt = desktop
        .folder
        .cgol("hunt --rows 36 --cols 120 --find pulsar --count 3000 --period 3")
        .ok()
        .stdout;
    let watch = hunt.lines().find_map(|line| line.strip_prefix("  cgol ")).unwrap();
    let since =
        desktop.folder.json(&format!("run {watch}"))["fate"]["since"].as_u64().unwrap() as usize;

    let window = desktop.open(&format!("{watch} --speed max --ticks {}", since + 3));
    window.press("y").wait_for("Continue?");
    window.shows(&desktop.folder.world(watch).after(since));
    window.press("n");
    assert!(window.closes().ok().stdout.contains("1 pulsar"));

    desktop
        .folder
        .cgol(&format!("record {watch} --from end --ticks 3 --labels --out pulsar.webm"))
        .ok();
    assert!(probe(&desktop.folder.path("pulsar.webm")).starts_with("vp9,1280,720,"));
    desktop.folder.cgol(&format!("record {watch} --loop --crop --out pulsar.gif")).ok();
    assert_eq!(decode(&desktop.folder.path("pulsar.gif")).len(), 3);
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver and Debian's golly"]
fn a_hobbyist_pastes_rewinds_draws_and_opens_it_in_golly() {
    let desktop = Desktop::new();
    let rle = "x = 3, y = 3, rule = B3/S23:P40,20\nb2o$2o$bo!\n";
    desktop.folder.write("source.rle", rle);
    desktop.set_clipboard(rle);
    let window = desktop.open("soup 12 --speed max");
    window.press("ctrl+v").wait_for("clipboard - tick 0 - Start?");
    window.press("y").wait_for("tick 12 - Continue?");
    window.press("Left Left e").wait_for("tick 10");

    let mut world = desktop.folder.world("source.rle").after(10);
    let middle = window.shows(&world).middle_of((20, 40)).unwrap();
    window.point(middle(3, 20), "mousedown 1").point(middle(3, 24), "mouseup 1");
    world.0[3][20..=24].fill(true);
    window.shows(&world);
    window.press("ctrl+s");
    wait_for_text("clipboard-tick10.rle", || desktop.folder.files().join(" "));
    window.press("q");
    assert!(!window.closes().ok().stderr.contains("your drawing"));

    assert_eq!(desktop.folder.world("clipboard-tick10.rle"), world);
    desktop.folder.cgol("run clipboard-tick10.rle 40 --out later.rle").ok();
    assert_eq!(
        in_golly(&desktop.folder, &desktop.folder.path("clipboard-tick10.rle"), "", 50),
        shape(&desktop.folder.read("later.rle"))
    );
}
