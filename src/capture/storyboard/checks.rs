//! The rules that a storyboard's values keep to.

use super::{
    board::{LONGEST_FILM, Storyboard, Wait},
    keys::Key,
    label::Label,
    lines::LONGEST_TAKE,
    mistake::{Checked, FURTHEST, cell, each, require, require_place, require_seconds},
};
use crate::life::{FateKind, library::Entry};

/// What a viewer may be asked to draw, other than a pattern by its name.
pub const KINDS: [(&str, FateKind); 3] = [
    ("still life", FateKind::Still),
    ("oscillator", FateKind::Oscillating),
    ("spaceship", FateKind::Moving),
];

impl Storyboard {
    /// What holds for the whole film.
    pub(super) fn check_top(&self) -> Checked {
        let is_side = |side: &u32| (64..=8192).contains(side);
        let is_size = self.resolution.iter().flatten().all(is_side);
        require(is_size, "resolution", "is a width and a height from 64 to 8192")?;
        require(self.fps.is_none_or(|fps| (1..=240).contains(&fps)), "fps", "is from 1 to 240")?;
        self.check_inherited()?;
        let of_a_scene = [
            (!self.keys.is_empty(), "key"),
            (!self.labels.is_empty(), "label"),
            (!self.captions.is_empty(), "captions"),
            (self.play.is_some(), "play"),
            (self.wait.is_some(), "wait"),
            (self.seconds.is_some(), "seconds"),
            (self.end_card.is_some(), "end_card"),
            (self.beside.is_some(), "beside"),
            (self.flip.is_some(), "flip"),
            (self.is_loop, "loop"),
            (self.is_turned, "turn"),
            (self.is_tiled, "tile"),
            (self.marks.is_some(), "marks"),
            (self.from.is_some(), "from"),
        ];
        refuse_any(
            &of_a_scene,
            !self.scenes.is_empty(),
            "belongs to one scene: write it there, or as [[scene.key]] or [[scene.label]]",
        )
    }

    fn check_inherited(&self) -> Checked {
        require_seconds(self.fade, "fade", 0.0..=LONGEST_FILM)?;
        require(self.set != Some(0), "set", "is 1 tick or more")
    }

    /// `first_tick` is that of its seed.
    pub(super) fn check_scene(&self, is_top: bool, first_tick: u64) -> Checked {
        let of_the_film = [
            (self.version.is_some(), "version"),
            (self.resolution.is_some(), "resolution"),
            (self.fps.is_some(), "fps"),
            (self.theme.is_some(), "theme"),
            (self.is_loop, "loop"),
            (!self.scenes.is_empty(), "scene"),
        ];
        refuse_any(&of_the_film, !is_top, "belongs at the top of the file")?;
        let is_pair = self.beside.is_some() || self.flip.is_some();
        let of_the_director = [
            (!self.keys.is_empty(), "key"),
            (self.beside.is_some(), "beside"),
            (self.flip.is_some(), "flip"),
            (self.end_card.is_some(), "end_card"),
            (self.is_loop, "loop"),
        ];
        refuse_any(&of_the_director, self.play.is_some(), "cannot go with `play`")?;
        let is_upright = is_pair || self.explains() || self.play.is_some();
        refuse_any(
            &[(self.is_turned, "turn")],
            is_upright,
            "cannot go with `play`, `explain` or a second seed",
        )?;
        refuse_any(
            &[(self.end_card.is_some(), "end_card")],
            is_pair,
            "tells of one seed, not two",
        )?;
        refuse_any(
            &[(self.flip.is_some(), "flip")],
            self.beside.is_some(),
            "cannot go with `beside`",
        )?;
        let of_the_flat_board = [
            (self.explains(), "explain"),
            (self.beside.is_some(), "beside"),
            (self.flip.is_some(), "flip"),
            (self.end_card.is_some(), "end_card"),
            (self.is_loop, "loop"),
            (self.is_turned, "turn"),
            (!self.labels.is_empty(), "label"),
            (self.wait.is_some(), "wait"),
        ];
        refuse_any(&of_the_flat_board, self.is_tower(), "cannot go with a tower")?;
        let is_keyed = !self.keys.is_empty();
        refuse_any(&[(self.seconds.is_some(), "seconds")], is_keyed, "is given by the last key")?;

        each(&self.keys, "key", |index, key| {
            let before = index.checked_sub(1).map(|before| &self.keys[before]);
            let angles = [(key.orbit.is_some(), "orbit"), (key.tilt.is_some(), "tilt")];
            refuse_any(&angles, !self.is_tower(), "needs `tower = true` before the keys")?;
            key.check(before, index + 1 == self.keys.len(), first_tick)
        })?;
        each(&self.labels, "label", |_, label| label.check())?;
        self.wait.iter().try_for_each(Wait::check).map_err(|mistake| mistake.within("wait"))?;
        let longest = if self.play.is_some() { LONGEST_TAKE } else { LONGEST_FILM };
        require_seconds(self.seconds, "seconds", 0.1..=longest)?;
        self.check_inherited()?;
        let is_from_start = self.from.is_none_or(|from| from >= first_tick);
        require(is_from_start, "from", &format!("is before this seed's first tick, {first_tick}"))?;
        let is_apart = self.marks.is_none_or(|apart| (1..=4096).contains(&apart));
        require(is_apart, "marks", "is from 1 to 4096 cells")?;
        require_seconds(self.end_card, "end_card", 0.0..=self.length())
    }
}

