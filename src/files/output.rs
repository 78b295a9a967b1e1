//! Output files that appear whole or not at all, and never replace another by accident.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use super::names::{file_stem, numbered, shown, with_addition};
use crate::{
    error::{Error, Result},
    formats::Format,
    life::Grid,
    platform::{
        IS_BROWSER,
        saving::{Access, Draft},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overwrite {
    Refuse,
    Allow,
}

/// A place that has been checked for writing. Its content goes to a draft, which [`Output::finish`]
/// puts there.
pub struct Output {
    target: PathBuf,
    placing: Placing,
    /// Set if a numbered variant of this name will do as well, should the target be taken meanwhile.
    family: Option<PathBuf>,
}

enum Placing {
    New,
    /// Over this file, which is where the target's symbolic links lead.
    Replacing(PathBuf),
    /// Into a FIFO or a device.
    Streaming,
}

impl Output {
    /// Fails at once if the target could not be written in the end.
    pub fn create(target: &Path, overwrite: Overwrite) -> Result<Self> {
        let placing = match (target.metadata(), overwrite) {
            (Ok(found), _) if found.is_dir() => {
                return Err(Error::new(format!("{} is a folder", shown(target)), "name a file"));
            }
            (_, Overwrite::Refuse) if target.symlink_metadata().is_ok() => {
                return Err(Error::new(
                    format!("{} already exists", shown(target)),
                    "choose another name, or add --force to replace it",
                ));
            }
            (Err(error), _) if !is_absence(&error) => {
                return Err(cannot_write(target, &error));
            }
            (_, Overwrite::Refuse) => Placing::New,
            (Ok(found), Overwrite::Allow) if !found.is_file() => Placing::Streaming,
            (_, Overwrite::Allow) => Placing::Replacing(behind_links(target)),
        };
        let output = Self { target: target.to_owned(), placing, family: None };
        if !output.is_stream() {
            output.draft().map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    /// A file that is named after a seed and a tick, and is sure to be new.
    pub fn create_named(folder: &Path, seed: &str, tick: u64, extension: &str) -> Result<Self> {
        Self::create_free(&folder.join(format!("{}-tick{tick}.{extension}", file_stem(seed))))
    }

    /// A new file with this name, or with the first free one of `NAME-2.EXT`, `NAME-3.EXT` and so on.
    pub fn create_free(name: &Path) -> Result<Self> {
        let free = numbered(name).find(|name| name.symlink_metadata().is_err());
        let output = Self::create(&free.unwrap_or_default(), Overwrite::Refuse)?;
        Ok(Self { family: Some(name.to_owned()), ..output })
    }

    /// Makes it no failure to get the next free name, should the target be taken meanwhile.
    pub fn or_next_name(self) -> Self {
        Self { family: self.family.or_else(|| Some(self.target.clone())), ..self }
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Whether the one would replace the other, by whatever names they were given.
    pub fn is_same_place(first: &Path, second: &Path) -> bool {
        let place = |path: &Path| {
            let path = Path::new(".").join(behind_links(path));
            path.canonicalize()
                .ok()
                .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        };
        place(first).is_some_and(|first| Some(first) == place(second))
    }

    /// Whether it is a FIFO or a device, where writing can block for ever.
    pub fn is_stream(&self) -> bool {
        matches!(self.placing, Placing::Streaming)
    }

    pub fn failure(&self, error: &io::Error) -> Error {
        cannot_write(&self.target, error)
    }

    /// What a draft stands beside, and who may read it until it is finished.
    fn draft_place(&self) -> (PathBuf, Access) {
        match &self.placing {
            Placing::New => (self.target.clone(), Access::Usual),
            Placing::Replacing(file) if file.exists() => (file.clone(), Access::OwnerOnly),
            Placing::Replacing(file) => (file.clone(), Access::Usual),
            Placing::Streaming => (
                std::env::temp_dir().join(self.target.file_name().unwrap_or_default()),
                Access::OwnerOnly,
            ),
        }
    }

    /// A hidden draft, which is removed unless it is finished.
    pub fn draft(&self) -> io::Result<Draft> {
        let (beside, access) = self.draft_place();
        Draft::hidden(beside.parent().unwrap_or(Path::new("")), access)
    }

    /// A draft called `NAME.partial.EXT`, which stays if it is never finished.
    pub fn partial(&self) -> io::Result<Draft> {
        let (beside, access) = self.draft_place();
        first_free(&beside, |name| Draft::lasting(&with_addition(name, ".partial"), access))
    }

    /// Writes a world as the whole content, and returns the name that it got.
    pub fn save(self, grid: &Grid, format: Format) -> Result<PathBuf> {
        self.write_with(|out| format.write(grid, out))
    }

    pub fn write_with(
        self,
        content: impl Fn(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Result<PathBuf> {
        let write = |file: &mut dyn Write| {
            let mut out = BufWriter::new(file);
            content(&mut out).and_then(|()| out.flush())
        };
        let failure = |error| self.failure(&error);
        if self.is_stream() {
            self.open_stream().and_then(|mut stream| write(&mut stream)).map_err(failure)?;
            return Ok(self.target);
        }
        let draft = self.draft().map_err(failure)?;
        write(&mut draft.file()).map_err(failure)?;
        self.finish(draft)
    }

    fn open_stream(&self) -> io::Result<File> {
        File::options().write(true).open(&self.target)
    }

    /// Returns the name that the file got. Finished work that cannot have its own gets the next free one.
    pub fn finish(&self, draft: Draft) -> Result<PathBuf> {
        let failure = |error| self.failure(&error);
        let placed;
        let whole = match &self.placing {
            Placing::New => {
                let whole = draft.close().map_err(failure)?;
                placed = whole.rename_to_new(&self.target);
                whole
            }
            Placing::Replacing(file) => {
                file.metadata().iter().for_each(|old| draft.copy_access(old));
                let whole = draft.close().map_err(failure)?;
                placed = whole.rename_over(file);
                whole
            }
            Placing::Streaming => {
                let mut content = draft.file();
                content.rewind().map_err(failure)?;
                io::copy(&mut content, &mut self.open_stream().map_err(failure)?)
                    .map_err(failure)?;
                let _ = std::fs::remove_file(draft.path());
                return Ok(self.target.clone());
            }
        };
        let Err(obstacle) = placed else { return Ok(self.target.clone()) };
        let family = self.family.as_ref().unwrap_or(&self.target);
        match first_free(family, |name| whole.rename_to_new(name).map(|()| name.to_owned())) {
            Ok(name) if self.family.is_some() => Ok(name),
            Ok(name) => Err(Error::new(
                match obstacle.kind() {
                    io::ErrorKind::AlreadyExists => {
                        format!("{} has appeared meanwhile", shown(&self.target))
                    }
                    _ => format!("cannot replace {}: {obstacle}", shown(&self.target)),
                },
                format!("nothing is lost: it was saved as {} instead", shown(&name)),
            )),
            Err(_) => Err(failure(obstacle)),
        }
    }
}

/// In a browser no file can be looked for, and none is in the way.
fn is_absence(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound || IS_BROWSER
}

/// Tries `claim` on a name and its numbered variants, for as long as they are taken.
fn first_free<T>(family: &Path, claim: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
    numbered(family)
        .map(|name| claim(&name))
        .find(|claimed| !claimed.as_ref().is_err_and(is_taken))
        .unwrap_or_else(|| Err(io::ErrorKind::AlreadyExists.into()))
}

/// The file that `path` stands for, which need not exist.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn cannot_write(target: &Path, error: &io::Error) -> Error {
    Error::new(
        format!("cannot write {}: {error}", shown(target)),
        "check that the folder exists, may be written to and has room",
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn written(draft: io::Result<Draft>, content: &str) -> Draft {
        let draft = draft.unwrap();
        draft.file().write_all(content.as_bytes()).unwrap();
        draft
    }

    #[test]
    fn finished_work_whose_name_was_taken_gets_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let read = |name| fs::read_to_string(path(name)).unwrap();
        let [strict, lenient] =
            [(); 2].map(|()| Output::create(&path("a.rle.gz"), Overwrite::Refuse).unwrap());
        fs::write(path("a.rle.gz"), "theirs").unwrap();

        let error = strict.finish(written(strict.draft(), "second")).unwrap_err();
        assert!(error.remedy.contains("a-2.rle.gz"), "{error}");
        let lenient = lenient.or_next_name();
        assert_eq!(lenient.finish(written(lenient.draft(), "third")).unwrap(), path("a-3.rle.gz"));
        assert_eq!(
            ["a.rle.gz", "a-2.rle.gz", "a-3.rle.gz"].map(read),
            ["theirs", "second", "third"]
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }

    #[test]
    fn a_partial_file_stays_and_is_not_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let output = Output::create(&path("a.gif"), Overwrite::Allow).unwrap();
        drop(written(output.partial(), "cut short"));
        let again = written(output.partial(), "whole");
        assert_eq!(again.path(), path("a-2.partial.gif"));
        output.finish(again).unwrap();
        let read = |name| fs::read_to_string(path(name)).unwrap();
        assert_eq!(["a.partial.gif", "a.gif"].map(read), ["cut short", "whole"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
