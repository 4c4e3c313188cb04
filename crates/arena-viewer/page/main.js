// Joins the parts of the page, and takes the keys.

import { paintTimeline } from "./charts.js";
import { Debugger } from "./debugger.js";
import { find, SIDES } from "./dom.js";
import { FieldView } from "./field.js";
import { followServer, showProblem } from "./live.js";
import { unpack } from "./match.js";
import { Panel } from "./panel.js";
import { loadScore, seconds, showScore } from "./score.js";
import { Transport } from "./transport.js";

/** The controls that keep a key while they have the focus. @type {Record<string, string>} */
const OWN_KEYS = { " ": ".drawings input", ArrowLeft: "#frame, #step", ArrowRight: "#frame, #step" };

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
    }
    find("#close").onclick = () => this.debug(null);
    new ResizeObserver(() => this.repaint()).observe(find("#stage"));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("hashchange", () => this.followAddress());
  }

  /** @param {Match} match @param {ServerStatus | null} server */
  load(match, server) {
    const first = !this.match;
    [this.match, this.server] = [match, server];
    find("main").hidden = false;
    loadScore(match);
    this.field.load(match);
    for (const panel of this.panels) {
      panel.load(match);
      panel.part(".debug").hidden = !server?.debuggable;
    }
    this.transport.load(match);
    this.repaint();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (first && !this.followAddress() && !calm) this.transport.toggle();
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
    find("#result").hidden = !transport.over;
    for (const panel of this.panels) panel.show(match, transport.frame);
    if (server && !transport.playing) this.debugger.follow(match, server.revision, transport.frame);
  }

  /** @param {Side | null} side */
  debug(side) {
    if (!this.server?.debuggable) return;
    this.debugger.open(side);
    if (side !== null) this.transport.seek(this.transport.frame);
    this.repaint();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { transport, debugger: stepper } = this;
    const target = /** @type {Element} */ (event.target);
    const taken = target.matches(OWN_KEYS[event.key] ?? "#frame");
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !this.match) return;
    const stride = event.shiftKey ? Math.round(1 / seconds(1)) : 1;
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
  unpack(packed).then(
    (match) => viewer.load(match, null),
    () => showProblem("This page cannot be shown", "It is damaged, or the browser is too old for it."),
  );
} else {
  followServer((match, status) => viewer.load(match, status));
}
