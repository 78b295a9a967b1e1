//! `cgol list`: the library's patterns or the named rules, one a line.

use serde::Serialize;

use super::report::print_json;
use crate::{
    console,
    error::Result,
    files::{BundledSeed, nearest},
    formats::printable,
    life::{NamedRule, Rule, Showcase, library::letters},
};

const EXAMPLES: &str = "\
Examples:
  cgol list                # Every pattern; any of the names is a SEED
  cgol list gun gosper     # Those of which both words are said
  cgol list c/4 --json
  cgol list --rules        # Then, say: cgol random --rule seeds --rows 100 --cols 180";

/// List the library's patterns, or the rules that have names
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "list")]
pub struct Args {
    /// Keep only those with every word in their name, kind, finder, year, rule or description
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// List the rules that --rule takes by name
    #[arg(long)]
    rules: bool,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

/// The field names are the JSON keys, which scripts rely on.
#[derive(Serialize)]
struct PatternKeys {
    name: &'static str,
    aliases: &'static [&'static str],
    kind: &'static str,
    finder: Option<&'static str>,
    year: Option<u16>,
    description: &'static str,
    rule: String,
    population: u64,
    apgcode: Option<&'static str>,
}

#[derive(Serialize)]
struct RuleKeys {
    name: &'static str,
    rule: &'static str,
    description: &'static str,
    /// What shows it best: one or the other.
    pattern: Option<&'static str>,
    density: Option<u8>,
}

pub fn execute(args: &Args) -> Result<()> {
    let words = args.words.join(" ");
    if args.rules {
        let is_wanted = |named: &&NamedRule| {
            let said = letters(&format!("{} {} {}", named.name, named.rule, named.line));
            words.split_whitespace().all(|word| said.contains(&letters(word)))
        };
        let rules: Vec<_> = Rule::NAMED.iter().filter(is_wanted).collect();
        if rules.is_empty() {
            note_none("rule", &words, Rule::NAMED.iter().map(|named| named.name));
        }
        print(&rules, args.json, rule_keys, rule_line)
    } else {
        let seeds = BundledSeed::search(&words);
        if seeds.is_empty() {
            note_none("pattern", &words, BundledSeed::all().map(|seed| seed.name));
        }
        print(&seeds, args.json, pattern_keys, pattern_line)
    }
}

fn print<T: Copy, K: Serialize>(
    items: &[T],
    as_json: bool,
    keys: fn(T) -> K,
    line: fn(T) -> String,
) -> Result<()> {
    if as_json {
        return print_json(&items.iter().copied().map(keys).collect::<Vec<_>>());
    }
    items.iter().try_for_each(|&item| console::print(line(item)))
}

fn note_none(noun: &str, words: &str, names: impl Iterator<Item = &'static str>) {
    let guess = nearest(words, names).map(|name| format!("; did you mean `{name}`?"));
    console::note(format!("no {noun} matches `{}`{}", printable(words), guess.unwrap_or_default()));
}

fn pattern_line(seed: BundledSeed) -> String {
    let BundledSeed { name, description, .. } = seed;
    if seed.has_walls() {
        return format!("{name:22} {description}");
    }
    let kind = if seed.rule == Rule::CONWAY { seed.kind.name() } else { &seed.rule.to_string() };
    let credit = seed.credit().map(|credit| format!(", {credit}")).unwrap_or_default();
    format!("{name:22} {description} [{kind}{credit}]")
}

fn pattern_keys(seed: BundledSeed) -> PatternKeys {
    PatternKeys {
        name: seed.name,
        aliases: seed.aliases(),
        kind: seed.kind.name(),
        finder: seed.finder,
        year: seed.year,
        description: seed.description,
        rule: seed.rule.to_string(),
        population: seed.grid().population(),
        apgcode: seed.apgcode(),
    }
}

fn rule_line(&NamedRule { name, rule, line, showcase }: &NamedRule) -> String {
    let seed = match showcase {
        Showcase::Pattern(pattern) => pattern.to_owned(),
        Showcase::Soup { density } => format!("random --density {density}"),
    };
    // A long notation goes last, so that the descriptions line up.
    match rule.len() {
        ..=14 => format!("{name:19} {rule:14} {line} (try {seed})"),
        _ => format!("{name:34} {line} (try {seed}): {rule}"),
    }
}

fn rule_keys(&NamedRule { name, rule, line, showcase }: &NamedRule) -> RuleKeys {
    let (pattern, density) = match showcase {
        Showcase::Pattern(pattern) => (Some(pattern), None),
        Showcase::Soup { density } => (None, Some(density)),
    };
    RuleKeys { name, rule, description: line, pattern, density }
}
