//! What became of a world, in a form that views can show.

use crate::{
    life::{
        Census, Fate, Finding, Forecast, Grid, Object, ObjectCounts, Orientation, Rect, Run, Stop,
        Stopped, Topology, all_symmetries,
    },
    words,
};

#[derive(Clone)]
pub struct Verdict {
    pub fate: Fate,
    pub counts: ObjectCounts,
    /// Views keep it to themselves before this tick.
    pub shown_from: u64,
    forecast: Option<Forecast>,
    objects: Vec<Object>,
    symmetries: Vec<Orientation>,
    topology: Topology,
}

impl Verdict {
    /// `None` if the run found no fate.
    pub fn of(run: &Run, stop: Stop) -> Result<Option<Self>, Stopped> {
        stop.begin("taking the census");
        let census = &mut Census::new(run.end.rule());
        run.finding().map(|finding| Self::of_finding(finding, census, stop)).transpose()
    }

    /// The fate alone, which costs nothing.
    pub fn without_census(run: &Run) -> Option<Self> {
        run.finding().as_ref().map(Self::of_fate)
    }

    pub(super) fn of_finding(
        finding: Finding,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Self, Stopped> {
        let (fate, symmetries) = (Self::of_fate(&finding), all_symmetries(&finding.world, stop)?);
        let objects = finding.objects(census, stop)?;
        Ok(Self { counts: ObjectCounts::of(&objects), objects, symmetries, ..fate })
    }

    pub(super) fn of_fate(Finding { fate, world, forecast, .. }: &Finding) -> Self {
        Self {
            fate: *fate,
            counts: ObjectCounts::default(),
            shown_from: fate.tick(),
            forecast: forecast.clone(),
            objects: Vec::new(),
            symmetries: Vec::new(),
            topology: world.topology(),
        }
    }

    /// Only growth can be, since every other fate is proved.
    pub(super) fn is_refuted_by(&self, world: &Grid) -> bool {
        self.forecast.as_ref().is_some_and(|forecast| forecast.is_refuted_by(world))
    }

    /// Each object, and a box that holds its cells at any tick from the fate's `since` on. On a
    /// torus the box's middle is inside the world, and the rest may cross the edge.
    pub fn objects_at(&self, tick: u64) -> impl Iterator<Item = (Rect, &Object)> {
        self.objects.iter().map(move |object| {
            let place = object.place_at(tick);
            (self.topology.brought_in(place, place.middle()), object)
        })
    }

    /// The fate, up to `most` kinds of object, and the symmetry.
    pub fn sentence(&self, most: usize) -> String {
        words::outcome(&self.fate, &self.counts, &self.symmetries, most)
    }

    /// Ever shorter ways to tell it, for a view to take the first that fits.
    pub fn sentences(&self, most: usize) -> impl Iterator<Item = String> {
        let without_symmetry =
            (1..=most).rev().map(|most| words::outcome(&self.fate, &self.counts, &[], most));
        std::iter::once(self.sentence(most))
            .chain(without_symmetry)
            .chain([words::fate(&self.fate)])
    }
}
