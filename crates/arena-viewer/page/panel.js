// One bot's panel: the state that it saw in a frame, what it did, and what that cost.

import { highest, paintFuel } from "./charts.js";
import { find, grouped, KEYS, write } from "./dom.js";
import { faultAt, missilesAt } from "./match.js";
import { PrintList } from "./prints.js";

/** @param {number} digits */
const decimals = (digits) => (/** @type {number} */ value) => value.toFixed(digits);
/** @param {number} value */
const truth = (value) => (value ? "True" : "False");

/** @type {[keyof TankColumns, (value: number) => string][]} */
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
    const [eta, rank, bounced] = [
      path[`eta_${KEYS[side]}`][i],
      path[`rank_${KEYS[side]}`][i],
      path.bounced[i],
    ];
    const place = [path.x[i], path.y[i]].map(decimals(3));
    const cells = [` id ${id}${bounced ? " ↩" : ""}`, ...place, eta ? `${eta}` : "inf"];
    const title = `vx=${path.vx[i]}, vy=${path.vy[i]}, bounced=${truth(bounced)}, mine=${truth(+(owner === KEYS[side]))}`;
    return { cells, title, rank, mine: owner === KEYS[side] };
  });
  return [
    { cells: ["incoming_missiles", "x", "y", "eta"], heading: true },
    ...seen.filter(({ rank }) => rank > 0).sort((a, b) => a.rank - b.rank),
    { cells: ["my_missiles", "", "", ""], heading: true },
    ...seen.filter(({ mine }) => mine),
  ];
}

export class Panel {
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
    write(this.part(".other"), `⇄ ${KEYS[1 - side].toUpperCase()}`);
    this.part(".flip").onclick = () => this.flip(!this.root.classList.contains("flipped"));
    this.prints = new PrintList(this.root, seek);
    find("main").append(this.root);
  }

  /** In a small window a panel has room for its prints or its state. @param {boolean} toState */
  flip(toState) {
    this.root.classList.toggle("flipped", toState);
    write(this.part(".flip"), toState ? "Prints" : "State");
  }

  /** @template {Element} [T=HTMLElement] @param {string} selector @returns {T} */
  part(selector) {
    return find(selector, this.root);
  }

  /** @param {Match} match */
  load({ bots, frames }) {
    const { name, output } = bots[this.side];
    write(this.part(".name"), name);
    for (const part of [".cost", ".output"]) this.part(part).hidden = !output;
    this.part(".absent").hidden = !!output;
    this.part(".fault").hidden = true;
    this.part(".drawings").hidden = !output?.drawings.places.length;
    const graph = this.part(".fuel");
    graph.onclick = ({ offsetX }) => this.seek(Math.round((frames * offsetX) / graph.clientWidth));
    this.peak = output ? highest(output.fuel) : 0;
    const hadPrints = this.prints.text !== "";
    this.prints.load(output);
    if (!output?.printed || !hadPrints) this.flip(!output?.printed);
    this.part(".flip").hidden = !output;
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

    const { fuel, fuel_limit, drawings } = me.output;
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
    this.prints.show(frame);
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
}
