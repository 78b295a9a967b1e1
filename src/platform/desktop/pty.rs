//! Another program on a pseudo-terminal of its own, within limits. Only Unix has these here.

use std::{io, process::ExitStatus, time::Duration};

pub use system::Hosted;

#[cfg_attr(not(unix), expect(dead_code))]
pub enum Event {
    Printed,
    Quiet,
    /// All that it printed has been read.
    Ended(ExitStatus),
}

#[cfg(unix)]
mod system {
    use std::{
        io::{Read, Write},
        process::{Child, Command},
    };

    use pty_process::blocking::Pty;
    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        process::{Pid, Signal, kill_process_group},
        termios::{LocalModes, tcgetattr},
    };
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    use super::{super::cleanup::Cleanup, *};

    /// Every process on its terminal ends when this is dropped.
    pub struct Hosted {
        terminal: Pty,
        child: Child,
        group: Option<Cleanup>,
    }

    impl Hosted {
        pub fn start(command: Command, rows: u16, cols: u16) -> io::Result<Self> {
            let plain = |error| match error {
                pty_process::Error::Io(error) => error,
                other => io::Error::other(other),
            };
            // One at a time, so that no program inherits the terminal of another.
            let ((terminal, child), group) = Cleanup::after(|| {
                let (terminal, far_end) = pty_process::blocking::open().map_err(plain)?;
                terminal.resize(pty_process::Size::new(rows, cols)).map_err(plain)?;
                let command = pty_process::blocking::Command::from(command);
                let child = command.spawn(far_end).map_err(plain)?;
                let (group, session) = (Pid::from_child(&child), child.id());
                Ok(((terminal, child), move || {
                    let _ = kill_process_group(group, Signal::KILL);
                    // A shell may have put some in groups of their own.
                    each_of_session(session, |process| _ = process.kill());
                }))
            })?;
            #[cfg(target_os = "linux")]
            {
                use rustix::process::{Resource, Rlimit, prlimit};
                for (resource, most) in [(Resource::Fsize, 256 << 20), (Resource::Core, 0)] {
                    let limit = Rlimit { current: Some(most), maximum: Some(most) };
                    let _ = prlimit(Some(Pid::from_child(&child)), resource, limit);
                }
            }
            Ok(Self { terminal, child, group: Some(group) })
        }

        /// Adds what the program prints next to `output`, unless it is quiet for so long.
        pub fn listen(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<Event> {
            // Asked first, so that nothing can be printed between the last look and the end.
            let status = self.child.try_wait()?;
            let wait = Timespec::try_from(if status.is_some() { Duration::ZERO } else { patience });
            let mut watched = [PollFd::new(&self.terminal, PollFlags::IN)];
            let mut buffer = [0; 1 << 14];
            match poll(&mut watched, wait.ok().as_ref()) {
                Ok(0) => {}
                // Reading fails once the program has closed its terminal.
                Ok(_) => match self.terminal.read(&mut buffer) {
                    Ok(0) | Err(_) => std::thread::sleep(patience / 4),
                    Ok(count) => {
                        output.extend(&buffer[..count]);
                        return Ok(Event::Printed);
                    }
                },
                Err(_) => return Ok(Event::Quiet),
            }
            Ok(status.map_or(Event::Quiet, Event::Ended))
        }

        /// Whether the program gets nothing until Enter is pressed.
        pub fn takes_lines(&self) -> bool {
            tcgetattr(&self.terminal)
                .is_ok_and(|modes| modes.local_modes.contains(LocalModes::ICANON))
        }

        pub fn press(&mut self, keys: &str) {
            let _ = self.terminal.write_all(keys.as_bytes());
        }

        /// In bytes, with all that it has started.
        pub fn memory(&self) -> u64 {
            let mut bytes = 0;
            each_of_session(self.child.id(), |process| bytes += process.memory());
            bytes
        }
    }

    fn each_of_session(leader: u32, visit: impl FnMut(&sysinfo::Process)) {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
        let leader = Some(sysinfo::Pid::from_u32(leader));
        system.processes().values().filter(|one| one.session_id() == leader).for_each(visit);
    }

    impl Drop for Hosted {
        fn drop(&mut self) {
            self.group = None;
            let _ = self.child.wait();
        }
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub enum Hosted {}

    impl Hosted {
        pub fn start(_: std::process::Command, _: u16, _: u16) -> io::Result<Self> {
            Err(io::Error::new(
                io::ErrorKind::Unsupported,
                "on Windows, cgol grades only inside WSL",
            ))
        }

        pub fn listen(&mut self, _: &mut Vec<u8>, _: Duration) -> io::Result<Event> {
            match *self {}
        }

        pub fn takes_lines(&self) -> bool {
            match *self {}
        }

        pub fn press(&mut self, _: &str) {}

        pub fn memory(&self) -> u64 {
            match *self {}
        }
    }
}
