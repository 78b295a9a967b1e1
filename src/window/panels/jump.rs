//! The panel that asks for a tick to go to.

use bevy::{prelude::*, text::EditableText};

use super::{
    card,
    form::{self, Remark, Submit},
};
use crate::{
    arguments,
    game::{GameAction, Timeline},
    scene::{Ink, Tone},
    window::{
        commands::{Command, Panel},
        notice::Notice,
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Jump), open);
}

fn open(world: &mut World) {
    let controls = (
        card::row(),
        children![form::field("The tick to go to", "", 270.0), form::submit_button("Go")],
    );
    let hint = form::remark("Ahead or back, such as 300, 12,345 or 1e9");
    let body = world.spawn((card::column(380.0), children![controls, hint])).id();
    card::spawn(world, "Go to tick", &[body]).observe(go);
}

fn go(
    _: On<Submit>,
    field: Single<&EditableText>,
    timeline: Res<Timeline>,
    mut remark: Single<(&mut Text, &mut Ink), With<Remark>>,
    mut commands: Commands,
) {
    let Ok(tick) = arguments::ticks(&form::typed(&field)) else {
        remark.0.0 = "Give a whole number up to 2^62, such as 300, 12,345 or 1e9".to_owned();
        remark.1.0 = Tone::Accent;
        return;
    };
    let first = timeline.history().first_tick();
    commands.trigger(Command::Dismiss);
    commands.trigger(Command::Game(GameAction::Seek(tick)));
    if tick < first {
        commands.trigger(Notice::Show(format!("This run starts at tick {}", words::number(first))));
    }
}
