// Unpacks a match, and looks things up in it by frame. No rule of the game is worked out here.

/** @param {PackedColumn} packed */
function unpackColumn({ scale, steps }) {
  /** @type {number[]} */
  const changes = JSON.parse(`[${steps}]`);
  let sum = 0;
  return Float64Array.from(changes, (change) => {
    sum += change;
    return sum / scale;
  });
}

/** @template {string} Names @param {Packed<Names>} packed */
function unpackTable(packed) {
  const columns = Object.entries(packed).map(([name, column]) => [name, unpackColumn(column)]);
  return /** @type {Table<Names>} */ (Object.fromEntries(columns));
}

/** @param {PackedBot} bot @returns {Bot} */
function unpackBot({ name, tank, action, output }) {
  return {
    name,
    tank: unpackTable(tank),
    action: unpackTable(action),
    output: output && {
      ...output,
      fuel: unpackColumn(output.fuel),
      drawings: {
        ...output.drawings,
        counts: unpackColumn(output.drawings.counts),
        places: output.drawings.places.map(({ style, at }) => ({
          style: unpackColumn(style),
          at: at.map(unpackColumn),
        })),
      },
    },
  };
}

/** @param {string} base64 @returns {Promise<Match>} */
export async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {Match<PackedBot, Missile<Packed<MissileColumn>>>} */
  const packed = await new Response(json).json();
  return {
    ...packed,
    bots: [unpackBot(packed.bots[0]), unpackBot(packed.bots[1])],
    missiles: packed.missiles.map((missile) => ({ ...missile, path: unpackTable(missile.path) })),
  };
}

/**
 * How many items at the start of a sorted list pass the test.
 * @template T @param {T[]} items @param {(item: T) => boolean} test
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

/** No missile flies this long, even across the largest field and back. */
const LONGEST_FLIGHT = 1500;

/**
 * The missiles in flight at `frame`, or at most `linger` frames before it.
 * @param {Match} match @param {number} frame
 */
export function missilesAt({ missiles }, frame, linger = 0) {
  const [from, to] = [frame - LONGEST_FLIGHT, frame].map((f) => countWhile(missiles, (m) => m.first <= f));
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
  // A place has a row for each earlier frame that had enough shapes to fill it.
  const earlier = new Uint32Array(places.length + 1);
  for (let f = 0; f < frame && places.length > 0; f++) earlier[counts[f]]++;
  let row = frame;
  return places.slice(0, counts[frame] ?? 0).map(({ style, at }, place) => {
    row -= earlier[place];
    const [kind, color, text] = styles[style[row]];
    return { kind, color, text, at: at.map((column) => column[row]) };
  });
}

/** The fault of a bot's call in a frame. @param {Bot} bot @param {number} frame */
export function faultAt({ output }, frame) {
  const faults = output?.faults ?? [];
  const run = faults[countWhile(faults, ({ last }) => last < frame)];
  return run && run.first <= frame ? output?.fault_texts[run.text] : undefined;
}

/** The frames worth jumping to, in order: hits, and the start of each spell of faults. @param {Match} match */
export function landmarks({ effects, bots }) {
  const hits = effects.filter(({ kind }) => kind === "hit" || kind === "absorbed");
  const faults = bots.flatMap(
    ({ output }) => output?.faults.filter((run, i, runs) => runs[i - 1]?.last !== run.first - 1) ?? [],
  );
  return [...hits.map((hit) => hit.frame), ...faults.map((run) => run.first)].sort((a, b) => a - b);
}
