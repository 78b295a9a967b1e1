//! Plays a score, and brings it to the loudness that video sites expect.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use fundsp::prelude32::{
    AudioUnit, BufferRef, BufferVec, Fade, MAX_BUFFER_SIZE, ReplayMode, Sequencer, U2, db_amp,
    envelope, highpass_hz, highshelf_hz, midi_hz, multipass, pan, reverb_stereo, sine_hz,
};

use super::score::{Note, Score, Voice};
use crate::platform::{Scratch, scratch};

pub const SAMPLE_RATE: usize = 48_000;
/// In LUFS.
const LOUDNESS: f64 = -16.0;
/// Peaks are rounded off from the first towards the second, which leaves an encoder room to overshoot.
const KNEE_AND_CEILING: (f32, f32) = (0.5, 0.72);
/// Seconds after which nothing is left of a note, or of its echo.
const LONGEST_RING: f64 = 9.0;
/// Seconds over which a film that is no loop begins and ends.
const FADES: (f64, f64) = (0.02, 0.8);

/// Left and right samples in turn, as `f32le`. A long film's would not fit in memory.
pub struct Soundtrack {
    samples: Scratch,
    gain: f32,
}

impl Soundtrack {
    /// `go_on` is asked often, and its error ends the work.
    pub fn of(score: &Score, mut go_on: impl FnMut() -> io::Result<()>) -> io::Result<Self> {
        let (mut out, mut meter) = (BufWriter::new(scratch()?), Meter::new());
        play(score, |frame| {
            meter.add(frame);
            if meter.frames % Meter::TENTH == 0 {
                go_on()?;
            }
            out.write_all(frame.map(f32::to_le_bytes).as_flattened())
        })?;
        let mut samples = out.into_inner()?;
        samples.rewind()?;
        let gain = meter.loudness().map_or(1.0, |loudness| db_amp(LOUDNESS - loudness) as f32);
        Ok(Self { samples, gain })
    }

    /// Hands over all the samples, a piece at a time.
    pub fn send(self, mut to: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let (mut samples, mut piece) = (BufReader::new(self.samples), Vec::new());
        while samples.by_ref().take(1 << 16).read_to_end(&mut piece)? > 0 {
            for sample in piece.as_chunks_mut().0 {
                *sample = rounded(self.gain * f32::from_le_bytes(*sample)).to_le_bytes();
            }
            to(&piece)?;
            piece.clear();
        }
        Ok(())
    }
}

fn rounded(sample: f32) -> f32 {
    let (knee, room) = (KNEE_AND_CEILING.0, KNEE_AND_CEILING.1 - KNEE_AND_CEILING.0);
    let over = sample.abs() - knee;
    if over > 0.0 { (knee + room * (over / room).tanh()).copysign(sample) } else { sample }
}

fn play(score: &Score, mut to: impl FnMut([f32; 2]) -> io::Result<()>) -> io::Result<()> {
    let rate = SAMPLE_RATE as f64;
    let frames = (score.length * rate).round().max(1.0) as i64;
    // A loop has been playing for a while, so that its start has the echoes of its end.
    let laps = if score.is_loop { (LONGEST_RING / score.length).ceil() as i64 } else { 0 };
    let notes = (-laps..=0).flat_map(|lap| {
        score
            .notes
            .iter()
            .map(move |note| (lap * frames + (note.second * rate).round() as i64, note))
    });
    let earliest = -(LONGEST_RING * rate) as i64;
    let mut notes = notes.filter(|&(start, _)| start >= earliest).peekable();
    let first = notes.peek().map_or(0, |&(start, _)| start.min(0));

    let mut players = Sequencer::new(0, 2, ReplayMode::None);
    let mut hall = multipass::<U2>() & (0.22 * reverb_stereo(18.0, 2.2, 0.6));
    players.set_sample_rate(rate);
    hall.set_sample_rate(rate);
    let (mut dry, mut wet) = (BufferVec::new(2), BufferVec::new(2));
    for block in (first..frames).step_by(MAX_BUFFER_SIZE) {
        while let Some((start, note)) =
            notes.next_if(|&(start, _)| start < block + 2 * MAX_BUFFER_SIZE as i64)
        {
            cue(&mut players, (start - first) as f64 / rate, note);
        }
        players.process(MAX_BUFFER_SIZE, &BufferRef::empty(), &mut dry.buffer_mut());
        hall.process(MAX_BUFFER_SIZE, &dry.buffer_ref(), &mut wet.buffer_mut());
        for (at, frame) in
            (block..frames).take(MAX_BUFFER_SIZE).enumerate().filter(|&(_, frame)| frame >= 0)
        {
            let rising = frame as f64 / rate / FADES.0;
            let falling = (frames - 1 - frame) as f64 / rate / FADES.1.min(score.length / 4.0);
            let fade = if score.is_loop { 1.0 } else { rising.min(falling).min(1.0) as f32 };
            to([0, 1].map(|side| fade * wet.at_f32(side, at)))?;
        }
    }
    Ok(())
}

