//! What the Find panel can be asked for, and the hunt in the background for each.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use crate::{
    life::{Edges, FateKind, Hunt, Seeker, SoupSymmetry, Soups, Stop, Stopped},
    platform::{Job, background, clock::Instant},
};

pub const SHOWN: usize = 12;
/// So that a panel that is left open does not drain a battery.
const LONGEST_HUNT: Duration = Duration::from_secs(120);
/// A page draws its next frame after this.
const SLICE: Duration = Duration::from_millis(8);

#[derive(bevy::prelude::Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Wish {
    #[default]
    LongLived,
    DiesOut,
    Symmetric,
    Pulsar,
    Ship,
}

impl Wish {
    pub const ALL: [Self; 5] =
        [Self::LongLived, Self::DiesOut, Self::Symmetric, Self::Pulsar, Self::Ship];

    pub fn words(self) -> &'static str {
        match self {
            Self::LongLived => "Long-lived",
            Self::DiesOut => "Dies out",
            Self::Symmetric => "Symmetric",
            Self::Pulsar => "Ends in a pulsar",
            Self::Ship => "Sends out a ship",
        }
    }

    /// Each ranks by lifespan.
    pub fn hunt(self) -> Hunt {
        let small = Hunt { top: SHOWN, distinct: true, ..Hunt::new(Soups::Small, Edges::None) };
        let ending_in = |name: &str| vec![name.to_owned()];
        match self {
            Self::LongLived => small,
            Self::DiesOut => Hunt { fate: Some(FateKind::Extinct), ..small },
            Self::Symmetric => {
                let soups = Soups::Hashed(SoupSymmetry::FULLEST, Soups::USUAL_ROOT.to_owned());
                Hunt { top: SHOWN, ..Hunt::new(soups, Edges::None) }
            }
            // In a short life, what was wished for is not lost in ash.
            Self::Pulsar => Hunt { find: ending_in("pulsar"), is_reversed: true, ..small },
            Self::Ship => {
                let fate = Some(FateKind::Dispersing);
                Hunt { find: ending_in("lightweight spaceship"), fate, is_reversed: true, ..small }
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Haul {
    pub tried: u64,
    /// Soups and their lifespans, best first.
    pub best: Vec<(u32, u64)>,
}

/// Dropping it ends the hunt.
pub struct Hunting {
    pub job: Job<Result<(), Stopped>>,
    haul: Arc<Mutex<Haul>>,
}

impl Hunting {
    /// Goes on from an earlier haul, among soups that differ each time.
    pub fn begin(wish: Wish, earlier: Haul) -> Self {
        let haul = Arc::new(Mutex::new(earlier.clone()));
        let shared = Arc::clone(&haul);
        Self { job: Job::spawn(async move |stop| seek(wish, earlier, &shared, stop).await), haul }
    }

    pub fn haul(&self) -> Haul {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

async fn seek(
    wish: Wish,
    earlier: Haul,
    haul: &Mutex<Haul>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    let (hunt, began) = (wish.hunt(), Instant::now());
    let mut seeker = Seeker::new(&hunt, stop).ok_or(Stopped)?;
    earlier.best.iter().try_for_each(|&(soup, _)| seeker.try_soup(soup))?;
    let (first, mut tried) = (fastrand::u64(..1_000_000_000), earlier.tried);
    while began.elapsed() < LONGEST_HUNT {
        let slice = Instant::now();
        while slice.elapsed() < SLICE {
            seeker.try_soup(hunt.soups.at(first + tried))?;
            tried += 1;
        }
        let best = seeker.findings.best().zip(seeker.findings.scores(&hunt)).collect();
        *haul.lock().unwrap_or_else(PoisonError::into_inner) = Haul { tried, best };
        background::give_way().await;
    }
    Ok(())
}
