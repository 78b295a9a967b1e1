//! The classroom in a page: the verdict on a program's output, and a handout. `web/classroom.js` has their forms.

use serde::{Deserialize, Serialize};

use crate::{
    arguments,
    classroom::{Handout, Heading, Paper, Printed},
    error::{Error, Result, for_a_page},
    files::{Seed, WorldOptions},
    life::{Edges, Grid},
    words,
};

#[derive(Deserialize)]
pub struct CheckForm {
    /// A file's text or a pattern's name; or if it is blank, the seed on show.
    seed: String,
    output: String,
    edges: Option<Edges>,
    rows: Option<u16>,
    cols: Option<u16>,
    at: Option<String>,
}

#[derive(Deserialize)]
pub struct HandoutForm {
    ticks: u64,
    every: u64,
    is_blank: bool,
    explains: bool,
    is_letter: bool,
}

/// What a form shows: words, and perhaps a picture.
#[derive(Default, Serialize)]
pub struct Answer {
    pub words: String,
    pub svg: Option<String>,
}

/// Takes and gives JSON, as the page does.
pub fn answer<Form: for<'a> Deserialize<'a>>(
    form: &str,
    work: impl Fn(Form) -> Result<Answer>,
) -> String {
    let form = serde_json::from_str(form)
        .map_err(|_| Error::new("a field holds no whole number", "fill it in"));
    let answer = form.and_then(work).unwrap_or_else(|error| {
        let excerpt = error.excerpt.as_ref().map(|row| format!("{row}\n")).unwrap_or_default();
        Answer {
            words: format!("{}\n{excerpt}{}", error.problem, error.help_in_a_page()),
            svg: None,
        }
    });
    serde_json::to_string(&answer).unwrap_or_default()
}

pub fn check(
    CheckForm { seed, output, edges, rows, cols, at }: CheckForm,
    on_show: &Seed,
) -> Result<Answer> {
    let at = at.as_deref().map(arguments::place).transpose();
    let at = at.map_err(|why| Error::new("the seed's place cannot be read", why))?;
    let [rows, cols] = [rows, cols].map(|side| side.map(|side| side.max(1).into()));
    let options =
        WorldOptions { edges, rows, cols, at, prefers_walls: true, ..WorldOptions::default() };
    let seed = match Seed::built_in(seed.trim().as_ref(), &options) {
        _ if seed.trim().is_empty() && (rows.or(cols).is_some() || at.is_some()) => {
            return Err(Error::new(
                "the seed on show has its own size and place",
                "paste or name a seed",
            ));
        }
        _ if seed.trim().is_empty() => {
            let usual = Some(on_show.grid.edges()).filter(|&own| own != Edges::None);
            let grid = on_show.grid.with_edges(edges.or(usual).unwrap_or_default());
            Seed { grid, ..on_show.clone() }
        }
        Ok(named) => named,
        Err(no_such_name) => {
            let is_word = !seed.trim().contains(char::is_whitespace);
            let read = Seed::from_bytes("the seed", seed.into_bytes(), &options);
            read.map_err(|no_file| if is_word { no_such_name } else { no_file })?
        }
    };
    Printed::can_show(&seed)?;
    let (printed, mut notes) =
        (Printed::new("the output".to_owned(), output.as_bytes(), false), seed.notes.clone());
    let assessment = printed.assess(printed.frames(&seed)?, seed, |note| notes.push(note))?;
    let verdict = anstream::adapter::strip_str(&assessment.to_string()).to_string();
    let fields = ["edges", "rows", "cols", "at"].into_iter();
    let verdict = fields
        .fold(verdict, |text, field| text.replace(&format!("--{field} "), &format!("{field} ")));
    let notes = notes.iter().map(|note| format!("\nNote: {}", for_a_page(note)));
    Ok(Answer { words: verdict + &notes.collect::<String>(), svg: None })
}

/// It starts from the world on show.
pub fn handout(form: HandoutForm, seed: &Seed, start: &Grid) -> Result<Answer> {
    /// A page has one thread, and must not hang.
    const MOST_TICKS: u64 = 10_000;
    let HandoutForm { ticks, every, is_blank, explains, is_letter } = form;
    if every == 0 || ticks > MOST_TICKS || ticks / every >= Handout::MOST_GRIDS {
        let most = (Handout::MOST_GRIDS, words::grouped(MOST_TICKS));
        let problem = format!("a handout holds up to {} grids, of up to {} ticks", most.0, most.1);
        return Err(Error::new(problem, "show fewer ticks"));
    }
    let later = |world: &Grid| {
        let mut later = world.clone();
        later.advance_to(world.tick() + every);
        Some(later)
    };
    let heading = Heading::of(&Seed { grid: start.clone(), ..seed.clone() }, None);
    let paper = if is_letter { Paper::Letter } else { Paper::A4 };
    let mut handout = Handout { heading, paper, worlds: vec![start.clone()], is_blank, explains };
    // A world that is too large is refused before it is stepped.
    handout.draw()?;
    handout.worlds = std::iter::successors(Some(start.clone()), later)
        .take((ticks / every) as usize + 1)
        .collect();
    let (svg, note) = handout.draw()?;
    Ok(Answer { words: note.as_deref().map(for_a_page).unwrap_or_default(), svg: Some(svg) })
}
