//! From the beats of a film to its notes. All are of one pentatonic scale, so any may sound together.

use std::cmp::Reverse;

use super::listener::{BANDS, Beat, Listener};
use crate::capture::storyboard::Storyboard;

/// As MIDI numbers them: two octaves of C major without its half steps, from middle C.
const SCALE: [u8; BANDS] = [60, 62, 64, 67, 69, 72, 74, 76, 79, 81];
/// Chords that want to go on, and the one that they lead to. A fuller world gets more of each.
const OPEN_CHORDS: [[u8; 5]; 2] = [[45, 52, 57, 62, 67], [43, 50, 57, 62, 69]];
const HOME_CHORD: [u8; 5] = [48, 55, 64, 67, 72];
/// A glider's tune.
const MOTIF: [u8; 3] = [84, 88, 91];
const MOTIF_REPEATS: usize = 4;
/// Ticks that follow each other more closely than this, in seconds, are not heard one by one.
const SHORTEST_BEAT: f64 = 0.09;
const TEXTURE_STEP: f64 = 0.16;
/// About how often the chord swells again.
const BREATH: f64 = 1.5;
/// A shorter one would be a pile of its own echoes, so it fades in and out instead.
const SHORTEST_LOOP: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    /// A birth.
    Pluck,
    /// Many ticks' births, with no edge to it.
    Wash,
    Bell,
    /// One breath of the chord beneath.
    Swell,
    /// A note of the chord that ends the story.
    Chime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub second: f64,
    pub voice: Voice,
    pub pitch: u8,
    pub strength: f64,
    /// From -1 on the left to 1 on the right.
    pub pan: f64,
}

pub struct Score {
    /// In order of time.
    pub notes: Vec<Note>,
    pub length: f64,
    /// Whether what still sounds at the end is heard at the start.
    pub is_loop: bool,
}

impl Score {
    /// `settled` is the tick from which nothing new happens, if there is one.
    pub fn new(listener: Listener, board: &Storyboard, length: f64, settled: Option<u64>) -> Self {
        let beats = &listener.beats[..];
        // The opening may show the end, so the story starts after the last cut back.
        let start =
            beats.windows(2).rposition(|pair| pair[1].tick < pair[0].tick).map_or(0, |at| at + 1);
        let settling =
            settled.and_then(|tick| beats[start..].iter().find(|beat| beat.tick >= tick));
        let settling = settling.map(|beat| beat.second);
        let peak = beats.iter().map(|beat| beat.population).max().unwrap_or(0);
        // A small colony sounds small, even at its fullest.
        let fullness = |beat: &Beat| {
            let population = beat.population as f64;
            (population / peak.max(1) as f64).sqrt() * (population.ln_1p() / 5.5).min(1.0)
        };

        let mut notes = births(beats, settling.filter(|&second| second > 0.0), &fullness);
        notes.extend(chords(beats, length, settling, board.is_loop, &fullness));
        for label in board.labels.iter().filter(|label| !board.bare && label.seconds > 0.0) {
            let [down, right] = label.velocity;
            if down != 0.0 || right != 0.0 {
                notes.extend(motif(beats, label.at, if board.is_turned { -down } else { right }));
            }
        }
        if let Some(second) =
            settling.filter(|&second| second > beats[start].second && !board.is_loop)
        {
            notes.extend((0..).zip(HOME_CHORD).map(|(index, pitch)| Note {
                second,
                voice: Voice::Chime,
                pitch,
                strength: 1.0,
                pan: f64::from(index - 2) * 0.25,
            }));
        }
        if board.is_loop {
            notes.iter_mut().for_each(|note| note.second = note.second.rem_euclid(length));
        }
        notes.sort_by(|a, b| a.second.total_cmp(&b.second));
        Self { notes, length, is_loop: board.is_loop && length >= SHORTEST_LOOP }
    }

