//! `cgol record`: films are decoded, and their cells compared with the naive stepper.

use std::os::unix::fs::PermissionsExt;

use crate::support::{
    CGOL, Folder, Ran, eventually,
    pictures::{ACCENT, CELL, GROUND, Picture, decode, is_near, probe, through_ffmpeg},
    press_ctrl_c, send_signal,
};

fn record(folder: &Folder, line: &str) -> Ran {
    let size = if line.contains("--resolution") { "" } else { "--resolution 640x400" };
    folder.cgol(&format!("record {line} {size}")).ok()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_picture_is_its_tick_and_the_delays_add_up() {
    let folder = Folder::new();
    let start = folder.world("soup:23217692");
    for name in ["a.gif", "a.apng"] {
        let ran =
            record(&folder, &format!("soup:23217692 --from 5 --ticks 22 --speed 7 --out {name}"));
        assert!(
            ran.stdout.starts_with(&format!("{name}: 6.00 s, "))
                && ran.stderr
                    == "note: Touched a wall at tick 27: --edges none plays it with no walls\n",
            "{ran:?}"
        );
        let film = decode(&folder.path(name));
        assert_eq!((film.len(), film[0].1, film[22].1), (23, 1.0, 2.0));
        assert!((film.iter().map(|(_, seconds)| seconds).sum::<f64>() - 6.0).abs() < 1e-6);
        for (tick, (picture, _)) in (5..).zip(&film) {
            let world = start.after(tick);
            assert_eq!(picture.cells(&start).as_ref(), Some(&world), "{name}, tick {tick}");
            let middle = picture.middle_of((20, 40)).unwrap();
            assert!(
                world
                    .live()
                    .into_iter()
                    .map(|(row, col)| middle(row, col))
                    .all(|(x, y)| picture.pixels[y * 640 + x] == CELL)
            );
            assert_eq!(picture.pixels[0], GROUND);
        }
    }
    record(&folder, "soup:23217692 --from 5 --ticks 22 --speed 7 --out b.gif");
    assert!(
        std::fs::read(folder.path("a.gif")).unwrap()
            == std::fs::read(folder.path("b.gif")).unwrap()
    );
    record(&folder, "soup:23217692 --from 5 --ticks 22 --out last.png");
    assert!(decode(&folder.path("last.png"))[0].0 == decode(&folder.path("a.apng"))[22].0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_story_sets_the_length() {
    let folder = Folder::new();
    for (line, pictures, seconds) in [
        ("soup:23931949", 29, 1.0 + 27.0 / 4.0 + 2.0),
        ("soup:23931949 --from end", 2, 3.0),
        ("soup:23931949 --from 20 --ticks 99", 9, 1.0 + 7.0 / 4.0 + 2.0),
        ("blinker", 21, 1.0 + 5.0),
        ("figure-eight", 25, 1.0 + 6.0),
        ("soup:3362741 --loop", 3, 0.75),
        ("blinker --loop --speed 60", 2, 0.04),
        ("block --ticks 0", 1, 2.0),
        ("pulsar --ticks 31 --speed 150", 11, 1.0 + 30.0 / 150.0 + 2.0),
    ] {
        record(&folder, &format!("{line} --out a.gif --force --resolution 64x64"));
        let delays: Vec<_> =
            decode(&folder.path("a.gif")).into_iter().map(|(_, seconds)| seconds).collect();
        assert!(
            delays.len() == pictures && (delays.iter().sum::<f64>() - seconds).abs() < 1e-6,
            "{line}: {delays:?}"
        );
        assert!(delays.iter().all(|&delay| delay >= 0.02));
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_loop_is_seamless_even_with_trails() {
    let folder = Folder::new();
    let film = |from: u32| {
        record(
            &folder,
            &format!("soup:3362741 --loop --crop --theme ember --from {from} --out a.apng --force"),
        );
        decode(&folder.path("a.apng"))
    };
    let mut later = film(43);
    later.rotate_right(1);
    assert!(film(42) == later);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn any_shape_of_canvas_and_any_size_of_world() {
    let folder = Folder::new();
    for (seed, resolution) in [
        ("random:1", "320x320"),
        ("random:1", "540x960"),
        ("random:1", "3840x2160"),
        ("random:1 --rows 90 --cols 170", "1280x720"),
        ("random:1 --rows 150 --cols 290", "640x400"),
    ] {
        record(&folder, &format!("{seed} --ticks 2 --out a.png --force --resolution {resolution}"));
        let world = folder.world(seed).after(2);
        assert_eq!(
            decode(&folder.path("a.png"))[0].0.cells(&world),
            Some(world),
            "{seed} at {resolution}"
        );
    }
    record(&folder, "glider 0 65536 65536 --out glider.png");
    folder.write("none.rle", "x = 0, y = 0\n!");
    record(&folder, "none.rle 0 65536 65536 --out none.png");
    let middle = |name| {
        let picture = decode(&folder.path(name)).remove(0).0;
        picture.pixels[120 * 640..280 * 640].iter().map(|pixel| pixel[1]).max().unwrap()
    };
    assert!(middle("glider.png") > middle("none.png") + 30, "a lone glider must show");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_small_film_has_no_captions() {
    let folder = Folder::new();
    record(&folder, "pulsar --graph --out a.png --resolution 640x319");
    let picture = decode(&folder.path("a.png")).remove(0).0;
    // Nothing but type has this much red in it.
    assert!(picture.pixels.iter().all(|pixel| pixel[0] <= CELL[0]));
    assert!(picture.count(CELL, 0) > 0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn labels_hide_no_cell_of_crowded_ash() {
    let folder = Folder::new();
    let seed = "random:2 --rows 80 --cols 160";
    record(
        &folder,
        &format!("{seed} --from end --ticks 0 --labels --out a.png --resolution 1280x720"),
    );
    let since = folder.json(&format!("run {seed}"))["fate"]["since"].as_u64().unwrap();
    let ash = folder.world(seed).after(since as usize);
    let picture = decode(&folder.path("a.png")).remove(0).0;
    let [_, _, _, bottom] = picture.border().unwrap();
    let (board, below) = picture.pixels.split_at(bottom * picture.width);
    for (pixels, what) in [(board, "labels"), (below, "legend")] {
        let ink = pixels.iter().filter(|&&pixel| is_near(pixel, ACCENT, 40)).count();
        assert!(ink > 400, "the {what} must show");
    }
    assert_eq!(picture.cells(&ash), Some(ash));
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn video_has_the_windows_colours_and_eases_between_ticks() {
    let folder = Folder::new();
    let start = folder.world("R-pentomino.seed");
    for (name, codec) in [("-a:b.webm", "vp9"), ("-a:b.mp4", "h264")] {
        record(&folder, &format!("R-pentomino 5 20 40 --fps 20 --out {name} --resolution 961x541"));
        assert_eq!(probe(&folder.path(name)), format!("{codec},962,542,yuv420p,80"));
        let film = through_ffmpeg(folder.command("ffmpeg", &format!("-i file:{name}")), 962, 542);
        let middle = film[0].middle_of((20, 40)).unwrap();
        let at = |frame: usize, (row, col)| {
            film[frame].pixels[middle(row, col).1 * 962 + middle(row, col).0]
        };
        for (frame, tick) in [(0, 0), (19, 0), (24, 1), (29, 2), (34, 3), (39, 4), (79, 5)] {
            assert_eq!(
                film[frame].cells(&start),
                Some(start.after(tick)),
                "{name}, picture {frame}"
            );
        }
        assert!(is_near(at(19, start.live()[0]), CELL, 4), "{name}: {:?}", at(19, start.live()[0]));
        let born =
            start.after(1).live().into_iter().find(|cell| !start.live().contains(cell)).unwrap();
        assert!((60..215).contains(&at(20, born)[1]), "{name}: a birth should fade in");
    }
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn a_loop_keeps_every_phase_in_any_format() {
    let folder = Folder::new();
    let start = folder.world("pulsar");
    // Video blurs the thin border that the cells are found by, so an exact picture gives their places.
    record(&folder, "pulsar --loop --out exact.png");
    let middle = decode(&folder.path("exact.png"))[0].0.middle_of((20, 40)).unwrap();
    for (options, is_slowed) in [
        ("--speed 60 --out a.apng", true),
        ("--speed 900 --out a.webm", true),
        ("--speed 27 --out a.mp4", false),
    ] {
        let ran = record(&folder, &format!("pulsar --loop {options}"));
        assert_eq!(ran.stderr.contains("every phase"), is_slowed, "{ran:?}");
        let name = options.rsplit(' ').next().unwrap();
        let film = through_ffmpeg(folder.command("ffmpeg", &format!("-i {name}")), 640, 400);
        let live = |picture: &Picture| {
            let is_alive = |&(row, col): &(usize, usize)| {
                let (x, y) = middle(row, col);
                is_near(picture.pixels[y * 640 + x], CELL, 40)
            };
            (0..20)
                .flat_map(|row| (0..40).map(move |col| (row, col)))
                .filter(is_alive)
                .collect::<Vec<_>>()
        };
        for phase in (0..3).map(|tick| start.after(tick).live()) {
            assert!(film.iter().any(|picture| live(picture) == phase), "{options}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn video_declares_its_colours_and_any_film_can_go_into_a_fifo() {
    let folder = Folder::new();
    for name in ["a.webm", "a.mp4"] {
        Ran::of(folder.command("mkfifo", name).spawn().unwrap()).ok();
        let reader = folder.command("dd", &format!("if={name} of=copy")).spawn().unwrap();
        record(&folder, &format!("blinker 1 --out {name} --force --resolution 64x64"));
        Ran::of(reader).ok();
        let entries = "stream=color_range,color_space,color_transfer,color_primaries";
        let probe = folder
            .command("ffprobe", &format!("-v error -of csv=p=0 -show_entries {entries} copy"))
            .spawn();
        assert_eq!(Ran::of(probe.unwrap()).ok().stdout.trim(), "tv,bt709,iec61966-2-1,bt709");
    }
}

fn wait_for_draft(folder: &Folder) {
    let has_content = |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
    eventually(|| {
        folder.files().into_iter().find(has_content).ok_or_else(|| "nothing was written".to_owned())
    });
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_third_ctrl_c_or_a_quit_leaves_no_draft() {
    let programs = Folder::new();
    // An ffmpeg that starts its file and never finishes.
    let script = "[ $2 = -encoders ] && echo libx264 && exit; for last; do :; done";
    fake_ffmpeg(
        &programs,
        &format!("{script}; echo started > ${{last#file:}}; exec /bin/sleep 600"),
    );
    for (signals, status) in [("INT TERM HUP", Some(130)), ("QUIT", None)] {
        let folder = Folder::new();
        let mut command = folder.command(CGOL, "record blinker --out a.mp4 --resolution 320x320");
        let child = command.env("PATH", programs.path("")).spawn().unwrap();
        wait_for_draft(&folder);
        signals.split(' ').for_each(|signal| send_signal(&child, signal));
        assert_eq!(Ran::of(child).status, status);
        assert!(folder.files().iter().all(|name| name.starts_with("core")), "{:?}", folder.files());
    }
}

fn fake_ffmpeg(programs: &Folder, script: &str) {
    programs.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(programs.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn ctrl_c_finishes_a_shorter_film() {
    for name in ["a.gif", "a.mp4"] {
        let folder = Folder::new();
        let child = folder
            .command(
                CGOL,
                &format!("record gosper-gun 900000 20 40 --out {name} --resolution 320x320"),
            )
            .spawn()
            .unwrap();
        wait_for_draft(&folder);
        press_ctrl_c(&child);
        assert_eq!((Ran::of(child).status, folder.files()), (Some(130), vec![name.to_owned()]));
        assert!(probe(&folder.path(name)).contains(",320,320,"));
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn failures_name_the_remedy_and_leave_the_old_file() {
    let (folder, programs) = (Folder::new(), Folder::new());
    folder.write("old.mp4", "precious");
    let with_ffmpeg = |script: Option<&str>| {
        if let Some(script) = script {
            fake_ffmpeg(&programs, script);
        }
        Ran::of(
            folder
                .command(CGOL, "record blinker --out old.mp4 --force")
                .env("PATH", programs.path(""))
                .spawn()
                .unwrap(),
        )
    };
    with_ffmpeg(None).fails(1, "install ffmpeg");
    with_ffmpeg(Some("echo mpeg4")).fails(1, "record a .webm");
    with_ffmpeg(Some("[ $2 = -encoders ] && echo libopenh264 || { echo $* >&2; exit 1; }"))
        .fails(1, "-c:v libopenh264");
    let killed = with_ffmpeg(Some("[ $2 = -encoders ] && echo libx264 || kill -KILL $$"));
    assert!(!killed.stderr.contains("folder"), "{killed:?}");
    killed.fails(1, "ffmpeg was killed by SIGKILL");
    with_ffmpeg(Some("[ $2 = -encoders ] && echo libx264 || { echo No space left >&2; exit 1; }"))
        .fails(1, "No space left");
    let exits_with_0 = |remark| {
        let script = "[ $2 = -encoders ] && echo libx264 && exit; /bin/cat >/dev/null";
        with_ffmpeg(Some(&format!("{script}; echo {remark} >&2")))
    };
    exits_with_0("Error closing file").fails(1, "Error closing file");
    assert_eq!(folder.read("old.mp4"), "precious");
    exits_with_0("no version information available").ok();
    folder.write("old.mp4", "precious");
    let mut without_driver = folder.command(CGOL, "record blinker --out new.gif");
    Ran::of(
        without_driver
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none")
            .spawn()
            .unwrap(),
    )
    .fails(1, "mesa-vulkan-drivers");
    for (line, status, words) in [
        ("--out old.mp4", 1, "--force"),
        ("--out a.avi", 2, ".webm"),
        ("--out nowhere/a.gif", 1, "folder"),
        ("--out a.gif --theme nope", 1, "classic"),
        ("--out a.gif --resolution 63x99", 2, "64"),
        ("--out a.gif --speed max", 2, "number of ticks"),
    ] {
        folder.cgol(&format!("record blinker {line}")).fails(status, words);
    }
    assert_eq!(
        (folder.files(), folder.read("old.mp4")),
        (vec!["old.mp4".to_owned()], "precious".to_owned())
    );
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn explain_marks_each_cell_with_what_the_next_tick_does_to_it() {
    const MARKS: [[u8; 3]; 4] =
        [[0xff, 0xd9, 0x66], [0x5e, 0xea, 0xd4], [0x93, 0xb8, 0xff], [0xff, 0x8a, 0x92]];
    let folder = Folder::new();
    folder.write("a.rle", "3o$3o2$5bo!");
    record(&folder, "a.rle --rows 7 --cols 9 --explain --ticks 0 --resolution 800x720 --out a.png");
    let picture = decode(&folder.path("a.png")).remove(0).0;
    let now = folder.world("a.rle --rows 7 --cols 9");
    let (next, middle) = (now.after(1), picture.middle_of((7, 9)).unwrap());
    let reach = (middle(0, 1).0 - middle(0, 0).0) / 2 - 2;
    let mut seen = [false; 4];
    for (row, col) in (0..7).flat_map(|row| (0..9).map(move |col| (row, col))) {
        let is_near = |&&(r, c): &&(usize, usize)| r.abs_diff(row) <= 1 && c.abs_diff(col) <= 1;
        let expected = match (now.0[row][col], next.0[row][col]) {
            (false, false) => None,
            (false, true) => Some(0),
            (true, true) => Some(1),
            (true, false) => Some(2 + usize::from(now.live().iter().filter(is_near).count() > 4)),
        };
        let (x, y) = middle(row, col);
        let across = &picture.pixels[y * picture.width + x - reach..][..2 * reach];
        assert_eq!(MARKS.iter().position(|mark| across.contains(mark)), expected, "{row},{col}");
        expected.into_iter().for_each(|mark| seen[mark] = true);
    }
    assert_eq!(seen, [true; 4]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_dying_state_has_its_own_colour() {
    let folder = Folder::new();
    folder.write("states.rle", "x = 6, y = 4, rule = /2/5:P6,4\nABCD!");
    record(&folder, "states.rle --ticks 0 --out a.png");
    let picture = decode(&folder.path("a.png")).remove(0).0;
    let middle = picture.middle_of((4, 6)).unwrap();
    let colours = [0, 1, 2, 3].map(|col| middle(0, col)).map(|(x, y)| picture.pixels[y * 640 + x]);
    let ramp = [CELL, [0x3d, 0x9b, 0xe9], [0x5b, 0x5f, 0xd6], [0x43, 0x35, 0x7f]];
    assert!(
        colours.iter().zip(ramp).all(|(&seen, wanted)| is_near(seen, wanted, 1)),
        "{colours:?}"
    );
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_recording_takes_a_title_a_shape_or_no_words() {
    let folder = Folder::new();
    folder.write("file.rle", "#N Own\n3o!");
    let picture = |options: &str| {
        folder.cgol(&format!("record {options} --ticks 0 --out a.png --force")).ok();
        decode(&folder.path("a.png")).remove(0).0
    };
    let [plain, same, other] = ["", "--title Own", "--title Other"]
        .map(|title| picture(&format!("file.rle --shape tall {title}")));
    assert!(plain.width == 720 && plain == same && plain != other);
    // Nothing but type has this much red in it.
    assert!(picture("pulsar --bare").pixels.iter().all(|pixel| pixel[0] <= CELL[0]));
    // The crop of a soup looks the same in any world, and so do its words.
    let [small, large] = ["30", "90"].map(|side| {
        picture(&format!("soup:7654321 --rows {side} --cols {side} --crop --resolution 640x400"))
    });
    let foot = |picture: &Picture| picture.pixels[640 * 200..].to_vec();
    assert!(foot(&small) == foot(&large));
}

/// The chunks of an animated WebP, each with its name.
fn webp_chunks(bytes: &[u8]) -> Vec<(&[u8], &[u8])> {
    assert_eq!(&bytes[8..12], b"WEBP");
    let mut rest = &bytes[12..];
    let chunks = std::iter::from_fn(|| {
        let length = u32::from_le_bytes(rest.get(4..8)?.try_into().unwrap()) as usize;
        let chunk = (&rest[..4], &rest[8..8 + length]);
        rest = &rest[8 + length.next_multiple_of(2)..];
        Some(chunk)
    });
    chunks.collect()
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn both_commands_write_an_animated_webp_that_loops() {
    let folder = Folder::new();
    for (line, least, milliseconds) in [
        ("record pulsar --loop --speed 5 --fps 10", 3, 600),
        ("film glider --duration 1 --fps 10", 10, 1000),
    ] {
        folder.cgol(&format!("{line} --resolution 321x321 --out a.webp --force")).ok();
        let bytes = std::fs::read(folder.path("a.webp")).unwrap();
        let chunks = webp_chunks(&bytes);
        let named = |name: &'static [u8]| chunks.iter().filter(move |chunk| chunk.0 == name);
        assert_eq!(named(b"ANIM").next().unwrap().1[4..], [0, 0], "it loops for ever");
        let delays = named(b"ANMF").map(|(_, frame)| u16::from_le_bytes([frame[12], frame[13]]));
        assert!(delays.clone().count() >= least, "{line}");
        assert_eq!(delays.sum::<u16>(), milliseconds, "{line}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn a_transparent_ground_is_left_out_where_the_format_allows() {
    let folder = Folder::new();
    let theme = include_str!("../../assets/themes/default.toml");
    folder.write("clear.toml", theme.replace("#0b0f19", "transparent"));
    let line = "blinker --loop --crop --bare --fps 4 --theme clear.toml --resolution 100x100";
    for (name, decoder) in
        [("a.gif", ""), ("a.apng", ""), ("a.webm", "-c:v libvpx-vp9"), ("a.png", "")]
    {
        assert_eq!(record(&folder, &format!("{line} --out {name}")).stderr, "");
        let options = format!("-v error {decoder} -i {name} -f rawvideo -pix_fmt rgba -");
        let levels = folder.command("ffmpeg", &options).output().unwrap().stdout;
        // In the last picture the blinker has left one place and taken another.
        let last = &levels.as_chunks::<4>().0[levels.len() / 4 - 100 * 100..];
        let pitch = 18;
        let mut alphas = [(2, 2), (50, 50), (50 + pitch, 50), (50, 50 + pitch)]
            .map(|(x, y)| last[100 * y + x][3]);
        alphas[2..].sort_unstable();
        assert!(
            alphas[0] < 4 && alphas[1] > 250 && alphas[2] < 4 && alphas[3] > 250,
            "{name}: {alphas:?}"
        );
        assert!(is_near(last[5050][..3].try_into().unwrap(), CELL, 40), "{name}");
    }
    record(&folder, &format!("{line} --out a.webp"));
    let has_alpha = webp_chunks(&std::fs::read(folder.path("a.webp")).unwrap())[0].1[0] & 0x10 != 0;
    assert!(has_alpha);
    assert!(
        record(&folder, &format!("{line} --out a.mp4")).stderr.contains("cannot be transparent")
    );
}
