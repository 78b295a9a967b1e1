//! What GIF and APNG share: delays in whole numbers, and a file that is complete after every frame.

use std::{
    cell::{Cell, RefCell},
    io::{self, Seek, SeekFrom, Write},
    rc::Rc,
};

use crate::platform::saving::File;

/// Turns moments into whole-number delays whose rounding never adds up.
pub struct Delays {
    per_second: f64,
    shortest: u64,
    written: u64,
}

impl Delays {
    pub fn new(per_second: u16, shortest: u64) -> Self {
        Self { per_second: per_second.into(), shortest, written: 0 }
    }

    /// The delay that reaches `second`, in several pieces if one cannot hold it.
    pub fn until(&mut self, second: f64) -> impl Iterator<Item = u16> + use<> {
        let delay = ((second * self.per_second).round() as u64)
            .saturating_sub(self.written)
            .max(self.shortest);
        self.written += delay;
        let pieces = delay.div_ceil(u16::MAX.into());
        (0..pieces).map(move |piece| ((delay + piece) / pieces) as u16)
    }
}

/// A file that always closes with its format's `ending`. What is written waits for [`Self::commit`].
/// Clones share the file, so that an encoder can own one.
#[derive(Clone)]
pub struct GrowingFile<'a> {
    file: &'a File,
    ending: &'static [u8],
    waiting: Rc<RefCell<Vec<u8>>>,
    /// Where the ending starts.
    length: Rc<Cell<u64>>,
}

impl<'a> GrowingFile<'a> {
    pub fn new(file: &'a File, ending: &'static [u8]) -> Self {
        Self { file, ending, waiting: Rc::default(), length: Rc::default() }
    }

    pub fn commit(&self) -> io::Result<()> {
        let (mut bytes, start) = (self.waiting.take(), self.length.get());
        self.length.set(start + bytes.len() as u64);
        bytes.extend(self.ending);
        // The old ending is written over last, so a long write that is cut short spoils nothing.
        let (head, rest) = bytes.split_at(self.ending.len());
        self.write_at(start + head.len() as u64, rest)?;
        self.write_at(start, head)
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.file;
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)
    }
}

impl Write for GrowingFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.waiting.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
