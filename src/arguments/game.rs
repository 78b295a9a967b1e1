//! How a seed is played.

use super::common::{self, SeedArgs};
use crate::{
    error::{Error, Result},
    files::Seed,
    game::{GamePlugin, Settings, Speed},
};

#[derive(clap::Args, Default, PartialEq)]
pub struct GameArgs {
    #[command(flatten)]
    pub seed: SeedArgs,
    /// Go to this tick before the Start prompt
    #[arg(long, value_name = "T", value_parser = common::ticks, allow_negative_numbers = true)]
    from: Option<u64>,
    /// Answer y to every prompt
    #[arg(long)]
    yes: bool,
    /// Ticks a second [default: 4]
    #[arg(long, value_name = "HZ|max", allow_negative_numbers = true)]
    speed: Option<Speed>,
}

impl GameArgs {
    /// The game of the seed that `open` gives. `rest` has the settings that are not asked for here.
    pub fn game(
        &self,
        open: impl FnOnce(&SeedArgs) -> Result<Seed>,
        rest: Settings,
    ) -> Result<GamePlugin> {
        if self.seed.ticks() == Some(0) {
            return Err(Error::usage(
                "TICKS is 0, so nothing would play",
                "give 1 or more; `cgol run SEED --ticks 0` reports on a seed without playing it",
            ));
        }
        let seed = open(&self.seed)?;
        let first = seed.grid.tick();
        if let Some(from) = self.from.filter(|&from| from < first) {
            return Err(Error::usage(
                format!("it is to go from tick {from}, but {} starts at tick {first}", seed.name()),
                format!("give {first} or more"),
            ));
        }
        let settings = Settings {
            ticks_per_set: self.seed.ticks().unwrap_or(rest.ticks_per_set),
            always_yes: self.yes,
            from: self.from.unwrap_or(first),
            ..rest
        };
        Ok(GamePlugin { seed, settings, speed: self.speed.unwrap_or(Speed::NORMAL) })
    }
}
