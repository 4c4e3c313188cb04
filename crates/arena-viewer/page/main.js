// Joins the parts of the page, and takes the keys.

import { bookmarkBeforeReload, saveBookmark } from "./bookmark.js";
import { paintTimeline } from "./charts.js";
import { Debugger } from "./debugger.js";
import { find, SIDES } from "./dom.js";
import { FieldView } from "./field.js";
import { followServer } from "./live.js";
import { faultSpells, hitsAt, unpack } from "./match.js";
import { showLoading, showProblem } from "./notices.js";
import { Panel } from "./panel.js";
import { loadScore, showHits, showScore } from "./score.js";
import { Transport } from "./transport.js";

/** The controls that keep a key while they have the focus. @type {Record<string, string>} */
const OWN_KEYS = {
  " ": "button, select, summary, .drawings input",
  ArrowLeft: "#frame, #step",
  ArrowRight: "#frame, #step",
};

/** Whether a key is a shortcut of the browser's. Many keyboards need AltGr or Option to type a sign. @param {KeyboardEvent} event */
function isBrowsers({ key, ctrlKey, altKey, metaKey }) {
  const isSign = /^[^\w\s]$/.test(key);
  return metaKey || (altKey ? !isSign : ctrlKey);
}

class Viewer {
  /** @type {Match | null} */
  match = null;
  /** @type {ServerStatus | null} */
  server = null;
  transport = new Transport(() => this.show());
  field = new FieldView();
  panels = SIDES.map((side) => new Panel(side, (frame) => this.transport.seek(frame)));
  debugger = new Debugger();

  constructor() {
    for (const panel of this.panels) {
      panel.drawings.onchange = () => this.show();
      panel.part(".debug").onclick = () => this.debug(panel.side);
      panel.part(".other").onclick = () => this.bringForward(panel.side === 0 ? 1 : 0);
    }
    find("#close").onclick = () => this.debug(null);
    new ResizeObserver(() => this.repaint()).observe(find("#stage"));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("pagehide", () => this.leaveBookmark());
    this.bringForward(0);
  }

  /** @param {Match} match @param {ServerStatus | null} server */
  load(match, server) {
    const first = !this.match;
    [this.match, this.server] = [match, server];
    find("main").hidden = false;
    if (!server?.debuggable) this.debugger.open(null);
    loadScore(match, (side) => this.goToFault(side));
    this.field.load(match);
    for (const panel of this.panels) {
      panel.load(match);
      panel.part(".debug").hidden = !server?.debuggable;
    }
    this.transport.load(match);
    this.repaint();
    if (first && (this.followBookmark() || this.followAddress())) return;
    // Each new try at an exercise is played to its verdict, unless it is being debugged.
    if (!first && (match.exercise === null || this.debugger.side !== null)) return;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.transport.play(0);
    else if (match.exercise !== null) this.transport.seek(Infinity);
  }

  leaveBookmark() {
    const { frame, playing, speed } = this.transport;
    const { side, index } = this.debugger;
    if (this.match) saveBookmark({ frame, playing, speed: speed.value, side, step: index });
  }

  /** Goes back to where the page was before it was reloaded, if it was. */
  followBookmark() {
    const bookmark = bookmarkBeforeReload();
    if (!bookmark) return false;
    this.transport.speed.value = bookmark.speed;
    this.transport.seek(bookmark.frame);
    this.debug(bookmark.side);
    this.debugger.go(bookmark.step);
    if (bookmark.playing) this.transport.toggle();
    return true;
  }

  /** A phone has room for one panel. @param {Side} side */
  bringForward(side) {
    for (const panel of this.panels) panel.root.classList.toggle("forward", panel.side === side);
  }

  /** Goes to a bot's next spell of faults, and after the last to the first. @param {Side} side */
  goToFault(side) {
    const spells = this.match ? faultSpells(this.match.bots[side]) : [];
    this.bringForward(side);
    if (this.debugger.side !== null) this.debugger.open(side);
    this.transport.seek(spells.find((frame) => frame > this.transport.frame) ?? spells[0]);
  }

  /** Goes to the frame of an address that ends in `#120`, if it has one. */
  followAddress() {
    const frame = /^#(\d+)$/.exec(location.hash)?.[1];
    if (frame) this.transport.seek(Number(frame));
    return !!frame;
  }

  repaint() {
    if (!this.match) return;
    paintTimeline(find("#timeline canvas"), this.match);
    for (const panel of this.panels) panel.paintChart(this.match);
    this.show();
  }

  show() {
    const { match, server, transport } = this;
    if (!match) return;
    this.field.show(
      match,
      transport.time,
      this.panels.map((panel) => panel.drawings.checked),
    );
    showScore(match, transport.frame);
    showHits(transport.playing ? [] : hitsAt(match, transport.frame));
    find("#result").hidden = !transport.over;
    for (const panel of this.panels) panel.show(match, transport.frame);
    if (server) this.debugger.follow(match, server.revision, transport.playing ? null : transport.frame);
  }

  /** @param {Side | null} side */
  debug(side) {
    if (side !== null && !this.server?.debuggable) return;
    this.debugger.open(side);
    if (side !== null) this.transport.seek(this.transport.frame);
    this.repaint();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { transport, debugger: stepper } = this;
    const target = /** @type {Element} */ (event.target);
    const taken = target.matches(OWN_KEYS[event.key] ?? "#frame");
    if (taken || isBrowsers(event) || !this.match) return;
    const stride = event.shiftKey ? transport.framesASecond : 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => transport.toggle(),
      ArrowLeft: () => transport.step(-stride),
      ArrowRight: () => transport.step(stride),
      Home: () => transport.seek(0),
      End: () => transport.seek(Infinity),
      "[": () => transport.jump(-1),
      "]": () => transport.jump(1),
      "-": () => transport.changeSpeed(-1),
      "+": () => transport.changeSpeed(1),
      "=": () => transport.changeSpeed(1),
      a: () => this.debug(0),
      b: () => this.debug(1),
      ...(stepper.side !== null && {
        ArrowUp: () => stepper.go(stepper.index - 1),
        ArrowDown: () => stepper.go(stepper.index + 1),
        Escape: () => this.debug(null),
      }),
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const viewer = new Viewer();
const packed = find("#match").textContent;
if (packed) {
  unpack(packed)
    .then(
      (match) => viewer.load(match, null),
      () => showProblem("This page cannot be shown", "It is damaged, or the browser is too old for it."),
    )
    .finally(() => showLoading(false));
} else {
  followServer(
    (match, status) => viewer.load(match, status),
    () => viewer.debugger.retry(),
  );
}
