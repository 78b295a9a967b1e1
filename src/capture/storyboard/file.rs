//! A storyboard as a TOML file: reading its scenes, and writing a plan or a take.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    board::{Storyboard, Version},
    lines::{Line, Rate, one_line, rounded},
    mistake::{Checked, Mistake, REMEDY, cell, each, require},
    scene::Scene,
    seeds::{self, SeedTable},
};
use crate::{
    error::{Error, Result},
    files::{Output, Seed, SettingsFile, shown},
    game::{GamePlugin, Move, Settings, Speed, Take},
};

/// In seconds: a scene that gives no length, and what follows a take's last move.
const USUAL_SCENE: f64 = 5.0;
const AFTER_LAST_MOVE: f64 = 2.0;

/// A storyboard that has been read, but for its seeds.
pub struct Script {
    file: SettingsFile,
    /// Where the files that it names are.
    folder: PathBuf,
    pub top: Storyboard,
}

impl Script {
    pub fn open(path: &Path) -> Result<Self> {
        let file = SettingsFile::open(path).map_err(|why| {
            Error::new(format!("cannot read the storyboard {}: {why}", shown(path)), REMEDY)
        })?;
        Ok(Self { folder: path.parent().unwrap_or(path).to_owned(), ..Self::read(file)? })
    }

    pub fn read(file: SettingsFile) -> Result<Self> {
        let top: Storyboard = file.parse(REMEDY)?;
        top.check_top().map_err(|mistake| mistake.in_file(&file))?;
        Ok(Self { file, folder: PathBuf::new(), top })
    }

    pub fn tour() -> Self {
        Self::read(SettingsFile::new("the tour", include_str!("../../../assets/tour.toml")))
            .expect("a test takes the tour")
    }

    /// Whether any scene leaves its seed to the command line.
    pub fn needs_seed(&self) -> bool {
        let lacks = |board: &Storyboard| !board.seed_table().has_seed();
        lacks(&self.top) && (self.top.scenes.is_empty() || self.top.scenes.iter().any(lacks))
    }

    /// Lets another seed take the place of its own, if it is only keys and so would suit any.
    pub fn give_up_seed(&mut self) {
        if self.top.play.is_none() && self.top.scenes.is_empty() && self.top.seed.is_some() {
            self.top = std::mem::take(&mut self.top).with_seed(SeedTable::default());
        }
    }

    /// `given` is for those that name no seed.
    pub fn scenes(&self, given: Option<&Seed>) -> Result<Vec<Scene>> {
        let scenes = match &self.top.scenes[..] {
            [] => self.scene(&self.top, true, given).map(|scene| vec![scene]),
            scenes => each(scenes, "scene", |_, board| self.scene(board, false, given)),
        };
        scenes.map_err(|mistake| mistake.in_file(&self.file))
    }

