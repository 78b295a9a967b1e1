//! The one kind of error that reaches a user: what is wrong, and what to do about it.

use std::{fmt, io};

/// A failure, described for the person who ran into it.
#[derive(Debug)]
pub struct Error {
    pub(crate) kind: Kind,
    pub(crate) problem: String,
    /// The offending line of a file, with a mark under the place.
    pub(crate) excerpt: Option<String>,
    pub(crate) remedy: String,
    pub(crate) offers: Vec<Offer>,
}

/// A way to run a command again that settles what was in doubt.
#[derive(Debug)]
pub(crate) struct Offer {
    pub meaning: String,
    pub command: String,
    /// What to add to it.
    pub options: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Failure,
    /// The arguments are wrong whatever the files hold.
    Usage,
    /// Whoever was reading the output has gone, which is no failure.
    ClosedPipe,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        let (problem, remedy) = (problem.into(), remedy.into());
        Self { kind: Kind::Failure, problem, excerpt: None, remedy, offers: Vec::new() }
    }

    /// The remedy, with a line for each offer.
    pub(crate) fn help(&self) -> String {
        let line = |Offer { meaning, command, options }: &Offer| {
            format!("\n  if {meaning}: {command} {options}")
        };
        self.remedy.clone() + &self.offers.iter().map(line).collect::<String>()
    }

    pub(crate) fn usage(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { kind: Kind::Usage, ..Self::new(problem, remedy) }
    }

    /// What a build without the `window` feature says when asked for a window or a film.
    #[cfg(not(feature = "window"))]
    pub(crate) fn built_without_graphics(wanted: &str) -> Self {
        Self::new(
            format!("this cgol was built without graphics, so it cannot {wanted}"),
            "install it again with its default features, which include `window`",
        )
    }

    /// What is left to say of a job that has panicked.
    pub(crate) fn unexpected(work: &str) -> Self {
        Self::new(
            format!("{work} stopped unexpectedly"),
            "please report this, with the output of --verbose",
        )
    }

    /// A failure to write to standard output.
    pub(crate) fn output(error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe {
            Kind::ClosedPipe
        } else {
            Kind::Failure
        };
        Self {
            kind,
            ..Self::new(format!("cannot write the output: {error}"), "check where it is sent")
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.problem)?;
        if let Some(excerpt) = &self.excerpt {
            writeln!(f, "{excerpt}")?;
        }
        write!(f, "help: {}", self.help())
    }
}

impl std::error::Error for Error {}
