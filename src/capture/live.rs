//! Films and screenshots of the window as it is played.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{SyncSender, TrySendError},
    },
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};

use super::{
    Destination,
    encoder::{Encoding, Repeats, Shot},
    picture::Picture,
};
use crate::{
    error::{Error, Result},
    scene::{Easing, Layout, Readiness, SceneSystems, Widget, Widgets},
};

const FPS: u32 = 30;
/// How long the last picture stays, so that the end can be read.
const LAST_HOLD: f64 = 0.5;
/// A picture that has not come back after both of these never will, as when the window is hidden.
/// Time alone would give up on a slow machine, or in a vast world.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_IN_FRAMES: u32 = 10;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_mark.after(SceneSystems::Overlay).before(SceneSystems::Present))
        .add_systems(PostUpdate, shoot);
}

/// Files still being written. They are shared, so that they can be awaited after the app is gone.
#[derive(Clone, Default)]
pub struct Finishing(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    encodings: Vec<Encoding>,
    failure: Option<Error>,
}

impl Finishing {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.files().encodings.is_empty()
    }

    /// The outcomes of those that are done.
    pub fn collect_finished(&self) -> Vec<Result<String>> {
        self.files()
            .encodings
            .extract_if(.., |encoding| encoding.is_finished())
            .map(Encoding::wait)
            .collect()
    }

    /// Keeps a failure for the exit status.
    pub fn note_failure(&self, error: Error) {
        self.files().failure.get_or_insert(error);
    }

    pub fn wait_for_all(&self) -> Vec<Result<String>> {
        let Files { encodings, failure } = std::mem::take(&mut *self.files());
        failure.map(Err).into_iter().chain(encodings.into_iter().map(Encoding::wait)).collect()
    }
}

/// A film in progress. However it comes to be dropped, the file is completed.
struct Take {
    shots: SyncSender<Shot>,
    began: Instant,
    /// The last picture, if the queue had no room for it.
    skipped: Option<Shot>,
    /// Whether the next picture outside a fade is its last.
    is_ending: bool,
}

impl Drop for Take {
    fn drop(&mut self) {
        let shots = self
            .skipped
            .take()
            .into_iter()
            .chain([Shot::End(self.began.elapsed().as_secs_f64() + LAST_HOLD)]);
        let sender = self.shots.clone();
        // The queue may be full, and the game must not wait for it.
        std::thread::spawn(move || shots.map(|shot| sender.send(shot)).all(|sent| sent.is_ok()));
    }
}

#[derive(Resource)]
pub struct Camcorder {
    pub finishing: Finishing,
    takes: Vec<Take>,
    /// When the last picture was asked for.
    asked: Instant,
    /// The frames drawn since, while it is still on its way.
    waited: Option<u32>,
    /// Where this frame shows the recording mark, if it does.
    mark: Option<URect>,
}

impl Camcorder {
    pub fn new(finishing: Finishing) -> Self {
        Self { finishing, takes: Vec::new(), asked: Instant::now(), waited: None, mark: None }
    }

    pub fn is_recording(&self) -> bool {
        self.takes.iter().any(|take| !take.is_ending)
    }

    /// Whether frames must be drawn for a film or a screenshot to get its last picture.
    pub fn is_wrapping_up(&self) -> bool {
        self.takes.iter().any(|take| take.is_ending)
    }

    /// How soon the next frame must be drawn for it, if it needs one.
    pub fn patience(&self) -> Option<Duration> {
        if self.is_wrapping_up() || self.waited.is_some() && self.is_recording() {
            Some(Duration::from_millis(10))
        } else {
            (self.is_recording() || !self.finishing.is_empty())
                .then_some(Duration::from_millis(100))
        }
    }

    pub fn start(&mut self, destination: Destination) {
        self.add_take(destination, false);
    }

    pub fn screenshot(&mut self, destination: Destination) {
        self.add_take(destination, true);
    }

