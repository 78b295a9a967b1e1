// Fetches the program with a progress bar, and starts it.

import start from "./cgol.js";
import { fail, refuse } from "./page.js";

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
// and some serve no ending that they do not know.
async function fetchProgram() {
  const response = await fetch(new URL("cgol.bin", import.meta.url));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const progress = document.getElementById("progress");
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(program, { headers: { "Content-Type": "application/wasm" } }));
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
