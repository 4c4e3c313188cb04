// One bot's panel: the state that it saw in a frame, what it did, and what that cost.

import { highest, paintFuel } from "./charts.js";
import { find, grouped, KEYS, make, write } from "./dom.js";
import { countWhile, faultAt, missilesAt } from "./match.js";

const PRINTS_SHOWN = 60;

/** @param {number} digits */
const decimals = (digits) => (/** @type {number} */ value) => value.toFixed(digits);
/** @param {number} value */
const truth = (value) => (value ? "True" : "False");

/** @type {[TankColumn, (value: number) => string][]} */
const ATTRIBUTES = [
  ["x", decimals(3)],
  ["y", decimals(3)],
  ["angle", decimals(1)],
  ["vx", decimals(3)],
  ["vy", decimals(3)],
  ["hp", String],
  ["reload", String],
  ["can_fire", truth],
  ["barrier", truth],
  ["barrier_cooldown", String],
];

/** @typedef {{ cells: string[], heading?: boolean, title?: string }} Row */

/** Reuses the table's rows, as this runs for every frame. @param {HTMLTableElement} table @param {Row[]} rows */
function fillTable(table, rows) {
  while (table.rows.length > rows.length) table.deleteRow(-1);
  for (const [i, { cells, heading, title = "" }] of rows.entries()) {
    const row = table.rows[i] ?? table.insertRow();
    Object.assign(row, { className: heading ? "heading" : "", title });
    for (const [j, text] of cells.entries()) write(row.cells[j] ?? row.insertCell(), text);
  }
}

/** The two lists of missiles in a bot's `state`. @param {Match} match @param {Side} side @param {number} frame @returns {Row[]} */
function missileRows(match, side, frame) {
  const seen = missilesAt(match, frame).map(({ id, owner, first, path }) => {
    const i = frame - first;
    const [eta, bounced] = [path[`eta_${KEYS[side]}`][i] || Infinity, path.bounced[i]];
    const place = [path.x[i], path.y[i]].map(decimals(2));
    const cells = [`  id ${id}${bounced ? " ↩" : ""}`, ...place, eta === Infinity ? "inf" : `${eta}`];
    const title = `vx=${path.vx[i]}, vy=${path.vy[i]}, bounced=${truth(bounced)}, mine=${truth(+(owner === KEYS[side]))}`;
    return { cells, title, eta, bounced, mine: owner === KEYS[side] };
  });
  return [
    { cells: ["incoming_missiles", "x", "y", "eta"], heading: true },
    ...seen.filter(({ mine, bounced }) => !mine || bounced).sort((a, b) => a.eta - b.eta || 0),
    { cells: ["my_missiles", "", "", ""], heading: true },
    ...seen.filter(({ mine }) => mine),
  ];
}

export class Panel {
  /** The prints on show, to notice when they need no change. */
  printsKey = "";
  peak = 0;

  /** @param {Side} side @param {(frame: number) => void} seek */
  constructor(side, seek) {
    const template = /** @type {HTMLTemplateElement} */ (find("#panel"));
    this.side = side;
    this.seek = seek;
    this.root = find(".panel", document.importNode(template.content, true));
    this.root.classList.add(KEYS[side]);
    /** @type {HTMLInputElement} */
    this.drawings = find(".drawings input", this.root);
    write(this.part(".badge"), KEYS[side].toUpperCase());
    find("main").append(this.root);
  }

  /** @template {Element} [T=HTMLElement] @param {string} selector @returns {T} */
  part(selector) {
    return find(selector, this.root);
  }

  /** @param {Match} match */
  load({ bots, frames }) {
    const { name, output } = bots[this.side];
    write(this.part(".name"), name);
    this.part(".output").hidden = !output;
    this.part(".absent").hidden = !!output;
    this.part(".drawings").hidden = !output?.drawings.places.length;
    const graph = this.part(".fuel");
    graph.onclick = ({ offsetX }) => this.seek(Math.round((frames * offsetX) / graph.clientWidth));
    this.peak = output ? highest(output.fuel) : 0;
    this.printsKey = "";
  }

  /** @param {Match} match */
  paintChart({ bots }) {
    const { output } = bots[this.side];
    if (output) paintFuel(this.part("canvas"), output, this.side, this.peak);
  }

  /** @param {Match} match @param {number} frame */
  show(match, frame) {
    const [me, enemy] = [match.bots[this.side], match.bots[1 - this.side]];
    this.showAction(match, frame);
    fillTable(this.part(".state"), [
      { cells: [`frames_left ${match.frame_limit - frame}`, "me", "enemy"], heading: true },
      ...ATTRIBUTES.map(([name, text]) => ({
        cells: [name, text(me.tank[name][frame]), text(enemy.tank[name][frame])],
      })),
    ]);
    fillTable(this.part(".missiles table"), missileRows(match, this.side, frame));
    if (!me.output) return;

    const { fuel, fuel_limit, prints, drawings } = me.output;
    write(
      this.part(".used"),
      `${grouped(fuel[frame] ?? 0)} of ${grouped(fuel_limit)}, peak ${grouped(this.peak)}`,
    );
    this.part(".fuel i").style.left = `${(100 * frame) / match.frames}%`;
    const cut = frame >= (drawings.cut_from ?? Infinity);
    const fault =
      faultAt(me, frame) ?? (cut ? `Too much to keep: no drawings from frame ${drawings.cut_from} on.` : "");
    this.part(".fault").hidden = !fault;
    write(this.part(".fault"), fault);
    this.showPrints(prints, frame);
  }

  /** @param {Match} match @param {number} frame */
  showAction({ bots, rules }, frame) {
    const { drive, steer, fire, barrier } = bots[this.side].action;
    const chips = this.part(".action").children;
    const steers = steer[frame] >= 0;
    write(chips[0], rules.drives[drive[frame] ?? 0]);
    write(chips[1], steers ? `steer ${steer[frame].toFixed(1)}` : "steer");
    for (const [i, on] of [drive[frame], steers, fire[frame], barrier[frame]].entries()) {
      chips[i].classList.toggle("on", !!on);
    }
  }

  /** @param {[number, string][]} prints @param {number} frame */
  showPrints(prints, frame) {
    const [before, end] = [frame - 1, frame].map((f) => countWhile(prints, ([at]) => at <= f));
    if (this.printsKey === `${before} ${end}`) return;
    this.printsKey = `${before} ${end}`;
    const lines = prints.slice(Math.max(0, Math.min(before, end - PRINTS_SHOWN)), end).map(([at, text]) => {
      const line = make("div", text, at === frame ? "now" : "");
      line.dataset.frame = `${at}`;
      line.onclick = () => this.seek(at);
      return line;
    });
    const list = this.part(".prints");
    list.replaceChildren(...lines);
    list.scrollTop = list.scrollHeight;
  }
}
