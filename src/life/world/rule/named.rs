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

impl NamedRule {
    /// How many of the first are offered as buttons. The others are typed.
    pub const FEATURED: usize = 27;
}

#[rustfmt::skip]
pub const NAMED: [NamedRule; 51] = [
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
    named("Immigration", "Immigration", soup(35), "Life in two colours, which newborns inherit"),
    named("QuadLife", "QuadLife", soup(35), "Life in four colours, which newborns inherit"),
    named("WireWorld", "WireWorld", Showcase::Pattern("wireworld-clocks"), "Electrons run along wires, and through gates"),
    named("Bosco", "R5,C0,M1,S34..58,B34..45,NM", soup(50), "Counts 120 neighbours, and breeds round bugs"),
    named("HexLife", "B2/S34H", soup(30), "Six neighbours each, on hexagons"),
    named("DryLife", "B37/S23", soup(35), "Like Life, but large soups keep growing"),
    named("Pedestrian Life", "B38/S23", soup(35), "Like Life, with ships that move as a knight does"),
    named("EightLife", "B3/S238", soup(35), "Like Life, but a cell survives in a full crowd"),
    named("HoneyLife", "B38/S238", soup(35), "Like Life, with birth and survival on eight"),
    named("LowDeath", "B368/S238", soup(35), "Like HighLife, with birth and survival on eight"),
    named("DrighLife", "B367/S23", soup(35), "DryLife and HighLife in one"),
    named("DotLife", "B3/S023", soup(20), "Like Life, but a lone cell survives"),
    named("Pseudo Life", "B357/S238", soup(35), "Looks like Life, but few of its patterns work"),
    named("Flock", "B3/S12", soup(35), "Settles quickly into dominoes"),
    named("Gnarl", "B1/S1", Showcase::Pattern("R-pentomino"), "Knotted squares that grow at full speed"),
    named("Fredkin", "B1357/S02468", Showcase::Pattern("R-pentomino"), "Every pattern makes nine copies of itself"),
    named("H-trees", "B1/S012345678", Showcase::Pattern("R-pentomino"), "Branches that fill the plane"),
    named("Live Free or Die", "B2/S0", soup(2), "Only a lone cell survives"),
    named("Serviettes", "B234/S", Showcase::Pattern("block"), "No cell survives, and small seeds make lace"),
    named("Amoeba", "B357/S1358", soup(30), "Restless blobs that swell and shrink"),
    named("Assimilation", "B345/S4567", soup(25), "Blobs that harden into diamonds"),
    named("Long Life", "B345/S5", soup(25), "Oscillators with very long periods"),
    named("Coagulations", "B378/S235678", soup(12), "Spreads, and clots behind its front"),
    named("Stains", "B3678/S235678", soup(15), "Blots that stop spreading"),
    named("Walled Cities", "B45678/S2345", soup(25), "Busy towns inside still walls"),
    named("Iceballs", "B25678/S5678", soup(2), "Solid balls in a storm of sparks"),
    named("Holstein", "B35678/S4678", soup(50), "Patches like those of a cow"),
    named("Vote", "B5678/S45678", soup(50), "Each cell sides with the majority"),
    named("AntiLife", "B0123478/S01234678", soup(50), "Life with live and dead changed round"),
];

/// The rule with this name, in any case and with any spaces and punctuation, "and" or `&`.
pub fn find(name: &str) -> Option<&'static NamedRule> {
    let name = match plain(name) {
        name if ["conway", "conwayslife", "gameoflife"].contains(&name.as_str()) => "life".into(),
        name if ["boscosrule", "bugs"].contains(&name.as_str()) => "bosco".into(),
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
