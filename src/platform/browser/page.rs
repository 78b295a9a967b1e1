//! What `web/page.js` exports. It says what each does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn address() -> String;
    #[wasm_bindgen(js_name = randomNumber)]
    pub fn random_number() -> u64;
    pub fn size() -> Vec<u32>;
    pub fn connect(canvas_id: &str, is_embedded: bool, most_bytes: f64);
    pub fn show(title: &str, ground: &str, text: &str, accent: &str);
    #[wasm_bindgen(js_name = showFirstPicture)]
    pub fn show_first_picture();
    pub fn note(text: &str);
    pub fn fail(cause: &str);
    #[wasm_bindgen(js_name = showError)]
    pub fn show_error(text: Option<&str>);
    #[wasm_bindgen(js_name = hasKeys)]
    pub fn has_keys() -> bool;
    #[wasm_bindgen(js_name = wantsLessMotion)]
    pub fn wants_less_motion() -> bool;
    pub fn share(link: &str, frame: &str);

    #[wasm_bindgen(js_name = hasLostGraphics)]
    pub fn has_lost_graphics() -> bool;
    #[wasm_bindgen(js_name = startAgain)]
    pub fn start_again(address: &str, state: &str);
    #[wasm_bindgen(js_name = takeState)]
    pub fn take_state() -> Option<String>;

    pub fn mirror(controls: &str, keeps_tab: bool);
    pub fn say(region: &str, words: &str);
    #[wasm_bindgen(js_name = takeActivated)]
    pub fn take_activated() -> Option<String>;

    #[wasm_bindgen(js_name = offerCheck)]
    pub fn offer_check(check: JsValue);
    #[wasm_bindgen(js_name = offerHandout)]
    pub fn offer_handout(draw: JsValue);

    #[wasm_bindgen(js_name = onAlarm)]
    pub fn on_alarm(wake: JsValue);
    #[wasm_bindgen(js_name = setAlarm)]
    pub fn set_alarm(milliseconds: Option<f64>);
    pub async fn sleep(milliseconds: f64);

    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = askClipboard)]
    pub fn ask_clipboard();
    pub fn copy(text: &str) -> bool;
    #[wasm_bindgen(js_name = askText)]
    pub fn ask_text(label: &str, first_text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = chooseFile)]
    pub async fn choose_file() -> JsValue;
    pub fn uploaded(name: &str) -> Option<Vec<u8>>;
    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = keepForReload)]
    pub fn keep_for_reload(name: &str, text: Option<&str>);
    pub fn kept() -> Option<String>;
    #[wasm_bindgen(js_name = keptName)]
    pub fn kept_name() -> Option<String>;
    #[wasm_bindgen(js_name = keepInList)]
    pub fn keep_in_list(key: &str, name: &str, text: &str, earlier_key: Option<&str>) -> bool;
    pub fn forget(key: &str);
    #[wasm_bindgen(js_name = hasNewsInList)]
    pub fn has_news_in_list() -> bool;
    #[wasm_bindgen(js_name = showList)]
    pub fn show_list();
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(is_wanted: bool);

    #[wasm_bindgen(js_name = canRecord)]
    pub fn can_record(kind: &str) -> bool;
    pub type Recorder;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(kind: &str, width: u32, height: u32) -> Result<Recorder, JsValue>;
    #[wasm_bindgen(method)]
    pub fn add(this: &Recorder, pixels: &[u8], until: f64);
    #[wasm_bindgen(method, catch)]
    pub async fn finish(this: &Recorder) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = canEncode)]
    pub fn can_encode() -> bool;
    pub type Encoder;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(width: u32, height: u32, fps: u32) -> Result<Encoder, JsValue>;
    #[wasm_bindgen(method)]
    pub fn add(this: &Encoder, pixels: &[u8], until: f64);
    #[wasm_bindgen(method)]
    pub async fn ready(this: &Encoder);
    #[wasm_bindgen(method, js_name = addSound)]
    pub fn add_sound(this: &Encoder, samples: &[u8]);
    #[wasm_bindgen(method, catch)]
    pub async fn finish(this: &Encoder) -> Result<JsValue, JsValue>;
}
