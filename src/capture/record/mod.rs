//! `cgol record`: a storyboard with an even pace, drawn with the window's captions.

mod excerpt;
mod plan;
mod request;
#[cfg(test)]
mod tests;

use self::excerpt::Excerpt;
pub use self::request::{Request, Span, Start};
use super::{
    destination::{Destination, Medium},
    film::{Dressing, Film},
    offscreen::Offscreen,
    storyboard::Scene,
};
use crate::{
    error::Result,
    files::Seed,
    life::{Run, Stop},
    scene::Easing,
};

/// Returns the line that describes the film, unless it was stopped before its first picture.
pub async fn record(
    mut seed: Seed,
    request: Request,
    destination: Destination,
    stop: Stop<'_>,
) -> Result<Option<String>> {
    let offscreen = Offscreen::new()?;
    let Some(excerpt) = Excerpt::choose(&seed, &request, stop)? else { return Ok(None) };

    // Play starts a little early, so that the first picture has its trails and ages.
    let (first, last) = (excerpt.pace.first, excerpt.pace.last);
    let first_shown = if request.medium == Medium::Still { last } else { first };
    let run_up = first_shown.saturating_sub(Easing::ticks_needed(&request.theme));
    let skipped = if request.extras.tower { first } else { run_up.min(first) }
        .saturating_sub(seed.grid.tick());
    seed.grid = Run::of_ticks(seed.grid, skipped, stop).end;

    let Ok(board) = excerpt.storyboard(&seed.grid, &request, stop) else { return Ok(None) };
    let Excerpt { verdict, wall_touch, stasis, .. } = excerpt;
    let dressing = Dressing::Window {
        title: request.title.unwrap_or_else(|| seed.heading()),
        extras: request.extras,
        verdict: verdict.map(Into::into),
        wall_touch,
        stasis,
    };
    let Request { resolution, theme, fps, .. } = request;
    let film = Film { scenes: vec![(Scene::of(seed, board), dressing)], resolution, theme, fps };
    film.render(offscreen, destination, stop, || true).await
}
