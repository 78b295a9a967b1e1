//! What the page adds to the player: a first minute, a classroom, real elements, and hosts that fail it.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;

use crate::support::{
    Ran,
    browser::{Browser, Device, IS_OFFLINE, SITE},
    pictures::{CELL, probe},
    wait_for_text,
};

impl Browser {
    #[track_caller]
    pub fn wait_to_hear(&self, id: &str, words: &str) -> String {
        wait_for_text(words, || self.text(&format!("document.getElementById('{id}')?.textContent")))
    }
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_newcomer_is_told_what_this_is_and_can_play_it_all_with_a_screen_reader() {
    let browser = Browser::new(Device::Laptop);
    browser.open("");
    browser.wait_to_hear("narration", "Conway's Game of Life");
    let buttons = browser.buttons();
    for label in ["Take the tour, Open the library, Draw", "Yes, No", "Back to the start", "World"]
    {
        assert!(buttons.contains(label), "{buttons}");
    }
    browser.activate("World");
    browser.activate("The library");
    browser.wait_to_hear("panel", "ibrary");
    browser.activate("blinker");
    browser.wait_to_hear("standing", "Tick 0, 3 live cells. Start? (y or n):");
    browser.press("e o");
    browser.activate("block");
    browser.wait_to_hear("hints", "With it here");

    browser.open("?seed=blinker&ticks=3");
    browser.press("Tab");
    assert_eq!(browser.text("document.activeElement.textContent"), "Yes");
    browser.press("Enter");
    browser.wait_to_hear("standing", "Tick 3, 3 live cells. Oscillating with period 2");
    browser.press("Enter Space t");
    browser.wait_to_hear("hints", "Theme: ");
    browser.wait_until_idle();
    browser.wait_for_title("tick 3 - Continue?");
    browser.press("Tab n");
    browser.wait_for_title("tick 3 - Finished");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn the_first_picture_is_whole_and_finds_the_camera_at_rest() {
    // A canvas can be read at any time only if it is made to keep its picture.
    let source = "{ const canvas = HTMLCanvasElement.prototype, open = canvas.getContext;
        canvas.getContext = function (kind, wishes) { return open.call(this, kind, {...wishes, preserveDrawingBuffer: true}); };
        performance.mark = () => (window.first = cover.hidden && board.toDataURL()); }";
    for device in [Device::Laptop, Device::Phone] {
        let browser = Browser::new(device);
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
        for settings in ["?seed=diehard", "?seed=gosper-gun&edges=none", "?seed=glider&explain"] {
            browser.open(settings);
            browser.wait_until_idle();
            assert_eq!(browser.run("first === board.toDataURL()"), true, "{settings}");
        }
    }
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn with_reduced_motion_each_tick_is_drawn_at_once() {
    let browser = Browser::new(Device::Laptop);
    let still = json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]});
    browser.call("Emulation.setEmulatedMedia", still);
    browser.open("?seed=R-pentomino&edges=dead");
    // The frame that changes the title is the tick's first, in which a fade would have only begun.
    browser.run(&format!(
        "new MutationObserver(() => {{
            if (!document.title.includes('tick 1')) return;
            const copy = new OffscreenCanvas(board.width, board.height).getContext('2d');
            copy.drawImage(board, 0, 0);
            const {{ data }} = copy.getImageData(0, 0, board.width, board.height);
            const isCell = (at) => {CELL:?}.every((level, part) => Math.abs(data[at + part] - level) <= 2);
            window.firstDrawn ??= data.filter((_, at) => at % 4 == 0 && isCell(at)).length;
        }}).observe(document.querySelector('title'), {{ childList: true }})"
    ));
    browser.press("ArrowRight");
    browser.wait_for_title("tick 1");
    browser.wait_until_idle();
    let at_rest = browser.picture().count(CELL, 2);
    assert!(
        at_rest > 1000 && browser.run("firstDrawn") == at_rest,
        "{}",
        browser.run("firstDrawn")
    );
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_student_checks_an_output_a_teacher_prints_and_an_error_stays_with_its_caret() {
    let browser = Browser::new(Device::Laptop);
    let folder = &browser.folder;
    browser.open("?seed=glider&edges=dead");
    let (seed, output) = (
        "0 0 0 0\n1 1 1 0\n0 0 0 0\n0 0 0 0\n",
        "....\nXXX.\n....\n....\n\n.X..\n....\n.X..\n....\n",
    );
    browser.press("C");
    browser.wait_until("check.open");
    for text in [seed, output] {
        browser.call("Input.insertText", json!({"text": text}));
        browser.press("Tab");
    }
    browser.press("Tab Tab Tab Tab Enter");
    folder.write("a.seed", seed);
    let native = folder.cgol_with_input("check a.seed -", output).stdout;
    assert_eq!(browser.wait_to_hear("verdict", "ick 1").trim(), native.trim());

    browser.press("Escape");
    browser.wait_until("document.activeElement === board");
    browser.press("H");
    browser.wait_until("handout.open && sheet.naturalWidth > 0");
    folder.cgol("sheet glider --edges dead --out a.svg").ok();
    assert_eq!(browser.text("fetch(sheet.src).then((it) => it.text())"), folder.read("a.svg"));
    let paper = browser.call("Page.printToPDF", json!({"preferCSSPageSize": true}));
    let paper =
        base64::Engine::decode(&base64::prelude::BASE64_STANDARD, paper["data"].as_str().unwrap());
    assert!(String::from_utf8_lossy(&paper.unwrap()).contains("/Count 1\n"), "one page");
    browser.press("Escape");

    folder.write("bad.seed", "0 1 0\n0 l 0\n0 1 0\n");
    browser.drop_file("bad.seed");
    browser.wait_to_hear("error-text", "2 | 0 l 0\n    |   ^");
    browser.press("y");
    browser.wait_for_title("tick 9");
    assert_eq!(browser.run("error.hidden"), false);
    folder.write("either.txt", "ab\nba\n");
    browser.drop_file("either.txt");
    browser.wait_for_note("either.txt");
    assert!(!browser.text("notes.textContent").contains("--"));
}

