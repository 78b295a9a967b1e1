//! The text view, down a pipe and in a real terminal.

use std::io::Read;

use crate::support::{CGOL, Folder, Ran, World, wait_for_text};

/// The worlds and ticks of the frames in some output.
fn frames(text: &str) -> Vec<(World, usize)> {
    let mut rows = Vec::new();
    let ends = text.lines().filter_map(|line| {
        if let Some(inside) = line.strip_prefix('|') {
            rows.push(inside.split('|').next()?.chars().map(|mark| mark == 'X').collect());
        }
        let tick = line.strip_prefix(" -")?.trim_start_matches('-').parse().ok()?;
        Some((World(std::mem::take(&mut rows)), tick))
    });
    ends.collect()
}

#[test]
fn a_pipe_gets_the_classroom_frame() {
    let folder = Folder::new();
    folder.write("b.seed", "0 0 0 0\n0 1 1 0\n0 1 1 0\n0 0 0 0\n");
    let frame = " ----\n|    |\n| XX |\n| XX |\n|    |\n ----0\nPopulation 4\nStart? (y or n): \n";
    assert_eq!(
        folder.cgol("b.seed --terminal").ok().stdout,
        format!("{frame}Stopped at tick 0 with 4 live cells\n")
    );
}

#[test]
fn every_tick_is_printed_once_at_any_speed() {
    let folder = Folder::new();
    let start = folder.world("diehard");
    for speed in ["max", "900", "1000000"] {
        let ran = folder
            .cgol_with_input(
                &format!("diehard 50 --terminal --speed {speed}"),
                "what\nYes\n y \r\nY\n",
            )
            .ok();
        let worlds = std::iter::successors(Some(start.clone()), |world| Some(world.after(1)));
        assert!(frames(&ran.stdout).into_iter().eq(worlds.zip(0..=131)));
        assert_eq!(
            (ran.stdout.matches("Start?").count(), ran.stdout.matches("Continue?").count()),
            (2, 2)
        );
        assert!(ran.stdout.ends_with("Died out at tick 130\n") && !ran.stdout.contains('\u{1b}'));
    }
}

#[test]
fn no_and_the_tick_limit_end_it() {
    let folder = Folder::new();
    let last_tick = |ran: Ran| frames(&ran.ok().stdout).pop().unwrap().1;
    assert_eq!(
        last_tick(folder.cgol_with_input("pulsar 3 --terminal --speed max", "y\ny\nNO\ny\n")),
        6
    );
    assert_eq!(last_tick(folder.cgol("pulsar 3 --terminal --speed max --yes --max-ticks 10")), 10);
}

#[test]
fn with_no_display_it_falls_back_with_one_note() {
    let folder = Folder::new();
    let ran = folder.cgol("block --yes --speed max").ok();
    assert!(
        ran.stderr.lines().count() == 1 && ran.stderr.contains("playing in the terminal"),
        "{ran:?}"
    );
    assert!(ran.stdout.contains("Settled at tick 0: 1 block"));
    let cause = if cfg!(feature = "window") { "no display" } else { "built without" };
    assert!(ran.stderr.contains(cause), "{ran:?}");
    folder.cgol("block --window").fails(1, cause);
    folder.cgol("block --window --verbose").fails(1, cause);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder.command(CGOL, "pulsar --terminal --yes --speed max").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(Ran::of(child).ok().stderr, "");
}

#[test]
fn on_the_plane_the_frame_follows_a_ship() {
    let folder = Folder::new();
    let ran = folder.cgol("glider --terminal --edges none --yes --speed max --max-ticks 400").ok();
    let frames = frames(&ran.stdout);
    assert_eq!((frames.len(), &frames[0].0), (401, &folder.world("glider.seed")));
    assert!(frames.iter().all(|(world, _)| world.live().len() == 5));
    assert!(ran.stdout.lines().last().unwrap().contains("c/4 diagonal"), "{}", ran.stdout);
}

#[test]
fn a_touched_wall_is_told_unless_it_was_meant() {
    let folder = Folder::new();
    folder.write("g.rle", "bo$2bo$3o!");
    folder.write("g.seed", "0 1 0 0\n0 0 1 0\n1 1 1 0\n0 0 0 0\n");
    let notes =
        |line: &str| folder.cgol(&format!("{line} --terminal --yes --speed max")).ok().stderr;
    let note = notes("g.rle --edges dead");
    assert!(note.contains("wall at tick 29") && note.contains("--edges none"), "{note}");
    for line in ["g.rle --edges dead --max-ticks 28", "g.rle --edges wrap --max-ticks 99", "g.seed"]
    {
        assert_eq!(notes(line), "", "{line}");
    }
}

