// Fetches the program with a progress bar, and starts it.

import start from "./cgol.js";
import { fail, firstPicture, refuse } from "./page.js";

const inFolder = (name) => new URL(name, import.meta.url);
const FILES = "@FILES@".split(" ");

// The smallest module that uses a vector instruction.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

function isRecent() {
  return "DecompressionStream" in window && window.WebAssembly?.validate(new Uint8Array(SIMD_PROBE));
}

// It is unpacked here, so that it is small from any host. Some would unpack a `.gz` themselves,
// and some serve no ending that they do not know. Others see the gzip anyway, and have the browser unpack it.
async function fetchProgram() {
  const response = await fetch(inFolder("cgol.bin"));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const progress = document.getElementById("progress");
  let [bytesSoFar, shownAt] = [0, 0];
  const counter = new TransformStream({
    transform(chunk, next) {
      bytesSoFar += chunk.length;
      // Painting the bar for every chunk would slow the unpacking.
      if (performance.now() > shownAt + 200) [progress.value, shownAt] = [bytesSoFar, performance.now()];
      next.enqueue(chunk);
    },
    flush: () => (progress.value = progress.max),
  });
  const copy = response.clone();
  const [start, whole] = response.body.pipeThrough(counter).tee();
  const reader = start.getReader();
  const isPacked = (await reader.read()).value[0] === 0x1f;
  reader.cancel();
  const bytes = isPacked ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
  const program = await WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  // A browser that keeps nothing only loses playing offline.
  firstPicture.then(() => keepForOffline(copy)).catch(() => {});
  return program;
}

async function keepForOffline(program) {
  const [folder, home] = [inFolder(".").href, inFolder("..").href];
  await navigator.serviceWorker.register(`${home}worker.js`);
  const cache = await caches.open(folder);
  if (!(await cache.match(home))) {
    await cache.put(inFolder("cgol.bin"), program);
    await cache.addAll(FILES.map(inFolder));
    // Last, so that it is there only if all that it needs is.
    await cache.addAll([`${home}manifest.json`, home]);
  }
  const older = (await caches.keys()).filter((name) => name.startsWith(`${home}cgol-`) && name !== folder);
  await Promise.all(older.map((name) => caches.delete(name)));
}

// A phone that is only emulated reports its physical pixels as if it had a ratio of 1. Without
// that report, the window system multiplies by the ratio itself.
async function distrustWrongPixels() {
  const [entry] = await new Promise((resolve) => {
    const observer = new ResizeObserver((entries) => resolve(entries, observer.disconnect()));
    observer.observe(document.body);
  });
  const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}

if (!isRecent()) {
  refuse("This browser is too old to play cgol, or has WebAssembly turned off. Try a recent Firefox, Chrome or Safari.");
} else if (!hasWebGl2()) {
  refuse("cgol needs WebGL2, which this browser lacks or has turned off. Turn on its graphics acceleration, or try another browser.");
} else {
  Promise.all([fetchProgram(), distrustWrongPixels()]).then(
    ([program]) => start({ module_or_path: program }).catch((error) => fail(String(error))),
    (error) => refuse("cgol could not be loaded. Check the connection, and reload the page.", error.message),
  );
}
