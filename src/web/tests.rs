//! Links, read and written, without a browser.

use super::{
    lessons,
    link::Link,
    share::{Shared, Shown, link_for_a_film},
};
use crate::{
    files::{Seed, WorldOptions},
    game::{AtEnd, Deed, GamePlugin, Speed, Take, Timeline},
    life::{Cell, Change, Edges, EditLog, Grid, Rule, Size},
};

const PAGE: &str = "https://example.org/life/";

fn open(settings: &str) -> Link {
    Link::open(&format!("{PAGE}{settings}"))
}

fn errors(link: &Link) -> Vec<String> {
    link.errors.iter().map(ToString::to_string).collect()
}

/// The world that a link first shows.
fn shown_by(link: &Link) -> Grid {
    let mut grid = link.game.seed.grid.clone();
    grid.advance(link.game.settings.from - grid.tick());
    grid
}

fn run_of(seed: &Seed) -> (Timeline, Grid) {
    Timeline::new(EditLog::new(seed.grid.clone()), false)
}

fn share(
    link: &Link,
    seed: &Seed,
    (timeline, grid): &(Timeline, Grid),
) -> crate::error::Result<(String, String)> {
    let (settings, speed) = (link.game.settings, link.game.speed);
    let shown = Shown {
        seed,
        grid,
        history: timeline.history(),
        settings,
        extras: crate::scene::Extras {
            explain: link.explains,
            tower: link.is_tower,
            ..Default::default()
        },
        speed,
        theme: &link.theme,
    };
    shown.share(&format!("{PAGE}?old=1#old")).map(|shared| (shared.link, shared.frame))
}

#[test]
fn a_link_takes_the_command_lines_settings() {
    let link = open(
        "?seed=diehard&ticks=20&rows=30&cols=60&edges=none&rule=B36/S23&theme=ember&speed=8&yes",
    );
    let (game, grid) = (&link.game, &link.game.seed.grid);
    assert_eq!(errors(&link), [""; 0]);
    assert_eq!((grid.size(), grid.edges(), grid.population()), (Size::new(30, 60), Edges::None, 7));
    assert_eq!((grid.rule().to_string(), &*link.theme.name), ("B36/S23".to_owned(), "ember"));
    assert_eq!((game.settings.ticks_per_set, game.speed), (20, Speed::Hertz(8.0)));
    assert!(game.settings.always_yes && game.settings.at_end == AtEnd::Stay && !link.is_embedded);

    let link = open(
        "?Seed=Gosper+gun&RULE=Star%20Wars&ticks=1&ticks=2&yes=0&embed=1&utm_source=x&s=20&fbclid=y&ref=z&authuser=1&feature=share&si=a&type=b&t=9&source=c",
    );
    assert_eq!(errors(&link), [""; 0]);
    assert_eq!((link.game.seed.grid.rule().states(), link.game.settings.ticks_per_set), (4, 2));
    assert!(!link.game.settings.always_yes && link.is_embedded && !link.is_verbose);
}

#[test]
fn a_bare_address_opens_on_a_soup_that_is_still_lively_after_two_sets() {
    for address in ["", "?authuser=1", "#"] {
        let Link { game, is_bare, .. } = open(address);
        let mut world = game.seed.grid.clone();
        assert!(is_bare && game.seed.name().starts_with("soup:") && !world.advance(100));
        assert!(world.population() >= 40);
    }
    assert!(
        ["?seed=soup", "?rows=9", "?embed", "?tour"].iter().all(|address| !open(address).is_bare)
    );
}

#[test]
fn a_bad_setting_is_named_and_the_rest_still_counts() {
    for (setting, words) in [
        ("rows=0", "rows cannot be `0`\nhelp: a side of the world"),
        ("edges=moebius", "give one of dead, wrap, none"),
        ("rule=B9/S8", "rule cannot be `B9/S8`"),
        ("ticks=0", "ticks cannot be `0`"),
        ("speed=", "speed cannot be ``"),
        ("tikcs=3", "did you mean `ticks`?"),
        ("yes=maybe", "give `yes` alone"),
        ("theme=pink", "give one of default, ember"),
        ("cols=--embed", "cols cannot be `--embed`"),
        ("cols=%1b[31m", "cols cannot be"),
    ] {
        let link = open(&format!("?seed=pulsar&{setting}&from=3"));
        let errors = errors(&link);
        assert!(errors.len() == 1 && errors[0].contains(words), "{setting}: {errors:?}");
        assert!(!errors[0].contains('\x1b') && !link.is_embedded);
        assert_eq!((&*link.game.seed.name(), link.game.settings.from), ("pulsar", 3));
    }
    assert!(open("?memory=999999").game.seed.options.memory.is_none());
    assert!(errors(&open(&format!("?rule={}", "x".repeat(9999))))[0].len() < 600);
}