#[test]
fn at_the_end_of_the_plane_the_last_world_is_saved() {
    let folder = Folder::new();
    folder.write("g.rle", "bo$2bo$3o!");
    let ran = folder.cgol("g.rle --terminal --yes --speed max --edges none --at 999999999999900,0");
    let saved = format!("g-tick{}.mc", frames(&ran.stdout).pop().unwrap().1);
    assert!(ran.status == Some(1) && ran.stderr.contains(&saved), "{}", ran.stderr);
    assert_eq!(folder.json(&format!("run {saved} 0"))["population"], 5);
}

/// A world this large is judged on another thread, which the last line must wait for.
#[test]
#[ignore = "needs tmux"]
fn the_last_line_awaits_the_verdict() {
    let tmux =
        Tmux::start("$CGOL pulsar 5 65536 65536 --terminal --yes --max-ticks 3; echo status $?");
    assert!(tmux.wait_for("status 0").contains("period 3"));
}

/// An 80x24 terminal with a shell in it.
struct Tmux(Folder);

impl Tmux {
    fn start(line: &str) -> Self {
        let tmux = Self(Folder::new());
        tmux.run(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "-e",
            &format!("CGOL={CGOL}"),
            "sh",
        ]);
        tmux.enter(line);
        tmux
    }

    fn run(&self, arguments: &[&str]) -> String {
        Ran::of(self.0.command("tmux", "-f /dev/null -S socket").args(arguments).spawn().unwrap())
            .stdout
    }

    fn enter(&self, line: &str) {
        self.run(&["send-keys", "-l", line]);
        self.run(&["send-keys", "Enter"]);
    }

    /// Waits until the game's screen is on show, or the shell's is back with its cursor.
    #[track_caller]
    fn wait_for_game(&self, is_shown: bool) {
        let state = || self.run(&["display-message", "-p", "#{alternate_on} #{cursor_flag}"]);
        wait_for_text(if is_shown { "1 1" } else { "0 1" }, state);
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        wait_for_text(text, || self.run(&["capture-pane", "-p"]))
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_is_redrawn_in_place_and_given_back() {
    let tmux = Tmux::start("$CGOL diehard.seed 8 --terminal; echo status $?");
    let start = tmux.0.world("diehard");
    let screen = tmux.wait_for("Start? (y or n):");
    assert!(frames(&screen) == [(start.clone(), 0)] && screen.contains("bundled"), "{screen}");
    // The second line is typed while the set plays, so it answers nothing.
    tmux.enter("y\ny");
    assert_eq!(frames(&tmux.wait_for("Continue? (y or n):")), [(start.after(8), 8)]);
    tmux.run(&["send-keys", "C-c"]);
    assert!(tmux.wait_for("Stopped at tick 8").contains("----8"));
    tmux.wait_for_game(false);
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_and_ctrl_backslash_give_the_terminal_back_and_fg_redraws() {
    let tmux = Tmux::start("ulimit -c 0; $CGOL diehard 2 --terminal");
    let before = tmux.wait_for("Start? (y or n):");
    tmux.run(&["send-keys", "C-z"]);
    tmux.wait_for("Stopped");
    tmux.wait_for_game(false);
    tmux.enter("fg; echo status $?");
    tmux.wait_for_game(true);
    assert_eq!(tmux.wait_for("Start? (y or n):"), before);
    tmux.enter("y");
    tmux.wait_for("Continue? (y or n):");
    tmux.run(&["send-keys", "C-\\"]);
    tmux.wait_for("status 131");
    tmux.wait_for_game(false);
}

#[test]
#[ignore = "needs tmux"]
fn a_piped_seed_still_gets_its_answers_and_a_large_world_shows_its_middle() {
    let tmux = Tmux::start("echo '2o$2o!' | $CGOL - 5 100 200 --terminal; echo status $?");
    let screen = tmux.wait_for("Start? (y or n):");
    assert!(screen.contains("of 100x200") && frames(&screen)[0].0.live().len() == 4, "{screen}");
    tmux.enter("yes");
    assert!(tmux.wait_for("status 0").contains("Settled at tick 0: 1 block"));
}

#[test]
fn from_is_the_first_frame_and_what_the_ticks_count_from() {
    let folder = Folder::new();
    let start = folder.world("diehard");
    let expected =
        |ticks: std::ops::RangeInclusive<usize>| ticks.map(|tick| (start.after(tick), tick));
    let ran = folder.cgol_with_input("diehard 3 --from 100 --terminal --speed max", "y\n").ok();
    assert!(frames(&ran.stdout).into_iter().eq(expected(100..=103)));
    let ran = folder.cgol("diehard --from 100 --terminal --speed max --yes --max-ticks 5").ok();
    assert!(frames(&ran.stdout).into_iter().eq(expected(100..=105)));
    let ran = folder.cgol("diehard --from 1000000000000 --terminal").ok();
    assert!(frames(&ran.stdout).into_iter().eq(expected(131..=131)));

    folder.cgol("run diehard 50 --out late.rle").ok();
    folder.cgol("late.rle --from 20 --terminal").fails(2, "starts at tick 50");
}
