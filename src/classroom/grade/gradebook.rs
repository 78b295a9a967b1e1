//! What a class takes away: one table of marks, and a page for each student.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::{assignment::Assignment, report::Report};
use crate::formats::printable;

pub fn write_gradebook(reports: &[(String, Report)], mut out: impl Write) -> io::Result<()> {
    // Without this mark, Excel garbles any name that is not ASCII.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::Writer::from_writer(out);
    let checks = reports.iter().take(1).flat_map(|(_, report)| &report.checks);
    let names = checks.map(|marked| marked.check.name());
    table
        .write_record(["Student", "Points", "Out of"].into_iter().chain(names).chain(["Cause"]))?;
    for (student, report) in reports {
        // A spreadsheet would run a name that starts like a formula.
        let guard = if student.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let points =
            report.points().into_iter().chain(report.checks.iter().map(|marked| marked.points()));
        let cells = [format!("{guard}{}", printable(student))].into_iter();
        let cells = cells.chain(points.map(|points| points.to_string()));
        table.write_record(cells.chain([report.cause.unwrap_or_default().to_owned()]))?;
    }
    table.flush()
}

pub fn feedback_page(student: &str, report: &Report, assignment: &Assignment) -> String {
    let student = escape(printable(student));
    let [points, out_of] = report.points();
    let rows = report.checks.iter().map(|marked| {
        let (class, sign) =
            if marked.finding.is_ok() { ("right", "✓") } else { ("wrong", "✗") };
        format!(
            "<tr><th class=\"{class}\">{sign} {}</th><td>{} of {}</td><td>{}</td></tr>\n",
            marked.check.name(),
            marked.points(),
            marked.worth,
            escape(marked.message())
        )
    });
    let section =
        |heading: &str, text: &str| format!("<h2>{heading}</h2>\n<pre>{}</pre>\n", escape(text));
    let details = report.details.as_ref().map(|details| section("What went wrong", details));
    let seed = report.smallest_seed.as_ref().map(|seed| {
        section("Save this as a seed, and run your program on it", &assignment.seed_text(seed))
    });
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{student}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }}
h1 {{ overflow-wrap: anywhere }}
h2 {{ font-size: 1.15em; margin-top: 2em }}
table {{ border-collapse: collapse; width: 100% }}
th, td {{ border-top: 1px solid #ccc; padding: .5em 1.2em .5em 0; text-align: left; vertical-align: top }}
th, td:nth-child(2) {{ white-space: nowrap }}
pre {{ background: #f4f4f4; font-size: 14px; line-height: 1.25; padding: 1em; overflow-x: auto }}
.right {{ color: #17692f }}
.wrong {{ color: #b3261e }}
</style>
<h1>{student}</h1>
<p>Game of Life: {points} of {out_of} points</p>
<table>
{}</table>
{}{}</html>
"#,
        rows.collect::<String>(),
        details.unwrap_or_default(),
        seed.unwrap_or_default()
    )
}
