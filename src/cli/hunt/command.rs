//! Running a hunt, and its result as JSON.

use serde::Serialize;

use super::{
    args::{Args, can_happen},
    describe::{Described, describe},
    sheet, sweep, table,
};
use crate::{
    classroom::soup_sheet,
    cli::{
        report::{Report, print_json, serialize_counts},
        sheet::SheetFile,
    },
    console,
    error::Result,
    files::{Overwrite, shown},
    life::{FateKind, ObjectCounts, SOUP_COUNT, Soups},
    platform::interrupt,
    words,
};

/// The field names are the JSON keys, which scripts rely on.
#[derive(Serialize)]
struct Summary<'a> {
    soups: u64,
    fates: Fates<'a>,
    matches: u64,
    top: &'a [Report],
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Objects<'a>>,
}

/// The count for each fate that the world allows.
struct Fates<'a>(&'a [(FateKind, u64)]);

impl Serialize for Fates<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

#[derive(Serialize)]
struct Objects<'a>(#[serde(serialize_with = "serialize_counts")] &'a ObjectCounts);

pub fn execute(args: Args, overwrite: Overwrite) -> Result<()> {
    args.threads.apply()?;
    let hunt = args.hunt()?;
    if let Some(densities) = args.sweep() {
        return sweep::execute(hunt, densities, &args, overwrite);
    }
    let file = args.sheet.as_ref().map(|path| SheetFile::create(path, overwrite)).transpose()?;

    let hold = interrupt::hold();
    let findings = hunt.run(console::stop());
    let Described { top, strips, undescribed } =
        describe(&hunt, &findings, file.is_some(), console::stop());
    drop(hold);

    let left = hunt.places.end - hunt.places.start - findings.soups();
    if left > 0 {
        // The order of soups starts again after the last.
        let from = hunt.places.start + findings.soups();
        let from = if hunt.soups == Soups::Small { from % u64::from(SOUP_COUNT) } else { from };
        console::note(format!(
            "interrupted: these are the best so far; --from {from} --count {left} goes on from here"
        ));
    }
    if !undescribed.is_empty() {
        console::note(format!(
            "no time was left to describe {} of the best, highest first: {}",
            words::grouped(undescribed.len() as u64),
            undescribed.join(" ")
        ));
    }

    let fates: Vec<_> = FateKind::ALL
        .into_iter()
        .filter(|&fate| can_happen(fate, hunt.edges))
        .map(|fate| (fate, findings.with_fate(fate)))
        .collect();
    // The sheet is saved even if the results cannot be printed, and they are printed if it cannot be saved.
    let saved = file.map_or(Ok(()), |file| {
        if strips.is_empty() {
            console::note("no soup is listed, so there is no sheet");
            return Ok(());
        }
        let heading = sheet::heading(&hunt, findings.soups());
        let path = file.save(&soup_sheet(&heading, args.paper.paper, &strips))?;
        let (soups, rest) = (words::counted(strips.len() as u64, "soup"), top.len() > strips.len());
        let limit = if rest { ", which is all that a page holds" } else { "" };
        console::note(format!("saved {} with {soups}{limit}", shown(&path)));
        Ok(())
    });
    let printed = if args.json {
        print_json(&Summary {
            soups: findings.soups(),
            fates: Fates(&fates),
            matches: findings.matches,
            top: &top,
            objects: hunt.census.then_some(Objects(&findings.objects)),
        })
    } else {
        console::print(
            table::write(&hunt, &findings, &fates, &top, args.world.options())?.join("\n"),
        )
    };
    saved.and(printed)
}