/// Each field comes with whether it was given.
fn refuse_any(fields: &[(bool, &str)], is_refused: bool, rule: &str) -> Checked {
    fields.iter().try_for_each(|&(is_given, field)| require(!is_given || !is_refused, field, rule))
}

impl Wait {
    fn check(&self) -> Checked {
        let has_one = self.predict.is_some() != self.draw.is_some();
        require(has_one, "ask", "needs either `predict` or `draw`")?;
        self.predict.iter().try_for_each(|&pair| cell(pair, "predict").map(drop))?;
        self.outline.iter().try_for_each(|&pair| cell(pair, "outline").map(drop))?;
        let is_known = |name: &str| {
            KINDS.iter().any(|&(kind, _)| kind == name)
                || Entry::called(name)
                    .is_some_and(|entry| entry.name == name && entry.apgcode().is_some())
        };
        let rule =
            "is \"still life\", \"oscillator\", \"spaceship\", or the name of one in the library";
        require(self.draw.as_deref().is_none_or(is_known), "draw", rule)
    }
}

impl Label {
    fn check(&self) -> Checked {
        for (seconds, field) in [(self.at, "at"), (self.seconds, "seconds")] {
            require_seconds(Some(seconds), field, 0.0..=LONGEST_TAKE)?;
        }
        require((0.0..=FURTHEST).contains(&self.radius), "radius", "is from 0 to 10^15 cells")?;
        require(
            self.follow || self.pin().is_some(),
            "cell",
            "is missing; or give `centre` or `follow`",
        )?;
        self.cell.iter().try_for_each(|&pair| cell(pair, "cell").map(drop))?;
        require_place(self.centre, "centre").and(require_place(Some(self.velocity), "velocity"))
    }
}

impl Key {
    fn check(&self, before: Option<&Self>, is_last: bool, first_tick: u64) -> Checked {
        require_seconds(Some(self.at), "at", 0.0..=LONGEST_FILM)?;
        let rule = "of the last key is the film's length, and cannot be 0";
        require(!is_last || self.at > 0.0, "at", rule)?;
        if let Some(&Key { at, tick, .. }) = before {
            require(self.at > at, "at", &format!("must be later than the key before, at {at}"))?;
            let rule =
                format!("cannot go back from the key before, at tick {tick}, unless `cut = true`");
            require(self.is_cut || self.tick >= tick, "tick", &rule)?;
        }
        let rule = format!("is before this seed's first tick, {first_tick}");
        require(self.tick >= first_tick, "tick", &rule)?;
        require_place(self.centre, "centre")?;
        let is_span = self.span.is_none_or(|span| (1.0..=FURTHEST).contains(&span));
        require(is_span, "span", "is from 1 to 10^15 cells")?;
        require(
            self.orbit.is_none_or(|orbit| orbit.abs() <= 1e5),
            "orbit",
            "is from -100000 to 100000 degrees",
        )?;
        require(
            self.tilt.is_none_or(|tilt| (0.0..=90.0).contains(&tilt)),
            "tilt",
            "is from 0 to 90 degrees",
        )?;
        let lasts = self.caption_seconds.is_none_or(|seconds| seconds > 0.0);
        require(lasts, "caption_seconds", "must be more than 0")
    }
}
