//! A real X display of a test's own, with real key presses.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
};

use super::{
    CGOL, Folder, Ran, World, eventually,
    pictures::{Picture, through_ffmpeg},
    wait_for_text,
};

pub struct Desktop {
    pub folder: Folder,
    /// Stands in for the user's state folder.
    pub state: Folder,
    /// Holds a `zenity` that stands in for the system's file dialog.
    programs: Folder,
    pub server: Child,
    display: String,
    pub scale_factor: &'static str,
    /// Which of wgpu's sets of limits the graphics device has.
    pub limits: &'static str,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub child: Option<Child>,
    id: String,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1400x900x24 -noreset -nolisten tcp".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed: run tests/run");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let programs = Folder::new();
        programs.write("zenity", "#!/bin/sh\ncat \"$0.answer\"\n");
        std::fs::set_permissions(programs.path("zenity"), PermissionsExt::from_mode(0o755))
            .unwrap();
        Self {
            programs,
            folder: Folder::new(),
            state: Folder::new(),
            server,
            display: format!(":{}", number.trim()),
            scale_factor: "1",
            limits: "functionality",
        }
    }

    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = self.folder.command(program, line);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", self.scale_factor);
        command.env("XDG_STATE_HOME", self.state.path("")).env("WGPU_SETTINGS_PRIO", self.limits);
        let path =
            format!("{}:{}", self.programs.path("").display(), std::env::var("PATH").unwrap());
        command.env("PATH", path).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    pub fn output(&self, program: &str, line: &str) -> String {
        Ran::of(self.command(program, line).spawn().unwrap()).stdout.trim_end().to_owned()
    }

    /// Until this is called, the desktop has no file dialog.
    pub fn answer_dialogs_with(&self, name: &str) {
        self.programs.write("zenity.answer", format!("{}\n", self.folder.path(name).display()));
    }

    pub fn set_clipboard(&self, text: &str) {
        let mut xclip = self
            .command("xclip", "-selection clipboard")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        xclip.wait().unwrap();
        wait_for_text(text.trim_end(), || self.clipboard());
    }

    pub fn clipboard(&self) -> String {
        self.output("xclip", "-selection clipboard -o")
    }

    /// Starts cgol in 800x560, and gives its window the keyboard.
    pub fn open(&self, line: &str) -> Window<'_> {
        self.open_as_given(&format!("{line} --resolution 800x560"))
    }

    pub fn open_as_given(&self, line: &str) -> Window<'_> {
        let child = self.command(CGOL, line).spawn().unwrap();
        let search = format!("--pid {} --name tick", child.id());
        Window { desktop: self, child: Some(child), id: String::new() }.found_by(&search)
    }

    /// The window of another program, by xdotool's options for a search.
    pub fn window_of(&self, search: &str) -> Window<'_> {
        Window { desktop: self, child: None, id: String::new() }.found_by(search)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked nicely, it also removes its socket.
        super::press_ctrl_c(&self.server);
        let _ = self.server.wait();
    }
}

impl Window<'_> {
    fn found_by(mut self, search: &str) -> Self {
        self.id = eventually(|| {
            let found = self.xdotool(&format!("search --all --onlyvisible {search}"));
            found.lines().next().map(str::to_owned).ok_or("no window".to_owned())
        });
        self.xdotool("windowfocus --sync WINDOW");
        self
    }

    pub fn xdotool(&self, line: &str) -> String {
        self.desktop.output("xdotool", &line.replace("WINDOW", &self.id))
    }

    pub fn press(&self, keys: &str) -> &Self {
        self.xdotool(&format!("key {keys}"));
        self
    }

    /// Moves the pointer, and then does what `then` says.
    pub fn point(&self, (x, y): (usize, usize), then: &str) -> &Self {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} {then}"));
        self
    }

    #[track_caller]
    pub fn wait_for(&self, title: &str) -> String {
        wait_for_text(title, || self.xdotool("getwindowname WINDOW"))
    }

    pub fn picture(&self) -> Picture {
        let geometry = self.xdotool("getwindowgeometry --shell WINDOW");
        let [x, y, width, height] = ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|key| {
            geometry.lines().find_map(|line| line.strip_prefix(key)?.parse::<usize>().ok()).unwrap()
        });
        let grab = format!(
            "-f x11grab -draw_mouse 0 -video_size {width}x{height} -i {}+{x},{y} -frames:v 1",
            self.desktop.display
        );
        through_ffmpeg(self.desktop.command("ffmpeg", &grab), width, height).remove(0)
    }

    /// Waits until the screen shows exactly these cells.
    #[track_caller]
    pub fn shows(&self, world: &World) -> Picture {
        eventually(|| {
            let picture = self.picture();
            let cells = picture.cells(world);
            if cells.as_ref() == Some(world) {
                Ok(picture)
            } else {
                Err(format!("wanted {world:?}\nsaw {cells:?}"))
            }
        })
    }

    pub fn is_open(&mut self) -> bool {
        self.child.as_mut().unwrap().try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn closes(mut self) -> Ran {
        eventually(
            || if self.is_open() { Err("the window stayed open".to_owned()) } else { Ok(()) },
        );
        Ran::of(self.child.take().unwrap())
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
