//! A link to the world on show, and the line that puts it in another page.

use std::io::Read;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzEncoder};

use super::{
    address::{self, CELLS, EMBED, NAME, Pairs, SCRIPT, SEED, TITLE},
    link::Link,
};
use crate::{
    capture::text_of_take,
    error::{Error, Result},
    files::{Seed, WorldOptions},
    formats::Format,
    game::{History, Settings, Speed, Take},
    life::{Grid, Rect, Stop},
    scene::{Extras, Theme},
};

/// In bytes. Browsers open a link of 1 MB, which this stays under as base64.
const LARGEST_FILE: usize = 600_000;

pub struct Shown<'a> {
    pub seed: &'a Seed,
    pub grid: &'a Grid,
    pub history: &'a History,
    pub settings: Settings,
    pub extras: Extras,
    pub speed: Speed,
    pub theme: &'a Theme,
}

pub struct Shared {
    pub link: String,
    pub frame: String,
}

impl Shared {
    fn of(address: &str, mut pairs: Pairs) -> Self {
        let page = address::parts(address).0;
        let link = address::joined(page, &pairs);
        pairs.push(pair(EMBED, ""));
        let source = address::joined(page, &pairs);
        let source = quick_xml::escape::escape(&source);
        let frame = format!(
            r#"<iframe src="{source}" width="640" height="400" title="Game of Life" loading="lazy" style="border:0;max-width:100%"></iframe>"#
        );
        Self { link, frame }
    }

    /// `address` is the page's own.
    pub fn take(take: &Take, address: &str) -> Result<Self> {
        let (text, mut file) = (text_of_take(take)?, Vec::new());
        let zipped = GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut file);
        if !zipped.is_ok_and(|length| length <= LARGEST_FILE) {
            return Err(Error::new(
                "this play is too large for a link",
                "save it, and share the file",
            ));
        }
        Ok(Self::of(address, vec![pair(SCRIPT, URL_SAFE_NO_PAD.encode(file))]))
    }
}

impl Shown<'_> {
    /// `address` is the page's own.
    pub fn share(&self, address: &str) -> Result<Shared> {
        let mut pairs = self.by_name().map_or_else(|| self.by_cells(), Ok)?;
        let speed = match self.speed {
            Speed::Hertz(hertz) => hertz.to_string(),
            Speed::Max => "max".to_owned(),
        };
        pairs.extend(asking(self.settings));
        let settings = [
            self.extras.explain.then(|| pair("explain", "")),
            self.extras.tower.then(|| pair("tower", "")),
            (self.speed != Speed::NORMAL).then(|| pair("speed", speed)),
            (*self.theme != Theme::usual()).then(|| pair("theme", &self.theme.name)),
        ];
        pairs.extend(settings.into_iter().flatten());
        Ok(Shared::of(address, pairs))
    }

    /// The seed's name and a tick, if that gives the same world. Such a link is short, and rewinds.
    fn by_name(&self) -> Option<Pairs> {
        let (first, tick) = (self.history.first_tick(), self.grid.tick());
        let mut pairs = naming_start(self.seed, self.history)?;
        pairs.extend((tick > first).then(|| pair("from", tick)));
        Some(pairs)
    }

    fn by_cells(&self) -> Result<Pairs> {
        let grid = self.grid;
        let format = if Format::holding(grid) == Format::Mc { Format::McGz } else { Format::RleGz };
        // Writing stops as soon as there is no room left.
        let mut file = std::io::Cursor::new(vec![0; LARGEST_FILE].into_boxed_slice());
        format.write(grid, &mut file).map_err(|_| {
            Error::new("this world has too many cells for a link", "save it, and share the file")
        })?;
        let cells = URL_SAFE_NO_PAD.encode(&file.get_ref()[..file.position() as usize]);
        let title = Some(self.seed.heading()).filter(|title| *title != self.seed.name());
        let title = title.map(|title| pair(TITLE, title));
        Ok([pair(NAME, self.seed.name())]
            .into_iter()
            .chain(title)
            .chain([pair(CELLS, cells)])
            .collect())
    }
}

/// A link that is short enough to type: to the seed if its name gives it, or else to the page.
pub fn link_for_a_film(seed: Option<&Seed>, address: &str) -> String {
    address::joined(address::parts(address).0, &seed.and_then(naming).unwrap_or_default())
}

/// A link to the first tick of this run, if a name gives it.
#[cfg(target_family = "wasm")]
pub fn link_to_start(
    seed: &Seed,
    history: &History,
    settings: Settings,
    address: &str,
) -> Option<String> {
    let (page, own) = address::parts(address);
    let embedding = own.into_iter().filter(|(name, _)| name == EMBED);
    let pairs = naming_start(seed, history)?.into_iter().chain(asking(settings)).chain(embedding);
    Some(address::joined(page, &pairs.collect::<Vec<_>>()))
}

/// When the game asks, if not as usual.
fn asking(
    Settings { ticks_per_set, always_yes, .. }: Settings,
) -> impl Iterator<Item = (String, String)> {
    let ticks =
        (ticks_per_set != Settings::default().ticks_per_set).then(|| pair("ticks", ticks_per_set));
    ticks.into_iter().chain(always_yes.then(|| pair("yes", "")))
}

fn naming_start(seed: &Seed, history: &History) -> Option<Pairs> {
    let start =
        history.follows_from_seed().then(|| history.world_at(history.first_tick(), Stop::NEVER));
    naming(&Seed { grid: start?.ok()?, ..seed.clone() })
}

/// The seed's name and settings, if a link with those opens the same world.
fn naming(seed: &Seed) -> Option<Pairs> {
    // A table travels with the cells, where it is zipped.
    seed.grid.rule().own_table().is_none().then_some(())?;
    // A change of size may have left it anywhere in its world.
    let (size, own) = (seed.grid.size(), seed.options.clone());
    let sized = WorldOptions { rows: Some(size.rows), cols: Some(size.cols), ..own.clone() };
    let placed = WorldOptions { at: seed.grid.live_box().map(Rect::corner), ..sized.clone() };
    [own, sized, placed].into_iter().find_map(|options| {
        let mut pairs = vec![pair(SEED, &seed.source)];
        let settings = Seed { options, ..seed.clone() }.settings();
        pairs.extend(settings.map(|(name, value)| pair(name, value)));
        let opened = Link::open(&address::joined("", &pairs));
        (opened.errors.is_empty() && opened.game.seed.grid.is_same_world(&seed.grid))
            .then_some(pairs)
    })
}

fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}