    /// Ends the film once it has its last picture.
    pub fn stop(&mut self) {
        for take in &mut self.takes {
            take.is_ending = true;
        }
    }

    fn add_take(&mut self, destination: Destination, is_ending: bool) {
        let (shots, encoding) = Encoding::start(destination, FPS, Repeats::Merge);
        self.takes.push(Take { shots, began: Instant::now(), skipped: None, is_ending });
        self.finishing.files().encodings.push(encoding);
    }
}

/// The mark stands in a corner of the margin, on nothing but ground, and is painted out of every picture.
fn show_mark(mut camcorder: ResMut<Camcorder>, layout: Res<Layout>, mut widgets: ResMut<Widgets>) {
    let corner = Rect::from_corners(Vec2::ZERO, Vec2::splat((20.0 * layout.unit).floor()));
    camcorder.mark = camcorder.is_recording().then(|| corner.as_urect());
    if camcorder.mark.is_some() {
        widgets.add(
            Widget::new(Rect { min: corner.max * 0.3, max: corner.max - 1.0 })
                .fill(Srgba::rgb_u8(255, 69, 58), corner.width()),
        );
    }
}

/// Asks for one picture at a time, so they come back in order.
fn shoot(
    mut commands: Commands,
    mut camcorder: ResMut<Camcorder>,
    readiness: Res<Readiness>,
    easing: Res<Easing>,
) {
    if let Some(frames) = camcorder.waited {
        if frames < PATIENCE_IN_FRAMES || camcorder.asked.elapsed() < PATIENCE {
            camcorder.waited = Some(frames + 1);
            return;
        }
        camcorder.waited = None;
        camcorder.takes.retain(|take| !take.is_ending);
    }
    let is_due = camcorder.asked.elapsed() >= Duration::from_secs(1) / FPS;
    if camcorder.takes.is_empty() || !is_due || !readiness.is_ready() {
        return;
    }
    (camcorder.asked, camcorder.waited) = (Instant::now(), Some(0));
    let (asked, mark) = (camcorder.asked, camcorder.mark);
    // In a fade the cells are still those of the tick before, which is no picture to end on.
    let ending: Vec<_> = camcorder
        .takes
        .iter()
        .filter(|take| take.is_ending && easing.is_over())
        .map(|take| take.began)
        .collect();

    commands.spawn(Screenshot::primary_window()).observe(
        move |mut captured: On<ScreenshotCaptured>, mut camcorder: ResMut<Camcorder>| {
            let Some(mut picture) =
                picture_of(&mut captured.image).filter(|_| camcorder.asked == asked)
            else {
                return;
            };
            camcorder.waited = None;
            if let Some(mark) = mark {
                picture.blank(mark);
            }
            camcorder.takes.retain_mut(|take| {
                let Some(second) = asked.checked_duration_since(take.began) else { return true };
                // A busy encoder costs the film a picture, not the game its pace.
                match take.shots.try_send(Shot::Picture(picture.clone(), second.as_secs_f64())) {
                    Ok(()) => take.skipped = None,
                    Err(TrySendError::Full(shot)) => take.skipped = Some(shot),
                    Err(TrySendError::Disconnected(_)) => return false,
                }
                !ending.contains(&take.began)
            });
        },
    );
}

fn picture_of(image: &mut Image) -> Option<Picture> {
    let mut pixels: Vec<[u8; 4]> = bytemuck::allocation::try_cast_vec(image.data.take()?)
        .unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
    let is_blue_first = matches!(
        image.texture_descriptor.format,
        TextureFormat::Bgra8Unorm | TextureFormat::Bgra8UnormSrgb
    );
    for pixel in &mut pixels {
        let [first, green, third, _] = *pixel;
        *pixel = if is_blue_first {
            [third, green, first, u8::MAX]
        } else {
            [first, green, third, u8::MAX]
        };
    }
    (pixels.len() == image.size().element_product() as usize)
        .then(|| Picture { size: image.size(), pixels })
}
