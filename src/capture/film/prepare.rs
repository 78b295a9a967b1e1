//! From seeds and scenes to a film that is ready to be drawn.

use bevy::math::UVec2;

use super::{
    defaults::{default_fps, default_theme},
    render::Film,
    stage::Dressing,
};
use crate::{
    capture::{
        destination::Medium,
        director::{PlanOptions, RunSummary, complete, direct},
        storyboard::{LONGEST_FILM, Scene},
    },
    error::{Error, Result},
    files::Seed,
    life::Stop,
    scene::Theme,
};

type Dressed = Vec<(Scene, Dressing)>;

/// The director's own film of a seed. `None` if it was stopped.
pub fn of_seed(
    seed: Seed,
    way_to_play: Option<String>,
    ticks: Option<u64>,
    wanted: &PlanOptions,
    stop: Stop,
) -> Result<Option<Dressed>> {
    let Ok(story) = RunSummary::of(&seed.grid, ticks, stop) else { return Ok(None) };
    let Some(mut board) = direct(&seed, &story, wanted, stop)? else { return Ok(None) };
    board.ticks = ticks;
    let dressing = Dressing::Directed { stories: vec![story], way_to_play };
    Ok(Some(vec![(Scene::of(seed, board), dressing)]))
}

/// `None` if it was stopped.
pub fn of_scenes(
    scenes: Vec<Scene>,
    resolution: UVec2,
    has_sound: bool,
    stop: Stop,
) -> Result<Option<Dressed>> {
    let length: f64 = scenes.iter().map(|scene| scene.board.length()).sum();
    if length > LONGEST_FILM {
        return Err(Error::new(
            format!("this storyboard lasts {length:.0} s, and a film at most {LONGEST_FILM}"),
            "give it fewer `seconds`; --tighten cuts the idle time from a take",
        ));
    }
    let dress = |mut scene: Scene| {
        let stories = complete(&mut scene, resolution, has_sound, stop)?;
        let way_to_play = scene.seed().command_for_anyone();
        Ok(stories.map(|stories| (scene, Dressing::Directed { stories, way_to_play })))
    };
    scenes.into_iter().map(dress).collect()
}

impl Film {
    /// What is not given suits the medium.
    pub fn directed(
        scenes: Dressed,
        resolution: UVec2,
        medium: Medium,
        theme: Option<Theme>,
        fps: Option<u32>,
    ) -> Result<Self> {
        let theme = theme.map_or_else(|| default_theme(medium), Ok)?;
        let length = scenes.iter().map(|(scene, _)| scene.board.length()).sum();
        Ok(Self { scenes, resolution, theme, fps: fps.unwrap_or(default_fps(medium, length)) })
    }
}
