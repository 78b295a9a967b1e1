//! HashLife against bgolly's, and the automatic choice against each engine.

use super::{CGOL, fastest, peak_memory_of, seconds};

const FOLDER: &str = "/usr/share/golly/Patterns/HashLife";
/// Each with the power of two of its ticks.
const PATTERNS: [(&str, u32); 5] = [
    ("metapixel-galaxy.mc.gz", 20),
    ("metacatacryst.mc", 28),
    ("unlimited-novelty.mc", 18),
    ("gotts-dots.mc", 32),
    ("linear-propagator-p237228340.mc.gz", 22),
];

/// Whole processes on one thread. cgol is left to choose its engine.
pub fn against_golly() {
    let mut product = 1.0;
    for (name, power) in PATTERNS {
        let ticks = 1u64 << power;
        let ours = format!("run {FOLDER}/{name} {ticks} --threads 1");
        let theirs = format!("-q -q -a HashLife -M 2000 -m {ticks} -i {ticks} {FOLDER}/{name}");
        let runs = [(CGOL, &*ours), ("bgolly", &*theirs)];
        let [ours, theirs] = fastest(0..2, runs);
        let [our_memory, their_memory] = runs.map(|(program, line)| peak_memory_of(program, line));
        println!(
            "  {name}, 2^{power} ticks: {ours:.2} s, {our_memory} MiB; bgolly {theirs:.2} s, {their_memory} MiB; {:.1} times",
            theirs / ours
        );
        product *= theirs / ours;
    }
    println!("  geometric mean: {:.1} times", product.powf(1.0 / PATTERNS.len() as f64));
}

/// Work on which each engine wins, narrowly or by far, and work that changes its nature.
pub fn choice() {
    for work in [
        "acorn 30000",
        "acorn 3000000",
        "gosper-gun 30000",
        "random:1 5000 1024 1024",
        "random:1 1000000 512 512",
        "random:1 1500 16 16 --rule B2/S",
        "glider 8000 --rule B1/S012345678",
        &format!("{FOLDER}/catacryst.mc 50000"),
        &format!("{FOLDER}/metapixel-galaxy.mc.gz 200"),
    ] {
        let [auto, tiles, hashlife] = ["auto", "tiles", "hashlife"].map(|engine| {
            let line = format!("run {work} --edges none --threads 1 --engine {engine}");
            seconds(CGOL, &line).min(seconds(CGOL, &line))
        });
        println!(
            "  {}: {auto:.3} s, {:.2} times the better of tiles {tiles:.3} s and HashLife {hashlife:.3} s",
            work.trim_start_matches(FOLDER).trim_start_matches('/'),
            auto / tiles.min(hashlife)
        );
    }
}
