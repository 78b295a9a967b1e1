//! Line charts, one above another.

use super::page::{Heading, Items, Page, Paper, Point, Type};

const SHAPE: Point = Point::new(1.0, 0.56);
/// Room for the numbers on the left, and for those below with their title.
const AXES: Point = Point::new(14.0, 12.0);

pub struct Chart {
    pub title: &'static str,
    pub across: &'static str,
    /// From left to right, and at least one. Heights start at 0.
    pub points: Vec<(f64, f64)>,
}

pub fn chart_sheet(heading: &Heading, paper: Paper, charts: &[Chart]) -> String {
    let items = Items {
        count: charts.len(),
        shape: SHAPE,
        largest_scale: 180.0,
        caption: 10.0,
        gap: Point::new(8.0, 8.0),
        foot: 0.0,
    };
    let mut page = Page::new(paper, &items);
    for (chart, place) in charts.iter().zip(page.places.clone()) {
        chart.draw(&mut page, place);
    }
    page.finish(heading, false)
}

impl Chart {
    fn draw(&self, page: &mut Page, place: Point) {
        let (width, height) = (page.scale * SHAPE.x - AXES.x, page.scale * SHAPE.y - AXES.y);
        let highest = self.points.iter().map(|point| point.1).fold(0.0, f64::max);
        let xs = marks(self.points[0].0, self.points[self.points.len() - 1].0, 10.0, 1.0);
        let ys = marks(0.0, highest, 6.0, 0.01);
        let share =
            |value: f64, marks: &[f64]| (value - marks[0]) / (marks[marks.len() - 1] - marks[0]);
        let at = |x, y| place.moved(AXES.x + width * share(x, &xs), height * (1.0 - share(y, &ys)));

        let mut lines = String::new();
        for &y in &ys {
            let start = at(xs[0], y);
            lines += &format!("M{:.2} {:.2}h{width:.2}", start.x, start.y);
            page.text(start.moved(-2.0, 1.2), &y.to_string(), 3.4, Type::FlushRight, AXES.x - 2.0);
        }
        for &x in &xs {
            let start = at(x, 0.0);
            lines += &format!("M{:.2} {:.2}v-{height:.2}", start.x, start.y);
            page.text(start.moved(0.0, 5.0), &x.to_string(), 3.4, Type::Centred, width);
        }
        page.add(&format!(r##"<path d="{lines}" stroke="#bbb" stroke-width=".2"/>"##));
        let places = self.points.iter().map(|&(x, y)| at(x, y));
        let places: Vec<_> = places.map(|Point { x, y }| format!("{x:.2} {y:.2}")).collect();
        let ink = r##"fill="none" stroke="#000" stroke-linecap="round" stroke-linejoin="round""##;
        page.add(&format!(r#"<path d="M{}" {ink} stroke-width=".4"/>"#, places.join("L")));
        page.add(&format!(r#"<path d="M{}h0" {ink} stroke-width="1.2"/>"#, places.join("h0M")));
        page.text(place.moved(AXES.x, -3.5), self.title, 4.6, Type::Bold, width);
        page.text(
            place.moved(AXES.x + width / 2.0, height + 11.0),
            self.across,
            3.6,
            Type::Centred,
            width,
        );
    }
}

/// Two or more round numbers that span the range in about `steps`, none shorter than `least_step`.
fn marks(from: f64, to: f64, steps: f64, least_step: f64) -> Vec<f64> {
    let rough = ((to - from) / steps).max(least_step);
    let power = 10f64.powf(rough.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= rough).unwrap_or(10.0);
    let first = (from / step).floor() as i64;
    let last = ((to / step).ceil() as i64).max(first + 1);
    (first..=last).map(|mark| (mark as f64 * step * 100.0).round() / 100.0).collect()
}
