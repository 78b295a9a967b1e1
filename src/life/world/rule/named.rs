//! The well-known rules.

/// What shows a rule at its best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Showcase {
    /// The name of a pattern in the library.
    Pattern(&'static str),
    /// `random`, with this percentage of its cells alive.
    Soup { density: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedRule {
    pub name: &'static str,
    /// In its canonical form.
    pub rule: &'static str,
    pub line: &'static str,
    pub showcase: Showcase,
}

const fn soup(density: u8) -> Showcase {
    Showcase::Soup { density }
}

const fn named(
    name: &'static str,
    rule: &'static str,
    showcase: Showcase,
    line: &'static str,
) -> NamedRule {
    NamedRule { name, rule, line, showcase }
}

#[rustfmt::skip]
pub const NAMED: [NamedRule; 22] = [
    named("Life", "B3/S23", Showcase::Pattern("gosper-gun"), "Conway's own rule"),
    named("HighLife", "B36/S23", Showcase::Pattern("highlife-replicator"), "Like Life, with a small pattern that copies itself"),
    named("Day & Night", "B3678/S34678", soup(50), "Live and dead cells behave alike"),
    named("Seeds", "B2/S", soup(2), "No cell survives, yet most patterns explode"),
    named("Life without Death", "B3/S012345678", soup(5), "Blots of ink that send out ladders"),
    named("Maze", "B3/S12345", soup(6), "Grows into a maze of winding passages"),
    named("Mazectric", "B3/S1234", soup(7), "A maze with longer, straighter passages"),
    named("Coral", "B3/S45678", soup(30), "Grows slowly, with the texture of coral"),
    named("Diamoeba", "B35678/S5678", soup(48), "Large diamonds with restless edges"),
    named("Anneal", "B4678/S35678", soup(50), "Noise sorts itself into smooth regions"),
    named("2x2", "B36/S125", soup(35), "Patterns of 2x2 blocks stay made of blocks"),
    named("Morley", "B368/S245", soup(40), "Settles quickly, and has slow ships"),
    named("34 Life", "B34/S34", soup(14), "Small patterns oscillate, and large ones boil"),
    named("Replicator", "B1357/S1357", Showcase::Pattern("R-pentomino"), "Every pattern makes copies of itself"),
    named("tlife", "B3/S2-i34q", soup(35), "Like Life, but the T-tetromino is a ship"),
    named("Just Friends", "B2-a/S12", soup(20), "Born of two neighbours that are not side by side"),
    named("Brian's Brain", "/2/3", soup(20), "Cells fire once and rest; nearly all is ships"),
    named("Star Wars", "345/2/4", soup(30), "Fleets of ships among fortresses that fire"),
    named("Frogs", "12/34/3", soup(30), "Small ships that hop along"),
    named("Fireworks", "2/13/21", soup(1), "Square bursts that fade and set off more"),
    named("Bloomerang", "234/34678/24", soup(35), "Creeping fronts with wide trails"),
    named("Lava", "12345/45678/8", soup(15), "Molten pools that swell and churn"),
];

/// The rule with this name, in any case and with any spaces and punctuation, "and" or `&`.
pub fn find(name: &str) -> Option<&'static NamedRule> {
    let name = match plain(name) {
        name if ["conway", "conwayslife", "gameoflife"].contains(&name.as_str()) => "life".into(),
        name => name,
    };
    NAMED.iter().find(|known| plain(known.name) == name)
}

/// The name of which this may be a misspelling.
pub fn nearest(name: &str) -> Option<&'static str> {
    let name = plain(name);
    let could_be = |known: &String| known.len().abs_diff(name.len()) <= 2;
    let distances = NAMED.iter().filter_map(|known| {
        let spelt = Some(plain(known.name)).filter(could_be)?;
        Some((strsim::damerau_levenshtein(&spelt, &name), known.name))
    });
    distances
        .min()
        .filter(|&(distance, _)| distance <= (name.len() / 4).min(2))
        .map(|(_, name)| name)
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace("and", "").replace(|c: char| !c.is_alphanumeric(), "")
}
