//! No drawing is lost, whatever is done to it and however the program ends.

use std::{collections::HashSet, path::Path};

use bevy::prelude::*;

use super::player::Player;
use crate::{
    files::{Seed, WorldOptions},
    game::{GameAction, Timeline, WorldAction},
    life::{self, Cell, Change, Edges, Grid, Size, Stop},
    window::{
        commands::{Command, DocumentCommand},
        keeping::Keeper,
    },
};

/// A tick, and each live cell's place.
type Drawing = (u64, Vec<Cell>);

fn drawing(grid: &Grid) -> Drawing {
    let mut cells: Vec<_> = grid.live_cells(life::Rect::PLANE).collect();
    cells.sort_unstable();
    (grid.tick(), cells)
}

fn files_in(folder: &Path) -> Vec<Seed> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let worlds = paths.filter(|path| path.extension().is_some_and(|it| it == "rle"));
    worlds.map(|path| Seed::from_file(&path, &WorldOptions::default()).unwrap()).collect()
}

impl Player {
    fn act(&mut self, action: impl Message) -> &mut Self {
        self.app.world_mut().write_message(action);
        self.wait_until("its end", |player| !player.get::<Timeline>().is_replaying())
    }

    fn edit(&mut self, change: Change) -> &mut Self {
        self.act(WorldAction::Edit { change, continues: false })
    }

    fn order(&mut self, command: DocumentCommand) -> &mut Self {
        self.app.world_mut().trigger(Command::Document(command));
        self.wait(0.02)
    }

    fn recovery_copies(&mut self) -> Vec<Seed> {
        files_in(&self.wait_for_files().folder.path().join("state"))
    }
}

/// What one action left on show, as the user would remember it.
struct Step {
    after: Drawing,
    is_drawn: bool,
    /// The earlier step whose drawing it went on with.
    goes_on_with: Option<usize>,
}

#[test]
fn after_any_actions_and_any_end_each_drawing_is_in_a_file() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut player = Player::new(["empty", "glider.seed", "R-pentomino"][seed as usize % 3]);
        let (mut left, mut steps) = (Vec::new(), Vec::<Step>::new());
        let drawings = |steps: &[Step]| -> Vec<Drawing> {
            let is_last =
                |place: usize| steps.iter().all(|later| later.goes_on_with != Some(place));
            let finished =
                steps.iter().enumerate().filter(|&(place, step)| step.is_drawn && is_last(place));
            finished.map(|(_, step)| step.after.clone()).collect()
        };
        for _ in 0..30 {
            let (before, at) =
                (player.get::<Grid>().clone(), Cell::new(random.i64(0..9), random.i64(0..9)));
            let block = Size::new(2, random.i64(2..4)).at(at + Cell::new(3, 3));
            let change = match random.u8(..16) {
                0..=3 => Change::Paint { cells: block.cells().collect(), state: 1 },
                4 => {
                    let piece = Seed::piece(b"bo$2bo$3o!".into(), before.rule()).ok();
                    Change::Stamp { erase: None, piece, by: at }
                }
                5 => Change::Clear,
                6 => {
                    let (rule, edges) = (
                        ["B3/S23", "B36/S23"][random.usize(..2)],
                        [Edges::Dead, Edges::Wrap][random.usize(..2)],
                    );
                    Change::World {
                        size: Size::new(random.i64(15..30), 30),
                        rule: rule.parse().unwrap(),
                        edges,
                    }
                }
                7 | 8 if steps.pop().is_some() => {
                    player.act(GameAction::Undo);
                    continue;
                }
                9 => {
                    left.extend(drawings(&std::mem::take(&mut steps)));
                    player.order(DocumentCommand::New);
                    continue;
                }
                10 => {
                    player.order(DocumentCommand::Save);
                    continue;
                }
                _ => {
                    player.act(GameAction::Seek(random.u64(..4) * 4));
                    continue;
                }
            };
            let (is_world, is_clear) =
                (matches!(change, Change::World { .. }), matches!(change, Change::Clear));
            let made = player.get::<Timeline>().history().edits().done.len();
            let after = drawing(player.edit(change).get());
            // On a board that had ended empty, the start was cleared first, and that is an undo too.
            for _ in made + 1..player.get::<Timeline>().history().edits().done.len() {
                steps.push(Step {
                    after: (after.0, Vec::new()),
                    is_drawn: false,
                    goes_on_with: None,
                });
            }
            // A drawing goes on until its tick is left for an earlier one, or cells of it are wiped out.
            let is_open = |(place, step): (usize, &Step)| {
                step.after.0 == after.0
                    && steps[place + 1..].iter().all(|later| later.after.0 > after.0)
            };
            let open =
                steps.iter().enumerate().rposition(is_open).filter(|&place| steps[place].is_drawn);
            let wipes = is_clear || is_world && after.1.len() as u64 != before.population();
            let is_drawn = !wipes && (!is_world || open.is_some());
            steps.push(Step { after, is_drawn, goes_on_with: open.filter(|_| is_drawn) });
        }
        let wanted = left.into_iter().chain(drawings(&steps));
        let mut kept = HashSet::new();
        if seed % 2 == 0 {
            player.get::<Keeper>().finish(Stop::NEVER).unwrap();
            assert!(files_in(&player.folder.path().join("state")).is_empty(), "seed {seed}");
        }
        // Otherwise it is killed, and its copy is opened and left.
        let copies = if seed % 2 == 0 { Vec::new() } else { player.recovery_copies() };
        for copy in copies {
            let mut next = Player::new("empty");
            next.act(WorldAction::Load(Box::new(copy)))
                .get::<Keeper>()
                .finish(Stop::NEVER)
                .unwrap();
            kept.extend(files_in(next.folder.path()).iter().map(|seed| drawing(&seed.grid)));
        }
        kept.extend(files_in(player.folder.path()).iter().map(|seed| drawing(&seed.grid)));
        for drawing in wanted {
            assert!(kept.contains(&drawing), "seed {seed} lost {drawing:?}");
        }
    }
}

