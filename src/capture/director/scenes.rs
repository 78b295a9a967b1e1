//! Fills in what a storyboard's scene leaves to the director.

use bevy::math::UVec2;

use super::{
    aim::{aim, comparing, following, with_neighbours},
    pace::Pace,
    plan::outgrown,
    setting::{is_turned, marks},
    summary::RunSummary,
    take,
    thinning::few_keys,
    title::{titles, titles_of_pair, titles_of_take},
    tower,
};
use crate::{
    capture::storyboard::{Key, Label, Scene},
    error::{Error, Result},
    life::{Stop, Stopped},
};

/// The seconds in which the counts of a tick can be read.
const TICK_TO_EXPLAIN: f64 = 1.25;

/// Returns the story of each of its seeds that was needed, or `None` if it was stopped.
pub fn complete(
    scene: &mut Scene,
    resolution: UVec2,
    has_sound: bool,
    stop: Stop,
) -> Result<Option<Vec<RunSummary>>> {
    let stories = match fill_in(scene, resolution, has_sound, stop) {
        _ if stop.check().is_err() => return Ok(None),
        stories => stories.map_err(|Stopped| outgrown())?,
    };
    match scene.board.labels.iter().find(|label| label.follow) {
        Some(Label { text, at, .. }) => Err(Error::new(
            format!("at {at} s there is no ship for the label `{text}` to follow"),
            "give it an `at` when a ship is there, or a `cell` within 3 cells of the ship",
        )),
        None => Ok(Some(stories)),
    }
}

fn fill_in(
    scene: &mut Scene,
    resolution: UVec2,
    has_sound: bool,
    stop: Stop,
) -> Result<Vec<RunSummary>, Stopped> {
    let zones = scene.zones(resolution);
    if scene.moves.is_some() {
        let (title, subtitle) = titles_of_take(scene.seed(), scene.moves());
        scene.board.title.get_or_insert(title);
        scene.board.subtitle = scene.board.subtitle.take().or(subtitle);
        stop.begin("planning the camera");
        return take::frame(scene, &zones, stop).map(|()| Vec::new());
    }
    let Scene { board, game, beside, .. } = scene;
    let seed = &game.seed;
    // Side by side, they are at the same tick.
    beside.iter_mut().for_each(|other| other.grid.set_tick(seed.grid.tick()));
    let is_aimed = !board.keys.is_empty() && board.keys.iter().all(Key::has_camera);
    let needs_story =
        has_sound || !is_aimed || board.end_card.is_some() || beside.is_some() || board.is_tower();
    let seeds = [seed].into_iter().chain(&*beside).filter(|_| needs_story);
    let stories = seeds.map(|seed| RunSummary::of(&seed.grid, board.ticks, stop));
    let stories = stories.collect::<Result<Vec<_>, _>>()?;

    stop.begin("planning the camera");
    let is_planned = board.keys.is_empty();
    if let Some(story) = stories.iter().max_by_key(|story| story.told()).filter(|_| is_planned) {
        board.keys = if board.is_tower() {
            tower::keys(story, board)
        } else if board.explains() {
            let (first, length) = (seed.grid.tick(), board.length());
            vec![
                Key::timing(0.0, first),
                Key::timing(length, first + (length / TICK_TO_EXPLAIN) as u64),
            ]
        } else {
            few_keys(&Pace::of(story, board.length()), Vec::new())
        };
        board.seconds = None;
        if beside.is_none() && !board.explains() && !board.is_tower() {
            board.is_turned |= is_turned(story, zones.frame);
            board.is_tiled |= seed.grid.topology().torus().is_some();
        }
    }
    if let Some(story) = stories.first().filter(|_| !is_aimed) {
        let (title, subtitle) = match beside {
            Some(other) => titles_of_pair(seed, other, board.flip.is_some()),
            None => titles(seed, story),
        };
        board.title.get_or_insert(title);
        board.subtitle.get_or_insert(subtitle);
    }
    let zones = if board.is_turned { zones.turned() } else { zones };
    match &stories[..] {
        _ if is_aimed => {}
        [one, other] => aim(board, |shot| comparing([one, other], shot, &zones, stop))?,
        [story, ..] if board.explains() => {
            aim(board, |shot| Ok(with_neighbours(following(story, shot, &zones, stop)?, &zones)))?
        }
        [story, ..] => aim(board, |shot| following(story, shot, &zones, stop))?,
        [] => {}
    }
    if let ([story], true) = (&stories[..], is_planned && !board.explains()) {
        board.marks = board.marks.or(marks(story, board.at(board.length()).camera.span, None));
    }
    for index in 0..board.labels.len() {
        let label = &board.labels[index];
        if label.follow {
            let mut world = seed.grid.clone();
            world.advance_until(board.at(label.at).tick, stop)?;
            label.on_ship(&world, stop).into_iter().for_each(|found| board.labels[index] = found);
        }
    }
    Ok(stories)
}
