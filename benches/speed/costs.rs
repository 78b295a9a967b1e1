//! Small inputs that could be made to cost far more than their job.

use std::{fs, io::Write, process::Command, time::Instant};

use super::{CGOL, command, fastest};

pub fn all() {
    for edges in ["dead", "wrap"] {
        let [time] = fastest(0..3, [(CGOL, &format!("run pulsar --ticks 1e12 --edges {edges}"))]);
        println!("  a pulsar for 1e12 ticks, with --edges {edges}: {time:.3} s");
    }
    let [few, many] = [2_000, 20_000].map(|count| {
        fs::write("lanes.rle", gliders_among_blocks(count)).unwrap();
        fastest(0..3, [(CGOL, "run lanes.rle")])[0]
    });
    println!(
        "  20,000 gliders among as many blocks: {many:.2} s, {:.1} times a tenth of each",
        many / few
    );

    fs::write("long.rle", "x = 0, y = 0\n4000000000o!").unwrap();
    answer(
        "4000000000o! under 4 GiB",
        command("prlimit", &format!("--as=4294967296 {CGOL} run long.rle")),
    );
    write_blank_png("blank.png", 32_768);
    answer("a blank PNG of 32768²", command(CGOL, "run blank.png"));
    let levels: String =
        (4..=13).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    fs::write("blocks.mc", format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{levels}")).unwrap();
    answer("a macrocell of 4 million blocks", command(CGOL, "run blocks.mc"));

    let play = "pulsar.seed --terminal --yes --speed max --max-ticks 15000";
    let mut frames = Command::new(CGOL).args(play.split(' ')).output().unwrap().stdout;
    let last_cell = frames.iter().rposition(|&mark| mark == b'X').unwrap();
    frames[last_cell] = b' ';
    fs::write("frames.txt", frames).unwrap();
    answer("check, with only frame 15,000 wrong", command(CGOL, "check pulsar.seed frames.txt"));
}

/// A refusal is an answer too.
fn answer(job: &str, mut command: Command) {
    let began = Instant::now();
    let status = command.status().unwrap();
    println!("  {job}: {:.2} s, {status}", began.elapsed().as_secs_f64());
}

/// Each glider flies between two blocks of a row, and touches neither.
fn gliders_among_blocks(count: usize) -> String {
    let row = |cells: &str| format!("{}$", cells.repeat(count));
    let gliders = ["bo18b", "2bo17b", "3o17b"].map(row).concat();
    format!("x = 0, y = 0\n{gliders}37${}!", row("10b2o8b").repeat(2))
}

fn write_blank_png(name: &str, side: u32) {
    let mut encoder = png::Encoder::new(fs::File::create(name).unwrap(), side, side);
    encoder.set_depth(png::BitDepth::One);
    let mut rows = encoder.write_header().unwrap().into_stream_writer().unwrap();
    (0..side).for_each(|_| rows.write_all(&vec![0xff; side as usize / 8]).unwrap());
    rows.finish().unwrap();
}
