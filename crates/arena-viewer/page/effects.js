// Paints flashes, sparks and explosions. Each depends only on its age, so time can run backward.

import { COLORS, colorOf } from "./dom.js";
import { effectsAt } from "./match.js";
import { disc, glow, label, noise, ring, TURN } from "./paint.js";

/** The frames that the longest effect lasts, which is also how long the end of a match lingers. */
export const AFTERMATH = 70;

const FIRE = ["#fff3b0", "#ffc23d", "#ff7a2e"];

/** @typedef {{ frames: number, reach: number, light?: string, wave?: string, bits: string[], count: number, size: number }} Burst */

/** @type {Record<EffectKind | "destroyed", Burst>} */
const BURSTS = {
  fired: { frames: 7, reach: 0.6, light: "#fff3b0", bits: [], count: 0, size: 0 },
  bounced: { frames: 14, reach: 0.5, wave: "#ffffff", bits: FIRE, count: 6, size: 0.05 },
  spent: { frames: 16, reach: 0.4, bits: ["#dde5f2", "#a3b0c5"], count: 7, size: 0.07 },
  brick: { frames: 26, reach: 0.9, light: "#ffc23d", bits: ["#e8854c", "#a5522f"], count: 14, size: 0.11 },
  cancelled: {
    frames: 18,
    reach: 0.7,
    light: "#ffffff",
    wave: "#ffffff",
    bits: COLORS,
    count: 10,
    size: 0.06,
  },
  absorbed: { frames: 22, reach: 0.9, wave: "#c8f4ff", bits: ["#ffffff"], count: 10, size: 0.06 },
  hit: { frames: 34, reach: 1.15, light: "#ffc23d", wave: "#fff3b0", bits: FIRE, count: 20, size: 0.16 },
  destroyed: {
    frames: AFTERMATH,
    reach: 2.6,
    light: "#ff9a2e",
    wave: "#fff3b0",
    bits: [...FIRE, "#30343c"],
    count: 56,
    size: 0.3,
  },
};

/** @param {Pen} pen @param {Burst} burst @param {Point} at @param {number} age */
function paintBurst(pen, { frames, reach, light, wave, bits, count, size }, { x, y }, age) {
  if (age >= frames) return;
  const left = 1 - age / frames;
  const spread = reach * (1 - 0.75 * left ** 3);
  pen.globalAlpha = left;
  if (light) glow(pen, light, x, y, reach * (0.4 + 0.6 * left));
  if (wave) ring(pen, wave, x, y, spread, 0.07 * left);
  pen.globalAlpha = Math.min(1, 2 * left);
  for (let i = 0; i < count; i++) {
    const [angle, far] = [TURN * noise(x + i, y), spread * (0.2 + 0.8 * noise(x, y + i))];
    const radius = size * left * (0.5 + noise(i, x));
    disc(pen, bits[i % bits.length], x + far * Math.cos(angle), y + far * Math.sin(angle), radius);
  }
}

/** `time` may run past the last frame. @param {Pen} pen @param {Match} match @param {number} time */
export function paintEffects(pen, match, time) {
  for (const effect of effectsAt(match, time, AFTERMATH)) {
    const age = time - effect.frame - 1;
    paintBurst(pen, BURSTS[effect.kind], effect, age);
    if (effect.kind === "hit" && age < 45) {
      pen.globalAlpha = Math.min(1, (45 - age) / 15);
      label(pen, "−1", colorOf(effect.side ?? "a"), effect.x, effect.y - 0.7 - age / 70, 0.55);
    }
  }
  const end = match.frames;
  for (const { tank } of time >= end ? match.bots : []) {
    if (tank.hp[end] === 0) paintBurst(pen, BURSTS.destroyed, { x: tank.x[end], y: tank.y[end] }, time - end);
  }
  pen.globalAlpha = 1;
}
