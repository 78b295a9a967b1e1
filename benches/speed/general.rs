//! Wide rules and tables against bgolly: whole processes, on one thread.

use std::fs;

use super::{CGOL, command, fastest, seconds};

const GOLLY: &str = "/usr/share/golly";

pub fn against_golly() {
    seconds(CGOL, "run random:1 0 1024 1024 --rule Bosco --edges wrap --out bosco.rle");
    let mut random = fastrand::Rng::with_seed(1);
    let mut row =
        || (0..1024).map(|_| b".ABCCC"[random.usize(..6)]).chain(*b"$\n").collect::<Vec<_>>();
    let cells: Vec<_> = (0..1024).flat_map(|_| row()).collect();
    fs::write(
        "wires.rle",
        [b"x = 1024, y = 1024, rule = WireWorld\n", &cells[..], b"!\n"].concat(),
    )
    .unwrap();
    let primes = format!("{GOLLY}/Patterns/WireWorld/primes.mc");
    for (work, file, ticks, algorithm, rounds) in [
        ("Bosco's rule, a dense 1024²", "bosco.rle", 500, "Larger than Life", 5),
        ("WireWorld, a dense 1024²", "wires.rle", 100, "RuleLoader", 2),
        ("the WireWorld computer", &primes, 1_000_000, "RuleLoader", 9),
    ] {
        let mut gollys = f64::MAX;
        // Its name has spaces in it, and it is given the better of its two kinds of step.
        let rounds = (0..rounds).inspect(|round| {
            let step = if round % 2 == 0 { String::new() } else { format!("-i {ticks}") };
            let mut golly =
                command("bgolly", &format!("-q -q -s {GOLLY}/Rules/ -M 2000 -m {ticks} {step}"));
            let began = std::time::Instant::now();
            assert!(
                golly.args(["-a", algorithm, file]).status().is_ok_and(|status| status.success())
            );
            gollys = gollys.min(began.elapsed().as_secs_f64());
        });
        let [ours] = fastest(rounds, [(CGOL, &format!("run {file} {ticks} --threads 1"))]);
        println!(
            "  {work}, {ticks} ticks: {ours:.2} s; bgolly {gollys:.2} s, {:.1} times",
            gollys / ours
        );
    }
}