/// How a voice sounds. Times are in seconds.
struct Timbre {
    level: f32,
    rise: f64,
    /// In which it falls to about a third.
    decay: f32,
    length: f64,
    /// Two more tones: each as a multiple of the pitch, with its share and its own decay.
    overtones: [(f32, f32, f32); 2],
}

impl Voice {
    fn timbre(self) -> Timbre {
        let (level, rise, decay, length, overtones) = match self {
            Self::Pluck => (0.3, 0.005, 0.26, 1.3, [(2.0, 0.3, 0.14), (4.0, 0.22, 0.05)]),
            Self::Wash => (0.13, 0.16, 0.7, 1.3, [(2.0, 0.2, 0.6), (1.004, 0.5, 0.7)]),
            Self::Bell => (0.2, 0.004, 0.35, 1.6, [(2.0, 0.2, 0.2), (3.0, 0.1, 0.08)]),
            Self::Swell => (0.055, 1.5, 1e3, 3.0, [(2.003, 0.45, 1e3), (3.0, 0.16, 1e3)]),
            Self::Chime => (0.12, 0.012, 1.7, 5.0, [(2.0, 0.4, 1.1), (3.0, 0.18, 0.5)]),
        };
        Timbre { level, rise, decay, length, overtones }
    }
}

fn cue(players: &mut Sequencer, second: f64, note: &Note) {
    let Timbre { level, rise, decay, length, overtones: [upper, top] } = note.voice.timbre();
    let (hertz, level) = (midi_hz(f32::from(note.pitch)), level * note.strength as f32);
    let tone = |(multiple, share, decay): (f32, f32, f32)| {
        sine_hz(multiple * hertz) * envelope(move |time| level * share * (-time / decay).exp())
    };
    let sound = (tone((1.0, 1.0, decay)) + tone(upper) + tone(top)) >> pan(note.pan as f32);
    players.push_duration(second, length, Fade::Smooth, rise, length / 2.0, Box::new(sound));
}

/// Loudness as ITU-R BS.1770 measures it.
struct Meter {
    ears: Box<dyn AudioUnit>,
    /// The energy of each tenth of a second.
    tenths: Vec<f64>,
    frames: usize,
}

impl Meter {
    const TENTH: usize = SAMPLE_RATE / 10;

    fn new() -> Self {
        let ear = || highshelf_hz(1500.0, 0.707, db_amp(4.0)) >> highpass_hz(38.0, 0.5);
        let mut ears = Box::new(ear() | ear());
        ears.set_sample_rate(SAMPLE_RATE as f64);
        Self { ears, tenths: Vec::new(), frames: 0 }
    }

    fn add(&mut self, [left, right]: [f32; 2]) {
        let (left, right) = self.ears.filter_stereo(left, right);
        self.tenths.resize(self.frames / Self::TENTH + 1, 0.0);
        self.tenths[self.frames / Self::TENTH] += f64::from(left * left + right * right);
        self.frames += 1;
    }

    /// None for silence. Stretches that are far quieter than the rest do not count.
    fn loudness(&self) -> Option<f64> {
        let span = self.tenths.len().clamp(1, 4);
        let powers = self
            .tenths
            .windows(span)
            .map(|tenths| tenths.iter().sum::<f64>() / (span * Self::TENTH) as f64);
        let mean_above = |gate: f64| {
            let loud: Vec<_> = powers.clone().filter(|&power| power > gate).collect();
            (!loud.is_empty()).then(|| loud.iter().sum::<f64>() / loud.len() as f64)
        };
        Some(10.0 * mean_above(mean_above(1e-7)? / 10.0)?.log10() - 0.691)
    }
}
