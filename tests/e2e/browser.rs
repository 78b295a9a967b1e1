//! The site that `web/build` makes, in Chromium, with real keys, a mouse and fingers.

use serde_json::json;

use crate::support::{
    World,
    browser::{Browser, Device, SITE, site_folder},
    eventually,
    pictures::{self, ACCENT, CELL, Picture},
};

const IS_HELD: &str = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))";

/// The middle of the one button in the accent's colour.
fn likely_button(picture: &Picture) -> (usize, usize) {
    let below = picture.pixels.len() / picture.width * 3 / 5;
    let lower = Picture { pixels: picture.pixels[below * picture.width..].to_vec(), ..*picture };
    let [left, top, right, bottom] = lower.extent_of(ACCENT).unwrap();
    (left.midpoint(right), below + top.midpoint(bottom))
}

fn with_cells(mut world: World, cells: impl IntoIterator<Item = (usize, usize)>) -> World {
    cells.into_iter().for_each(|(row, col)| world.0[row][col] = true);
    world
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn the_classroom_game_plays_by_keys_and_can_start_again() {
    let browser = Browser::new(Device::Laptop);
    let start = browser.folder.world("diehard --rows 24 --cols 44");
    browser.open("?seed=diehard&ticks=3&rows=24&cols=44");
    browser.wait_for_title("cgol - diehard - tick 0 - Start? (y or n):");
    browser.wait_for_cells(&start);
    for tick in [3, 6] {
        browser.press("y");
        browser.wait_for_title(&format!("tick {tick} - Continue? (y or n):"));
        browser.wait_for_cells(&start.after(tick));
    }
    assert!(browser.wait_until_idle().as_u64() > Some(0), "no frame was ever counted");

    browser.press("n");
    browser.wait_for_title("tick 6 - Finished");
    browser.wait_until_idle();
    assert!(browser.buttons().contains("Fresh soup"));
    let again = likely_button(&browser.picture());
    browser.drag(again, again);
    browser.wait_for_title("tick 0 - Start?");
    browser.wait_for_cells(&start);

    browser.press("o b l o c k Enter");
    browser.wait_for_title("block - tick 0 - Start?");
    browser.press("y");
    browser.wait_for_title("block - tick 1 - Finished");
    browser.press("r");
    browser.wait_for_title("block - tick 0 - Start?");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_drawing_survives_a_reload_and_travels_in_a_link() {
    let browser = Browser::new(Device::Laptop);
    let glider = browser.folder.world("glider.seed");
    browser.open("?seed=glider&ticks=2&edges=dead");
    let middle = browser.wait_for_cells(&glider).middle_of((20, 40)).unwrap();
    browser.press("e");
    browser.drag(middle(12, 20), middle(12, 24));
    let drawn = with_cells(glider.clone(), (20..25).map(|col| (12, col)));
    browser.wait_for_cells(&drawn);
    for _ in 0..2 {
        browser.wait_until("Object.values(sessionStorage).some((kept) => kept.includes('5o'))");
        browser.wait_until(&format!("!{IS_HELD}"));
        browser.reload();
        browser.wait_for_title("glider - tick 0");
        browser.wait_for_cells(&drawn);
    }

    browser.press("y");
    browser.wait_for_title("tick 2 - Continue?");
    browser.press("S");
    browser.wait_until("document.getElementById('copied').textContent === 'The link is copied.'");
    let link = browser.text("navigator.clipboard.readText()");
    assert!(browser.text("document.getElementById('frame').value").starts_with("<iframe src="));
    browser.visit(&link);
    browser.wait_for_title("tick 2 - Start?");
    browser.wait_for_cells(&drawn.after(2));
    browser.press("y");
    browser.wait_for_title("tick 4 - Continue?");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn files_arrive_by_picker_drop_and_paste_and_a_bad_one_harms_nothing() {
    let browser = Browser::new(Device::Laptop);
    let folder = &browser.folder;
    folder.write(
        "mine.seed",
        "\u{feff}0 0 0 0 0\r\n0 0 1 0 0\r\n0 0 0 1 0\r\n0 1 1 1 0\r\n0 0 0 0 0\r\n",
    );
    folder.write("bad.seed", "0 1 0\n0 l 0\n0 1 0\n");
    folder.write("toad.rle", "x = 4, y = 2, rule = B3/S23:P40,20\nb3o$3o!");
    browser.open("?seed=pulsar");
    browser.press("^o");
    browser.choose_file("mine.seed");
    browser.wait_for_title("mine.seed - tick 0");
    browser.wait_for_cells(&folder.world("mine.seed"));

    browser.drop_file("bad.seed");
    browser.wait_to_hear("error-text", "bad.seed, line 2, column 3");
    browser.wait_for_title("mine.seed");
    browser.drop_file("toad.rle");
    browser.wait_for_cells(&folder.world("toad.rle"));
    browser.wait_until("Object.values(sessionStorage).join().includes('b3o$3o')");
    browser.reload();
    browser.wait_for_title("toad.rle");
    browser.wait_for_cells(&folder.world("toad.rle"));

    browser.run("navigator.clipboard.writeText('XX.\\nX.X\\n.X.')");
    browser.press("^v");
    folder.write("boat.txt", "XX.\nX.X\n.X.");
    browser.wait_for_cells(&folder.world("boat.txt"));
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_dropped_table_plays_its_pattern_and_is_saved_with_it() {
    let browser = Browser::new(Device::Laptop);
    let folder = &browser.folder;
    let table =
        "@RULE Ageing\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    folder.write("Ageing.rule", table);
    folder.write("young.rle", "x = 3, y = 1, rule = Ageing:P9,9\nA.A!");
    browser.open("?seed=pulsar");
    browser.drop_file("Ageing.rule");
    browser.wait_for_note("The rule is now Ageing");
    browser.drop_file("young.rle");
    browser.wait_for_title("young.rle");
    browser.press("ArrowRight");
    browser.wait_for_title("tick 1");
    browser.press("^s");
    let saved = folder.read(&browser.download("-tick1.rle"));
    assert!(saved.contains("B.B!") && saved.contains("@RULE Ageing"), "{saved}");
}

#[test]
#[ignore = "needs Chromium, ffmpeg and web/build"]
fn the_native_program_and_ffmpeg_open_what_is_downloaded() {
    let browser = Browser::new(Device::Laptop);
    let folder = &browser.folder;
    let start = folder.world("R-pentomino.seed");
    browser.open("?seed=R-pentomino&ticks=3&edges=dead");
    browser.press("v y");
    browser.wait_for_title("tick 3 - Continue?");
    browser.press("v");
    let film = pictures::decode(&folder.path(&browser.download(".gif")));
    assert_eq!(film.last().unwrap().0.cells(&start), Some(start.after(3)));
    assert!(film.len() > 1);

    browser.press("^s p");
    let saved = browser.download("-tick3.rle");
    assert_eq!(folder.world(&saved), start.after(3));
    assert_eq!(folder.json(&format!("run {saved} --ticks 0"))["tick"], 3);
    let still = pictures::decode(&folder.path(&browser.download(".png"))).remove(0).0;
    assert_eq!(still.cells(&start), Some(start.after(3)));

    browser.press("V y");
    browser.wait_for_title("tick 6 - Continue?");
    browser.press("V");
    browser.wait_for_note(" s, ");
    let video = eventually(|| {
        let is_video = |name: &String| name.ends_with(".mp4") || name.ends_with(".webm");
        folder.files().into_iter().find(is_video).ok_or("no video".to_owned())
    });
    let video = pictures::through_ffmpeg(
        folder.command("ffmpeg", &format!("-i {video} -vsync vfr")),
        960,
        600,
    );
    let (middle, last) = (still.middle_of((20, 40)).unwrap(), video.last().unwrap());
    // Video keeps no colour exactly, and a key's white name may lie over the board.
    let is_mint =
        |(x, y): (usize, usize)| matches!(last.pixels[y * last.width + x], [0..140, 180..=255, ..]);
    let seen = (0..20).map(|row| (0..40).map(|col| is_mint(middle(row, col))).collect());
    assert_eq!(World(seen.collect()), start.after(6));
}

/// It takes each of the kernel's paths that has 128 bits, and HashLife.
#[test]
#[ignore = "needs Chromium and web/build"]
fn save_as_stays_open_through_slow_frames() {
    let browser = Browser::new(Device::Laptop);
    browser.open("?seed=diehard");
    browser.wait_until_idle();
    browser.run(
        "const request = requestAnimationFrame; let slow = 4;
        window.requestAnimationFrame = (frame) => request((time) => {
            if (slow-- > 0) for (const end = performance.now() + 1300; performance.now() < end; );
            frame(time);
        }); 0",
    );
    browser.press("^S");
    browser.wait_until_idle();
    browser.press("Enter");
    let saved = browser.download("diehard.rle");
    assert_eq!(browser.folder.world(&saved), browser.folder.world("diehard"));
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn every_kind_of_world_comes_out_as_in_the_native_program() {
    let browser = Browser::new(Device::Laptop);
    for (seed, world, tick) in [
        ("random:1", "rows=300&cols=1000", 101),
        ("random:2", "rows=90&cols=500&edges=wrap&rule=B2-a/S12", 77),
        ("random:3", "rows=60&cols=60&edges=none&rule=345/2/4", 200),
        ("acorn", "edges=none&engine=hashlife", 100_001),
        ("random:4", "rows=70&cols=90&edges=klein&rule=QuadLife", 50),
        ("random:5", "rows=70&cols=90&edges=wrap&rule=Bosco", 20),
    ] {
        browser.open(&format!("?seed={seed}&{world}&from={tick}"));
        browser.wait_for_title(&format!("tick {tick} - "));
        browser.press("^s");
        let saved = browser.download(&format!("-tick{tick}.rle"));
        let options = world.replace('&', " --");
        browser
            .folder
            .cgol(&format!("run {seed} --{options} --ticks {tick} --out native.rle --force"))
            .ok();
        assert!(browser.folder.read(&saved) == browser.folder.read("native.rle"), "{seed}");
    }
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn on_a_phone_fingers_answer_draw_pinch_and_pan() {
    let browser = Browser::new(Device::Phone);
    let tap = |at| browser.touch(&[[at, at]]);
    let start = browser.folder.world("R-pentomino.seed");
    browser.open("?seed=R-pentomino&ticks=2&edges=dead");
    let picture = browser.wait_for_cells(&start);
    assert_eq!((picture.width, picture.pixels.len()), (1080, 1080 * 1920));
    let [left, top, right, bottom] = picture.extent_of(ACCENT).unwrap();
    assert!((right - left).min(bottom - top) >= 3 * 36, "Yes is too small for a finger");
    tap((left.midpoint(right), top.midpoint(bottom)));
    browser.wait_for_title("tick 2 - Continue?");

    let (draw, middle) = ((90, 1855), picture.middle_of((20, 40)).unwrap());
    tap(draw);
    tap(middle(2, 2));
    browser.touch(&[[middle(17, 3), middle(17, 9)]]);
    let drawn = with_cells(start.after(2), (3..10).map(|col| (17, col)).chain([(2, 2)]));
    browser.wait_for_cells(&drawn);

    // Two fingers never draw, and what was between them stays there.
    let count = |picture: &Picture| picture.count(CELL, 2);
    let [first, .., last] = start.after(2).live()[..] else { panic!("too few cells") };
    let (x, y) = middle(first.0.midpoint(last.0), first.1);
    browser.touch(&[[(x - 60, y), (x - 240, y)], [(x + 60, y), (x + 240, y)]]);
    browser.wait_until_idle();
    let near = browser.picture();
    let cell = count(&picture) / start.live().len();
    let cells = count(&near) as f64 / (16 * cell) as f64 / start.after(2).live().len() as f64;
    assert!((0.8..1.4).contains(&cells), "the colony is {cells} times as large as it should be");

    tap(draw);
    browser.touch(&[[(x, y), (x + 150, y - 60)]]);
    browser.wait_until_idle();
    let [before, after] = [near, browser.picture()].map(|picture| picture.extent_of(CELL).unwrap());
    assert!(
        after[0].abs_diff(before[0] + 150) <= 3 && after[1].abs_diff(before[1] - 60) <= 3,
        "{before:?} {after:?}"
    );
    browser.press("f");
    browser.wait_for_cells(&drawn);
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn an_embedded_game_leaves_the_pages_keys_and_scrolling_alone() {
    let browser = Browser::new(Device::Laptop);
    let start = browser.folder.world("pulsar");
    browser.visit(&SITE.replace("some/folder/", "blog"));
    browser.wait_until("document.body?.clientHeight === 9000");
    let frame =
        format!("<iframe src='{}?seed=pulsar&ticks=1&embed' width=640 height=400></iframe>", *SITE);
    browser.run(&format!("document.body.innerHTML = {}", json!(frame)));
    let has_title =
        |words| browser.wait_until(&format!("frames[0].document.title.includes('{words}')"));
    has_title("Start?");
    assert_eq!(browser.text("document.activeElement.tagName"), "BODY");
    let yes = browser.wait_for_cells(&start).extent_of(ACCENT).unwrap();
    browser.drag((yes[0] + 9, yes[1] + 9), (yes[0] + 9, yes[1] + 9));
    has_title("tick 1 - Continue?");
    browser.press("y");
    has_title("tick 2 - Continue?");

    for (by, condition) in [(100, "scrollY === 100"), (-100, "scrollY === 0")] {
        browser.call(
            "Input.dispatchMouseEvent",
            json!({"type": "mouseWheel", "x": 300, "y": 150, "deltaX": 0, "deltaY": by}),
        );
        browser.wait_until(condition);
    }
    // A zoom would have been drawn before the tick that follows it.
    browser.press("y");
    has_title("tick 3 - Continue?");
    browser.wait_for_cells(&start.after(3));
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_bad_link_shows_its_error_as_text_and_a_working_board() {
    let browser = Browser::new(Device::Laptop);
    for (settings, words) in [
        ("?seed=<img src=x onerror=alert(1)>", "`<img src=x onerror=alert(1)>` is not"),
        ("?seed=random:1&rows=65536&cols=65536", "more than can be had"),
    ] {
        browser.open(&format!("{settings}&speed=max"));
        browser.wait_for_note(words);
        assert_eq!(browser.run("document.images.length"), 2, "only the icon and the handout");
        browser.press("y");
        browser.wait_for_title("glider - tick 50 - Continue?");
    }
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn without_webgl2_there_is_a_plain_message() {
    let browser = Browser::new(Device::WithoutWebGl);
    browser.visit(&SITE);
    browser.wait_until("document.body?.innerText.includes('cgol needs WebGL2')");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn opened_as_a_file_it_says_that_it_needs_a_server() {
    let browser = Browser::new(Device::Laptop);
    // The page's own files are its only requests, but they are not to the server.
    browser.call("Network.disable", json!({}));
    browser.visit(&format!("file://{}", site_folder().join("index.html").display()));
    browser.wait_until("document.body?.innerText.includes('only from a web server')");
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_drawing_that_cannot_be_kept_holds_the_page_until_one_can() {
    let browser = Browser::new(Device::Laptop);
    browser.open("?seed=glider&edges=dead");
    let middle = browser.wait_for_cells(&browser.folder.world("glider.seed")).middle_of((20, 40));
    let dot =
        |col| browser.drag(middle.as_ref().unwrap()(1, col), middle.as_ref().unwrap()(1, col));
    browser.run("for (let size = 1 << 23; size; size >>= 1) try { localStorage[size] = 'x'.repeat(size) } catch {}");
    browser.press("e");
    dot(1);
    browser.wait_for_note("cannot keep your drawing");
    assert_eq!(browser.run(IS_HELD), true);
    browser.run("localStorage.clear()");
    dot(2);
    browser.wait_until(&format!("localStorage.length === 1 && !{IS_HELD}"));
    browser.press("v");
    browser.wait_until(IS_HELD);
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_drawing_outlasts_its_download_and_its_tab_and_keeps_its_undo_history() {
    let browser = Browser::new(Device::Laptop);
    let block = browser.folder.world("block");
    browser.open("?seed=block");
    let middle = browser.wait_for_cells(&block).middle_of((20, 40)).unwrap();
    browser.press("e");
    browser.drag(middle(2, 2), middle(2, 6));
    browser.drag(middle(15, 2), middle(15, 8));
    browser.press("^s");
    browser.download("block-tick0.rle");
    browser.wait_until(&format!("Object.values(localStorage).join().includes('7o') && !{IS_HELD}"));

    browser.run("sessionStorage.clear()");
    browser.open("?seed=pulsar");
    browser.wait_for_note("Shift+O");
    browser.press("O");
    browser.wait_until("document.querySelectorAll('#kept[open] li').length === 1");
    browser.run("document.querySelector('#kept li button').click()");
    let first = with_cells(block, (2..7).map(|col| (2, col)));
    browser.wait_for_cells(&with_cells(first.clone(), (2..9).map(|col| (15, col))));
    browser.press("^z");
    browser.wait_for_cells(&first);
    browser.wait_until("!Object.values(localStorage).join().includes('7o')");
    browser.press("^z ^z");
    browser.wait_for_title("pulsar");
    browser.wait_until(&format!("Object.values(localStorage).join().includes('5o') && !{IS_HELD}"));
}

#[test]
#[ignore = "needs Chromium and web/build"]
fn a_drawing_that_version_1_kept_comes_back() {
    let browser = Browser::new(Device::Laptop);
    let text = "#CXRLE Pos=-18,-9 Gen=3\nx = 3, y = 1, rule = B3/S23:P40,20\n3o!\n";
    let keep = format!("sessionStorage['cgol drawing ' + location.href] = {}", json!(text));
    browser.call(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({"source": format!("try {{ {keep} }} catch {{}}")}),
    );
    browser.folder.write("kept.rle", text);
    browser.open("?seed=block");
    browser.wait_for_title("drawing - tick 3");
    browser.wait_for_cells(&browser.folder.world("kept.rle"));
    browser.wait_until("Object.values(localStorage).join().includes('3o')");
}

#[test]
#[ignore = "needs web/build"]
fn the_site_is_at_most_10_mb() {
    fn bytes(path: &std::path::Path) -> u64 {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| bytes(&entry.unwrap().path())).sum(),
            Err(_) => path.metadata().unwrap().len(),
        }
    }
    let bytes = bytes(&site_folder());
    assert!((1_000_000..=10_000_000).contains(&bytes), "{bytes}");
}
