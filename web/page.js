// All that the program asks of the page; src/platform/browser/page.rs is the other half.
// Text from a link or a file only ever goes into `textContent`, `value` or the title.

import { askEncoders } from "./film.js";
import { connectMirror, setOut, keepsTab } from "./mirror.js";

export * from "./classroom.js";
export * from "./film.js";
export { mirror, say, takeActivated } from "./mirror.js";

const element = (id) => document.getElementById(id);

export const address = () => location.href;
export const randomNumber = () => crypto.getRandomValues(new BigUint64Array(1))[0];
export const size = () => Uint32Array.of(innerWidth, innerHeight);
export const isFullScreen = () => Boolean(document.fullscreenElement);

const [TOUCH_ONLY, LESS_MOTION] = ["(hover: none) and (pointer: coarse)", "(prefers-reduced-motion: reduce)"].map((query) => matchMedia(query));
export const hasKeys = () => !TOUCH_ONLY.matches;
export const wantsLessMotion = () => LESS_MOTION.matches;

// ---- What the page shows

let hasStopped = false;

// Covers the board with a plain message. One failure tends to set off others, so the first stays.
export function refuse(message, cause = "") {
  if (hasStopped) return;
  hasStopped = true;
  element("message").textContent = message;
  element("cause").textContent = cause;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

export function fail(cause) {
  const drawing = kept() ? "; your work will come back" : "";
  refuse(`cgol stopped unexpectedly. Reload the page to go on${drawing}.`, cause);
}

// It stays until it is closed, or is taken away with no text.
export function showError(text) {
  setOut(element("error-text"), text ?? "", (line) => /^[ \d]+\|/.test(line));
  element("error").hidden = text === undefined;
  const row = element("error").querySelector(".drawn");
  if (!row) return;
  // An alert is read out by itself.
  element("notes").textContent = "";
  const lines = row.textContent.trimEnd().split("\n");
  row.scrollLeft = (row.scrollWidth * lines.at(-1).length) / Math.max(...lines.map((line) => line.length)) - row.clientWidth / 2;
}

export function show(title, ground, text, accent) {
  document.title = title;
  element("board").ariaLabel = title;
  for (const [name, colour] of Object.entries({ ground, text, accent })) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  document.documentElement.style.colorScheme = ground < text ? "dark" : "light";
}

let announcePicture;
// For work that can wait, and would hold that picture up.
export const firstPicture = new Promise((resolve) => (announcePicture = resolve));
firstPicture.then(askEncoders);

export function showFirstPicture() {
  element("cover").hidden = !hasStopped;
  performance.mark("first picture");
  setTimeout(announcePicture);
}

export function note(text) {
  console.info(text.trim());
  element("notes").textContent = text;
}

// ---- Waking the program

let wake = () => {};
let alarm;

export function onAlarm(callback) {
  wake = () => hasStopped || callback();
}

export function setAlarm(milliseconds) {
  clearTimeout(alarm);
  if (milliseconds !== undefined) alarm = setTimeout(wake, Math.ceil(milliseconds));
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// ---- Lost graphics. A phone takes them from a page that is out of sight.

let isLost = false;
export const hasLostGraphics = () => isLost;

export function startAgain(address, state) {
  if (hasStopped) return;
  // Graphics that are lost again at once will not come back this way.
  if (Date.now() - attempt(() => sessionStorage.getItem("cgol lost")) < 10_000) return fail("The browser took the graphics away.");
  refuse("The browser took the graphics away. The game is coming back…");
  const reload = () => {
    attempt(() => Object.assign(sessionStorage, { "cgol lost": Date.now(), "cgol state": state }));
    history.replaceState(null, "", address);
    location.reload();
  };
  document.hidden ? addEventListener("visibilitychange", reload, { once: true }) : reload();
}

export function takeState() {
  const state = attempt(() => sessionStorage.getItem("cgol state"));
  attempt(() => sessionStorage.removeItem("cgol state"));
  return state ?? undefined;
}

// ---- Keys, the wheel, drops and pastes

let dropped, pasted, upload, mostBytes;

export function connect(canvasId, isEmbedded, mostBytesInAFile) {
  const canvas = element(canvasId);
  mostBytes = mostBytesInAFile;
  document.body.classList.toggle("embedded", isEmbedded);
  // These listen on the way down, before the program does.
  addEventListener("keydown", (event) => event.target === canvas && sortKey(event), true);
  if (isEmbedded) {
    addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  } else {
    canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    zoomByPinches(canvas);
    for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => canvas.focus());
  }
  connectMirror(() => wake());
  element("error-close").onclick = () => canvas.focus(showError());
  addEventListener("dragover", (event) => event.preventDefault());
  for (const [kind, content] of [["drop", "dataTransfer"], ["paste", "clipboardData"]]) {
    addEventListener(kind, (event) => {
      const isInDialog = document.querySelector("dialog[open]");
      if (!isInDialog || kind === "drop") event.preventDefault();
      if (!isInDialog) receive(event[content]);
    });
  }
  // A link that differs only after its # is another world.
  addEventListener("hashchange", () => location.reload());
  addEventListener("beforeunload", (event) => isWorkAtRisk && !hasStopped && event.preventDefault());
  // Nothing runs again after an error has passed through the program.
  addEventListener("error", ({ error, filename, message }) => {
    if (error instanceof WebAssembly.RuntimeError || filename?.endsWith("/cgol.js")) fail(message);
  });
  // Bevy calls these without asking. An iPhone lacks the first, and a page on plain http the second.
  canvas.webkitRequestFullscreen ??= () => {};
  navigator.clipboard ??= { writeText: async (text) => copy(text), readText: () => Promise.reject() };
  canvas.addEventListener("webglcontextlost", () => wake((isLost = true)));
}

// A touchpad's pinch comes as a wheel with Ctrl, a hundred pixels to a factor of e, or in Safari as a gesture.
// The program takes a hundred pixels for a factor of 1.25.
function zoomByPinches(canvas) {
  const zoom = (event, factor) => {
    event.preventDefault();
    event.stopPropagation();
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: (-100 * Math.log(factor)) / Math.log(1.25) }));
  };
  const isPinch = ({ target, ctrlKey, deltaMode, deltaY }) => target === canvas && ctrlKey && !deltaMode && Math.abs(deltaY) < 50;
  addEventListener("wheel", (event) => isPinch(event) && zoom(event, Math.exp(-event.deltaY / 100)), { capture: true, passive: false });
  let scale = 1;
  canvas.addEventListener("gesturestart", () => (scale = 1));
  canvas.addEventListener("gesturechange", (event) => {
    // On a phone the program follows the fingers itself.
    if (hasKeys()) zoom(event, event.scale / scale);
    scale = event.scale;
  });
}

