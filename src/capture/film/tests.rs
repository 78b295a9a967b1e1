//! The layout of a directed film's words, over many seeds and shapes, with nothing drawn.

use bevy::prelude::*;

use super::{
    defaults::default_fps,
    end_card::{Card, Farewell},
    pointers::Pointer,
    typeset::{self, Line},
    words::{caption, heading},
};
use crate::{
    capture::{
        destination::Medium,
        director::{PlanOptions, RunSummary, direct},
        storyboard::{Storyboard, Version, Zones},
    },
    files::{Seed, WorldOptions},
    life::{self, Edges, Stop},
    scene::{Tone, corners},
};

const SHAPES: [[u32; 2]; 8] = [
    [1280, 720],
    [720, 1280],
    [1080, 1080],
    [640, 720],
    [1080, 1350],
    [600, 800],
    [800, 600],
    [2560, 720],
];

fn is_inside(inner: Rect, outer: Rect) -> bool {
    outer.inflate(0.01).contains(inner.min) && outer.inflate(0.01).contains(inner.max)
}

fn are_apart(places: &[Rect]) -> bool {
    let is_apart = |a: &Rect, b: &Rect| a.inflate(-0.01).intersect(*b).is_empty();
    places.iter().enumerate().all(|(index, a)| places[..index].iter().all(|b| is_apart(a, b)))
}

fn places(lines: &[Line]) -> Vec<Rect> {
    lines.iter().map(|line| line.place).collect()
}

/// Checks one film, and returns how many labels it has.
fn check(seed: &Seed, story: &RunSummary, resolution: UVec2) -> usize {
    let name = format!("{} at {resolution}", seed.arguments());
    let wanted = PlanOptions { seconds: 20.0, resolution, bare: false, is_loop: false };
    let board = direct(seed, story, &wanted, Stop::NEVER).unwrap().unwrap();
    let zones = Zones::of(resolution, Version::Second);
    let frame = zones.in_px(Rect::new(0.0, 0.0, 1.0, 1.0));
    let safe =
        if zones.frame.y >= 1.3 { zones.in_px(Rect::new(0.0, 0.14, 1.0, 0.65)) } else { frame };

    let command = seed.command_for_anyone().unwrap();
    let card = Card::of(seed, story, Farewell::WayToPlay(&command), &zones);
    let (titles, counters) = heading(&board, &zones);
    let top = [places(&titles), vec![counters]].concat();
    let on_card = [places(&card.lines), card.pictures.iter().map(|&(place, _)| place).collect()];
    let on_card = on_card.concat();
    assert!(are_apart(&on_card) && on_card.iter().all(|&it| is_inside(it, card.place)), "{name}");
    let said: Vec<_> = card.lines.iter().map(|line| line.words.as_str()).collect();
    assert!(said.join(" ").ends_with(&command), "{name}: {said:?}");

    let captions = board.keys.iter().filter_map(|key| key.caption.as_deref());
    let captions: Vec<_> = captions.map(|words| caption(words, &zones)).collect();
    for line in captions.iter().flatten().chain(&titles).chain(&card.lines) {
        assert!(line.size >= 13.0 && !line.words.contains('…'), "{name}: {line:?}");
    }
    let labels = board.labels.iter().flat_map(|label| {
        [0.0, 0.5, 0.9].map(|share| {
            let moment = board.at(label.at + share * label.seconds);
            let pointer = Pointer::of(label, moment, &zones, board.staging());
            assert!(frame.contains(pointer.centre), "{name}");
            vec![pointer.name]
        })
    });
    for others in captions.iter().map(|lines| places(lines)).chain(labels).chain([vec![card.place]])
    {
        let all = [top.clone(), others].concat();
        assert!(are_apart(&all) && all.iter().all(|&it| is_inside(it, safe)), "{name}: {all:?}");
    }

    let mut last = seed.grid.clone();
    last.advance_to(board.last_tick());
    let camera = board.at(20.0).camera;
    let is_in_sight = |cell| {
        let way = (corners(life::Size::new(1, 1).at(cell)).0 + 0.5 - camera.centre) / camera.span;
        let place = frame.center() + 720.0 * board.staging().in_picture(way.as_vec2());
        frame.contains(place) && place.y > counters.max.y && !card.place.contains(place)
    };
    assert!(
        last.population() == 0 || last.live_cells(life::Rect::PLANE).any(is_in_sight),
        "{name}"
    );
    board.labels.len()
}

#[test]
fn every_word_is_inside_the_picture_and_the_subject_is_in_sight() {
    let mut random = fastrand::Rng::with_seed(28);
    let named = "pulsar gosper-gun acorn sir-robin puffer-train diehard soup:5490683 lwss block";
    let soups = std::iter::repeat_with(|| format!("soup:{}", random.u32(..1 << 25))).take(40);
    let mut labels = 0;
    for (index, name) in named.split(' ').map(str::to_owned).chain(soups).enumerate() {
        let edges = (index >= 9).then_some([Edges::None, Edges::Dead][index % 2]);
        let seed = Seed::open(name.as_ref(), &WorldOptions { edges, ..default() }).unwrap();
        let story = RunSummary::of(&seed.grid, None, Stop::NEVER).unwrap();
        labels += SHAPES.map(|shape| check(&seed, &story, shape.into())).iter().sum::<usize>();
    }
    assert!(labels >= 3 * SHAPES.len(), "{labels}");
}

#[test]
fn any_words_of_the_users_stay_in_their_room() {
    let seed = Seed::open("pulsar".as_ref(), &default()).unwrap();
    let story = RunSummary::of(&seed.grid, None, Stop::NEVER).unwrap();
    for words in ["W".repeat(500), "many words ".repeat(90), "生命".repeat(99), " ".to_owned()] {
        for shape in SHAPES {
            let board = Storyboard {
                title: Some(words.clone()),
                subtitle: Some(words.clone()),
                ..default()
            };
            let zones = Zones::of(shape.into(), Version::First);
            let card = Card::of(&seed, &story, Farewell::Own(&words), &zones);
            assert!(!card.lines.is_empty());
            for (lines, zone) in [
                (heading(&board, &zones).0, zones.heading),
                (caption(&words, &zones), zones.caption),
                (card.lines, zones.card),
            ] {
                assert!(
                    lines.iter().all(|line| is_inside(line.place, zones.in_px(zone))),
                    "{lines:?}"
                );
            }
        }
    }
}

#[test]
fn a_command_wraps_between_its_options() {
    let (command, room) =
        ("cgol soup:5490683 --rows 60 --cols 100", Rect::new(0.0, 0.0, 300.0, 99.0));
    let lines = typeset::set(command, 24.0, Tone::Accent, room, Vec2::ZERO);
    let lines: Vec<_> = lines.iter().map(|line| line.words.as_str()).collect();
    assert_eq!(lines, ["cgol soup:5490683", "--rows 60 --cols 100"]);
}

#[test]
fn a_default_gif_has_at_most_350_pictures() {
    let rates = [4.0, 20.0, 35.0].map(|seconds| default_fps(Medium::Gif, seconds));
    assert_eq!(rates, [20, 17, 10]);
}
