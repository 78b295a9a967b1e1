//! Other programs and libraries that run beside cgol.

use std::process::{Command, ExitStatus};

/// Keeps the terminal's Ctrl-C from the program that `command` starts.
pub fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

/// The name of the signal that ended a program, if one did.
#[cfg(unix)]
pub fn killed_by(status: ExitStatus) -> Option<&'static str> {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status)?;
    Some(signal_hook::low_level::signal_name(signal).unwrap_or("a signal"))
}

#[cfg(not(unix))]
pub fn killed_by(_: ExitStatus) -> Option<&'static str> {
    None
}

/// Drops all that is written to standard error while the result lives. Graphics drivers write their
/// own remarks there as they start.
pub fn silence_stderr() -> Option<Silence> {
    #[cfg(unix)]
    {
        let real = rustix::io::fcntl_dupfd_cloexec(std::io::stderr(), 0).ok()?;
        rustix::stdio::dup2_stderr(std::fs::File::create("/dev/null").ok()?).ok()?;
        Some(Silence { real })
    }
    #[cfg(not(unix))]
    None
}

pub struct Silence {
    #[cfg(unix)]
    real: std::os::fd::OwnedFd,
}

#[cfg(unix)]
impl Drop for Silence {
    fn drop(&mut self) {
        let _ = rustix::stdio::dup2_stderr(&self.real);
    }
}
