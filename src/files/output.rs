//! Output files that appear whole or not at all, and never replace another by accident.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::shown;
use crate::{
    error::{Error, Result},
    formats::Format,
    life::{Grid, Size},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overwrite {
    Refuse,
    Allow,
}

/// A hidden file beside the target, renamed to it by [`Output::finish`] and removed otherwise.
pub struct Output {
    target: PathBuf,
    draft: NamedTempFile,
    overwrite: Overwrite,
    /// What to call it if the target appears while it is being written.
    other_names: Box<dyn Iterator<Item = PathBuf> + Send + Sync>,
}

impl Output {
    /// Fails at once if the target could not be written in the end.
    pub fn create(target: &Path, overwrite: Overwrite) -> Result<Self> {
        if target.is_dir() {
            return Err(Error::new(format!("{} is a folder", shown(target)), "name a file"));
        }
        match target.symlink_metadata() {
            Ok(_) if overwrite == Overwrite::Refuse => return Err(already_exists(target)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(cannot_write(target, &error));
            }
            _ => {}
        }
        // Opened the ordinary way, the file gets the usual permissions and not a secret's.
        let open = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let folder = Path::new(".").join(target.parent().unwrap_or(Path::new("")));
        let draft = tempfile::Builder::new()
            .prefix(".cgol-")
            .make_in(folder, open)
            .map_err(|error| cannot_write(target, &error))?;
        Ok(Self {
            target: target.to_owned(),
            draft,
            overwrite,
            other_names: Box::new(std::iter::empty()),
        })
    }

    /// A file in the current directory, named after a seed and a tick, that is sure to be new.
    pub fn create_named(seed: &str, tick: u64, extension: &str) -> Result<Self> {
        let stem = seed.split('.').next().unwrap_or_default();
        let stem: String =
            stem.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("cgol");
        let (stem, extension) = (format!("{stem}-tick{tick}"), extension.to_owned());
        let mut free_names = (1..)
            .map(move |copy| match copy {
                1 => PathBuf::from(format!("{stem}.{extension}")),
                _ => PathBuf::from(format!("{stem}-{copy}.{extension}")),
            })
            .filter(|name| name.symlink_metadata().is_err());
        let output = Self::create(&free_names.next().unwrap_or_default(), Overwrite::Refuse)?;
        Ok(Self { other_names: Box::new(free_names), ..output })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// Where another program can write the content. The path is absolute.
    pub fn draft_path(&self) -> &Path {
        self.draft.path()
    }

    pub fn failure(&self, error: &io::Error) -> Error {
        cannot_write(&self.target, error)
    }

    /// Writes a world as the whole content.
    pub fn save(self, grid: &Grid, format: Format) -> Result<PathBuf> {
        let mut out = BufWriter::new(self.file());
        format
            .write(grid, &mut out)
            .and_then(|()| out.flush())
            .map_err(|error| self.failure(&error))?;
        drop(out);
        self.finish()
    }

    pub fn finish(self) -> Result<PathBuf> {
        self.file().sync_all().map_err(|error| self.failure(&error))?;
        let Self { target, draft, overwrite, mut other_names } = self;
        let renamed = if overwrite == Overwrite::Allow {
            draft.persist(&target)
        } else {
            draft.persist_noclobber(&target)
        };
        match renamed {
            Ok(_) => Ok(target),
            Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => {
                let target = other_names.next().ok_or_else(|| already_exists(&target))?;
                Self { target, draft: failed.file, overwrite, other_names }.finish()
            }
            Err(failed) => Err(cannot_write(&target, &failed.error)),
        }
    }
}

fn already_exists(target: &Path) -> Error {
    Error::new(
        format!("{} already exists", shown(target)),
        "choose another name, or add --force to replace it",
    )
}

fn cannot_write(target: &Path, error: &io::Error) -> Error {
    Error::new(
        format!("cannot write {}: {error}", shown(target)),
        "check that the folder exists, may be written to and has room",
    )
}

/// A file that is to hold a world, in the format that its extension names.
pub struct WorldFile {
    output: Output,
    format: Format,
}

impl WorldFile {
    pub fn create(target: &Path, size: Size, overwrite: Overwrite) -> Result<Self> {
        let format = Format::of_name(&target.to_string_lossy()).ok_or_else(|| {
            let known = Format::EXTENSIONS.map(|(extension, _)| extension).join(", ");
            Error::usage(
                format!("the extension of {} names no format for worlds", shown(target)),
                format!("use one of {known}; `cgol record` makes pictures and films"),
            )
        })?;
        if format.overflows(size) {
            return Err(Error::new(
                format!(
                    "a world of {size} makes over 1 GiB of text in this format, which cgol could not read back"
                ),
                "save it as .rle",
            ));
        }
        Ok(Self { output: Output::create(target, overwrite)?, format })
    }

    /// Returns a note if the format leaves anything out.
    pub fn save(self, grid: &Grid) -> Result<Option<String>> {
        let (path, lost) = (self.output.save(grid, self.format)?, self.format.losses(grid));
        Ok((!lost.is_empty()).then(|| {
            format!("{} does not hold {}; an .rle would", shown(&path), lost.join(" or "))
        }))
    }
}