#[test]
fn a_seed_that_cannot_open_leaves_a_working_board() {
    for (settings, words) in [
        ("?seed=diehrad", "did you mean `diehard`?"),
        ("?seed=--embed", "`--embed` is not"),
        ("?seed=pulsar&rows=3", "does not fit"),
        ("#cells=***", "damaged"),
        ("#cells=H4sIAAAAAAAA_w", "cut short"),
    ] {
        let link = open(settings);
        assert!(errors(&link).concat().contains(words), "{settings}: {:?}", errors(&link));
        assert!(link.game.seed.grid.population() == 5 && link.game.settings.at_end == AtEnd::Stay);
    }
}

#[test]
fn a_shared_link_gives_the_world_on_show() {
    let paint = Change::Paint { cells: vec![Cell::new(1, 2)], state: 1 };
    let torus = Change::World { size: Size::new(33, 47), rule: Rule::CONWAY, edges: Edges::Wrap };
    for settings in [
        "?seed=diehard&ticks=20&speed=0.5&theme=ember",
        "?seed=soup:3362741&rows=30&cols=60&edges=wrap",
        "?seed=acorn&at=-5,-70&edges=none&speed=max",
        "?seed=glider.seed",
        "?seed=glider",
        "?seed=random:7&rule=345/2/4&density=30",
    ] {
        for (ticks, change) in
            [(0, None), (9, None), (0, Some(&paint)), (9, Some(&paint)), (9, Some(&torus))]
        {
            let link = open(settings);
            let mut timeline = run_of(&link.game.seed);
            timeline.1.advance(ticks);
            change
                .into_iter()
                .for_each(|change| timeline.0.edit(&mut timeline.1, change.clone(), false));
            let (address, frame) = share(&link, &link.game.seed, &timeline).unwrap();
            assert_eq!(address.contains("cells="), change.is_some(), "{address}");

            let (again, wanted) = (Link::open(&address), &timeline.1);
            let facts = |grid: &Grid| (grid.size(), grid.edges(), grid.rule(), grid.tick());
            assert_eq!(facts(&shown_by(&again)), facts(wanted), "{address}");
            assert!(shown_by(&again).same_cells(wanted) && again.errors.is_empty(), "{address}");
            assert!(again.theme == link.theme && again.game.speed == link.game.speed);
            assert_eq!(again.game.settings.ticks_per_set, link.game.settings.ticks_per_set);
            let framed = Link::open(&frame.split('"').nth(1).unwrap().replace("&amp;", "&"));
            assert!(framed.is_embedded && shown_by(&framed).same_cells(wanted), "{frame}");
        }
    }
    let link = open("?seed=soup:5&rule=B36/S23");
    let timeline = run_of(&link.game.seed);
    let short = share(&link, &link.game.seed, &timeline).unwrap().0;
    assert_eq!(short, format!("{PAGE}?seed=soup:5&edges=dead&rule=B36/S23"));
}

#[test]
fn a_link_keeps_yes_explain_mode_a_title_and_the_name_of_a_seed_in_a_new_size() {
    for seed in ["diehard", "soup:5", "pulsar", "glider"] {
        let link = open(&format!("?seed={seed}&yes&explain"));
        let mut run = run_of(&link.game.seed);
        let larger =
            Change::World { size: Size::new(33, 47), rule: Rule::CONWAY, edges: Edges::Dead };
        run.0.edit(&mut run.1, larger, false);
        run.1.advance(9);
        let address = share(&link, &link.game.seed, &run).unwrap().0;
        let again = Link::open(&address);
        assert!(
            again.game.seed.grid.tick() == 0 && shown_by(&again).is_same_world(&run.1),
            "{address}"
        );
        assert!(again.explains && again.game.settings.always_yes, "{address}");
    }
    let file = "#N -Mine / yours & theirs\nx = 3, y = 1\n3o!";
    let seed = Seed::from_bytes("a.rle", file.into(), &WorldOptions::default()).unwrap();
    let again = Link::open(&share(&open(""), &seed, &run_of(&seed)).unwrap().0);
    assert_eq!(again.game.seed.heading(), "-Mine / yours & theirs");
}

