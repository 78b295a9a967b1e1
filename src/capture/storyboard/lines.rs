//! A take's moves as they are written, one to a line.

use std::{io, ops::Not, path::Path};

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    mistake::{Checked, Mistake, cell, require, require_place, require_seconds},
    seeds::{SeedTable, piece, text_of_piece},
};
use crate::{
    formats::printable,
    game::{Act, Aid, Deed, Look, Move, Speed},
    life::{Cell, Edges, Rect, Size},
};

/// In seconds: a window may have stood open for weeks.
pub const LONGEST_TAKE: f64 = 1e7;

/// The field names are the keys of its file. Places are a row and a column, and a box is its top
/// row, its left column, its rows and its columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    at: f64,
    tick: Option<u64>,
    key: Option<String>,
    #[serde(rename = "do")]
    act: Option<Act>,
    speed: Option<Rate>,
    go: Option<u64>,
    seconds: Option<f64>,
    draw: Option<Vec<[i64; 2]>>,
    /// Of the cells that are drawn, if it is not 1.
    state: Option<u8>,
    erase: Option<Vec<[i64; 2]>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    continues: bool,
    wipe: Option<[i64; 4]>,
    /// Where the top left of a stamp's live cells goes.
    place: Option<[i64; 2]>,
    stamp: Option<String>,
    world: Option<SeedTable>,
    open: Option<SeedTable>,
    look: Option<Sight>,
    point: Option<[f64; 2]>,
    click: Option<[f64; 2]>,
    show: Option<Aid>,
    hide: Option<Aid>,
    caption: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a speed is ticks a second, or \"max\"")]
pub enum Rate {
    Hertz(f64),
    Word(String),
}

impl Rate {
    pub fn of(speed: Speed) -> Self {
        if let Speed::Hertz(hertz) = speed { Self::Hertz(hertz) } else { Self::Word("max".into()) }
    }

    pub fn speed(&self) -> Checked<Speed> {
        let speed = match self {
            Self::Hertz(hertz) => hertz.to_string().parse(),
            Self::Word(word) => word.parse(),
        };
        speed.map_err(|_| Mistake::new("speed", "is ticks a second from 0.01 to 1e12, or \"max\""))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a look is \"whole\", \"follow\" or [row, column, rows, columns]")]
enum Sight {
    Cells([i64; 4]),
    Word(String),
}

/// To a hundredth of a second.
pub fn rounded(seconds: f64) -> f64 {
    (seconds * 100.0).round() / 100.0
}

impl Line {
    pub fn of(one: &Move) -> io::Result<Self> {
        let Move { tick, seconds, .. } = *one;
        let (at, seconds, key) = (rounded(one.at), seconds.map(rounded), one.key.clone());
        let mut line = Self { at, tick, key, seconds, ..Self::default() };
        let pair = |cell: &Cell| [cell.row, cell.col];
        let sides = |rect: Rect| [rect.top, rect.left, rect.size().rows, rect.size().cols];
        let place =
            |point: DVec2| Some([point.y, point.x].map(|part| (part * 10.0).round() / 10.0));
        match one.deed {
            Deed::Nothing => {}
            Deed::Act(act) => line.act = Some(act),
            Deed::Speed(speed) => line.speed = Some(Rate::of(speed)),
            Deed::Go(tick) => line.go = Some(tick),
            Deed::Stroke { ref cells, state, continues } => {
                (line.continues, line.state) = (continues, (state > 1).then_some(state));
                *if state > 0 { &mut line.draw } else { &mut line.erase } =
                    Some(cells.iter().map(pair).collect());
            }
            Deed::Stamp { wipe, ref piece, by } => {
                if let Some((piece, live)) =
                    piece.as_ref().and_then(|it| Some((it, it.live_box()?)))
                {
                    line.stamp = Some(text_of_piece(piece)?);
                    line.place = Some(pair(&(live.corner() + by)));
                }
                // A piece with no cells is still an edit to undo.
                line.wipe = wipe.map(sides).or(line.stamp.is_none().then_some([0; 4]));
            }
            Deed::World { rows, cols, rule, edges } => {
                let rule = rule.map(|rule| rule.in_full());
                line.world = Some(SeedTable { rows, cols, rule, edges, ..SeedTable::default() });
            }
            Deed::Open(ref seed) => line.open = Some(SeedTable::of(seed)?),
            Deed::Look(Look::Whole) => line.look = Some(Sight::Word("whole".into())),
            Deed::Look(Look::Follow) => line.look = Some(Sight::Word("follow".into())),
            Deed::Look(Look::Cells(rect)) => line.look = Some(Sight::Cells(sides(rect))),
            Deed::Point(point) => line.point = place(point),
            Deed::Click(point) => line.click = place(point),
            Deed::Show(aid, true) => line.show = Some(aid),
            Deed::Show(aid, false) => line.hide = Some(aid),
            Deed::Caption(ref text) => line.caption = Some(text.clone()),
        }
        Ok(line)
    }

