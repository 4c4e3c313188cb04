// Paints the cells. Each painter has the pen at its cell's corner, with the cell one unit wide.

import { box, disc, noise, stroke } from "./paint.js";

/** A cell that was a brick, and one that is a damaged brick. The rest are map letters. */
const [RUBBLE, CRACKED] = ["_", "%"];

/** @type {Record<string, string>} */
export const TERRAIN_NAMES = {
  ".": "EMPTY",
  [RUBBLE]: "EMPTY",
  "+": "BRICK",
  [CRACKED]: "BRICK, damaged",
  "#": "STEEL",
  "~": "WATER",
};

/** The cells after these hits on bricks. @param {Match} match @param {TimedEffect[]} hits */
export function cellsAfter({ grid }, hits) {
  const cells = grid.map((row) => [...row]);
  for (const { brick } of hits) {
    if (brick) cells[brick[1]][brick[0]] = brick[2] > 0 ? CRACKED : RUBBLE;
  }
  return cells;
}

/** @param {Pen} pen @param {string[][]} cells @param {(letter: string, x: number, y: number) => void} paint */
function eachCell(pen, cells, paint) {
  for (const [y, row] of cells.entries()) {
    for (const [x, letter] of row.entries()) {
      pen.save();
      pen.translate(x, y);
      paint(letter, x, y);
      pen.restore();
    }
  }
}

/** @param {Pen} pen @param {number} x @param {number} y */
function paintGrass(pen, x, y) {
  box(pen, (x + y) % 2 ? "#35623f" : "#396944", 0, 0, 1, 1);
  const [u, v] = [0.2 + 0.6 * noise(x, y + 99), 0.3 + 0.5 * noise(x + 99, y)];
  if (noise(x, y) < 0.3) {
    stroke(pen, "#4c8353", 0.035, [
      u - 0.08,
      v - 0.1,
      u - 0.03,
      v,
      u,
      v - 0.14,
      u + 0.03,
      v,
      u + 0.09,
      v - 0.09,
    ]);
  }
}

/** @param {Pen} pen @param {(dx: number, dy: number) => boolean} wet whether a neighbour is water too */
function paintWater(pen, wet) {
  const [left, top, right, bottom] = [wet(-1, 0), wet(0, -1), wet(1, 0), wet(0, 1)];
  const corners = [left || top, top || right, right || bottom, bottom || left];
  for (const [color, inset] of /** @type {const} */ ([
    ["#c9bb84", 0],
    ["#63b8ee", 0.05],
    ["#2a7fd0", 0.11],
  ])) {
    const [l, t, r, b] = [left, top, right, bottom].map((joined) => (joined ? 0 : inset));
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(
      l,
      t,
      1 - l - r,
      1 - t - b,
      corners.map((joined) => (joined ? 0 : 0.24 - inset)),
    );
    pen.fill();
  }
}

/** @param {Pen} pen @param {boolean} border */
function paintSteel(pen, border) {
  const [dark, face, light] = border ? ["#2c374b", "#46546d", "#5f6f8c"] : ["#566379", "#a3b0c5", "#dde5f2"];
  box(pen, dark, 0, 0, 1, 1);
  box(pen, light, 0.03, 0.03, 0.94, 0.86, 0.08);
  box(pen, face, 0.06, 0.08, 0.91, 0.82, 0.08);
  if (!border) stroke(pen, "#c3cddd", 0.06, [0.36, 0.62, 0.64, 0.34]);
  for (const x of [0.2, 0.82]) for (const y of [0.22, 0.76]) disc(pen, dark, x, y, 0.04);
}

/** @param {Pen} pen @param {number} seed @param {boolean} cracked */
function paintBrick(pen, seed, cracked) {
  const shades = cracked ? ["#a5522f", "#984829", "#b05c35"] : ["#dd7440", "#d06636", "#e8854c"];
  box(pen, cracked ? "#3d2117" : "#6d3622", 0, 0, 1, 1, 0.04);
  for (const row of [0, 1, 2]) {
    const joints = row === 1 ? [0, 0.25, 0.75, 1] : [0, 0.5, 1];
    for (let i = 1; i < joints.length; i++) {
      if (cracked && row === 1 && i === 2) continue;
      const [x, y, width] = [joints[i - 1] + 0.025, row / 3 + 0.025, joints[i] - joints[i - 1] - 0.05];
      box(pen, shades[Math.floor(noise(seed, row * 4 + i) * 3)], x, y, width, 0.283, 0.04);
      box(pen, "#ffffff2e", x, y, width, 0.06, 0.04);
    }
  }
  if (cracked) {
    stroke(pen, "#2a150e", 0.055, [0.14, 0.04, 0.3, 0.2, 0.26, 0.32, 0.6, 0.6, 0.72, 0.76, 0.66, 0.96]);
    stroke(pen, "#2a150e", 0.045, [0.88, 0.06, 0.7, 0.2, 0.7, 0.34, 0.34, 0.68, 0.16, 0.84]);
  }
}

/** @param {Pen} pen @param {number} seed */
function paintRubble(pen, seed) {
  for (let i = 0; i < 7; i++) {
    box(pen, "#a5623c99", 0.1 + 0.7 * noise(seed, i), 0.1 + 0.7 * noise(i, seed), 0.13, 0.08, 0.03);
  }
}

/** All that stands still. @param {Pen} pen @param {string[][]} cells */
export function paintTerrain(pen, cells) {
  eachCell(pen, cells, (letter, x, y) => {
    paintGrass(pen, x, y);
    if (letter === RUBBLE) paintRubble(pen, x + 64 * y);
    if (letter === "~") paintWater(pen, (dx, dy) => cells[y + dy][x + dx] === "~");
  });
  // One path, so that shadows that overlap are no darker.
  pen.beginPath();
  eachCell(pen, cells, (letter) => ["#", "+", CRACKED].includes(letter) && pen.rect(0.08, 0.13, 1, 1));
  pen.fillStyle = "#06140c55";
  pen.fill();
  eachCell(pen, cells, (letter, x, y) => {
    if (letter === "#") paintSteel(pen, !(cells[y - 1]?.[x - 1] && cells[y + 1]?.[x + 1]));
    if (letter === "+" || letter === CRACKED) paintBrick(pen, x + 64 * y, letter === CRACKED);
  });
}

/** @param {Pen} pen @param {string[][]} cells @param {number} time */
export function paintWaves(pen, cells, time) {
  for (const [y, row] of cells.entries()) {
    for (const [x, letter] of row.entries()) {
      for (const crest of letter === "~" ? [0.36, 0.66] : []) {
        const u = x + 0.36 + 0.14 * Math.sin(time / 35 + 6 * noise(x + crest, y));
        const v = y + crest;
        stroke(pen, "#bfe6ff88", 0.04, [
          u,
          v,
          u + 0.07,
          v - 0.04,
          u + 0.14,
          v,
          u + 0.21,
          v - 0.04,
          u + 0.28,
          v,
        ]);
      }
    }
  }
}
