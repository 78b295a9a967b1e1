//! The y/n game in Firefox, in WebKit and under Wayland, with real key presses.

use std::{
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::{Child, Command, Stdio},
};

use crate::support::{
    CGOL, Folder, Ran,
    browser::{SITE, turn},
    desktop::Desktop,
    eventually, wait_for_text,
};

/// A program that runs until the test ends, with all that it has started.
struct Running(Child);

impl Running {
    fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let group = format!("-{}", self.0.id());
        let _ = Command::new("sh").args(["-c", "kill -KILL $0", &group]).status();
        let _ = self.0.wait();
    }
}

/// A browser's window has the page's title, so it needs no driver.
fn plays_in(desktop: &Desktop, mut browser: Command) {
    let _turn = turn();
    let start = desktop.folder.world("diehard");
    browser.arg(format!("{}?seed=diehard&ticks=3", *SITE));
    browser.env("HOME", desktop.folder.path("")).env("LIBGL_ALWAYS_SOFTWARE", "1");
    let _browser = Running::start(browser);
    let window = desktop.window_of("--name diehard.-.tick");
    window.point((30, 300), "click 1").wait_for("tick 0 - Start?");
    for tick in [3, 6] {
        window.press("y").wait_for(&format!("tick {tick} - Continue?"));
        window.shows(&start.after(tick));
    }
    window.press("n").wait_for("tick 6 - Finished");
}

#[test]
#[ignore = "needs Xvfb, Firefox and web/build"]
fn the_classroom_game_plays_in_firefox() {
    let desktop = Desktop::new();
    std::fs::create_dir(desktop.folder.path("profile")).unwrap();
    let settings = [
        ("webgl.force-enabled", "true"),
        ("browser.aboutwelcome.enabled", "false"),
        ("browser.shell.checkDefaultBrowser", "false"),
        ("browser.preonboarding.enabled", "false"),
        ("termsofuse.bypassNotification", "true"),
        ("datareporting.policy.dataSubmissionEnabled", "false"),
        ("browser.startup.homepage_override.mstone", "\"ignore\""),
        // It finds no host but this one, so it calls nobody in the background.
        ("network.dns.disabled", "true"),
        ("network.proxy.type", "0"),
        ("network.captive-portal-service.enabled", "false"),
        ("network.connectivity-service.enabled", "false"),
    ];
    let settings = settings.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
    desktop.folder.write("profile/user.js", settings.concat());
    plays_in(
        &desktop,
        desktop.command("firefox-esr", "--no-remote --profile profile --width 1000 --height 760"),
    );
}

#[test]
#[ignore = "needs Xvfb, WebKitGTK and web/build"]
fn the_classroom_game_plays_in_webkit() {
    let desktop = Desktop::new();
    let found = desktop.output("find", "/usr/lib -maxdepth 3 -name MiniBrowser");
    let mut browser =
        desktop.command(found.lines().next().expect("run tests/run"), "--geometry=1000x760");
    browser.env("NO_AT_BRIDGE", "1").env("GTK_A11Y", "none");
    plays_in(&desktop, browser);
}

#[test]
#[ignore = "needs sway, wtype and a Vulkan driver"]
fn the_classroom_game_plays_under_wayland() {
    let (folder, sockets) = (Folder::new(), Folder::new());
    sockets.write("config", "xwayland disable\n");
    let mut sway = sockets.command("sway", "--config config");
    if folder.path("").metadata().unwrap().uid() == 0 {
        // It refuses to run as root.
        const NOBODY: u32 = 65534;
        std::os::unix::fs::chown(sockets.path(""), Some(NOBODY), Some(NOBODY)).unwrap();
        sway.uid(NOBODY).gid(NOBODY);
    }
    sway.envs([
        ("WLR_BACKENDS", "headless"),
        ("WLR_RENDERER", "pixman"),
        ("WLR_LIBINPUT_NO_DEVICES", "1"),
    ]);
    sway.env("XDG_RUNTIME_DIR", sockets.path(""));
    let _sway = Running::start(sway);
    let [display, control] = ["wayland-", "sway-ipc"].map(|start| {
        let is_it = |name: &String| name.starts_with(start) && !name.ends_with(".lock");
        sockets.path(&eventually(|| {
            sockets.files().into_iter().find(is_it).ok_or(format!("no {start}"))
        }))
    });
    let command = |program, line: &str| {
        let mut command = folder.command(program, line);
        command
            .env("WAYLAND_DISPLAY", &display)
            .env("SWAYSOCK", &control)
            .env("XDG_RUNTIME_DIR", sockets.path(""));
        command
    };
    let run = |program, line| Ran::of(command(program, line).spawn().unwrap()).ok().stdout;
    // With no keyboard on its seat, a window would get no keys.
    let _keyboard = Running::start(command("wtype", "-s 600000"));
    wait_for_text("keyboard", || run("swaymsg", "-t get_inputs"));
    let cgol = command(CGOL, "diehard 3 --window").spawn().unwrap();
    for (title, key) in
        [("tick 0 - Start?", "y"), ("tick 3 - Continue?", "y"), ("tick 6 - Continue?", "n")]
    {
        wait_for_text(title, || run("swaymsg", "-t get_tree"));
        run("wtype", key);
    }
    let cells = folder.world("diehard").after(6).live().len();
    assert_eq!(Ran::of(cgol).ok().stdout, format!("Stopped at tick 6 with {cells} live cells\n"));
}