// Decides whether the program, the browser or both get a key.
function sortKey(event) {
  const key = /^Key.$/.test(event.code) && event.key > "~" && event.key.length === 1 ? event.code[3] : event.key;
  const hasControl = event.ctrlKey || event.metaKey;
  // The browser answers Ctrl+V with a paste, which needs no permission.
  if (key === "F11" || (hasControl && /^v$/i.test(key)) || (key === "Tab" && !keepsTab())) {
    event.stopPropagation();
  } else if (hasControl ? /^([acosxyz]|Arrow.*)$/i.test(key) : !event.altKey && !/^F\d+$/.test(key)) {
    event.preventDefault();
  }
}

async function receive(content) {
  const [file] = content.files;
  if (file) {
    dropped = await take(file);
  } else {
    pasted = content.getData("text/plain") || undefined;
  }
  wake();
}

// One byte past the limit is enough for the program to refuse it. It also reports what cannot be read.
async function take(file) {
  const bytes = await file.slice(0, mostBytes + 1).arrayBuffer().catch(() => undefined);
  upload = bytes && { name: file.name, bytes: new Uint8Array(bytes) };
  return file.name;
}

export const uploaded = (name) => (upload?.name === name ? upload.bytes : undefined);

export function takeDropped() {
  const name = dropped;
  dropped = undefined;
  return name;
}

export function takePasted() {
  const text = pasted;
  pasted = undefined;
  return text;
}

export function chooseFile() {
  const input = element("file");
  input.value = "";
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files[0] && take(input.files[0]));
    input.oncancel = () => resolve(undefined);
  });
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const askText = (label, firstText) => prompt(label, firstText) ?? undefined;