    /// One move for each thing that it does, since a person may well add a caption to any line.
    pub fn moves(&self, folder: &Path) -> Checked<Vec<Move>> {
        for (seconds, field) in [(Some(self.at), "at"), (self.seconds, "seconds")] {
            require_seconds(seconds, field, 0.0..=LONGEST_TAKE)?;
        }
        require_place(self.point, "point").and(require_place(self.click, "click"))?;
        require(self.draw.is_some() || self.state.is_none(), "state", "needs a `draw`")?;
        let point = |[row, col]: [f64; 2]| DVec2::new(col, row);
        let for_game = [
            self.act.map(Deed::Act),
            self.speed.as_ref().map(Rate::speed).transpose()?.map(Deed::Speed),
            self.go.map(Deed::Go),
            self.stroke(&self.draw, "draw", self.state.unwrap_or(1))?,
            self.stroke(&self.erase, "erase", 0)?,
            self.stamp(folder)?,
            self.world.as_ref().map(world).transpose().map_err(|it| it.within("world"))?,
            match &self.open {
                Some(seed) => {
                    Some(Deed::Open(seed.open(folder).map_err(|it| it.within("open"))?.into()))
                }
                None => None,
            },
        ];
        let mut deeds: Vec<_> = for_game.into_iter().flatten().collect();
        require(deeds.len() <= 1, "at", "has several things to do; give each a line of its own")?;
        let for_view = [
            self.look.as_ref().map(Sight::look).transpose()?.map(Deed::Look),
            self.point.map(point).map(Deed::Point),
            self.click.map(point).map(Deed::Click),
            self.show.map(|aid| Deed::Show(aid, true)),
            self.hide.map(|aid| Deed::Show(aid, false)),
            self.caption.as_deref().map(one_line).map(Deed::Caption),
        ];
        deeds.extend(for_view.into_iter().flatten());
        let mut moves = deeds.into_iter().map(|deed| Move::new(self.at, deed));
        let first = Move {
            seconds: self.seconds,
            tick: self.tick,
            key: self.key.as_deref().map(|key| one_line(key).chars().take(20).collect()),
            ..moves.next().unwrap_or(Move::new(self.at, Deed::Nothing))
        };
        // Unless they are the length of a stroke or a jump, its seconds are its caption's.
        let seconds = self
            .seconds
            .filter(|_| self.go.is_none() && self.draw.is_none() && self.erase.is_none());
        let timed =
            |one: Move| if let Deed::Caption(_) = one.deed { Move { seconds, ..one } } else { one };
        Ok([first].into_iter().chain(moves.map(timed)).collect())
    }

    fn stroke(
        &self,
        cells: &Option<Vec<[i64; 2]>>,
        field: &str,
        state: u8,
    ) -> Checked<Option<Deed>> {
        let Some(cells) = cells else { return Ok(None) };
        let cells = cells.iter().map(|&pair| cell(pair, field)).collect::<Checked<_>>()?;
        Ok(Some(Deed::Stroke { cells, state, continues: self.continues }))
    }

    fn stamp(&self, folder: &Path) -> Checked<Option<Deed>> {
        require(self.stamp.is_some() || self.place.is_none(), "place", "needs a `stamp`")?;
        require(self.place.is_some() || self.stamp.is_none(), "stamp", "needs a `place`")?;
        let wipe = self.wipe.map(|sides| rect(sides, "wipe")).transpose()?;
        let piece = self.stamp.as_deref().map(|text| piece(text, folder)).transpose()?;
        let corner = piece.as_ref().and_then(|piece| piece.live_box()).unwrap_or_default().corner();
        let by = cell(self.place.unwrap_or_default(), "place")? - corner;
        Ok((wipe.is_some() || piece.is_some()).then(|| Deed::Stamp {
            wipe,
            piece: piece.map(Into::into),
            by,
        }))
    }
}

impl Sight {
    fn look(&self) -> Checked<Look> {
        match self {
            Self::Cells(sides) if sides[2].min(sides[3]) > 0 => {
                rect(*sides, "look").map(Look::Cells)
            }
            Self::Word(word) if word == "whole" => Ok(Look::Whole),
            Self::Word(word) if word == "follow" => Ok(Look::Follow),
            _ => Err(Mistake::new(
                "look",
                "is \"whole\", \"follow\" or [row, column, rows, columns]",
            )),
        }
    }
}

fn world(table: &SeedTable) -> Checked<Deed> {
    let SeedTable { rows, cols, edges, .. } = *table;
    require(!table.has_seed(), "seed", "belongs in `open`; `world` keeps the cells")?;
    // The plane's starting rectangle may be larger than any world with edges.
    let is_vast_plane = edges == Some(Edges::None)
        && [rows, cols].iter().flatten().all(|side| (1..=Rect::PLANE.right).contains(side));
    if !is_vast_plane {
        table.options()?;
    }
    Ok(Deed::World { rows, cols, edges, rule: table.rule()? })
}

fn rect([top, left, rows, cols]: [i64; 4], field: &str) -> Checked<Rect> {
    let is_side = |side| (0..=Rect::PLANE.size().rows).contains(&side);
    require(is_side(rows) && is_side(cols), field, "is [row, column, rows, columns]")?;
    Ok(Size::new(rows, cols).at(cell([top, left], field)?))
}

pub fn one_line(text: &str) -> String {
    printable(&text.replace('\n', " "))
}
