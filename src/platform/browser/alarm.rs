//! Wakes a sleeping page: at a time that it has set, and when a file or a paste arrives.

use wasm_bindgen::closure::Closure;

use super::page;
use crate::platform::clock::Instant;

pub struct Alarm;

impl Alarm {
    pub fn new(wake: impl Fn() + 'static) -> Self {
        page::on_alarm(Closure::<dyn Fn()>::new(wake).into_js_value());
        Self
    }

    /// Replaces the last setting.
    pub fn set(&self, due: Option<Instant>) {
        let wait = due.map(|due| due.saturating_duration_since(Instant::now()));
        page::set_alarm(wait.map(|wait| 1e3 * wait.as_secs_f64()));
    }
}