    fn scene(&self, own: &Storyboard, is_top: bool, given: Option<&Seed>) -> Checked<Scene> {
        let (top, folder) = (&self.top, &*self.folder);
        let table = own.seed_table().or(top.seed_table());
        let seed = match given.filter(|_| table == SeedTable::default()) {
            Some(seed) => seed.clone(),
            None => {
                require(table.has_seed(), "seed", "is missing, and a world's keys need it")?;
                table.open(folder)?
            }
        };
        let moves =
            own.play.as_ref().map(|lines| each(lines, "play", |_, line| line.moves(folder)));
        let mut moves = moves.transpose()?.map(|moves| moves.concat());
        moves.iter_mut().for_each(|moves| moves.sort_by(|a, b| a.at.total_cmp(&b.at)));
        let to_last = |moves: &Vec<Move>| {
            moves.iter().map(|one| one.at + one.length()).fold(0.0, f64::max) + AFTER_LAST_MOVE
        };
        let usual = own.keys.is_empty().then(|| moves.as_ref().map_or(USUAL_SCENE, to_last));
        let is_empty = usual.is_some() && own.seconds.is_none() && moves.is_none();
        require(!is_empty || !is_top || table.has_seed(), "key", "needs at least one entry")?;
        let (seconds, tower) = (own.seconds.or(usual), own.tower.or(top.tower));
        let explain = own.explain.or(top.explain);
        let mut board = Storyboard { seconds, tower, explain, ..own.clone() };
        board.check_scene(is_top, seed.grid.tick())?;

        let beside = match (&own.beside, own.flip) {
            (Some(name), _) => Some(
                seeds::open(name, folder, &seed.options)
                    .map_err(|error| Mistake::of_error("beside", &error))?,
            ),
            (None, Some(flip)) => Some(
                seed.flipped(cell(flip, "flip")?)
                    .map_err(|error| Mistake::of_error("flip", &error))?,
            ),
            (None, None) => None,
        };
        let settings = Settings {
            ticks_per_set: own.set.or(top.set).unwrap_or(Settings::default().ticks_per_set),
            always_yes: own.yes || top.yes,
            from: own.from.unwrap_or_default(),
            ..Settings::default()
        };
        let speed =
            own.speed.as_ref().or(top.speed.as_ref()).map_or(Ok(Speed::NORMAL), Rate::speed)?;

        // What is new has no older layout to keep.
        let is_old = is_top && !own.keys.is_empty() && own.keys.iter().all(|key| key.has_camera());
        board.version = top.version.or(Some(if is_old { Version::First } else { Version::Second }));
        board.bare = own.bare || top.bare;
        (board.fade, board.ticks) = (own.fade.or(top.fade), own.ticks.or(top.ticks));
        let texts = [&mut board.title, &mut board.subtitle, &mut board.card];
        for (text, usual) in texts.into_iter().zip([&top.title, &top.subtitle, &top.card]) {
            *text = text.as_deref().or(usual.as_deref()).map(one_line);
        }
        let captions = board.keys.iter_mut().flat_map(|key| &mut key.caption);
        let labels = board.labels.iter_mut().map(|label| &mut label.text);
        let asked = board.wait.iter_mut().map(|wait| &mut wait.ask);
        for text in captions.chain(labels).chain(asked).chain(&mut board.captions) {
            *text = one_line(text);
        }
        (board.play, board.cells) = (None, None);
        Ok(Scene { board, game: GamePlugin { seed, settings, speed }, beside, moves })
    }
}

impl Storyboard {
    /// `comment` heads the file.
    pub fn save(&self, output: Output, comment: &str) -> Result<()> {
        let text = toml::to_string(self)
            .map_err(|error| Error::new(error.to_string(), "please report this"))?;
        output.write_with(|file| write!(file, "# {comment}\n{text}")).map(drop)
    }
}

/// A take as the text of its storyboard.
pub fn text_of_take(take: &Take) -> Result<String> {
    let text = write_take(take).ok().filter(|text| text.len() <= SettingsFile::LARGEST);
    text.ok_or_else(|| {
        Error::new(
            format!(
                "the seeds of this play take over {} MiB, which is more than a storyboard holds",
                SettingsFile::LARGEST >> 20
            ),
            "film it live, with v",
        )
    })
}

fn write_take(take: &Take) -> io::Result<String> {
    /// The seconds for which the end stays in sight.
    const LAST_HOLD: f64 = 1.0;
    let GamePlugin { seed, settings, speed } = &take.game;
    let board = Storyboard {
        version: Some(Version::Second),
        title: seed.credits.title.clone().filter(|title| *title == seed.heading()),
        set: Some(settings.ticks_per_set.min(i64::MAX as u64)),
        yes: settings.always_yes,
        from: Some(settings.from).filter(|&from| from > seed.grid.tick()),
        speed: (*speed != Speed::NORMAL).then(|| Rate::of(*speed)),
        seconds: Some(rounded(take.length() + LAST_HOLD)),
        ..Storyboard::default().with_seed(SeedTable::of(seed)?)
    };
    let mut text = "# Film it with: cgol film --script FILE\n".to_owned();
    text += &toml::to_string(&board).map_err(io::Error::other)?;
    text += "play = [\n";
    for one in take.moves() {
        text += "  ";
        let writer = toml::ser::ValueSerializer::new(&mut text);
        Line::of(&one)?.serialize(writer).map_err(io::Error::other)?;
        text += ",\n";
    }
    Ok(text + "]\n")
}

/// Returns where it went.
pub fn save_take(text: &str, output: Output) -> Result<String> {
    output.write_with(|file| file.write_all(text.as_bytes())).map(|path| shown(&path))
}