    /// This, and then the next scene's.
    pub fn followed_by(mut self, next: Self) -> Self {
        let later = |note: Note| Note { second: note.second + self.length, ..note };
        self.notes.extend(next.notes.into_iter().map(later));
        self.notes.sort_by(|a, b| a.second.total_cmp(&b.second));
        Self { length: self.length + next.length, ..self }
    }
}

/// The bands with most births are heard: high for the top of the colony, and low for its bottom.
fn births(beats: &[Beat], settling: Option<f64>, fullness: &dyn Fn(&Beat) -> f64) -> Vec<Note> {
    let (mut notes, mut last_heard) = (Vec::new(), f64::NEG_INFINITY);
    for pair in beats.windows(2) {
        let beat = &pair[1];
        let is_fast = beat.second - pair[0].second < SHORTEST_BEAT || beat.tick > pair[0].tick + 1;
        if is_fast && beat.second - last_heard < TEXTURE_STEP {
            continue;
        }
        let mut bands: Vec<_> = (0..BANDS).filter(|&band| beat.bands[band].count > 0).collect();
        bands.sort_by_key(|&band| Reverse(beat.bands[band].count));
        if is_fast {
            // The busiest bands hardly change from afar, and would drone.
            let turn = (beat.second / TEXTURE_STEP) as usize % bands.len().max(1);
            bands.rotate_left(turn);
        }
        bands.truncate(2 + (2.5 * fullness(beat)) as usize);
        // What is left after the end of the story stays in the background.
        let hush = if settling.is_some_and(|second| beat.second >= second) { 0.55 } else { 1.0 };
        notes.extend(bands.iter().map(|&band| Note {
            second: beat.second,
            voice: if is_fast { Voice::Wash } else { Voice::Pluck },
            pitch: SCALE[band],
            strength: hush * (0.65 + 0.35 * fullness(beat)) / (bands.len() as f64).sqrt(),
            pan: (1.4 * beat.bands[band].across).clamp(-0.8, 0.8),
        }));
        last_heard = beat.second;
    }
    notes
}

fn chords(
    beats: &[Beat],
    length: f64,
    settling: Option<f64>,
    is_loop: bool,
    fullness: &dyn Fn(&Beat) -> f64,
) -> Vec<Note> {
    let breaths = (length / BREATH).round().max(1.0);
    let mut notes = Vec::new();
    // One has begun before the film, so that it does not start in silence.
    for breath in -i64::from(!is_loop)..breaths as i64 {
        let second = breath as f64 * length / breaths;
        let fullest = second + BREATH;
        let on_show = beats.partition_point(|beat| beat.second <= fullest).saturating_sub(1);
        let Some(beat) = beats.get(on_show).filter(|beat| beat.population > 0) else { continue };
        let is_home = settling.is_some_and(|settling| fullest >= settling);
        let chord =
            if is_home { HOME_CHORD } else { OPEN_CHORDS[(breath.max(0) / 2 % 2) as usize] };
        let voices = chord.into_iter().take(2 + (3.5 * fullness(beat)) as usize);
        notes.extend(voices.zip([0.0, -0.4, 0.4, -0.7, 0.7]).map(|(pitch, pan)| Note {
            second,
            voice: Voice::Swell,
            pitch,
            strength: 0.45 + 0.55 * fullness(beat),
            pan,
        }));
    }
    notes
}

/// A tune that grows fainter, and moves off to the side that the ship flies to.
fn motif(beats: &[Beat], from: f64, rightward: f64) -> impl Iterator<Item = Note> {
    let mut due = from;
    let spaced = beats.iter().filter(move |beat| {
        let is_due = beat.second >= due;
        due = if is_due { beat.second + TEXTURE_STEP } else { due };
        is_due
    });
    let side = if rightward == 0.0 { 0.0 } else { rightward.signum() };
    spaced.take(MOTIF.len() * MOTIF_REPEATS).enumerate().map(move |(index, beat)| {
        let strength = 0.85f64.powi(index as i32);
        let pitch = MOTIF[index % MOTIF.len()];
        Note {
            second: beat.second,
            voice: Voice::Bell,
            pitch,
            strength,
            pan: side * (1.0 - strength),
        }
    })
}