#[test]
fn a_page_checks_an_output_and_draws_a_handout_with_no_word_of_options() {
    let on_show = open("?seed=blinker").game.seed;
    let check = |seed: &str, output: &str| {
        let form = serde_json::json!({"seed": seed, "output": output, "edges": null});
        lessons::answer(&form.to_string(), |form| lessons::check(form, &on_show))
    };
    let (seed, first) = ("0 0 0 0\n1 1 1 0\n0 0 0 0\n0 0 0 0", "....\nXXX.\n....\n....\n\n");
    let answers = [
        (check(seed, &format!("{first}.X..\n.X..\n.X..\n....\n")), "right"),
        (check(seed, &format!("{first}.X..\n....\n.X..\n....\n")), "ick 1"),
        (check(seed, "hello"), "holds no frame"),
        (check("0 1 0\n0 l 0\n0 1 0", first), "line 2, column 3"),
        (check("ab\nba", first), "it could be that"),
        (check("", ""), "the output is empty"),
    ];
    for (answer, words) in answers {
        assert!(
            answer.contains(words) && !answer.contains(" --e") && !answer.contains("cgol "),
            "{answer}"
        );
    }
    let handout = |ticks: &str| {
        let form = format!(
            r#"{{"ticks": {ticks}, "every": 1, "is_blank": true, "explains": false, "is_letter": false}}"#
        );
        lessons::answer(&form, |form| lessons::handout(form, &on_show, &on_show.grid))
    };
    assert!(handout("3").contains("<svg") && handout("500").contains("up to 120 grids"));
    assert!(handout("null").contains("no whole number"));
}

#[test]
fn a_file_is_shared_by_its_cells_and_its_name_stays_text() {
    for name in ["glider", "\"><img src=x onerror=alert(1)>&embed#'"] {
        let seed = Seed::from_bytes(name, "3o!".into(), &WorldOptions::default()).unwrap();
        let (address, frame) = share(&open(""), &seed, &run_of(&seed)).unwrap();
        let again = Link::open(&address);
        assert_eq!((again.game.seed.name(), shown_by(&again).population()), (name.to_owned(), 3));
        assert!(!again.is_embedded && frame.matches('<').count() == 2, "{frame}");
    }
    let link = open("?seed=random:1&rows=3000&cols=3000");
    let seed = Seed { source: "large.rle".into(), ..link.game.seed.clone() };
    let refusal = share(&link, &seed, &run_of(&seed)).unwrap_err();
    assert!(refusal.problem.contains("too many cells"));
}

#[test]
fn a_films_card_links_to_its_seed_or_else_to_the_page() {
    let link = |seed: Option<&Seed>| link_for_a_film(seed, &format!("{PAGE}?old=1#old"));
    let mut seed = open("?seed=soup:5490683&edges=none").game.seed;
    assert_eq!(link(Some(&seed)), format!("{PAGE}?seed=soup:5490683&edges=none"));
    seed.source = "mine.rle".into();
    assert_eq!([link(Some(&seed)), link(None)], [PAGE, PAGE]);
}

#[test]
fn a_link_carries_a_take_or_starts_the_tour() {
    let mut take = Take::new(GamePlugin::new("pulsar").unwrap());
    take.wait(2.0);
    take.note_view(Deed::Caption("Look".to_owned()));
    let link = Shared::take(&take, "https://example.org/?seed=block").unwrap().link;
    let scene = &Link::open(&link).scenes[0];
    assert!(link.starts_with("https://example.org/#script=") && scene.seed().name() == "pulsar");
    assert_eq!(scene.captions()[0].at, 2.0);

    let cut = Link::open(&link[..link.len() - 8]);
    assert!(cut.scenes.is_empty() && cut.errors[0].problem.contains("damaged"));
    assert_eq!(Link::open("?tour").scenes.len(), 11);
}
