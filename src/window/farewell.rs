//! What follows the closing of the window: drawings and the take are saved, films completed and the last line said.
//!
//! It happens when the app's world is dropped. Nothing else comes on every way out: on macOS, Cmd+Q
//! ends the process with no further frame, and `App::run` never returns.

use std::sync::mpsc::{self, Receiver, Sender};

use bevy::prelude::*;

use super::{commands::PlayScenes, keeping::Keeper, notice::Notice};
use crate::{
    capture::{LiveRecorder, PendingFiles, save_take, text_of_take},
    console,
    error::Result,
    files::{self, Output, Seed},
    game::{Conclusion, Ending, Flow, Take, Timeline},
    life::Grid,
    platform::interrupt::{self, Hold},
    scene::Readiness,
};

struct Farewell {
    keeper: Keeper,
    films: PendingFiles,
    /// The take as it last stood, if it is to be saved.
    take: Option<(Output, Take)>,
    /// The seed's name, and how things stand.
    game: Option<(String, Conclusion)>,
    ending: Option<Ending>,
    unsaved_work: Option<Hold>,
    outcome: Sender<Result<()>>,
}

/// The outcome arrives once the app is gone.
pub fn arrange(app: &mut App, take: Option<Output>) -> Receiver<Result<()>> {
    let (outcome, told) = mpsc::channel();
    let keeper = app.world().resource::<Keeper>().clone();
    let films = app.world().resource::<LiveRecorder>().files.clone();
    let take = take.map(|output| (output, app.world().resource::<Take>().clone()));
    let unsaved_work = Some(interrupt::hold());
    // Bevy drops it after every resource, so each recorder has ended its film by then.
    app.insert_non_send(Farewell {
        keeper,
        films,
        take,
        game: None,
        ending: None,
        unsaved_work,
        outcome,
    })
    .add_observer(save_interrupted_take)
    .add_systems(Last, follow_game);
    told
}

/// A storyboard starts a take of its own, and only a tour gives the old one back.
fn save_interrupted_take(
    scenes: On<PlayScenes>,
    farewell: NonSend<Farewell>,
    mut commands: Commands,
) {
    let is_tour = scenes.0.iter().any(|scene| scene.board.wait.is_some());
    let played = farewell.take.as_ref().filter(|(_, take)| !is_tour && take.length() > 0.0);
    let Some((output, take)) = played else { return };
    let name = output.target().with_extension("before.toml");
    commands.trigger(
        match text_of_take(take).and_then(|text| save_take(&text, Output::create_free(&name)?)) {
            Ok(path) => Notice::announce(format!("Saved the take so far as {path}")),
            Err(error) => Notice::warn(&error),
        },
    );
}

fn follow_game(
    seed: Res<Seed>,
    grid: Res<Grid>,
    flow: Res<Flow>,
    readiness: Res<Readiness>,
    take: Res<Take>,
    mut timeline: ResMut<Timeline>,
    mut exits: MessageReader<AppExit>,
    mut farewell: NonSendMut<Farewell>,
) {
    farewell.take.iter_mut().for_each(|(_, kept)| kept.clone_from(&take));
    if exits.read().any(AppExit::is_success) && farewell.ending.is_none() {
        (farewell.game, farewell.ending) =
            (Some((seed.name(), timeline.conclude(&grid))), flow.ending());
    } else if readiness.is_ready()
        && farewell.ending.is_none()
        && (timeline.is_changed() || farewell.game.is_none())
    {
        farewell.game = Some((seed.name(), timeline.conclusion_so_far(&grid)));
    }
}

impl Farewell {
    fn say(&mut self) -> Result<()> {
        let stop = console::stop();
        let saved = self.keeper.finish(stop);
        // A window that never drew has no play to keep.
        let take = self.take.take().filter(|_| self.game.is_some());
        let taken = take.map_or(Ok(()), |(output, take)| {
            let path = save_take(&text_of_take(&take)?, output)?;
            console::note(format!("saved the take as {path}; `cgol film --script` films it"));
            Ok(())
        });
        let out_of_room = match (self.ending, &self.game) {
            (Some(Ending::OutOfRoom(limit)), Some((name, end))) => {
                Err(files::stopped_by(limit, name, &end.grid))
            }
            _ => Ok(()),
        };
        stop.begin("finishing the film");
        let films = self.films.wait_for_all();
        self.unsaved_work = None;
        films.iter().flatten().for_each(|film| console::note(format!("saved {film}")));
        let last_words = self.game.take().filter(|_| !std::thread::panicking());
        let printed = last_words.map_or(Ok(()), |(_, end)| console::print(end.last_words(stop)));
        console::rest();
        saved
            .and(taken)
            .and(out_of_room)
            .and(films.into_iter().try_for_each(|film| film.map(drop)))
            .and(printed)
    }
}

impl Drop for Farewell {
    fn drop(&mut self) {
        let outcome = self.say();
        let _ = self.outcome.send(outcome);
    }
}
