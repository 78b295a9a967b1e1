// Video: the browser's recorder for a live film, and its encoders for any other.

import { webm } from "./webm.js";

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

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

const SOUND = { codec: "opus", sampleRate: 48_000, numberOfChannels: 2, bitrate: 160_000 };
const CODECS = [["vp09.00.40.08", "V_VP9"], ["vp8", "V_VP8"]];
const SECONDS_A_KEY_FRAME = 2;

let codec, hasSound;

// They are asked ahead of any film, since the program cannot wait for an answer.
export function askEncoders() {
  // WebKitGTK's encoders crash the page unless its player has started GStreamer first.
  document.createElement("video").canPlayType("video/webm");
  const supports = (coder, settings) => coder?.isConfigSupported(settings).then((it) => it.supported, () => false);
  Promise.all(CODECS.map(([codec]) => supports(window.VideoEncoder, { codec, width: 1280, height: 720 }))).then(
    (answers) => (codec = CODECS[answers.indexOf(true)]),
  );
  supports(window.AudioEncoder, SOUND)?.then((answer) => (hasSound = answer));
}

export const canEncode = () => Boolean(codec);

export class Encoder {
  constructor(width, height, fps) {
    Object.assign(this, { width, height, fps, frames: 0, samples: 0, blocks: [] });
    this.video = new VideoEncoder(this.outputOf(1));
    // A tenth of a bit for each pixel, as on a desktop.
    this.video.configure({ codec: codec[0], width, height, framerate: fps, bitrate: (width * height * fps) / 10 });
  }

  outputOf(track) {
    const output = (chunk, about) => {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      this.blocks.push({ track, bytes, time: Math.round(chunk.timestamp / 1000), isKey: chunk.type === "key" });
      if (track === 2) this.opusHead ??= about?.decoderConfig?.description;
    };
    return { output, error: (error) => (this.error = error) };
  }

  // Pictures that wait for the encoder would fill the memory.
  async ready() {
    while (!this.error && this.video.encodeQueueSize > 4) await sleep(5);
  }

  add(pixels, untilSecond) {
    const { width: codedWidth, height: codedHeight, fps } = this;
    for (; !this.error && this.frames < Math.max(1, Math.round(untilSecond * fps)); this.frames++) {
      const timestamp = Math.round((1e6 * this.frames) / fps);
      const frame = new VideoFrame(pixels, { format: "RGBX", codedWidth, codedHeight, timestamp });
      this.video.encode(frame, { keyFrame: this.frames % (SECONDS_A_KEY_FRAME * fps) === 0 });
      frame.close();
    }
  }

  // Left and right samples in turn.
  addSound(bytes) {
    if (!hasSound || this.error) return;
    if (!this.sound) (this.sound = new AudioEncoder(this.outputOf(2))).configure(SOUND);
    const [numberOfFrames, timestamp] = [bytes.length / 8, Math.round((1e6 * this.samples) / SOUND.sampleRate)];
    const data = new AudioData({ ...SOUND, format: "f32", numberOfFrames, timestamp, data: bytes.slice() });
    this.sound.encode(data);
    data.close();
    this.samples += numberOfFrames;
  }

  async finish() {
    for (const coder of [this.video, this.sound].filter(Boolean)) {
      await coder.flush();
      coder.close();
    }
    if (this.error) throw this.error;
    const { width, height, blocks, sound, opusHead } = this;
    return webm({ codec: codec[1], width, height, blocks, sound, opusHead, duration: (1000 * this.frames) / this.fps });
  }
}
