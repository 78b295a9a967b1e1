//! Files that are written in memory, and arrive as downloads once they are whole.

use std::{
    cell::RefCell,
    fs::Metadata,
    io::{self, Cursor, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::page;

const LARGEST_FILE: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Usual,
    OwnerOnly,
}

/// Like the system's files, it is used through a shared reference.
#[derive(Default)]
pub struct File(RefCell<Cursor<Vec<u8>>>);

impl File {
    fn take(&self) -> Vec<u8> {
        self.0.take().into_inner()
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut content = self.0.borrow_mut();
        if content.position() + bytes.len() as u64 > LARGEST_FILE {
            let most = LARGEST_FILE >> 20;
            return Err(io::Error::other(format!("a page saves no more than {most} MiB")));
        }
        content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for &File {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(bytes)
    }
}

impl Seek for &File {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.borrow_mut().seek(place)
    }
}

/// A file that is being written.
pub struct Draft {
    file: File,
    path: PathBuf,
    is_lasting: bool,
}

impl Draft {
    pub fn hidden(_: &Path, _: Access) -> io::Result<Self> {
        Ok(Self { file: File::default(), path: PathBuf::new(), is_lasting: false })
    }

    /// A file that arrives under this name if it is never finished.
    pub fn lasting(path: &Path, _: Access) -> io::Result<Self> {
        Ok(Self { file: File::default(), path: path.to_owned(), is_lasting: true })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> u64 {
        self.file.0.borrow().get_ref().len() as u64
    }

    pub fn copy_access(&self, _: &Metadata) {}

    pub fn close(self) -> io::Result<Closed> {
        Ok(Closed(self.file.take()))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if self.is_lasting && self.bytes() > 0 {
            download(&self.path, &self.file.take());
        }
    }
}

/// A whole file. The browser finds it a free name.
pub struct Closed(Vec<u8>);

impl Closed {
    pub fn rename_over(&self, target: &Path) -> io::Result<()> {
        self.rename_to_new(target)
    }

    pub fn rename_to_new(&self, target: &Path) -> io::Result<()> {
        download(target, &self.0);
        Ok(())
    }
}

fn download(path: &Path, bytes: &[u8]) {
    page::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
}
