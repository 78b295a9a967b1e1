//! The built site on a server of our own, and Chromium driven through its debugging pipe.

use std::{
    cell::RefCell,
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Stdio},
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{
    Folder, World, eventually,
    pictures::{self, Picture},
    wait_for_text,
};

/// The site's address. It is in a folder, and its server sends no header but the content's type.
pub static SITE: LazyLock<String> = LazyLock::new(|| {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/some/folder/", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            thread::spawn(move || answer(stream));
        }
    });
    address
});

/// While it is set, the server hangs up on everyone. Only who has the [`turn`] may set it.
pub static IS_OFFLINE: AtomicBool = AtomicBool::new(false);

/// Drawing in software, one browser takes all the processor that there is.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    IS_OFFLINE.store(false, Relaxed);
    turn
}

/// What `web/build` has written.
pub fn site_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("web");
    assert!(folder.join("index.html").exists(), "run web/build first, as tests/run does");
    folder
}

fn answer(mut stream: TcpStream) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split([' ', '?']).nth(1)?;
    if IS_OFFLINE.load(Relaxed) {
        return None;
    }
    // This folder's host says of a gzipped file that it is encoded.
    let encoded = path.strip_prefix("/encoded/");
    let name = encoded.or(path.strip_prefix("/some/folder/"));
    let name = name.map(|name| if name.is_empty() { "index.html" } else { name });
    let (status, body) = match name.and_then(|name| fs::read(site_folder().join(name)).ok()) {
        Some(body) => ("200 OK", body),
        // Someone else's page, to embed the game in.
        None if path == "/blog" => {
            ("200 OK", b"<!doctype html><body style='margin:0;height:9000px'>".to_vec())
        }
        None => ("404 Not Found", Vec::new()),
    };
    let kind = match path.rsplit_once('.') {
        None => "text/html",
        Some((_, "js")) => "text/javascript",
        Some((_, "css")) => "text/css",
        Some((_, "svg")) => "image/svg+xml",
        Some(_) => "application/octet-stream",
    };
    let is_encoded = encoded.is_some() && body.starts_with(&[0x1f, 0x8b]);
    let encoding = if is_encoded { "Content-Encoding: gzip\r\n" } else { "" };
    write!(stream, "HTTP/1.0 {status}\r\nContent-Type: {kind}\r\n{encoding}\r\n").ok()?;
    stream.write_all(&body).ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Laptop,
    /// 360x640, at a pixel ratio of 3.
    Phone,
    WithoutWebGl,
}

pub struct Browser {
    /// Where downloads go.
    pub folder: Folder,
    chromium: RefCell<Child>,
    replies: RefCell<BufReader<ChildStdout>>,
    events: RefCell<Vec<Value>>,
    session: Value,
    _turn: MutexGuard<'static, ()>,
}

/// Counts the frames that a page draws.
const COUNT_FRAMES: &str =
    "window.frames_ = 0; { const gl = WebGL2RenderingContext.prototype, draw = gl.drawArrays;
    gl.drawArrays = function (...all) { frames_++; return draw.apply(this, all); }; }";

