//! From a SEED argument to a world, and from a world to a file.

mod bundled;
mod names;
mod output;
mod placement;
mod reading;
mod recovery;
mod refusal;
mod rule_tables;
mod seed;
mod settings_file;
mod source;
mod world_file;

pub(crate) use self::{
    bundled::BundledSeed,
    names::{file_stem, nearest, shown},
    output::{Output, Overwrite},
    placement::WorldOptions,
    recovery::{RecoveryFile, kept_text},
    refusal::shell_word,
    rule_tables::RuleTables,
    seed::Seed,
    settings_file::{SettingsFile, is_storyboard},
    source::Source,
    world_file::{WorldFile, stopped_by},
};
