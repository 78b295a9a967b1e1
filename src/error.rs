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
        if cfg!(target_family = "wasm") {
            return self.help_in_a_page();
        }
        let line = |Offer { meaning, command, options }: &Offer| {
            format!("\n  if {meaning}: {command} {options}")
        };
        self.remedy.clone() + &self.offers.iter().map(line).collect::<String>()
    }

    /// Where there is no command line to give an option on.
    pub(crate) fn help_in_a_page(&self) -> String {
        let meanings: Vec<_> = self.offers.iter().map(|offer| offer.meaning.as_str()).collect();
        match for_a_page(&self.remedy) {
            _ if !meanings.is_empty() => {
                format!(
                    "it could be that {}. Save it as rows of 0 and 1, which have one meaning",
                    meanings.join(", or that ")
                )
            }
            remedy if remedy.is_empty() => "the desktop program has an option for this".to_owned(),
            remedy => remedy,
        }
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

/// The same words without their advice for a command line. The world's options are a page's settings
/// too, and keep their names.
pub(crate) fn for_a_page(words: &str) -> String {
    let settings = ["rows", "cols", "at", "edges", "from"];
    let words = settings.iter().fold(words.to_owned(), |words, name| {
        words.replace(&format!("--{name} "), &format!("{name} "))
    });
    let has_option = |clause: &str| {
        clause.split(' ').any(|word| {
            word.starts_with("`cgol")
                || word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        })
    };
    words.split("; ").filter(|clause| !has_option(clause)).collect::<Vec<_>>().join("; ")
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
