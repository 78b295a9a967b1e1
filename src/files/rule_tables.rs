//! Finds the `.rule` file that a pattern or an option names.

use std::path::{Path, PathBuf};

use super::{names::shown, placement::WorldOptions, reading::read_file, refusal::refusal};
use crate::{
    error::{Error, Result},
    formats,
    life::{Rule, RuleError},
    platform,
};

/// Where tables are looked for, before those that are built in and those of an installed Golly.
#[derive(Clone, Debug, Default)]
pub struct RuleTables {
    /// That of the world on show.
    pub known: Option<Rule>,
    /// The folder of the pattern, and that of `--rule-dir`.
    pub beside: Option<PathBuf>,
    pub folder: Option<PathBuf>,
}

impl RuleTables {
    /// The name is compared with those of the files in each folder. It is never made into a path.
    pub fn find(&self, name: &str) -> Result<Option<Rule>> {
        let wanted = format!("{name}.rule");
        let file_in = |folder: &PathBuf| {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let named = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
            let best = named.min_by_key(|entry| entry.file_name() != *wanted);
            best.map(|entry| folder.join(entry.file_name())).filter(|path| path.is_file())
        };
        let known = self.known.filter(|known| known.is_called(name));
        let file = self.beside.iter().chain(&self.folder).find_map(file_in).or_else(|| {
            let is_wanted = known.is_none() && name.parse::<Rule>().is_err();
            platform::rule_folders_of_golly().iter().filter(|_| is_wanted).find_map(file_in)
        });
        Ok(file.map(|file| Self::read(&file)).transpose()?.or(known))
    }

    /// What a user has typed: a rule, the name of a table, or its file.
    pub fn typed(&self, text: &str) -> Result<Rule> {
        let known = self.known.filter(|known| known.is_called(text));
        known.map_or_else(|| text.parse(), Ok).or_else(|why: RuleError| {
            let here = Self { beside: Some(PathBuf::new()), ..Self::default() };
            if text.ends_with(".rule") || Path::new(text).is_file() {
                return Self::read(text.as_ref());
            }
            let found = self.find(text)?.map_or_else(|| here.find(text), |rule| Ok(Some(rule)))?;
            found.ok_or_else(|| Error::new(why.to_string(), "give a rule, or a table's file"))
        })
    }

    fn read(path: &Path) -> Result<Rule> {
        let (name, options) = (shown(path), WorldOptions::default());
        let pattern = formats::read(read_file(path)?, &options.hints)
            .map_err(|error| refusal(&name, error, &options))?;
        let refusal = || Error::new(format!("{name} is not a rule table"), "one starts with @RULE");
        pattern.rule.filter(|_| pattern.is_rule_alone).ok_or_else(refusal)
    }
}
