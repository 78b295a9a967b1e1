//! Films and screenshots of the window as it is played.

use std::{
    sync::mpsc::{SyncSender, TrySendError},
    time::Duration,
};

use bevy::{
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};

use super::{
    destination::Destination,
    encoder::{self, Repeats, Shot},
    pending::PendingFiles,
    picture::Picture,
    pointer,
    storyboard::Cursor,
};
use crate::{
    platform::{background, clock::Instant},
    scene::{Easing, Layout, Readiness, Theme},
};

const FPS: u32 = 30;
/// How long the last picture stays, so that the end can be read.
const LAST_HOLD: f64 = 0.5;
/// A picture that has not come back after both of these never will, as when the window is hidden.
/// Time alone would give up on a slow machine, or in a vast world.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_IN_FRAMES: u32 = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<LiveRecorder>()
        .init_resource::<LiveView>()
        .add_systems(PostUpdate, shoot.in_set(LiveSystems));
}

/// Asks for this frame's picture, if one is due.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveSystems;

/// What the window tells a film of itself.
#[derive(Resource, Default)]
pub struct LiveView {
    /// The system draws the pointer, so it is in no picture of the window.
    pub cursor: Option<Cursor>,
    /// Whether the bar is in the picture, as it must be under a menu or the pointer.
    pub shows_bar: bool,
}

/// A film in progress. However it comes to be dropped, the file is completed.
struct Capture {
    shots: SyncSender<Shot>,
    /// The size to give its first picture, which sets that of all.
    size: Option<UVec2>,
    began: Instant,
    /// The last picture, if the queue had no room for it.
    skipped: Option<Shot>,
    /// Whether the next picture outside a fade is its last.
    is_ending: bool,
    is_still: bool,
}

impl Drop for Capture {
    fn drop(&mut self) {
        let shots = self
            .skipped
            .take()
            .into_iter()
            .chain([Shot::End(self.began.elapsed().as_secs_f64() + LAST_HOLD, None)]);
        let sender = self.shots.clone();
        // The queue may be full, and the game must not wait for it.
        background::run(async move || {
            for shot in shots {
                let _ = background::send(&sender, shot).await;
            }
        });
    }
}

#[derive(Resource, Default)]
pub struct LiveRecorder {
    pub files: PendingFiles,
    captures: Vec<Capture>,
    /// When the last picture was asked for.
    asked: Option<Instant>,
    /// The frames drawn since, while it is still on its way.
    waited: Option<u32>,
}

impl LiveRecorder {
    /// Whether this frame may be in a film or a screenshot.
    pub fn is_capturing(&self) -> bool {
        !self.captures.is_empty()
    }

    pub fn is_recording(&self) -> bool {
        self.captures.iter().any(|capture| !capture.is_ending)
    }

    pub fn is_taking_still(&self) -> bool {
        self.captures.iter().any(|capture| capture.is_still)
    }

    /// Whether frames must be drawn for a film or a screenshot to get its last picture.
    pub fn is_finishing(&self) -> bool {
        self.captures.iter().any(|capture| capture.is_ending)
    }

    /// How soon the next frame must be drawn for it, if it needs one.
    pub fn time_to_next_frame(&self) -> Option<Duration> {
        if self.is_finishing() || self.waited.is_some() && self.is_recording() {
            Some(Duration::from_millis(10))
        } else if self.is_recording() {
            Some(Duration::from_millis(100))
        } else {
            (!self.files.is_empty()).then_some(Duration::from_millis(300))
        }
    }

    /// With no `size`, the film gets the window's.
    pub fn start(&mut self, destination: Destination, size: Option<UVec2>) {
        self.add(destination, size, false);
    }

    pub fn screenshot(&mut self, destination: Destination) {
        self.add(destination, None, true);
    }

    /// Ends the film once it has its last picture.
    pub fn stop(&mut self) {
        for capture in &mut self.captures {
            capture.is_ending = true;
        }
    }