#[test]
#[ignore = "needs Chromium, ffmpeg and web/build"]
fn a_take_comes_out_as_a_webm_with_sound_and_a_duration_and_travels_in_a_link() {
    let browser = Browser::new(Device::Laptop);
    browser.open("?seed=blinker&ticks=8");
    browser.press("y");
    browser.wait_for_title("tick 8 - Continue?");
    browser.press("D");
    browser.download("blinker-take.toml");
    // Drawing in software, it takes longer than one wait allows.
    let is_there = || browser.folder.files().contains(&"blinker-take.webm".to_owned());
    (0..3000)
        .take_while(|_| !is_there())
        .for_each(|_| _ = browser.run("new Promise((go) => setTimeout(go, 100))"));
    let pictures: f64 = probe(&browser.folder.path("blinker-take.webm"))
        .strip_prefix("vp9,1280,720,yuv420p,")
        .unwrap()
        .parse()
        .unwrap();
    let ask = |line| Ran::of(browser.folder.command("ffprobe", line).spawn().unwrap()).ok().stdout;
    let facts = ask(
        "-v error -of csv=p=0 -show_entries stream=codec_name:format=duration blinker-take.webm",
    );
    let ["vp9", "opus", seconds] = facts.lines().collect::<Vec<_>>()[..] else { panic!("{facts}") };
    assert!(
        (seconds.parse::<f64>().unwrap() - pictures / 30.0).abs() < 0.01 && pictures > 60.0,
        "{facts}"
    );
    let sought = ask(
        "-v error -of csv=p=0 -select_streams v -read_intervals 2.05%+#1 -show_entries packet=pts_time blinker-take.webm",
    );
    assert_eq!(sought.trim(), "2.000000");
    let loudness =
        browser.folder.command("ffmpeg", "-i blinker-take.webm -vn -af ebur128 -f null -").spawn();
    let loudness = Ran::of(loudness.unwrap()).stderr;
    assert!(
        ["I:         -15.", "I:         -16."].iter().any(|line| loudness.contains(line)),
        "{loudness}"
    );

    browser.press("L");
    browser.wait_until("share.open");
    browser.visit(&browser.text("link.value"));
    browser.wait_for_title("blinker - tick 8 - Continue?");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_phone_finds_a_symmetric_colony_and_plays_it() {
    let browser = Browser::new(Device::Phone);
    browser.open("?seed=block");
    for label in ["World", "Find a colony", "Symmetric"] {
        browser.activate(label);
    }
    let best = "[...controls.children].find((it) => it.textContent.includes('ticks'))";
    // The last wish's entries stay for a moment, and do nothing.
    browser.wait_until(&format!("document.title.includes('soup:') || {best}?.click()"));
    browser.wait_for_title("soup:D8_1/");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_phone_names_no_key_takes_the_tour_by_touch_and_carries_a_lifted_piece() {
    let browser = Browser::new(Device::Phone);
    let tap = |label: &str| {
        let place = format!(
            "[...controls.children].find((it) => it.textContent === {})?.getBoundingClientRect().toJSON()",
            json!(label)
        );
        browser.wait_until(&format!("Boolean({place})"));
        let place = browser.run(&place);
        let at = [["left", "right"], ["top", "bottom"]].map(|ends| {
            (1.5 * ends.map(|end| place[end].as_f64().unwrap()).iter().sum::<f64>()) as usize
        });
        browser.touch(&[[at.into(), at.into()]]);
    };
    let block = browser.folder.world("block");
    browser.open("?seed=block");
    let middle = browser.wait_for_cells(&block).middle_of((20, 40)).unwrap();
    tap("Select");
    let (row, col) = block.live()[0];
    browser.touch(&[[middle(row, col), middle(row + 1, col + 1)]]);
    tap("Edit");
    tap("Lift the selection");
    browser.wait_until("controls.textContent.includes('Put down')");
    browser.touch(&[[middle(10, 10), middle(4, 6)]]);
    let pinch = |from, to| {
        [[middle(14, from), middle(14, to)], [middle(14, 39 - from), middle(14, 39 - to)]]
    };
    browser.touch(&pinch(5, 15));
    tap("Put down");
    let mut moved = block.clone();
    for (r, c) in block.live() {
        (moved.0[r][c], moved.0[r - row + 3][c - col + 5]) = (false, true);
    }
    browser.wait_for_cells(&moved);
    tap("No");
    browser.wait_until("controls.textContent.includes('Start againFresh soup')");

    tap("View");
    tap("Take the tour");
    for words in ["John Conway", "eight neighbours"] {
        browser.wait_to_hear("narration", words);
        tap("Next");
    }
    tap("No");
    browser.wait_to_hear("narration", "Right!");
    tap("Leave");
    browser.wait_for_title("block - tick 0");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn it_loads_from_a_host_that_marks_gzip_and_then_plays_offline() {
    let browser = Browser::new(Device::Laptop);
    let site = SITE.replace("some/folder", "encoded");
    browser.visit(&format!("{site}?seed=glider"));
    browser.wait_for_title("glider - tick 0");
    // An older build's files go once this one's are kept.
    let older = json!(format!("{site}cgol-1/"));
    browser.wait_until(&format!("caches.match({}).then(Boolean)", json!(site)));
    browser.run(&format!("caches.open({older}).then(() => 0)"));
    browser.reload();
    browser.wait_until(&format!("caches.has({older}).then((has) => !has)"));
    let obstacles = browser.call("Page.getInstallabilityErrors", json!({}));
    assert_eq!(obstacles["installabilityErrors"], json!([]));

    IS_OFFLINE.store(true, Relaxed);
    browser.call("Network.clearBrowserCache", json!({}));
    browser.visit(&format!("{site}?seed=diehard&ticks=2&yes=0"));
    browser.wait_for_title("diehard - tick 0 - Start?");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_lost_context_comes_back_with_the_game_as_it_was_and_a_pinch_zooms_in_step() {
    let browser = Browser::new(Device::Laptop);
    let mut world = browser.folder.world("diehard");
    browser.open("?seed=diehard&ticks=3");
    let middle = browser.wait_for_cells(&world).middle_of((20, 40)).unwrap();
    for is_drawn_on in [false, true] {
        browser.press("y");
        world = world.after(3);
        let title = format!("tick {} - Continue?", if is_drawn_on { 6 } else { 3 });
        browser.wait_for_title(&title);
        if is_drawn_on {
            browser.press("e");
            browser.drag(middle(15, 3), middle(15, 3));
            world.0[15][3] = true;
            browser
                .wait_until("Object.keys(sessionStorage).some((key) => key.includes('drawing'))");
        }
        let lose = "sessionStorage.removeItem('cgol lost');
            board.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()";
        browser.loads_after("Runtime.evaluate", json!({"expression": lose}));
        browser.wait_for_title(&title);
        browser.wait_for_cells(&world);
    }

    let (before, (x, y)) = (browser.picture().count(CELL, 2), middle(5, 20));
    // Twice as large, in the two steps of a touchpad.
    for _ in 0..2 {
        let pinch = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": -34.657, "modifiers": 2});
        browser.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        browser.call("Input.dispatchMouseEvent", pinch);
    }
    browser.wait_until_idle();
    let cells = world.live().len() as f64;
    let area = (browser.picture().count(CELL, 2) as f64 / (cells - 1.0)) / (before as f64 / cells);
    assert!((3.5..4.7).contains(&area), "{area}");
}
