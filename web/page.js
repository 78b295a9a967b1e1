// All that the program asks of the page; src/platform/browser/page.rs is the other half.
// Text from a link or a file only ever goes into `textContent`, `value` or the title.

const element = (id) => document.getElementById(id);

export const address = () => location.href;
export const randomNumber = () => crypto.getRandomValues(new BigUint64Array(1))[0];
export const isFullScreen = () => Boolean(document.fullscreenElement);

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

export function show(title, ground, text, accent) {
  document.title = title;
  element("board").ariaLabel = title;
  for (const [name, colour] of Object.entries({ ground, text, accent })) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
}

export function showFirstPicture() {
  element("cover").hidden = !hasStopped;
  performance.mark("first picture");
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

// ---- Keys, the wheel, drops and pastes

let dropped, pasted, upload, mostBytes;

export function connect(canvasId, isEmbedded, mostBytesInAFile) {
  const canvas = element(canvasId);
  mostBytes = mostBytesInAFile;
  document.body.classList.toggle("embedded", isEmbedded);
  // These listen on the way down, before the program does.
  addEventListener("keydown", (event) => event.target === canvas && sortKey(event, isEmbedded), true);
  if (isEmbedded) {
    addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  } else {
    canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const id of ["share", "kept"]) element(id).addEventListener("close", () => canvas.focus());
  }
  addEventListener("dragover", (event) => event.preventDefault());
  for (const [kind, content] of [["drop", "dataTransfer"], ["paste", "clipboardData"]]) {
    addEventListener(kind, (event) => {
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) receive(event[content]);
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
  canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics away."));
}

// Decides whether the program, the browser or both get a key.
function sortKey(event, isEmbedded) {
  const key = /^Key.$/.test(event.code) && event.key > "~" && event.key.length === 1 ? event.code[3] : event.key;
  const hasControl = event.ctrlKey || event.metaKey;
  // The browser answers Ctrl+V with a paste, which needs no permission.
  if (key === "F11" || (hasControl && /^v$/i.test(key)) || (isEmbedded && key === "Tab")) {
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

export const askText = (firstText) => prompt("", firstText) ?? undefined;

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

// ---- Video

export const canRecord = (kind) => Boolean(window.MediaRecorder?.isTypeSupported(kind));

// Shows each picture on a canvas of its own, which the browser films.
export class Recorder {
  constructor(mimeType, width, height) {
    // An encoder that refuses a size says so only at the end. All take full HD, and H.264 no odd size.
    const scale = Math.min(1, 1920 / Math.max(width, height), 1080 / Math.min(width, height));
    const canvasOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
    const canvas = canvasOf((width * scale) & ~1, (height * scale) & ~1);
    const context = canvas.getContext("2d", { alpha: false });
    const whole = scale < 1 ? canvasOf(width, height).getContext("2d") : context;
    context.imageSmoothingQuality = "high";
    this.picture = new ImageData(width, height);
    this.draw = () => {
      whole.putImageData(this.picture, 0, 0);
      if (scale < 1) context.drawImage(whole.canvas, 0, 0, canvas.width, canvas.height);
    };
    const videoBitsPerSecond = 6 * canvas.width * canvas.height;
    this.recorder = new MediaRecorder(canvas.captureStream(), { mimeType, videoBitsPerSecond });
    this.file = new Promise((resolve, reject) => {
      this.recorder.ondataavailable = (event) => resolve(event.data);
      this.recorder.onerror = reject;
    });
    this.recorder.start();
    this.began = performance.now();
  }

  add(pixels, untilSecond) {
    this.picture.data.set(pixels);
    this.draw();
    this.end = this.began + 1000 * untilSecond;
  }

  async finish() {
    // A picture lasts only until the next, so the last one is repeated.
    const end = Math.max(this.end, performance.now() + 500);
    while (performance.now() < end) {
      await sleep(100);
      this.draw();
    }
    this.recorder.stop();
    const file = await this.file;
    if (file.size === 0) throw new Error("nothing was recorded");
    return new Uint8Array(await file.arrayBuffer());
  }
}