impl Browser {
    pub fn new(device: Device) -> Self {
        let _turn = turn();
        let folder = Folder::new();
        let mut command = folder.command("sh", "-c");
        command
            .args([r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .stderr(Stdio::null());
        let flags = "--headless --remote-debugging-pipe --user-data-dir=profile --enable-unsafe-swiftshader \
            --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic";
        command.args(flags.split_whitespace());
        let is_root = folder.path("").metadata().unwrap().uid() == 0;
        command.args(is_root.then_some("--no-sandbox"));
        command.args((device == Device::WithoutWebGl).then_some("--disable-3d-apis"));
        let mut chromium = command.spawn().unwrap();
        let replies = RefCell::new(BufReader::new(chromium.stdout.take().unwrap()));
        let (events, session) = Default::default();
        let mut browser =
            Self { folder, chromium: RefCell::new(chromium), replies, events, session, _turn };

        let downloads = json!({"behavior": "allow", "downloadPath": browser.folder.path("")});
        browser.call("Browser.setDownloadBehavior", downloads);
        browser.call(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let is_phone = device == Device::Phone;
        let [width, height, ratio] = if is_phone { [360, 640, 3] } else { [960, 600, 1] };
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": is_phone});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": is_phone, "maxTouchPoints": 2}),
        );
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.call("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": COUNT_FRAMES}));
        browser
    }

    /// One command of the DevTools protocol. Every event on the way is checked and kept.
    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        let mut message = json!({"id": 1, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        let mut chromium = self.chromium.borrow_mut();
        chromium.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.borrow_mut().read_until(0, &mut bytes).unwrap();
            assert!(bytes.pop().is_some(), "Chromium has gone");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            match reply["method"].as_str() {
                None if reply["error"].is_null() => return reply["result"].take(),
                None | Some("Runtime.exceptionThrown" | "Page.javascriptDialogOpening") => {
                    panic!("{method}: {reply}")
                }
                Some("Network.requestWillBeSent") => {
                    let address = reply["params"]["request"]["url"].as_str().unwrap();
                    let own = SITE.trim_end_matches("some/folder/");
                    assert!(
                        address.trim_start_matches("blob:").starts_with(own)
                            || address.starts_with("data:"),
                        "it asked for {address}"
                    );
                }
                Some(_) => self.events.borrow_mut().push(reply),
            }
        }
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> Value {
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn text(&self, script: &str) -> String {
        self.run(script).as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        eventually(|| {
            (self.run(condition) == true).then_some(()).ok_or(format!("never {condition}"))
        });
    }

    pub fn visit(&self, address: &str) {
        for url in ["about:blank", address] {
            self.call("Page.navigate", json!({"url": url}));
        }
    }

    pub fn reload(&self) {
        self.loads_after("Page.reload", json!({}));
    }

    /// Gives a command, and waits until the page has loaded anew.
    pub fn loads_after(&self, method: &str, params: Value) {
        self.events.borrow_mut().clear();
        self.call(method, params);
        eventually(|| {
            // Unlike a script, this can be asked of a page that is going away.
            self.call("Browser.getVersion", json!({}));
            let has_loaded = |event: &Value| event["method"] == "Page.loadEventFired";
            self.events.borrow().iter().any(has_loaded).then_some(()).ok_or("no load".to_owned())
        });
    }

    /// Opens the site with these settings, and waits for its first picture.
    #[track_caller]
    pub fn open(&self, settings: &str) {
        self.visit(&format!("{}{settings}", *SITE));
        self.wait_for_title("cgol - ");
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        wait_for_text(words, || self.text("document.title"));
    }

    /// Waits for a note, which the page also hands to screen readers.
    #[track_caller]
    pub fn wait_for_note(&self, words: &str) {
        wait_for_text(words, || self.text("document.getElementById('notes')?.textContent"));
    }

    /// The names of the buttons that a screen reader finds, parted by commas.
    pub fn buttons(&self) -> String {
        let tree = self.call("Accessibility.getFullAXTree", json!({}));
        let nodes = tree["nodes"].as_array().unwrap().iter();
        let buttons = nodes.filter(|node| node["role"]["value"] == "button");
        buttons.filter_map(|node| node["name"]["value"].as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Works a button as a screen reader does.
    #[track_caller]
    pub fn activate(&self, label: &str) {
        let find =
            format!("[...controls.children].find((it) => it.textContent === {})", json!(label));
        self.wait_until(&format!("Boolean({find})"));
        self.run(&format!("{find}.focus(), {find}.click()"));
    }

    /// Waits until the page has stopped drawing, and returns its count of frames.
    #[track_caller]
    pub fn wait_until_idle(&self) -> Value {
        let script = "(async () => { const before = frames_;
            for (let turn = 0; turn < 30; turn++) await new Promise(requestAnimationFrame);
            return before === frames_ ? before : null; })()";
        eventually(|| {
            Some(self.run(script)).filter(Value::is_number).ok_or("it goes on drawing".to_owned())
        })
    }

    /// Letters, parted by spaces. `^s` is Ctrl+S, and a capital has Shift.
    pub fn press(&self, keys: &str) {
        for chord in keys.split(' ') {
            let key = chord.strip_prefix('^').unwrap_or(chord);
            let (capital, is_letter) = (key.to_uppercase(), key.len() == 1);
            let modifiers =
                2 * u8::from(key != chord) + 8 * u8::from(is_letter && key != key.to_lowercase());
            let (code, number) = match key {
                "Enter" => (key.to_owned(), 13),
                "Escape" => (key.to_owned(), 27),
                "Tab" => (key.to_owned(), 9),
                "Space" => (key.to_owned(), 32),
                _ => (format!("Key{capital}"), capital.as_bytes()[0]),
            };
            let (key, text) = match key {
                "Space" => (" ", " "),
                "Enter" => (key, "\r"),
                _ => (key, ""),
            };
            for kind in [if text.is_empty() { "rawKeyDown" } else { "keyDown" }, "keyUp"] {
                let event = json!({"type": kind, "key": key, "text": text, "code": code, "modifiers": modifiers, "windowsVirtualKeyCode": number});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    pub fn drag(&self, from: (usize, usize), to: (usize, usize)) {
        let steps = [
            ("mouseMoved", from, 0),
            ("mousePressed", from, 1),
            ("mouseMoved", to, 1),
            ("mouseReleased", to, 0),
        ];
        for (kind, (x, y), buttons) in steps {
            let button = if buttons == 0 && kind == "mouseMoved" { "none" } else { "left" };
            let event = json!({"type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Each finger goes from one physical pixel of a phone to another.
    pub fn touch(&self, fingers: &[[(usize, usize); 2]]) {
        const STEPS: usize = 4;
        let at = |step: usize| -> Vec<Value> {
            let between = |from: usize, to: usize| {
                (from * (STEPS - step) + to * step) as f64 / (3 * STEPS) as f64
            };
            let places = fingers.iter().enumerate();
            places.map(|(id, [from, to])| json!({"id": id, "x": between(from.0, to.0), "y": between(from.1, to.1)})).collect()
        };
        let send = |kind: &str, points: Vec<Value>| {
            self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        };
        send("touchStart", at(0));
        if fingers.iter().any(|[from, to]| from != to) {
            (1..=STEPS).for_each(|step| send("touchMove", at(step)));
        }
        send("touchEnd", Vec::new());
    }

    /// Answers the dialog that the page has opened with a file of the folder.
    pub fn choose_file(&self, name: &str) {
        let input = eventually(|| {
            self.run("0");
            let mut events = self.events.borrow_mut();
            let opened = events.drain(..).find(|event| event["method"] == "Page.fileChooserOpened");
            opened
                .map(|event| event["params"]["backendNodeId"].clone())
                .ok_or("no dialog".to_owned())
        });
        self.call(
            "DOM.setFileInputFiles",
            json!({"backendNodeId": input, "files": [self.folder.path(name)]}),
        );
    }

    pub fn drop_file(&self, name: &str) {
        let data = json!({"items": [], "files": [self.folder.path(name)], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call(
                "Input.dispatchDragEvent",
                json!({"type": kind, "x": 200, "y": 200, "data": data}),
            );
        }
    }

    /// Waits for a download whose name ends so.
    #[track_caller]
    pub fn download(&self, ending: &str) -> String {
        eventually(|| {
            self.run("0");
            let files = self.folder.files();
            files
                .iter()
                .find(|name| name.ends_with(ending))
                .cloned()
                .ok_or(format!("no {ending} in {files:?}"))
        })
    }

    pub fn picture(&self) -> Picture {
        let shot = self.call("Page.captureScreenshot", json!({"optimizeForSpeed": true}));
        self.folder.write("screen.shot", STANDARD.decode(shot["data"].as_str().unwrap()).unwrap());
        pictures::decode(&self.folder.path("screen.shot")).remove(0).0
    }

    /// Waits until a screenshot shows these cells.
    #[track_caller]
    pub fn wait_for_cells(&self, wanted: &World) -> Picture {
        eventually(|| {
            let picture = self.picture();
            let shown = picture.cells(wanted);
            if shown.as_ref() == Some(wanted) {
                Ok(picture)
            } else {
                Err(format!("wanted {wanted:?}\nbut saw {shown:?}"))
            }
        })
    }
}

impl Drop for Browser {
    /// It ends when its pipe closes, and takes its other processes along.
    fn drop(&mut self) {
        let chromium = self.chromium.get_mut();
        drop(chromium.stdin.take());
        let _ = chromium.wait();
    }
}
