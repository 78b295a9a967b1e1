//! The window's UI from back to front. The scene's labels and rows lie between the first two.

use bevy::prelude::GlobalZIndex;

pub const SURFACE: GlobalZIndex = GlobalZIndex(-10);
pub const PANEL: GlobalZIndex = GlobalZIndex(1);
pub const BAR: GlobalZIndex = GlobalZIndex(2);
pub const NOTICES: GlobalZIndex = GlobalZIndex(3);
pub const POPUP: GlobalZIndex = GlobalZIndex(4);
