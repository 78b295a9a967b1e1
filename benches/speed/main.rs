//! Times the built program, in turn with what it is compared to. `cargo bench -- NAME` runs one part.

mod ceiling;
mod census;
mod costs;
mod general;
mod hashlife;

use std::{
    fs,
    ops::Range,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const CGOL: &str = env!("CARGO_BIN_EXE_cgol");
/// The machine is noisy, and noise only ever slows: each figure is the best of this many.
const ROUNDS: Range<u32> = 0..12;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); _] = [
        ("dense", dense),
        ("rules", rules),
        ("general", general::against_golly),
        ("vast", vast),
        ("sparse", sparse),
        ("plane", plane),
        ("hashlife", hashlife::against_golly),
        ("choice", hashlife::choice),
        ("soups", soups),
        ("free-soups", free_soups),
        ("all-soups", all_soups),
        ("census", census),
        ("costs", costs::all),
        ("files", files),
        ("films", films),
        ("directed", directed),
    ];
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("{name}");
        part();
    }
}

fn command(program: &str, line: &str) -> Command {
    let mut command = Command::new(program);
    command.args(line.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn seconds(program: &str, line: &str) -> f64 {
    let began = Instant::now();
    assert!(
        command(program, line).status().is_ok_and(|status| status.success()),
        "`{program} {line}` failed; tests/run installs what is needed"
    );
    began.elapsed().as_secs_f64()
}

/// The least time of each, taking turns.
fn fastest<const N: usize>(rounds: impl Iterator, runs: [(&str, &str); N]) -> [f64; N] {
    rounds.fold([f64::MAX; N], |best, _| {
        std::array::from_fn(|run| best[run].min(seconds(runs[run].0, runs[run].1)))
    })
}

/// Peak resident memory in MiB, as Linux reports it.
fn peak_memory(line: &str) -> u64 {
    peak_memory_of(CGOL, line)
}

fn peak_memory_of(program: &str, line: &str) -> u64 {
    let mut child = command(program, line).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
            .unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    peak / 1024
}

/// 10^9 cell updates a second on a random world, less the time to make it.
fn rate(rounds: impl Iterator, side: u64, ticks: u64, options: &str) -> f64 {
    let [none, all] =
        [0, ticks].map(|ticks| format!("run random:1 {ticks} {side} {side} {options}"));
    let [none, all] = fastest(rounds, [(CGOL, &none), (CGOL, &all)]);
    (side * side * ticks) as f64 / (all - none) / 1e9
}

fn dense() {
    for threads in [1, 2] {
        for (side, ticks) in [(4096, 1024), (16384, 256)] {
            let mut ceiling = 0.0;
            let rounds = ROUNDS.inspect(|_| ceiling = ceiling::measure(threads).max(ceiling));
            let rate = rate(rounds, side, ticks, &format!("--threads {threads}"));
            println!(
                "  {side}², {threads} thread(s): {rate:.0}, {:.2} of a ceiling of {ceiling:.0}",
                rate / ceiling
            );
        }
    }
    println!(
        "  4096², 1 thread, a torus: {:.0}",
        rate(ROUNDS, 4096, 1024, "--threads 1 --edges wrap")
    );
}

/// Each rule's time on one thread, against that of B3/S23 in the same rounds and against bgolly's.
fn rules() {
    const TICKS: u32 = 512;
    let line = |ticks, rule| format!("run random:1 {ticks} 4096 4096 --threads 1 --rule {rule}");
    for rule in [
        "B3/S23",
        "B36/S23",
        "B3678/S34678",
        "B2-a/S12",
        "B3/S2-i34q",
        "B2/S013V",
        "345/2/4",
        "/2/3",
    ] {
        let lines = [line(0, rule), line(TICKS, "B3/S23"), line(TICKS, rule)];
        let [none, life, ours] = fastest(ROUNDS, lines.each_ref().map(|line| (CGOL, &**line)));
        // Its Generations algorithm would take minutes on the whole of the work.
        seconds(CGOL, &format!("run random:1 0 2048 2048 --rule {rule} --out dense.rle --force"));
        let (algorithm, ticks) =
            if rule.starts_with('B') { ("QuickLife", 128) } else { ("Generations", 8) };
        let lines =
            [0, ticks].map(|ticks| format!("-q -q -a {algorithm} -M 2000 -m {ticks} dense.rle"));
        let [loaded, golly] = fastest(0..1, lines.each_ref().map(|line| ("bgolly", &**line)));
        println!(
            "  {rule}: {:.0}, {:.2} times as long as B3/S23; bgolly {:.3}",
            4096.0 * 4096.0 * f64::from(TICKS) / (ours - none) / 1e9,
            (ours - none) / (life - none),
            2048.0 * 2048.0 * f64::from(ticks) / (golly - loaded) / 1e9
        );
    }
}

fn vast() {
    let (small, large) = (rate(ROUNDS, 16384, 256, ""), rate(0..2, 65536, 256, ""));
    let memory = peak_memory("run random:1 64 65536 65536");
    println!("  65536²: {large:.0}, {:.2} of the rate at 16384², in {memory} MiB", large / small);
    let [making] = fastest(0..3, [(CGOL, "run random:1 0 65536 65536")]);
    println!("  making it: {making:.1} s");
}

fn sparse() {
    seconds(CGOL, "run acorn 0 16384 16384 --out acorn.rle");
    let [ours, golly] =
        fastest(ROUNDS, [(CGOL, "run acorn.rle 30000"), ("bgolly", "-q -q -m 30000 acorn.rle")]);
    println!("  an acorn in 16384², 30,000 ticks: {ours:.3} s; bgolly {golly:.3} s");
}

/// Both programs read the same file, and bgolly runs QuickLife, its default.
fn plane() {
    for (seed, ticks, rounds) in
        [("acorn", 30_000, 0..40), ("random:1 --rows 2048 --cols 2048", 10_000, 0..4)]
    {
        seconds(CGOL, &format!("run {seed} --ticks 0 --edges none --out plane.rle --force"));
        let [one, two] =
            [1, 2].map(|threads| format!("run plane.rle {ticks} --edges none --threads {threads}"));
        let golly = format!("-q -q -m {ticks} plane.rle");
        let [one, two, golly] = fastest(rounds, [(CGOL, &one), (CGOL, &two), ("bgolly", &golly)]);
        println!(
            "  {seed}, {ticks} ticks: {one:.3} s on 1 thread, {two:.3} s on 2; bgolly {golly:.3} s, {:.1} times as long as 1",
            golly / one
        );
    }
}

fn soups() {
    let [hunt, census] = fastest(
        ROUNDS,
        [
            (CGOL, "hunt --count 1000000 --threads 2"),
            (CGOL, "run random:1 --rows 2048 --cols 2048"),
        ],
    );
    println!(
        "  1,000,000 soups on 2 threads: {hunt:.2} s\n  a random 2048² to its final cycle, with the census: {census:.2} s"
    );
}

fn free_soups() {
    for (soups, count) in [
        ("--edges none", 1_000_000),
        ("--soups C1 --census", 100_000),
        ("--soups D8_1 --census", 100_000),
    ] {
        let lines = [1, 2]
            .map(|threads| format!("hunt {soups} --count {count} --top 0 --threads {threads}"));
        let [one, two] = fastest(0..3, [(CGOL, &lines[0]), (CGOL, &lines[1])])
            .map(|time| f64::from(count) / time);
        println!("  hunt {soups}: {one:.0} soups a second on 1 thread, and {two:.0} on 2");
    }
}

fn all_soups() {
    for options in ["", "--sort population", "--census"] {
        let line = format!("hunt --count all --threads 2 {options}");
        println!("  {}: {:.0} s", line.trim_end(), seconds(CGOL, &line));
    }
}

fn census() {
    for (world, line) in census::write_worlds() {
        let [time] = fastest(0..3, [(CGOL, &line)]);
        println!("  {world}: {time:.2} s, {} MiB", peak_memory(&line));
    }
}

fn files() {
    for side in [4096, 12953] {
        seconds(CGOL, &format!("run random:1 0 {side} {side} --out big.rle --force"));
        let [ours, golly] =
            fastest(0..2, [(CGOL, "run big.rle 0"), ("bgolly", "-q -q -m 0 big.rle")]);
        println!("  reading a random RLE of {side}²: {ours:.2} s; bgolly {golly:.2} s");
    }
}

fn films() {
    let line = |ticks, name| format!("record soup:23217692 {ticks} --force --out {name}");
    let time = seconds(CGOL, &line(200, "a.gif"));
    println!(
        "  GIF, 200 ticks: {:.0} ticks a second, {} KiB",
        200.0 / time,
        fs::metadata("a.gif").unwrap().len() / 1024
    );
    for name in ["a.webm", "a.mp4"] {
        println!("  {name}, 100 ticks (27.75 s of film): {:.1} s", seconds(CGOL, &line(100, name)));
    }
    let [short, long] = [100, 1000]
        .map(|ticks| peak_memory(&format!("record gosper-gun.seed {ticks} --force --out a.gif")));
    println!("  memory: {short} MiB for 100 ticks, {long} MiB for 1,000");
}

fn directed() {
    for seed in [
        "acorn --edges none",
        "random:1 --rows 512 --cols 512",
        "soup:5490683 --edges none --tower",
    ] {
        let time = seconds(CGOL, &format!("film {seed} --force --out a.mp4"));
        let megabytes = fs::metadata("a.mp4").unwrap().len() as f64 / 1e6;
        println!("  {seed}: {time:.0} s, {megabytes:.1} MB");
    }
    let line = |length| {
        format!(
            "film acorn --edges none --duration {length} --resolution 320x180 --force --out a.mp4"
        )
    };
    let [short, long] = [20, 200].map(|length| peak_memory(&line(length)));
    println!("  memory at 320x180: {short} MiB for 20 s, {long} MiB for 200 s");
}
