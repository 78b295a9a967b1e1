//! A mistake in words, and how to mend it.

use super::mistakes::{CountRule, Counting, MIDDLE, Mistake, Part, Sides, Weights, right_weights};
use crate::{life::Rule, words::counted};

const NEIGHBOURS: [&str; 9] = [
    "upper left",
    "upper",
    "upper right",
    "left",
    "",
    "right",
    "lower left",
    "lower",
    "lower right",
];
const ZONES: [&str; 9] = [
    "in the top left corner",
    "on the top edge",
    "in the top right corner",
    "on the left edge",
    "",
    "on the right edge",
    "in the bottom left corner",
    "on the bottom edge",
    "in the bottom right corner",
];
const SECOND_ARRAY: &str =
    "Write the next tick into a second array, and copy it back when it is whole.";
const OUTSIDE: &str = "Cells outside the world must not be counted.";

impl Mistake {
    /// A sentence that starts with "a program that", and advice.
    pub fn describe(self, right: Rule) -> String {
        let (what, advice) = self.in_words(right);
        format!("a program that {what} prints exactly these frames. {advice}")
    }

    /// What the program does, and how to mend it.
    pub fn in_words(self, right: Rule) -> (String, String) {
        let (what, advice): (&str, &str) = match self {
            Self::InPlace | Self::InPlaceByColumns => (
                "changes its cells in place",
                &format!("Later cells count neighbours that have already changed. {SECOND_ARRAY}"),
            ),
            Self::Aliased => (
                "changes its cells in place from the second tick on",
                "After the first tick, both names point at one array. Copy the cells, swap the two \
                 arrays, or make a new one for each tick.",
            ),
            Self::StepsTwice => ("plays two ticks for each frame", "Evaluate the grid once."),
            Self::Wraps(Sides([true, true, true, true])) => (
                "wraps round the edges",
                &format!("{OUTSIDE} If a torus is meant, check it with --edges wrap."),
            ),
            Self::Wraps(Sides([true, false, true, false])) => (
                "wraps round the top and left edges only",
                "In Python, index -1 is the last item: check a neighbour's row and column against 0 \
                 as well as against the size.",
            ),
            Self::Wraps(sides) => (
                &format!(
                    "looks across {} to the other side",
                    sides.named([
                        "the top edge",
                        "the bottom edge",
                        "the left edge",
                        "the right edge"
                    ])
                ),
                "Check a neighbour's row and column on all four sides.",
            ),
            Self::RowsRunOn(_) => (
                "wraps from the end of each row to the start of the next",
                "That is how an array lies in memory: check a neighbour's column as well as its row.",
            ),
            Self::Overruns(_) => (
                "wraps from row to row, and reads whatever lies beyond its array,",
                "Check a neighbour's row and column on all four sides.",
            ),
            Self::Clamps => ("takes a place outside for the nearest cell inside", OUTSIDE),
            Self::AliveOutside => ("takes all beyond the edges for alive", OUTSIDE),
            Self::Walled => (
                "takes all beyond the edges for dead",
                "This world has no walls. If they are meant, check it with --edges dead.",
            ),
            Self::LeavesOut(sides, part) => (
                &part.missing(&match sides {
                    Sides([true, true, true, true]) => "the outermost rows and columns".to_owned(),
                    _ => sides.named([
                        "the first row",
                        "the last row",
                        "the first column",
                        "the last column",
                    ]),
                }),
                "Those cells are like any others: look for a loop or a test that is out by one.",
            ),
            Self::SwapsLimits(part) => (
                &part.missing("the cells outside its top left square"),
                "Look for a loop or a test that has the number of rows where it needs the number of \
                 columns, or the other way round.",
            ),
            Self::Transposes => (
                "takes rows for columns",
                "Each line of the seed is a row: check the order of the two indexes.",
            ),
            Self::Counts(counting) if counting.only_adds_itself(right) => {
                ("counts each cell among its own neighbours", "Skip the middle of the 3x3 block.")
            }
            Self::Counts(counting) => (
                &counting.describe(right_weights(right)),
                "Count each neighbour that is inside the world once.",
            ),
            Self::Rule(rule) => {
                (&format!("plays {} instead of {right}", rule.name(right)), &slips(rule, right))
            }
        };
        (what.to_owned(), advice.to_owned())
    }
}

