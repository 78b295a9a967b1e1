//! A hunt that is made one soup at a time, by a caller that has other things to do between them.

use super::{culture::Culture, findings::Findings, judge::Judge, settings::Hunt};
use crate::life::{
    analysis::{Stop, Stopped},
    engine::kernel::InstructionSet,
};

pub struct Seeker<'a> {
    culture: Culture<'a>,
    judge: Judge<'a>,
    stop: Stop<'a>,
    pub findings: Findings,
}

impl<'a> Seeker<'a> {
    /// `None` unless the hunt is on the plane, among soups with a size and two states.
    pub fn new(hunt: &'a Hunt, stop: Stop<'a>) -> Option<Self> {
        let culture = Culture::new(hunt, InstructionSet::chosen())?;
        Some(Self { culture, judge: Judge::new(hunt, stop), stop, findings: Findings::default() })
    }

    pub fn try_soup(&mut self, soup: u32) -> Result<(), Stopped> {
        self.judge.judge(soup, self.culture.grow(soup, self.stop)?, &mut self.findings)
    }
}
