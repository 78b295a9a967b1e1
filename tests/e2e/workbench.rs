//! Building and exploring in a real window.

use crate::support::{World, desktop::Desktop, wait_for_text};

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn two_gliders_are_stamped_and_aimed_and_collide_into_a_block() {
    let desktop = Desktop::new();
    let window = desktop.open("pulsar --speed max");
    window.press("ctrl+n").wait_for("empty - tick 0 - Start?");
    let mut world = desktop.folder.world("empty");
    let middle = window.shows(&world).middle_of((20, 40)).unwrap();

    desktop.set_clipboard("bo$2bo$3o!");
    window.point(middle(9, 9), "").press("ctrl+v").point(middle(4, 13), "click 1");
    window.point(middle(3, 24), "").press("ctrl+v r Up Left Return");
    let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
    for (row, col) in glider {
        (world.0[3 + row][12 + col], world.0[1 + col][24 - row]) = (true, true);
    }
    window.shows(&world);

    window.press("y").wait_for("tick 17 - Finished");
    assert_eq!(world.after(17).live(), [(8, 16), (8, 17), (9, 16), (9, 17)]);
    window.shows(&world.after(17));
    window.press("q");
    let ran = window.closes().ok();
    assert!(ran.stdout.contains("Settled at tick 16: 1 block"), "{}", ran.stdout);
    assert_eq!(desktop.folder.world("empty-tick0.rle"), world, "the drawing was not lost");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_drawing_on_a_new_board_is_saved_as_a_seed() {
    let desktop = Desktop::new();
    let window = desktop.open("acorn 3 --speed max --edges dead");
    window.press("y").wait_for("tick 3 - Continue?");
    window.press("--delay 0 ctrl+n w 1 2 Tab 1 2 Return").wait_for("empty - tick 0 - Start?");
    let mut world = World(vec![vec![false; 12]; 12]);
    let middle = window.shows(&world).middle_of((12, 12)).unwrap();
    window.point(middle(5, 4), "mousedown 1").point(middle(5, 6), "mouseup 1");
    world.0[5][4..=6].fill(true);
    window.shows(&world);

    // With no dialog, the panel's field takes the name.
    window.press("ctrl+shift+s").xdotool("type nyq.seed");
    window.press("Return");
    wait_for_text("nyq.seed", || desktop.folder.files().join(" "));
    assert_eq!(desktop.folder.read("nyq.seed").lines().nth(5), Some("0 0 0 0 1 1 1 0 0 0 0 0"));
    assert_eq!(desktop.folder.world("nyq.seed"), world);

    window.press("ctrl+o").xdotool("type nyq.seed");
    window.press("Return").wait_for("nyq.seed - tick 0 - Start?");
    window.press("n");
    assert!(!window.closes().ok().stderr.contains("your drawing"));
    assert_eq!(desktop.folder.files(), ["nyq.seed"]);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_gun_goes_to_a_typed_tick_and_back() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("gosper-gun.seed");
    let window = desktop.open("gosper-gun --edges dead");
    window.press("j 1 2 comma 3 4 5 Return").wait_for("tick 12345 ");
    window.shows(&start.after(12_345));
    window.press("j 7 Return").wait_for("tick 7 ");
    window.shows(&start.after(7));

    // Without walls it gains a glider every 30 ticks, however far it goes.
    window.press("u j").xdotool("type 3e12");
    window.press("Return").wait_for("tick 3000000000000 ");
    window.press("ctrl+s");
    let saved = "gosper-gun-tick3000000000000.mc";
    wait_for_text(saved, || desktop.folder.files().join(" "));
    let report = desktop.folder.json(&format!("run {saved} --ticks 0"));
    assert_eq!(report["population"], 36 + 5 * 100_000_000_000_u64);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_systems_dialog_names_the_file_to_save_and_to_open() {
    let desktop = Desktop::new();
    desktop.answer_dialogs_with("chosen.cells");
    let window = desktop.open("toad");
    window.press("Right ctrl+shift+s");
    wait_for_text("chosen.cells", || desktop.folder.files().join(" "));
    window.shows(&desktop.folder.world("toad").after(1));
    window.press("ctrl+o").wait_for("chosen.cells - tick 0 - Start?");
    window.shows(&desktop.folder.world("toad").after(1));
}
