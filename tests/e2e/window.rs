//! A real window, with real keys and clicks, whose screen is read back cell by cell.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use crate::support::{
    CGOL, Ran, World,
    desktop::Desktop,
    eventually,
    pictures::{ACCENT, CELL, GROUND, decode, probe},
    press_ctrl_c, wait_for_text,
};

const RECORDING_MARK: [u8; 3] = [255, 69, 58];

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn diehard_plays_in_sets_and_ends_by_itself() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("diehard");
    let window = desktop.open("diehard 50 --speed 25");
    window.wait_for("diehard - tick 0 - Start? (y or n):");
    let picture = window.shows(&start);
    let button = picture.pixels.iter().rposition(|&pixel| pixel == ACCENT).unwrap();
    window.point((button % picture.width - 4, button / picture.width - 4), "click 1");
    window.wait_for("tick 50 - Continue? (y or n):");
    window.shows(&start.after(50));
    // A key held through a set repeats, and must not answer the next prompt.
    window.xdotool("keydown y");
    window.wait_for("tick 100 - Continue? (y or n):");
    window.shows(&start.after(100));
    window.xdotool("keyup y");
    window.wait_for("tick 100 - Continue? (y or n):");
    window.press("Y");
    let ran = window.closes().ok();
    assert_eq!((&*ran.stdout, &*ran.stderr), ("Died out at tick 130\n", ""));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn y_and_n_are_letters_on_any_layout() {
    // X key codes: 29 is where the US has Y, 52 where it has Z, and 57 where it has N.
    for (layout, not_yes, yes) in [("us", "52", "29"), ("de", "29", "52"), ("ru", "52", "29")] {
        let desktop = Desktop::new();
        desktop.output("setxkbmap", layout);
        let window = desktop.open("glider 2 --edges dead");
        window.wait_for("Start?");
        // That key is z, so it raises the tower and lays it flat again.
        window.press(not_yes).press(not_yes).press("Right").wait_for("tick 1 - Start?");
        window.press(yes).wait_for("tick 3 - Continue?");
        window.shows(&desktop.folder.world("glider.seed").after(3));
        window.press("57");
        assert!(window.closes().ok().stdout.starts_with("Stopped at tick 3"), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn it_stays_for_a_generator_and_when_asked_to() {
    let desktop = Desktop::new();
    for line in ["soup:3595611 --speed max", "block --stay"] {
        let mut window = desktop.open(line);
        window.press("y").wait_for("Finished");
        sleep(Duration::from_secs(4));
        assert!(window.is_open(), "{line}");
        assert!(window.press("s").wait_for("tick 0 - Start?").contains("soup:"));
        window.press("q");
        window.closes().ok();
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn drawing_zooming_and_saving_at_any_scale_factor() {
    for scale_factor in ["1", "1.5"] {
        let mut desktop = Desktop::new();
        desktop.scale_factor = scale_factor;
        let mut world = desktop.folder.world("block");
        let window = desktop.open("block");
        let fitted = window.shows(&world);
        let middle = fitted.middle_of((20, 40)).unwrap();

        // Without the pencil a drag changes nothing; with it, one jump of the pointer leaves no gaps.
        window.point(middle(1, 1), "mousedown 1").point(middle(1, 9), "mouseup 1").press("e");
        window.point(middle(2, 3), "mousedown 1").point(middle(2, 30), "mouseup 1");
        world.0[2][3..=30].fill(true);
        window.shows(&world);
        window
            .point(middle(2, 4), "mousedown 1")
            .point(middle(2, 29), "mouseup 1")
            .press("ctrl+z")
            .shows(&world);
        world.0[2][4..30].fill(false);
        window.press("ctrl+shift+z").shows(&world);

        // The cell under the pointer stays there as the view zooms.
        window.point(middle(12, 22), "click --repeat 2 4");
        eventually(|| {
            if window.picture().count(CELL, 0) > fitted.count(CELL, 0) * 2 {
                Ok(())
            } else {
                Err("no zoom".to_owned())
            }
        });
        window.point(middle(12, 22), "click 1").press("f");
        world.0[12][22] = true;
        window.shows(&world);

        window.press("ctrl+s");
        wait_for_text("block-tick0.rle", || desktop.folder.files().join(" "));
        assert_eq!(desktop.folder.world("block-tick0.rle"), world);
        window.point(middle(19, 39), "click 1");
        world.0[19][39] = true;
        window.shows(&world);
        window.press("q");
        assert!(window.closes().ok().stderr.contains("your drawing as block-tick0-2.rle"));
        assert_eq!(desktop.folder.world("block-tick0-2.rle"), world);
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_timeline_the_clipboard_and_the_seed_panel() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("acorn.seed");
    let window = desktop.open("acorn 40 --speed max --edges dead");
    window.press("y").wait_for("tick 40 - Continue?");
    window.shows(&start.after(40));
    window.point((180, 546), "mousedown 1").point((0, 546), "mouseup 1").wait_for("tick 0 ");
    window.point((180, 546), "mousedown 1").point((799, 546), "mouseup 1").wait_for("tick 40 ");

    desktop.set_clipboard("0 1 0\n0 7 0\n");
    window.press("ctrl+v Left").wait_for("acorn - tick 39");
    window.press("ctrl+c");
    desktop.folder.write("copied.rle", wait_for_text("Gen=39", || desktop.clipboard()));
    assert_eq!(desktop.folder.world("copied.rle"), start.after(39));

    window.press("--delay 0 o Down Right Return").wait_for("block - tick 0 - Start?");
    window.press("q");
    assert!(window.closes().ok().stderr.contains("clipboard, line 2, column 3"));
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver and ffmpeg"]
fn a_live_film_is_complete_however_it_ends() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("glider.seed");
    let window = desktop.open("glider 4 --record live.gif --edges dead");
    assert!(window.shows(&start).count(RECORDING_MARK, 0) > 20);
    window.press("p");
    wait_for_text("glider-tick0.png", || desktop.folder.files().join(" "));
    window.press("y").wait_for("tick 4 - Continue?");
    window.press("n");
    window.closes().ok();
    let film = decode(&desktop.folder.path("live.gif"));
    let mut worlds: Vec<World> =
        film.iter().map(|(picture, _)| picture.cells(&start).expect("a blank picture")).collect();
    assert_eq!((worlds.pop(), &worlds[0]), (Some(start.after(4)), &start));
    let screenshot = decode(&desktop.folder.path("glider-tick0.png"));
    assert_eq!(screenshot[0].0.cells(&start), Some(start.clone()));
    for (picture, _) in film.iter().chain(&screenshot) {
        let bar = &picture.pixels[picture.pixels.len() - 28 * picture.width..];
        assert!(bar.iter().all(|&pixel| pixel == GROUND), "the bar is in the picture");
    }

    let window = desktop.open("pulsar --yes --record live.webm");
    eventually(|| {
        let title = window.wait_for("tick");
        if title.ends_with("tick 0") { Err(title) } else { Ok(()) }
    });
    window.xdotool("windowsize WINDOW 501 700");
    window.press("v").wait_for("pulsar");
    wait_for_text("live.webm", || desktop.folder.files().join(" "));
    window.press("v");
    eventually(|| {
        if window.picture().count(RECORDING_MARK, 0) > 20 {
            Ok(())
        } else {
            Err("no mark".to_owned())
        }
    });
    press_ctrl_c(window.child.as_ref().unwrap());
    assert_eq!(window.closes().status, Some(130));
    assert!(probe(&desktop.folder.path("live.webm")).starts_with("vp9,800,560,"));
    let unnamed =
        desktop.folder.files().into_iter().find(|name| name.starts_with("pulsar-tick")).unwrap();
    assert_eq!(decode(&desktop.folder.path(&unnamed))[0].0.width, 501);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_last_picture_is_never_caught_in_a_fade() {
    let desktop = Desktop::new();
    let start = desktop.folder.world("glider.seed");
    let last_world = |name| decode(&desktop.folder.path(name)).pop().unwrap().0.cells(&start);

    // The tick limit ends the film in the very frame in which a fade begins.
    desktop.output(
        CGOL,
        "glider --edges dead --yes --max-ticks 3 --record limit.gif --resolution 800x560",
    );
    assert_eq!(last_world("limit.gif"), Some(start.after(3)));

    let window = desktop.open("glider --edges dead");
    window.shows(&start);
    window.press("--delay 0 Right p");
    wait_for_text("glider-tick1.png", || desktop.folder.files().join(" "));
    assert_eq!(last_world("glider-tick1.png"), Some(start.after(1)));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn captures_under_way_together_each_get_a_name() {
    let desktop = Desktop::new();
    let window = desktop.open("glider --edges dead");
    window.wait_for("Start?");
    window.press("--delay 0 p p p q");
    window.closes().ok();
    assert_eq!(
        desktop.folder.files(),
        ["glider-tick0-2.png", "glider-tick0-3.png", "glider-tick0.png"]
    );
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn time_spent_at_a_prompt_is_not_played() {
    let desktop = Desktop::new();
    let window = desktop.open("pulsar 2 --speed 1");
    for prompt in ["tick 2 - Continue?", "tick 4 - Continue?"] {
        sleep(Duration::from_secs(2));
        let asked = Instant::now();
        window.press("y").wait_for(prompt);
        // A busy machine can only make this later.
        assert!(
            asked.elapsed() > Duration::from_millis(1900),
            "{prompt} after {:?}",
            asked.elapsed()
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_a_display_but_no_driver_it_plays_in_the_terminal() {
    let desktop = Desktop::new();
    let mut command = desktop.command(CGOL, "block --yes");
    let ran = Ran::of(
        command.env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none").spawn().unwrap(),
    )
    .ok();
    assert!(ran.stderr.contains("mesa-vulkan-drivers") && ran.stdout.contains("XX"), "{ran:?}");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn modifiers_are_the_window_systems() {
    let desktop = Desktop::new();
    // Held before the window has the focus, so that it never sees the key go down.
    desktop.output("xdotool", "keydown ctrl");
    let window = desktop.open("glider --edges dead");
    window.press("s").xdotool("keyup ctrl");
    wait_for_text("glider-tick0.rle", || desktop.folder.files().join(" "));
    // With Shift down, Alt comes up as Meta.
    window.xdotool("keydown alt keydown shift keyup alt keyup shift");
    window.press("n");
    assert!(window.closes().ok().stdout.starts_with("Stopped at tick 0 with 5"));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn at_scale_factor_2_the_window_fits_the_screen_and_a_film_gets_its_size() {
    let mut desktop = Desktop::new();
    desktop.scale_factor = "2";
    let window = desktop.open_as_given("glider --edges dead");
    wait_for_text("1260x708", || window.xdotool("getwindowgeometry WINDOW"));
    window.shows(&desktop.folder.world("glider.seed"));
    drop(window);

    desktop.output(
        CGOL,
        "glider --edges dead --yes --max-ticks 2 --record a.gif --resolution 640x480",
    );
    let (last, _) = decode(&desktop.folder.path("a.gif")).pop().unwrap();
    assert_eq!((last.width, last.pixels.len()), (640, 640 * 480));
    let world = desktop.folder.world("glider.seed").after(2);
    assert_eq!(last.cells(&world), Some(world));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn u_takes_the_walls_away_and_the_camera_follows() {
    let desktop = Desktop::new();
    desktop.folder.write("ship.rle", "bo2bo$o4b$o3bo$4o!");
    let window = desktop.open("ship.rle 2000 --speed max");
    window.press("u y").wait_for("tick 2000 - Continue?");
    eventually(|| {
        let picture = window.picture();
        let is_shown = picture.border().is_none() && picture.count(CELL, 0) > 9 * 100;
        if is_shown { Ok(()) } else { Err("the ship is not in view".to_owned()) }
    });
    window.press("n");
    assert!(window.closes().ok().stdout.starts_with("Moving at c/2 orthogonal"));
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver and ffmpeg"]
fn d_directs_a_film_while_the_game_goes_on() {
    let desktop = Desktop::new();
    let window = desktop.open("glider 2 --edges dead");
    window.press("d y").wait_for("tick 2 - Continue?");
    eventually(|| {
        let has_begun =
            |name: &String| desktop.folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
        if desktop.folder.files().iter().any(has_begun) {
            Ok(())
        } else {
            Err("no film".to_owned())
        }
    });
    window.press("n");
    assert!(window.closes().ok().stderr.contains("glider.mp4: "));
    assert!(probe(&desktop.folder.path("glider.mp4")).starts_with("h264,1280,720,"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn zooming_over_a_vast_world_keeps_within_a_small_devices_textures() {
    let mut desktop = Desktop::new();
    desktop.limits = "webgl2";
    let mut window =
        desktop.open_as_given("random:1 2 4096 4096 --edges none --resolution 2000x500");
    window.point((600, 200), "click --repeat 16 --delay 150 4").press("y").wait_for("Continue");
    assert!(window.is_open());
}
