//! `cgol grade --each`: a folder of submissions to a folder of marks.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::runner::Scratch;
use crate::{
    classroom::grade::{Assignment, Report, feedback_page, write_gradebook},
    console,
    error::{Error, Result},
    files::{Output, Overwrite, shown},
    formats::printable,
};

const MOST_BYTES: u64 = 256 << 20;

/// `grade` is given a copy of each submission, which it may build in.
pub fn grade_each(
    class: &Path,
    marks: &Path,
    overwrite: Overwrite,
    assignment: &Assignment,
    grade: impl Fn(&Path) -> Result<Report> + Sync,
) -> Result<Vec<(String, Report)>> {
    let submissions = submissions(class, marks)?;
    fs::create_dir_all(marks).map_err(|error| {
        Error::new(
            format!("cannot make the folder {}: {error}", shown(marks)),
            "name another with --out",
        )
    })?;
    // Before any grading, so that nothing fails after it.
    let gradebook = Output::create(&marks.join("marks.csv"), overwrite)?;
    let page_of = |folder: &PathBuf| {
        let mut name = folder.file_name().unwrap_or_default().to_owned();
        name.push(".html");
        Output::create(&marks.join(name), overwrite)
    };
    let pages = submissions.iter().map(page_of).collect::<Result<Vec<_>>>()?;

    let graded = submissions.par_iter().with_max_len(1).map(|folder| {
        let (copy, mut room) = (Scratch::new()?, MOST_BYTES);
        let report = match copy_folder(folder, &copy.path, &mut room) {
            Ok(()) => grade(&copy.path),
            Err(error) => Err(Error::new(
                format!("cannot copy the submission: {error}"),
                "leave only its source in it",
            )),
        };
        let student = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let outcome = report.as_ref().map_or_else(
            |error| error.problem.clone(),
            |report| format!("{} of {}", report.points()[0], report.points()[1]),
        );
        console::note(format!("{}: {outcome}", printable(&student)));
        Ok((student, report))
    });
    let mut graded = graded.collect::<Result<Vec<_>>>()?;
    // That is the teacher's slip, and no mark of any student's.
    if graded.iter().all(|(_, report)| report.is_err()) {
        graded.swap_remove(0).1?;
    }
    let reports = graded.into_iter().map(|(student, report)| {
        (student, report.unwrap_or_else(|error| Report::unstarted(assignment, &error)))
    });
    let reports: Vec<_> = reports.collect();
    gradebook.write_with(|out| write_gradebook(&reports, out))?;
    for (page, (student, report)) in pages.into_iter().zip(&reports) {
        page.write_with(|out| {
            out.write_all(feedback_page(student, report, assignment).as_bytes())
        })?;
    }
    Ok(reports)
}

/// The folders in `class`, in order, without hidden ones and cgol's own.
fn submissions(class: &Path, marks: &Path) -> Result<Vec<PathBuf>> {
    const REMEDY: &str = "--each takes a folder that holds a folder for each student";
    let entries =
        fs::read_dir(class).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries
        .map_err(|error| Error::new(format!("cannot read {}: {error}", shown(class)), REMEDY))?;
    entries.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && name != "__MACOSX" && !Output::is_same_place(path, marks)
    });
    entries.sort();
    let (folders, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(|path| path.is_dir());
    if folders.is_empty() {
        return Err(Error::new(format!("{} holds no folder", shown(class)), REMEDY));
    }
    for file in files {
        console::note(format!("{} is no folder, and is not graded", shown(&file)));
    }
    Ok(folders)
}

/// Links are left out, since they could lead anywhere.
fn copy_folder(from: &Path, to: &Path, room: &mut u64) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() && entry.file_name() != ".git" {
            fs::create_dir(&copy)?;
            copy_folder(&entry.path(), &copy, room)?;
        } else if kind.is_file() {
            let left = room.checked_sub(entry.metadata()?.len());
            *room = left
                .ok_or_else(|| io::Error::other(format!("it is over {} MiB", MOST_BYTES >> 20)))?;
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
