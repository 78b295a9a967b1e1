// Packs encoded pictures and sound as a WebM file, with the duration and the index that players seek by.

const size = (parts) => parts.reduce((sum, part) => sum + part.length, 0);
const bigEndian = (number, length) =>
  Uint8Array.from({ length }, (_, at) => Math.floor(number / 256 ** (length - 1 - at)) % 256);

// An element is its id, its size and its content, as a list of byte arrays. Every size and whole
// number takes the same room, so that the index can be measured before it is filled in.
function element(id, ...content) {
  const parts = content.flat().map((part) =>
    typeof part === "number" ? bigEndian(part, 6) : typeof part === "string" ? new TextEncoder().encode(part) : part,
  );
  return [bigEndian(id, Math.ceil(Math.log2(id + 1) / 8)), bigEndian(2 ** 35 + size(parts), 5), ...parts];
}

function float(number) {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setFloat64(0, number);
  return bytes;
}

// Two channels at 48 kHz, after 312 samples to skip.
const USUAL_OPUS_HEAD = [...new TextEncoder().encode("OpusHead"), 1, 2, 56, 1, 128, 187, 0, 0, 0, 0, 0];

// Times are in milliseconds. Track 1 is the pictures, and track 2 the sound.
export async function webm({ codec, width, height, duration, blocks, sound, opusHead }) {
  const track = (number, name, ...rest) =>
    element(0xae, element(0xd7, number), element(0x73c5, number), element(0x83, number), element(0x86, name), ...rest);
  const pictures = track(1, codec, element(0xe0, element(0xb0, width), element(0xba, height)));
  const opus = [element(0x63a2, new Uint8Array(opusHead ?? USUAL_OPUS_HEAD)), element(0x56bb, 80e6)];
  const audio = track(2, "A_OPUS", ...opus, element(0xe1, element(0xb5, float(48_000)), element(0x9f, 2)));
  const info = [element(0x2ad7b1, 1e6), element(0x4489, float(duration)), element(0x4d80, "cgol"), element(0x5741, "cgol")];
  const head = [...element(0x1549a966, ...info), ...element(0x1654ae6b, pictures, sound ? audio : [])];

  // Each key frame starts a cluster.
  const clusters = [];
  for (const { track, bytes, time, isKey } of blocks.sort((a, b) => a.time - b.time || a.track - b.track)) {
    if ((track === 1 && isKey) || !clusters.length) clusters.push({ time, blocks: [] });
    const cluster = clusters.at(-1);
    const start = Uint8Array.of(0x80 + track, ...bigEndian(time - cluster.time, 2), isKey ? 0x80 : 0);
    cluster.blocks.push(...element(0xa3, start, bytes));
  }
  const bodies = clusters.map(({ time, blocks }) => element(0x1f43b675, element(0xe7, time), blocks));
  const index = (offset) => {
    const points = clusters.map(({ time }, at) => {
      const point = element(0xbb, element(0xb3, time), element(0xb7, element(0xf7, 1), element(0xf1, offset)));
      offset += size(bodies[at]);
      return point;
    });
    return element(0x1c53bb6b, points.flat());
  };
  const segment = element(0x18538067, head, index(size(head) + size(index(0))), bodies.flat());
  const signature = element(0x1a45dfa3, element(0x4282, "webm"), element(0x4287, 4), element(0x4285, 2));
  return new Uint8Array(await new Blob([...signature, ...segment]).arrayBuffer());
}
