//! `cgol sheet`: what a handout shows, and how it prints.

use crate::support::Folder;

const SEED: &str = "random:7 --rows 8 --cols 10";

/// Each board of a sheet, as the row and column of each of its marks that has this outline.
fn marked(svg: &str, outline: &str) -> Vec<Vec<(usize, usize)>> {
    let place = |path: &str| {
        let (col, row) = path.split('"').next()?.split_once(outline)?.0.split_once(' ')?;
        Some((row.parse().ok()?, col.parse().ok()?))
    };
    let boards = svg.lines().filter(|line| line.starts_with("<g"));
    boards.map(|board| board.split("d=\"M").filter_map(place).collect()).collect()
}

const SQUARE: &str = "m.09 .09h";

#[test]
fn a_sheet_shows_the_ticks_that_are_asked_for() {
    let folder = Folder::new();
    let start = folder.world(SEED);
    let live: Vec<_> = (0..=7).map(|tick| start.after(tick).live()).collect();
    let sheet = |options: &str| {
        folder.cgol(&format!("sheet {SEED} --out a.svg --force {options}")).ok();
        folder.read("a.svg")
    };
    assert_eq!(marked(&sheet("--ticks 7"), SQUARE), live);
    let thinned = sheet("--ticks 7 --every 3 --paper Letter");
    assert_eq!(marked(&thinned, SQUARE), [0, 3, 6].map(|tick| live[tick].clone()));
    assert!(thinned.contains(">Tick 6<") && thinned.contains("279.4mm"));
    let blank = sheet("--ticks 3 --blank");
    assert_eq!(marked(&blank, SQUARE), live[..1]);
    assert!(blank.contains(">Tick 3<") && blank.contains("297mm"));

    // Squares survive and rings are born, so together they are the next tick.
    let explained = sheet("--ticks 2 --explain");
    for tick in 0..=2 {
        let mut next =
            [SQUARE, "m.11 .5a"].map(|shape| marked(&explained, shape)[tick].clone()).concat();
        next.sort_unstable();
        assert_eq!(next, live[tick + 1]);
    }
    assert!(explained.contains(">Alive with 2 or 3 neighbours: survives<"));
    assert!(sheet("--explain --rule highlife").contains(">Dead with 3 or 6 neighbours: is born<"));
}

#[test]
fn a_sheet_keeps_a_name_as_text_and_refuses_what_no_page_holds() {
    let folder = Folder::new();
    folder.write("a&b.rle", "#N <script>\x07\n2o$2o!");
    folder.cgol("sheet a&b.rle --ticks 3 --out a.svg").ok();
    let svg = folder.read("a.svg");
    assert!(
        svg.contains(">a&amp;b.rle<") && svg.contains("&lt;script&gt;") && !svg.contains('\x07')
    );
    assert_eq!(marked(&svg, SQUARE).len(), 4);
    folder.cgol("sheet block --title Year<9> --out a.svg --force").ok();
    assert!(folder.read("a.svg").contains(">Year&lt;9&gt;<"));

    folder.cgol("sheet block --out a.svg").fails(1, "already exists");
    folder.cgol("sheet block --out b.pdf").fails(2, ".svg");
    folder.cgol("sheet block --ticks 1000 --out b.svg").fails(2, "--every 50");
    folder.cgol("sheet random:1 4 400 400 --blank --out b.svg").fails(1, "too small to fill in");
    assert_eq!(folder.files(), ["a&b.rle", "a.svg"]);
    folder.cgol("sheet random:1 1 4000 4000 --out b.svg").ok();
    assert!(folder.read("b.svg").len() < 4 << 20);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium"]
fn a_sheet_prints_on_one_page_of_its_own_size() {
    let folder = Folder::new();
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.path("").metadata().unwrap()) == 0;
    let sheets =
        [("glider --ticks 11", [595, 842]), ("random:1 --ticks 0 --paper letter", [792, 612])];
    for (options, points) in sheets {
        folder.cgol(&format!("sheet {options} --out a.svg --force")).ok();
        let flags = "--headless --user-data-dir=profile --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --disable-quic --no-pdf-header-footer --print-to-pdf=a.pdf";
        let mut chromium = folder.command("chromium", flags);
        chromium.args(is_root.then_some("--no-sandbox")).arg(folder.path("a.svg"));
        assert!(chromium.output().unwrap().status.success());
        let pdf =
            String::from_utf8_lossy(&std::fs::read(folder.path("a.pdf")).unwrap()).into_owned();
        let pages = pdf.split("/MediaBox [0 0 ").skip(1).map(|rest| {
            let sides = rest.split(']').next().unwrap().split(' ');
            sides.map(|side| side.parse::<f64>().unwrap().round() as u32).collect::<Vec<_>>()
        });
        assert_eq!(pages.collect::<Vec<_>>(), [points], "{options}");
    }
}