#[test]
fn a_copy_shows_the_last_drawing_and_comes_back_with_its_undo_history() {
    let mut player = Player::new("empty");
    player.type_in("e").drag_cells((4, 4), (4, 6)).drag_cells((9, 9), (9, 11));
    let first = player.cells();
    let clicked = player.act(GameAction::Seek(12)).drag_cells((0, 0), (0, 0)).cells();
    let mut copies = player.edit(Change::Clear).recovery_copies();
    assert_eq!((copies.len(), copies[0].grid.tick(), copies[0].grid.population()), (1, 12, 7));

    let mut next = Player::new("block");
    assert_eq!(next.act(WorldAction::Load(Box::new(copies.remove(0)))).cells(), []);
    assert_eq!(next.act(GameAction::Undo).cells(), clicked);
    assert_eq!(next.act(GameAction::Undo).act(GameAction::Restart).cells(), first);
    assert_eq!(next.act(GameAction::Undo).cells(), first[..3]);
    assert_eq!(next.recovery_copies()[0].edits.as_ref().unwrap().undone.len(), 3);
}

#[test]
fn a_damaged_log_or_another_world_still_gives_the_drawing() {
    let mut player = Player::new("empty");
    player.type_in("e").drag_cells((4, 4), (4, 6)).wait_for_files();
    let path =
        player.folder.path().join("state").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let text = std::fs::read_to_string(path.max().unwrap()).unwrap();
    let torus = WorldOptions { edges: Some(Edges::Wrap), ..default() };
    for (text, options, note) in [
        (text.replace('\n', "\r\n"), default(), ""),
        (text[..text.len() - 9].to_owned(), default(), "damaged"),
        (text.replace("edits 1", "edits 2"), default(), "a later cgol"),
        (text, torus, "another world"),
    ] {
        let seed = Seed::from_bytes("copy", text.into(), &options).unwrap();
        assert_eq!((seed.grid.population(), seed.edits.is_some()), (3, note.is_empty()));
        assert!(
            seed.notes.concat().contains(note) && seed.notes.len() == usize::from(!note.is_empty())
        );
    }
}

#[test]
fn saving_the_run_without_walls_is_not_saving_what_was_drawn_within_them() {
    let mut player = Player::new("empty");
    player.type_in("e").drag_cells((0, 4), (0, 13)).act(GameAction::Seek(3));
    let drawn = drawing(player.drag_cells((9, 9), (9, 9)).get());
    player.act(WorldAction::RemoveWalls).order(DocumentCommand::Save);
    player.get::<Keeper>().finish(Stop::NEVER).unwrap();
    assert!(files_in(player.folder.path()).iter().any(|seed| drawing(&seed.grid) == drawn));
}