    fn add(&mut self, destination: Destination, size: Option<UVec2>, is_still: bool) {
        let (shots, encoding) = encoder::start(destination, FPS, Repeats::Merge);
        self.captures.push(Capture {
            shots,
            size,
            began: Instant::now(),
            skipped: None,
            is_ending: is_still,
            is_still,
        });
        self.files.push(encoding);
    }
}

/// Asks for one picture at a time, so they come back in order.
fn shoot(
    mut commands: Commands,
    mut recorder: ResMut<LiveRecorder>,
    readiness: Res<Readiness>,
    easing: Res<Easing>,
    layout: Res<Layout>,
    view: Res<LiveView>,
    theme: Res<Theme>,
) {
    let since_asked = recorder.asked.map_or(Duration::MAX, |asked| asked.elapsed());
    if let Some(frames) = recorder.waited {
        if frames < PATIENCE_IN_FRAMES || since_asked < PATIENCE {
            recorder.waited = Some(frames + 1);
            return;
        }
        recorder.waited = None;
        recorder.captures.retain(|capture| !capture.is_ending);
    }
    let is_due = since_asked >= Duration::from_secs(1) / FPS;
    if recorder.captures.is_empty() || !is_due || !readiness.is_ready() {
        return;
    }
    let (asked, bar, shows_bar) = (Instant::now(), layout.bar.as_urect(), view.shows_bar);
    let pointer = view.cursor.map(|cursor| pointer::paint(cursor, layout.unit, theme.accent));
    (recorder.asked, recorder.waited) = (Some(asked), Some(0));
    // In a fade the cells are still those of the tick before, which is no picture to end on.
    let ending: Vec<_> = recorder
        .captures
        .iter()
        .filter(|capture| capture.is_ending && easing.is_over())
        .map(|capture| capture.began)
        .collect();

    commands.spawn(Screenshot::primary_window()).observe(
        move |mut captured: On<ScreenshotCaptured>, mut recorder: ResMut<LiveRecorder>| {
            let Some(picture) =
                picture_of(&mut captured.image).filter(|_| recorder.asked == Some(asked))
            else {
                return;
            };
            recorder.waited = None;
            recorder.captures.retain_mut(|capture| {
                let Some(second) = asked.checked_duration_since(capture.began) else { return true };
                let (mut picture, is_last) = (picture.clone(), ending.contains(&capture.began));
                // The last picture lasts longest, and is about the cells.
                if !shows_bar || is_last {
                    picture.blank(bar);
                }
                if let Some((pointer, corner)) =
                    pointer.as_ref().filter(|_| !is_last && !capture.is_still)
                {
                    picture.lay(pointer, *corner);
                }
                let size = capture.size.take().unwrap_or(picture.size);
                let picture = picture.fitted(size);
                // A busy encoder costs the film a picture, not the game its pace.
                match capture.shots.try_send(Shot::Picture(picture, second.as_secs_f64())) {
                    Ok(()) => capture.skipped = None,
                    Err(TrySendError::Full(shot)) => capture.skipped = Some(shot),
                    Err(TrySendError::Disconnected(_)) => return false,
                }
                !is_last
            });
        },
    );
}

fn picture_of(image: &mut Image) -> Option<Picture> {
    let mut pixels: Vec<[u8; 4]> = bytemuck::allocation::try_cast_vec(image.data.take()?)
        .unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
    // Nothing is drawn while the window is hidden, and its picture comes back as zeros.
    if pixels.iter().all(|&pixel| pixel == [0; 4]) {
        return None;
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_windows_picture_is_dropped_and_a_black_one_is_not() {
        let filled = |pixel: [u8; 4]| Image { data: Some(pixel.into()), ..default() };
        assert!(picture_of(&mut filled([0; 4])).is_none());
        assert!(picture_of(&mut filled([0, 0, 0, 255])).is_some());
    }
}
