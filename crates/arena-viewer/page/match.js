// Unpacks a match, and looks things up in it by frame. No rule of the game is worked out here.

/** @param {Column} column */
function unpackColumn({ scale, steps }) {
  const values = new Float64Array(JSON.parse(`[${steps}]`));
  for (let i = 0, sum = 0; i < values.length; i++) {
    sum += values[i];
    values[i] = sum / scale;
  }
  return values;
}

/** Unpacks every column in a part of a film, in place. @param {Record<string, unknown>} part */
function unpackColumns(part) {
  for (const key in part) {
    const value = /** @type {Record<string, unknown>} */ (part[key]);
    if (typeof value !== "object" || value === null) continue;
    if (typeof value.steps === "string") part[key] = unpackColumn(/** @type {Column} */ (value));
    else unpackColumns(value);
  }
}

/** @param {string} base64 @returns {Promise<Match>} */
export async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const film = await new Response(json).json();
  unpackColumns(film);
  return film;
}

/**
 * How many items at the start of a sorted list pass the test.
 * @template T @param {ArrayLike<T>} items @param {(item: T) => boolean} test
 */
export function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A column's value between two frames. @param {Float64Array} column @param {number} time */
export function valueAt(column, time) {
  const frame = Math.min(Math.floor(time), column.length - 1);
  const next = column[frame + 1] ?? column[frame];
  return column[frame] + (next - column[frame]) * (time - frame);
}

/**
 * The missiles in flight at `frame`, or at most `linger` frames before it.
 * @param {Match} match @param {number} frame
 */
export function missilesAt({ missiles, longest_flight }, frame, linger = 0) {
  const [from, to] = [frame - longest_flight - linger, frame].map((f) =>
    countWhile(missiles, (m) => m.first <= f),
  );
  return missiles.slice(from, to).filter(({ first, path }) => frame < first + path.x.length + linger);
}

/** The effects that can be seen by `time` and are at most `age` frames old. @param {Match} match @param {number} time @param {number} age */
export function effectsAt({ effects }, time, age) {
  const [from, to] = [time - age, time].map((t) => countWhile(effects, (e) => e.frame + 1 <= t));
  return effects.slice(from, to);
}

/** What a bot drew in a frame. @param {Bot} bot @param {number} frame @returns {Shape[]} */
export function shapesAt({ output }, frame) {
  if (!output) return [];
  const { counts, styles, places } = output.drawings;
  return places.slice(0, counts[frame] ?? 0).map(({ since, style, at }) => {
    const row = countWhile(since, (first) => first <= frame) - 1;
    return { ...styles[style[row]], at: at.map((column) => column[row]) };
  });
}

/** The fault of a bot's call in a frame. @param {Bot} bot @param {number} frame */
export function faultAt({ output }, frame) {
  const faults = output?.faults ?? [];
  const run = faults[countWhile(faults, ({ last }) => last < frame)];
  return run && run.first <= frame ? output?.fault_texts[run.text] : undefined;
}

/** The first frame of each spell of faults, in order. @param {Bot} bot */
export function faultSpells({ output }) {
  const runs = output?.faults ?? [];
  return runs.filter((run, i) => runs[i - 1]?.last !== run.first - 1).map((run) => run.first);
}

/** @param {Match} match @param {number} frame */
export function hitsAt({ hits }, frame) {
  const [from, to] = [frame - 1, frame].map((last) => countWhile(hits, (hit) => hit.frame <= last));
  return hits.slice(from, to);
}

/** The frames worth jumping to, in order: hits, and the start of each spell of faults. @param {Match} match */
export function landmarks({ hits, bots }) {
  return [...hits.map((hit) => hit.frame), ...bots.flatMap(faultSpells)].sort((a, b) => a - b);
}
