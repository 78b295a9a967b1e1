//! Starts and stops captures of the window, and reports on their files.

use bevy::prelude::*;

use super::directing;
use crate::{
    capture::{self, Destination, LiveRecorder},
    files::{Output, Seed},
    life::Grid,
    window::{commands::FilmCommand, notice::Notice, wake::Wake},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(obey)
        .add_systems(Update, report)
        .add_systems(PostUpdate, stay_awake.after(capture::LiveSystems));
}

fn obey(
    command: On<FilmCommand>,
    seed: Res<Seed>,
    grid: Res<Grid>,
    mut recorder: ResMut<LiveRecorder>,
    mut commands: Commands,
) {
    let file = |extension| Output::create_named("".as_ref(), &seed.name(), grid.tick(), extension);
    let started = match command.event() {
        FilmCommand::ToggleRecording | FilmCommand::ToggleVideo if recorder.is_recording() => {
            return recorder.stop();
        }
        FilmCommand::ToggleRecording => {
            file("gif").and_then(Destination::live).map(|film| recorder.start(film, None))
        }
        FilmCommand::ToggleVideo => {
            let video = |extension| file(extension).and_then(Destination::live);
            video("mp4").or_else(|_| video("webm")).map(|film| recorder.start(film, None))
        }
        FilmCommand::Direct | FilmCommand::Replay => {
            return commands.run_system_cached_with(directing::start_or_cancel, command.clone());
        }
        FilmCommand::Screenshot => {
            file("png").and_then(Destination::new).map(|still| recorder.screenshot(still))
        }
    };
    if let Err(error) = started {
        commands.trigger(Notice::warn(&error));
    }
}

fn report(recorder: Res<LiveRecorder>, mut commands: Commands) {
    for finished in recorder.files.collect_finished() {
        match finished {
            Ok(film) => commands.trigger(Notice::announce(format!("Saved {film}"))),
            Err(error) => {
                commands.trigger(Notice::warn(&error));
                recorder.files.note_failure(error);
            }
        }
    }
}

fn stay_awake(recorder: Res<LiveRecorder>, mut wake: ResMut<Wake>) {
    if let Some(time) = recorder.time_to_next_frame() {
        wake.within(time);
    }
}