// ---- The clipboard

export async function askClipboard() {
  try {
    pasted = await navigator.clipboard.readText();
  } catch {
    pasted = prompt("This browser keeps its clipboard from the page. Paste the pattern here:") || undefined;
  }
  wake();
}

// Unlike `navigator.clipboard`, this answers at once, and works on a school's plain http server.
export function copy(text) {
  let isCopied = false;
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    isCopied = true;
  };
  const listening = new AbortController();
  // With nothing selected, Safari copies only if this is cancelled.
  addEventListener("beforecopy", (event) => event.preventDefault(), { signal: listening.signal });
  addEventListener("copy", fill, { signal: listening.signal });
  document.execCommand("copy");
  listening.abort();
  return isCopied;
}

export function share(link, frame) {
  const copyField = (id) => {
    element(id).select();
    const what = id === "link" ? "The link" : "The line";
    element("copied").textContent = copy(element(id).value) ? `${what} is copied.` : "Press Copy, or copy the text by hand.";
    element(id).scrollLeft = 0;
  };
  element("link").value = link;
  element("frame").value = frame;
  for (const button of document.querySelectorAll("[data-copies]")) {
    button.onclick = () => copyField(button.dataset.copies);
  }
  // Not in the middle of a frame: the program hears at once that it has lost the focus.
  setTimeout(() => {
    element("share").showModal();
    copyField("link");
  });
}

// ---- Kept work. The world on show belongs to this tab and this address, and comes back on a reload.
// Drawings are also in a list that outlasts the tab. Storage may be full, or forbidden.

const attempt = (work) => {
  try {
    return work();
  } catch {}
};

const [keyOfText, keyOfName] = ["drawing", "name"].map((part) => `cgol ${part} ${location.href}`);
export const kept = () => attempt(() => sessionStorage.getItem(keyOfText)) ?? undefined;
export const keptName = () => attempt(() => sessionStorage.getItem(keyOfName)) ?? undefined;

export function keepForReload(name, text) {
  attempt(() => {
    // First, so that an older world never comes back in the place of one that did not fit.
    sessionStorage.removeItem(keyOfText);
    sessionStorage.setItem(keyOfName, name);
    if (text !== undefined) sessionStorage.setItem(keyOfText, text);
  });
}

const LIST = "cgol kept ";

export function keepInList(key, name, text, earlierKey) {
  const isKept = attempt(() => {
    localStorage.setItem(LIST + key, JSON.stringify({ name, text, time: Date.now() }));
    return true;
  });
  if (isKept && earlierKey && earlierKey !== key) forget(earlierKey);
  return Boolean(isKept);
}

export const forget = (key) => attempt(() => localStorage.removeItem(LIST + key));

// The latest comes first.
function list() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(LIST))) ?? [];
  const entries = keys.map((key) => attempt(() => ({ ...JSON.parse(localStorage[key]), key: key.slice(LIST.length) })));
  return entries.filter((entry) => entry?.text).sort((a, b) => b.time - a.time);
}

export function hasNewsInList() {
  if (kept() || document.body.classList.contains("embedded")) return false;
  const [latest] = list();
  const isNews = latest?.time > (attempt(() => localStorage.getItem("cgol told")) ?? 0);
  if (isNews) attempt(() => localStorage.setItem("cgol told", latest.time));
  return isNews;
}

export function showList() {
  const row = ({ key, name, text, time }) => {
    const row = element("kept-row").content.firstElementChild.cloneNode(true);
    const [title, when, open, remove] = row.querySelectorAll("b, small, button");
    title.textContent = name;
    when.textContent = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    open.onclick = () => {
      upload = { name, bytes: new TextEncoder().encode(text) };
      dropped = name;
      element("kept").close();
      wake();
    };
    remove.onclick = () => {
      if (!confirm(`Forget the drawing on ${name} for good?`)) return;
      forget(key);
      row.remove();
    };
    return row;
  };
  element("kept-list").replaceChildren(...list().map(row));
  setTimeout(() => element("kept").showModal());
}

let isWorkAtRisk = false;

export function askBeforeLeaving(isWanted) {
  isWorkAtRisk = isWanted;
}
