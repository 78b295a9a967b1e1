//! Soundtracks, as ffmpeg hears them.

use crate::support::Folder;

const RATE: usize = 48_000;

fn ffmpeg(folder: &Folder, line: &str) -> std::process::Output {
    folder.command("ffmpeg", &format!("-nostdin -hide_banner {line}")).output().unwrap()
}

/// Both sides together; none if the film is silent.
fn samples(folder: &Folder, film: &str, filter: &str) -> Vec<f32> {
    let bytes =
        ffmpeg(folder, &format!("-i {film} -af {filter} -ac 1 -ar {RATE} -f f32le -")).stdout;
    bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect()
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn a_film_has_sound_at_the_loudness_of_other_videos_unless_it_is_muted() {
    let folder = Folder::new();
    let small = "--resolution 160x90 --fps 15 --theme default --duration 6";
    for (seed, film) in [("diehard", "a.mp4"), ("acorn", "b.webm"), ("block", "c.mp4")] {
        folder.cgol(&format!("film {seed} {small} --out {film}")).ok();
        let report =
            ffmpeg(&folder, &format!("-i {film} -vn -af ebur128=peak=true -f null -")).stderr;
        let report = String::from_utf8(report).unwrap();
        let figure = |name| -> f64 {
            report.rsplit_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
        };
        assert!((figure("I:") + 16.0).abs() < 1.0 && figure("Peak:") < -1.0, "{report}");
        assert!(samples(&folder, film, "anull").len().abs_diff(6 * RATE) < RATE / 20, "{film}");
    }
    folder.cgol(&format!("film diehard {small} --out again.mp4")).ok();
    assert!(samples(&folder, "again.mp4", "anull") == samples(&folder, "a.mp4", "anull"));
    folder.cgol(&format!("film diehard {small} --mute --out mute.mp4")).ok();
    assert!(samples(&folder, "mute.mp4", "anull").is_empty());
    assert_eq!(folder.files(), ["a.mp4", "again.mp4", "b.webm", "c.mp4", "mute.mp4"]);
    // Three whole pictures are longer than the half second that was asked for.
    folder.cgol("film blinker --resolution 160x90 --fps 5 --duration 0.5 --loop --out d.webm").ok();
    assert!(samples(&folder, "d.webm", "anull").len().abs_diff(6 * RATE / 10) < RATE / 50);
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn notes_start_on_the_ticks() {
    let folder = Folder::new();
    let key =
        |at, tick| format!("[[key]]\nat = {at}\ntick = {tick}\ncentre = [10, 20]\nspan = 30\n");
    folder.write("a.toml", key(0, 0) + &key(5, 15));
    folder
        .cgol(
            "film R-pentomino.seed --script a.toml --resolution 160x90 --theme default --out a.mp4",
        )
        .ok();
    // The high overtones die away at once, so they mark the start of each note.
    let high = samples(&folder, "a.mp4", "highpass=f=1400,highpass=f=1400,highpass=f=1400");
    let energy: Vec<f32> =
        high.chunks(RATE / 100).map(|part| part.iter().map(|x| x * x).sum()).collect();
    let leaps = |&at: &usize| energy[at] > energy[at - 4..at - 1].iter().sum::<f32>();
    let mut onsets: Vec<_> = (10..490).filter(leaps).collect();
    onsets.dedup_by(|later, first| *later < *first + 5);
    let is_on_tick = |(&hundredth, tick): (&usize, usize)| hundredth.abs_diff(100 * tick / 3) <= 1;
    assert!(onsets.len() == 14 && onsets.iter().zip(1..).all(is_on_tick), "{onsets:?}");
}

#[test]
#[ignore = "needs a Vulkan driver and ffmpeg"]
fn a_recording_has_sound_only_when_asked() {
    let folder = Folder::new();
    let record =
        |options| folder.cgol(&format!("record pulsar --loop --resolution 160x90 {options}"));
    record("--out a.webm").ok();
    record("--sound --out b.webm").ok();
    assert!(samples(&folder, "a.webm", "anull").is_empty());
    assert!(samples(&folder, "b.webm", "anull").iter().any(|sample| sample.abs() > 0.1));
    record("--sound --out c.gif").fails(2, "holds no sound");
}
