// The two pictures of a whole match: the timeline and a bot's fuel.

import { COLORS, FAULT_COLOR, freshPen, KEYS, SIDES } from "./dom.js";
import { countWhile } from "./match.js";
import { box, disc, ring } from "./paint.js";

const PRINT_COLOR = "#b9f6ca";

/** Each tank's hp as a band, with its hits, faults and prints. @param {HTMLCanvasElement} canvas @param {Match} match */
export function paintTimeline(canvas, { bots, frames, effects, rules }) {
  const { pen, width, height } = freshPen(canvas);
  const [middle, scale] = [height / 2, width / frames];
  for (const side of SIDES) {
    const outward = side === 0 ? -1 : 1;
    pen.beginPath();
    pen.moveTo(0, middle + outward);
    for (let x = 0; x <= width; x++) {
      const hp = bots[side].tank.hp[Math.floor(x / scale)];
      pen.lineTo(x, middle + outward * (1 + ((middle - 4) * hp) / rules.max_hp));
    }
    pen.lineTo(width, middle + outward);
    pen.fillStyle = `${COLORS[side]}88`;
    pen.fill();
    const { faults = [], print_frames = [] } = bots[side].output ?? {};
    for (let x = 0; x < width; x++) {
      const [from, to] = [x / scale, (x + 1) / scale];
      const printed = print_frames[countWhile(print_frames, (frame) => frame + 1 <= from)];
      if (printed < to) box(pen, PRINT_COLOR, x, middle + (side === 0 ? -4 : 1), 1, 3);
      const fault = faults[countWhile(faults, ({ last }) => last + 1 <= from)];
      if (fault?.first < to) box(pen, FAULT_COLOR, x - 2, side * (height - 9), 5, 9);
    }
    for (const { frame, kind } of effects.filter((effect) => effect.side === KEYS[side])) {
      const [x, y] = [Math.min(frame * scale, width - 4), middle + (outward * middle) / 2];
      if (kind === "hit") disc(pen, "#ffffff", x, y, 3.5);
      if (kind === "absorbed") ring(pen, "#ffffff", x, y, 3, 1.5);
    }
  }
}

/** The most that any call under each pixel used, up to `peak`. @param {HTMLCanvasElement} canvas @param {Output} output @param {Side} side @param {number} peak */
export function paintFuel(canvas, { fuel, fuel_limit }, side, peak) {
  const { pen, width, height } = freshPen(canvas);
  for (let x = 0; x < width; x++) {
    const [from, to] = [x, x + 1].map((edge) => Math.floor((edge * fuel.length) / width));
    const most = highest(fuel.subarray(from, Math.max(to, from + 1)));
    const bar = ((height - 4) * most) / Math.max(peak, 1);
    box(pen, most >= fuel_limit ? FAULT_COLOR : `${COLORS[side]}99`, x, height - bar, 1, bar);
  }
}

/** @param {Float64Array} column */
export function highest(column) {
  return column.reduce((a, b) => Math.max(a, b), 0);
}
