//! A seed's ticks side by side, with the rule below.

use super::{
    board::{
        Board, Content, SMALLEST_RULED_CELL, add_scaled, edges_in, mark, note_on_ships, view_of,
    },
    page::{Heading, Items, Page, Paper, Point, Type},
};
use crate::{
    error::{Error, Result},
    files::Seed,
    formats::printable,
    life::{
        Edges, Grid, Rect,
        explain::{Explainer, Fortune},
        library::letters,
    },
    words::{self, counted, grouped},
};

const LARGEST_CELL: f64 = 12.0;
/// A pencil needs cells of this size, and so does a count that is to survive a photocopier.
const SMALLEST_CLEAR_CELL: f64 = 3.0;
const LINE: f64 = 5.6;
const SMALL_PRINT: f64 = 3.4;

pub struct Handout {
    pub heading: Heading,
    pub paper: Paper,
    /// At least one, and at most [`Self::MOST_GRIDS`].
    pub worlds: Vec<Grid>,
    /// Whether all grids but the first are left to be filled in.
    pub is_blank: bool,
    pub explains: bool,
}

impl Heading {
    pub fn of(seed: &Seed, title: Option<&str>) -> Self {
        let title = title.map_or(seed.name(), printable);
        let other_title =
            seed.credits.title.clone().filter(|other| letters(other) != letters(&title));
        let parts = [
            other_title,
            seed.credits.finder.clone(),
            Some("Game of Life".to_owned()),
            Some(words::world(&seed.grid)),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        Self { title, subtitle: parts.join(" · ") }
    }
}

impl Handout {
    pub const MOST_GRIDS: u64 = 120;

    /// The SVG, and a note if it will be hard to use.
    pub fn draw(&self) -> Result<(String, Option<String>)> {
        let view = view_of(&self.worlds);
        let key = self.key(view);
        let mut page = Page::new(
            self.paper,
            &Items {
                count: self.worlds.len(),
                shape: Point::new(view.size().cols as f64, view.size().rows as f64),
                largest_scale: LARGEST_CELL,
                caption: if self.worlds.len() > 30 { 4.0 } else { 6.0 },
                gap: if self.worlds.len() > 30 {
                    Point::new(3.0, 2.0)
                } else {
                    Point::new(7.0, 5.0)
                },
                foot: LINE * (key.len() + 1) as f64,
            },
        );
        let cell = page.scale;
        let too_small =
            (cell < SMALLEST_CLEAR_CELL && (self.is_blank || self.explains)).then(|| {
                let grids = counted(self.worlds.len() as u64, "grid");
                let need = if self.is_blank { "fill in" } else { "hold a count" };
                format!(
                    "with {grids} of {} on a page, a cell is {cell:.1} mm: too small to {need}",
                    view.size()
                )
            });
        if let Some(problem) = too_small.as_ref().filter(|_| cell < SMALLEST_RULED_CELL) {
            return Err(Error::new(problem, "show fewer ticks, or a smaller pattern"));
        }

        for (index, world) in self.worlds.iter().enumerate() {
            let content = match (self.is_blank && index > 0, self.explains) {
                (true, _) => Content::Blank,
                (false, true) => Content::Fortunes,
                (false, false) => Content::Cells,
            };
            let board = Board { view, corner: page.places[index], cell };
            caption(&mut page, &board, world, content);
            board.draw(&mut page, world, content);
        }
        for (index, (fortune, line)) in key.iter().enumerate() {
            let mut at = page.foot(LINE * (key.len() - 1 - index) as f64);
            if let Some(fortune) = *fortune {
                add_scaled(&mut page, at.moved(0.0, -3.6), 4.8, &mark(fortune, 0, 0, None));
                at.x += 7.0;
            }
            page.text(at, line, SMALL_PRINT, Type::Plain, page.width() - 7.0);
        }
        let note =
            too_small.map(|problem| format!("{problem} well; fewer ticks would give more room"));
        Ok((page.finish(&self.heading, self.is_blank), note))
    }

    /// The lines at the foot of the page, each with the shape that it explains.
    fn key(&self, view: Rect) -> Vec<(Option<Fortune>, String)> {
        let world = &self.worlds[0];
        let rule = world.next_rule();
        let legend = Explainer::new(rule).legend().into_iter();
        let rules =
            legend.filter(|_| self.explains || rule.table().is_none()).map(|(fortune, line)| {
                ((self.explains || fortune == Fortune::Dying).then_some(fortune), line)
            });
        let numbers = match rule.table() {
            Some(_) => rule.has_many_states().then_some("Each number is a cell's state."),
            None => (self.explains && rule.is_near()).then_some(
                "Each number counts a cell's live neighbours. Black shapes are alive now.",
            ),
        };
        let hexagons = rule
            .is_hexagonal()
            .then_some("The cells to the top right and the bottom left are no neighbours.");
        let [counts, hexagons] = [numbers, hexagons].map(|line| line.map(str::to_owned));
        let edges = match world.edges() {
            Edges::Dead => Some("A thick line is a wall: cells beyond it are not counted."),
            Edges::Wrap => Some("Dashed edges meet: a cell on one has neighbours on the other."),
            Edges::None | Edges::Tube(_) | Edges::Strip(_) => None,
            _ => Some("Dashed edges meet others, with a twist, a turn or a shift."),
        };
        let edges = edges.filter(|_| edges_in(view, world).contains(&true));
        let part = world.bounds().filter(|&whole| whole != view).map(|_| {
            let (bottom, right) = (view.bottom - 1, view.right - 1);
            format!("These are rows {} to {bottom} and columns {} to {right}.", view.top, view.left)
        });
        let place =
            [part, edges.map(str::to_owned)].into_iter().flatten().reduce(|a, b| a + " " + &b);
        let ships = note_on_ships(self.worlds.iter().map(|world| (view, world)));
        rules
            .chain([counts, hexagons, place, ships].into_iter().flatten().map(|line| (None, line)))
            .collect()
    }
}

/// The tick and, where there is room, the population or a gap for it.
fn caption(page: &mut Page, board: &Board, world: &Grid, content: Content) {
    const ROOM_FOR_BOTH: f64 = 32.0;
    let (at, width) = (board.corner.moved(0.0, -1.6), board.view.size().cols as f64 * board.cell);
    let tick = format!("Tick {}", grouped(world.tick()));
    if width < ROOM_FOR_BOTH {
        return page.text(at, &tick, 3.0, Type::Bold, width + 2.0);
    }
    let population = match content {
        Content::Blank => "____ cells".to_owned(),
        Content::Cells | Content::Fortunes => counted(world.population(), "cell"),
    };
    page.text(at, &tick, 3.8, Type::Bold, width / 2.0);
    page.text(at.moved(width, 0.0), &population, 3.2, Type::FlushRight, width / 2.0);
}
