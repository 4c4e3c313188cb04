// The picture of the field at one moment, and the readout under the pointer.

import { find, freshPen, SIDES } from "./dom.js";
import { paintEffects } from "./effects.js";
import { countWhile, shapesAt } from "./match.js";
import { paintMarker, paintMissiles, paintShapes, paintTank, paintTracks } from "./sprites.js";
import { cellsAfter, paintTerrain, paintWaves, TERRAIN_NAMES } from "./terrain.js";

/** On a field whose cells have fewer CSS pixels than this, each tank gets a marker. */
const SMALL_CELL = 12;

export class FieldView {
  /** @type {HTMLCanvasElement} */
  canvas = find("#field");
  /** The terrain, which is painted again only when a brick or the size changes. */
  backdrop = document.createElement("canvas");
  backdropKey = "";
  /** @type {string[][]} */
  cells = [];
  /** @type {TimedEffect[]} */
  brickHits = [];
  /** The drawings on show. @type {Shape[]} */
  shapes = [];
  /** From the canvas's pixels to cells. */
  toCells = new DOMMatrix();

  constructor() {
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) => this.point(event);
    this.canvas.onpointerleave = () => {
      find("#pointer").hidden = true;
    };
  }

  /** @param {Match} match */
  load({ grid, effects }) {
    this.backdropKey = "";
    this.brickHits = effects.filter(({ brick }) => brick);
    find("main").style.setProperty("--shape", `${grid[0].length / grid.length}`);
  }

  /** @param {Match} match @param {number} time @param {boolean[]} drawings whose shapes to show */
  show(match, time, drawings) {
    const { pen } = freshPen(this.canvas);
    const { width, height } = this.canvas;
    const [columns, rows] = [match.grid[0].length, match.grid.length];
    // Whole pixels to a cell leave no seams between cells.
    const size = Math.max(1, Math.floor(Math.min(width / columns, height / rows)));
    pen.setTransform(size, 0, 0, size, (width - size * columns) >> 1, (height - size * rows) >> 1);
    this.toCells = pen.getTransform().inverse();
    pen.roundRect(0, 0, columns, rows, 0.3);
    pen.clip();

    const played = Math.min(time, match.frames);
    const frame = Math.floor(played);
    this.refreshBackdrop(match, frame, size);
    pen.drawImage(this.backdrop, 0, 0, columns, rows);
    paintWaves(pen, this.cells, time);
    for (const bot of match.bots) paintTracks(pen, bot, played);
    paintMissiles(pen, match, played);
    for (const side of SIDES) paintTank(pen, match, side, played);
    paintEffects(pen, match, time);
    const shapes = SIDES.map((side) => (drawings[side] ? shapesAt(match.bots[side], frame) : []));
    for (const side of SIDES) paintShapes(pen, shapes[side], side);
    this.shapes = shapes.flat();
    const pixel = devicePixelRatio / size;
    // A marker shrinks with a field so small that it would cover it.
    const unit = Math.min(pixel, Math.max(columns, rows) / 240);
    for (const side of pixel * SMALL_CELL > 1 ? SIDES : []) paintMarker(pen, match, side, played, unit);
  }

  /** @param {Match} match @param {number} frame @param {number} size */
  refreshBackdrop(match, frame, size) {
    const hits = countWhile(this.brickHits, (hit) => hit.frame < frame);
    if (this.backdropKey === `${hits} ${size}`) return;
    this.backdropKey = `${hits} ${size}`;
    this.cells = cellsAfter(match, this.brickHits.slice(0, hits));
    Object.assign(this.backdrop, { width: size * this.cells[0].length, height: size * this.cells.length });
    const pen = /** @type {Pen} */ (this.backdrop.getContext("2d"));
    pen.scale(size, size);
    paintTerrain(pen, this.cells);
  }

  /** @param {PointerEvent} event */
  point({ offsetX, offsetY }) {
    const { x, y } = this.toCells.transformPoint({
      x: offsetX * devicePixelRatio,
      y: offsetY * devicePixelRatio,
    });
    const name = TERRAIN_NAMES[this.cells[Math.floor(y)]?.[Math.floor(x)]];
    const readout = find("#pointer");
    readout.hidden = !name;
    // On a large field the labels are too small to read.
    const isHere = (/** @type {Shape} */ { text, at }) =>
      text && Math.floor(at[0]) === Math.floor(x) && Math.floor(at[1]) === Math.floor(y);
    const labels = this.shapes
      .filter(isHere)
      .slice(0, 3)
      .map(({ text }) => text);
    readout.textContent = [`${x.toFixed(2)}, ${y.toFixed(2)} ${name}`, ...labels].join(" · ");
    Object.assign(readout.style, { left: `${offsetX}px`, top: `${offsetY}px` });
  }
}
