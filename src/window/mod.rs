//! The window: the player on a real display, on a desktop or in a page.

mod bindings;
mod buttons;
mod commands;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod display;
#[cfg(not(target_family = "wasm"))]
mod farewell;
mod guide;
mod hud;
mod input;
mod keeping;
mod layers;
mod leaving;
mod lifetimes;
#[cfg(target_family = "wasm")]
mod mirror;
mod notice;
#[cfg(target_family = "wasm")]
mod page;
mod panels;
mod piece;
mod player;
mod script;
#[cfg(test)]
mod tests;
mod tools;
mod wake;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::{Options, play};
#[cfg(target_family = "wasm")]
pub(crate) use self::{
    commands::{Command, PageCommand, ViewCommand},
    hud::welcome::welcome,
    keeping::Folders,
    notice::Notice,
    page::in_page,
    player::PlayerPlugin,
    tools::WayToPlay,
};