impl Sides {
    fn named(self, names: [&str; 4]) -> String {
        listed((0..4).filter(|&side| self.0[side]).map(|side| names[side]))
    }
}

impl Part {
    fn missing(self, cells: &str) -> String {
        match self {
            Self::Reading => format!("does not read {cells}"),
            Self::Counting | Self::Summing => format!("never counts {cells} as neighbours"),
            Self::Filling => format!("keeps {cells} dead"),
            Self::Updating => format!("never changes {cells}"),
            Self::Printing => format!("does not print {cells}"),
            Self::Everything => format!("loses {cells}"),
        }
    }
}

impl Counting {
    fn describe(self, usual: Weights) -> String {
        let zones = (0..9).filter(|&zone| self.zones[zone] != usual);
        match (self.is_uniform(), self.is_certain) {
            (true, true) => miscount(self.zones[0], usual),
            (true, false) => {
                format!("miscounts neighbours (perhaps it {})", miscount(self.zones[0], usual))
            }
            (false, true) => listed(
                zones.map(|zone| format!("{} {}", miscount(self.zones[zone], usual), ZONES[zone])),
            ),
            (false, false) => {
                format!("miscounts neighbours {}", listed(zones.map(|zone| ZONES[zone])))
            }
        }
    }
}

fn miscount(weights: Weights, usual: Weights) -> String {
    let named = |is_meant: &dyn Fn(usize) -> bool| {
        let places: Vec<_> = (0..9).filter(|&place| place != MIDDLE && is_meant(place)).collect();
        let noun = if places.len() == 1 { "neighbour" } else { "neighbours" };
        let names = listed(places.iter().map(|&place| NEIGHBOURS[place]));
        (!places.is_empty()).then(|| (places.len(), format!("the {names} {noun}")))
    };
    let missed = named(&|place| weights[place] < usual[place]).map(|(count, missed)| {
        match named(&|place| weights[place] > 0) {
            Some((_, rest)) if count > 4 => format!("counts only {rest}"),
            _ => format!("never counts {missed}"),
        }
    });
    let extra = named(&|place| weights[place] == 1 && usual[place] == 0);
    let twice = named(&|place| weights[place] == 2);
    let slips = [
        missed,
        extra.map(|(_, extra)| format!("also counts {extra}")),
        twice.map(|(_, twice)| format!("counts {twice} twice")),
        (weights[MIDDLE] > 0).then(|| "counts the cell itself".to_owned()),
    ];
    slips.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}

/// As `a, b and c`.
fn listed(items: impl Iterator<Item = impl Into<String>>) -> String {
    let items: Vec<String> = items.map(Into::into).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// What one rule does that the right one does not.
fn slips(played: CountRule, right: Rule) -> String {
    let mut slips = Vec::new();
    for (alive, subject) in [(false, "a dead cell"), (true, "a live cell")] {
        let [played, right] = [played, CountRule::of(right)].map(|rule| rule.0[usize::from(alive)]);
        for count in (0..9).filter(|&count| played[count] != right[count]) {
            let outcome = match (alive, played[count]) {
                (false, true) => "is born",
                (false, false) => "stays dead",
                (true, true) => "survives",
                (true, false) => "dies",
            };
            slips.push(format!("{subject} with {} {outcome}", counted(count as u64, "neighbour")));
        }
    }
    if slips.is_empty() {
        return "It goes by counts alone, and not by their arrangement.".to_owned();
    }
    format!("In it, {}.", slips.join(", and "))
}
