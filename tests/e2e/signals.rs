//! Signals: each one ends the program, whatever it waits for, and leaves nothing behind.

use std::{
    io::{Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, ExitStatus},
};

use crate::support::{CGOL, Folder, Ran, eventually, send_signal, signal_mask};

/// Waits without closing or draining the child's pipes, either of which would free it.
fn ends(child: &mut Child) -> ExitStatus {
    eventually(|| child.try_wait().unwrap().ok_or_else(|| "it is still running".to_owned()))
}

fn wait_until_catching(child: &Child, signal: u32) {
    let is_caught = || signal_mask(child.id(), "SigCgt") >> (signal - 1) & 1 == 1;
    eventually(|| is_caught().then_some(()).ok_or_else(|| "it has no handler".to_owned()));
}

#[test]
fn one_signal_ends_a_write_to_a_stalled_pipe() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        // One frame is more than a pipe holds.
        let mut child =
            folder.command(CGOL, "pulsar 5 2000 2000 --terminal --yes").spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send_signal(&child, signal);
        assert_eq!(ends(&mut child).code(), Some(130), "{signal}");
    }
}

#[test]
fn one_signal_ends_a_load_or_a_save_that_never_would() {
    let folder = Folder::new();
    Ran::of(folder.command("mkfifo", "unread.rle").spawn().unwrap()).ok();
    for line in ["run -", "run block --out unread.rle --force"] {
        let mut child = folder.command(CGOL, line).spawn().unwrap();
        wait_until_catching(&child, 15);
        send_signal(&child, "TERM");
        assert_eq!(ends(&mut child).code(), Some(130), "{line}");
    }
}

#[test]
fn no_signal_leaves_a_draft_or_harms_the_old_file() {
    for (signals, ending) in [
        ("INT", (Some(130), None)),
        ("INT TERM HUP", (Some(130), None)),
        ("QUIT", (None, Some(3))),
        ("USR1", (None, Some(10))),
    ] {
        let folder = Folder::new();
        folder.write("old.rle.gz", "precious");
        // Packing this takes about a minute.
        let line = "run random:1 0 20000 20000 --out old.rle.gz --force";
        let mut child = folder.command(CGOL, line).spawn().unwrap();
        let has_content =
            |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
        let draft = || {
            folder.files().into_iter().filter(has_content).find(|name| name.starts_with(".cgol-"))
        };
        eventually(|| draft().ok_or_else(|| "nothing is being saved".to_owned()));
        signals.split(' ').for_each(|signal| send_signal(&child, signal));
        let status = ends(&mut child);
        assert_eq!((status.code(), status.signal()), ending, "{signals}");
        let is_core_dump = |name: &String| name.starts_with("core");
        assert!(
            folder.files().iter().filter(|name| !is_core_dump(name)).eq(["old.rle.gz"]),
            "{signals}"
        );
        assert_eq!(folder.read("old.rle.gz"), "precious");
    }
}

#[test]
fn a_limit_on_file_size_is_an_ordinary_failure() {
    let folder = Folder::new();
    let script = "ulimit -f 8; exec \"$0\" run random:1 0 900 900 --out big.rle";
    Ran::of(folder.command("sh", "-c").args([script, CGOL]).spawn().unwrap())
        .fails(1, "cannot write big.rle");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let script = "trap '' HUP INT QUIT; exec \"$0\" blinker 3 --terminal --speed max";
    let mut child = folder.command("sh", "-c").args([script, CGOL]).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(signal_mask(child.id(), "SigIgn") & 0b111, 0b111);
    ["HUP", "INT", "QUIT"].into_iter().for_each(|signal| send_signal(&child, signal));
    child.stdin.take().unwrap().write_all(b"y\nn\n").unwrap();
    assert!(Ran::of(child).ok().stdout.contains("Continue?"));
}
