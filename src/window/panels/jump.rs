//! The panel that asks for a tick to go to.

use bevy::{prelude::*, text::EditableText};

use super::{
    card,
    form::{self, Remark, Submit},
};
use crate::{
    game::{GameAction, GameTimeline},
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
    let controls = (card::row(), children![form::field("", 270.0), form::submit_button("Go")]);
    let hint = form::remark("Ahead or back, such as 300, 12,345 or 10^9");
    let body = world.spawn((card::column(380.0), children![controls, hint])).id();
    card::spawn(world, "Go to tick", &[body]).observe(go);
}

fn go(
    _: On<Submit>,
    field: Single<&EditableText>,
    timeline: Res<GameTimeline>,
    mut remark: Single<(&mut Text, &mut Ink), With<Remark>>,
    mut commands: Commands,
) {
    let Some(tick) = tick(&form::typed(&field)) else {
        remark.0.0 = "Give a whole number up to 10^18, such as 300, 12,345 or 10^9".to_owned();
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

/// Digits, which may be grouped, or a power such as `10^9` or `2e6`.
fn tick(text: &str) -> Option<u64> {
    const LAST_TICK: u64 = 1_000_000_000_000_000_000;
    let whole = |text: &str| {
        let groups: Vec<_> = text.trim().split([',', '.', '_', ' ', '\'']).collect();
        let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
        groups.concat().parse::<u64>().ok().filter(|_| is_grouped)
    };
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);
    let tick = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(whole(base)?, exponent),
        (None, Some((digits, zeros))) => digits.parse::<u64>().ok()?.checked_mul(power(10, zeros)?),
        (None, None) => whole(text),
    };
    tick.filter(|&tick| tick <= LAST_TICK)
}

#[cfg(test)]
mod tests {
    use super::tick;

    #[test]
    fn ticks_are_read_as_people_write_them() {
        for text in ["12345", "12,345", "12.345", "12 345", "12_345", "12345^1", "12345e0"] {
            assert_eq!(tick(text), Some(12_345), "{text}");
        }
        assert_eq!(
            [tick("10^9"), tick("1E9"), tick("2^10")].map(Option::unwrap)[..],
            [1_000_000_000, 1_000_000_000, 1024]
        );
        for text in ["", "-1", "1.5", "12,34", "ten", "10^19", "9e99", "1.500e3", "10^"] {
            assert_eq!(tick(text), None, "{text}");
        }
    }
}
