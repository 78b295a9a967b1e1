//! What `cgol record` was asked for.

use bevy::math::UVec2;

use crate::{
    capture::destination::Medium,
    scene::{Extras, Theme},
};

pub struct Request {
    /// In place of the pattern's name.
    pub title: Option<String>,
    pub from: Start,
    pub span: Span,
    pub speed: f64,
    pub medium: Medium,
    pub fps: u32,
    pub theme: Theme,
    pub resolution: UVec2,
    pub crop: bool,
    pub extras: Extras,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Beginning,
    Tick(u64),
    /// The first tick of the fate.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    /// Until the fate has been seen for a while.
    WholeStory,
    Ticks(u64),
    Loop,
}
