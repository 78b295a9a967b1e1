//! A drawing and a live film outlast every way that a window can end.

use crate::support::{
    World,
    desktop::{Desktop, Window},
    eventually,
    pictures::probe,
    send_signal, wait_for_text,
};

/// Draws a cell at row 1 and this column beside the block, and returns the world.
fn draw(desktop: &Desktop, window: &Window, col: usize) -> World {
    let mut world = desktop.folder.world("block");
    let middle = window.shows(&world).middle_of((20, 40)).unwrap();
    window.press("e").point(middle(1, col), "click 1");
    world.0[1][col] = true;
    window.shows(&world);
    world
}

/// The paths of the kept drawings.
fn kept(desktop: &Desktop) -> Vec<String> {
    let files = desktop.state.path("cgol").read_dir().into_iter().flatten();
    let paths = files.map(|file| file.unwrap().path().to_str().unwrap().to_owned());
    paths.filter(|path| path.ends_with(".rle")).collect()
}

fn wait_for_kept(desktop: &Desktop, count: usize) -> Vec<String> {
    eventually(|| {
        Some(kept(desktop)).filter(|kept| kept.len() == count).ok_or(format!("{:?}", kept(desktop)))
    })
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver and ffmpeg"]
fn no_end_loses_the_drawing_or_the_film() {
    let ends: [(&str, fn(&Desktop, &Window)); 4] = [
        ("gif", |_, window| send_signal(window.child.as_ref().unwrap(), "KILL")),
        ("webm", |_, window| drop(window.xdotool("windowkill WINDOW"))),
        ("mp4", |desktop, _| send_signal(&desktop.server, "TERM")),
        ("apng", |_, window| drop(window.xdotool("windowsize WINDOW 17000 560"))),
    ];
    for (extension, end) in ends {
        let desktop = Desktop::new();
        let window = desktop.open(&format!("block --record live.{extension}"));
        let drawing = draw(&desktop, &window, 1);
        let copy = wait_for_kept(&desktop, 1).remove(0);
        let partial = desktop.folder.path(&format!("live.partial.{extension}"));
        eventually(|| {
            partial.metadata().ok().filter(|file| file.len() > 3000).ok_or("no film".to_owned())
        });
        end(&desktop, &window);
        let ran = window.closes();

        let rescued = desktop.folder.path("block-tick0.rle");
        let saved = if rescued.exists() { rescued.to_str().unwrap() } else { &copy };
        assert_eq!(desktop.folder.world(saved), drawing, "{extension}: {ran:?}");
        let whole = desktop.folder.path(&format!("live.{extension}"));
        assert!(
            probe(if whole.exists() { &whole } else { &partial }).contains(",800,560,"),
            "{extension}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_next_start_names_a_lost_drawing_and_leaves_an_open_windows_alone() {
    let desktop = Desktop::new();
    let killed = desktop.open("block");
    let lost = draw(&desktop, &killed, 1);
    let copy = wait_for_kept(&desktop, 1).remove(0);

    let second = desktop.open("block");
    draw(&desktop, &second, 2);
    wait_for_kept(&desktop, 2);
    second.press("ctrl+s");
    assert_eq!(wait_for_kept(&desktop, 1), [&*copy]);
    second.press("q");
    assert!(!second.closes().ok().stderr.contains("drawing"));

    drop(killed);
    let next = desktop.open("glider --edges dead");
    next.press("n");
    assert!(next.closes().ok().stderr.contains(&format!("an unsaved drawing was kept as {copy}")));
    assert_eq!(desktop.folder.world(&copy), lost);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn saving_a_later_tick_is_not_saving_the_drawing() {
    let desktop = Desktop::new();
    let window = desktop.open("block");
    let drawing = draw(&desktop, &window, 1);
    window.press("Right ctrl+s");
    wait_for_text("block-tick1.rle", || desktop.folder.files().join(" "));
    window.press("q");
    assert!(window.closes().ok().stderr.contains("your drawing as block-tick0.rle"));
    assert_eq!((desktop.folder.world("block-tick0.rle"), kept(&desktop)), (drawing, vec![]));
}
