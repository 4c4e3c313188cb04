// Steps through one call of `update`. The server sends a window of its steps at a time.

import { clamp, find, grouped, KEYS, make, write } from "./dom.js";

/** The lines of source in the document at once, so that a huge bot costs no more than a long one. */
const LINES_SHOWN = 2000;

/** The calls in progress after a step, outermost first. @param {Call} call @param {number} index */
function stackAfter({ stack, steps }, index) {
  const scopes = stack.map((scope) => ({
    name: scope.function,
    values: new Map(Object.entries(scope.values)),
  }));
  for (const step of steps.slice(0, index + 1)) {
    if (step.kind === "call") scopes.push({ name: step.function, values: new Map() });
    if (step.kind === "return") scopes.pop();
    for (const [name, value] of step.values) scopes.at(-1)?.values.set(name, value);
  }
  return scopes;
}

export class Debugger {
  /** @type {Side | null} */
  side = null;
  /** The match, side and frame to show, as a query; and the one that `call` answers. */
  wanted = "";
  loaded = "";
  /** @type {Call | null} */
  call = null;
  index = 0;
  fetching = false;
  listed = "";
  root = find("#debugger");
  /** @type {HTMLInputElement} */
  slider = find("#step");

  constructor() {
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    find("#line-back").onclick = () => this.go(this.index - 1);
    find("#line-next").onclick = () => this.go(this.index + 1);
  }

  /** @param {Side | null} side */
  open(side) {
    this.side = side;
    this.root.hidden = side === null;
    find("main").classList.toggle("debugging", side !== null);
    for (const [i, key] of KEYS.entries()) find(`.panel.${key}`).classList.toggle("debugged", i === side);
  }

  /** @param {Match} match @param {string} revision @param {number} frame */
  follow({ bots, frames }, revision, frame) {
    if (this.side === null) return;
    const [key, called] = [KEYS[this.side], Math.min(frame, frames - 1)];
    this.root.className = key;
    write(find(".badge", this.root), key.toUpperCase());
    write(find(".name", this.root), `${bots[this.side].name} in frame ${called}`);
    const wanted = `side=${key}&frame=${called}&revision=${revision}`;
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    this.go(0);
  }

  /** @param {number} index */
  go(index) {
    const call = this.loaded === this.wanted ? this.call : null;
    this.index = clamp(index, 0, Math.max(0, (call?.total ?? 1) - 1));
    if (call && (call.total === 0 || call.steps[this.index - call.from])) this.show(call);
    else this.fetch();
  }

  /** Asks for one window at a time, and then for whatever is wanted by then. */
  async fetch() {
    if (this.fetching) return;
    this.fetching = true;
    this.root.ariaBusy = "true";
    const wanted = this.wanted;
    /** @type {Call | string} */
    const answer = await fetch(`call?${wanted}&step=${this.index}`)
      .then((response) => (response.ok ? response.json() : response.text()))
      .catch(() => "The debugger needs `arena view` to be running.");
    this.fetching = false;
    this.root.ariaBusy = "false";
    if (typeof answer === "string") return write(find("#ending"), answer);
    [this.call, this.loaded] = [answer, wanted];
    this.go(this.index);
  }

  /** @param {Call} call */
  show(call) {
    const step = call.steps[this.index - call.from];
    Object.assign(this.slider, { max: call.total - 1, value: this.index });
    write(find("#place"), `step ${grouped(step ? this.index + 1 : 0)} of ${grouped(call.total)}`);
    write(find("#ending"), call.ending);
    this.showSource(call, step?.line ?? 1);
    if (!step) return find("#locals dl").replaceChildren();

    const scopes = stackAfter(call, this.index - call.from);
    const path = scopes.slice(-4).map(({ name }) => name);
    const cost = `fuel ${grouped(step.fuel)}, so far ${grouped(step.fuel_before + step.fuel)} of ${grouped(call.fuel)}`;
    find("#locals h3").replaceChildren(
      make("span", `after this line, in ${path.join(" › ")}`),
      make("span", cost),
    );
    const changed = new Set(step.values.map(([name]) => name));
    const rows = [...(scopes.at(-1)?.values ?? [])].map(([name, value]) => ({
      name,
      value,
      now: changed.has(name),
    }));
    if (step.returned) rows.push({ name: `${step.function}() gave`, value: step.returned, now: true });
    const list = find("#locals dl");
    list.replaceChildren(
      ...rows.flatMap(({ name, value, now }) => [make("dt", name), make("dd", value, now ? "now" : "")]),
    );
    if (call.globals.length > 0) list.append(make("dt", "globals before this call", "heading"));
    list.append(...call.globals.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
    centre(list, list.querySelector(".now"));
  }

  /** @param {Call} call @param {number} line */
  showSource({ source, lines }, line) {
    const list = find("#source");
    const skipped = line - 1 - ((line - 1) % LINES_SHOWN);
    if (this.listed !== `${this.loaded} ${skipped}`) {
      this.listed = `${this.loaded} ${skipped}`;
      const firstSteps = new Map(lines.map(({ line, first }) => [line, first]));
      const items = source
        .split(/\r\n?|\n/)
        .slice(skipped, skipped + LINES_SHOWN)
        .map((text, i) => {
          const first = firstSteps.get(skipped + i + 1);
          const item = Object.assign(make("li", text, first === undefined ? "" : "ran"), {
            value: skipped + i + 1,
          });
          if (first !== undefined) item.onclick = () => this.go(first);
          return item;
        });
      list.replaceChildren(...items);
    }
    list.querySelector(".now")?.classList.remove("now");
    list.children[line - 1 - skipped].classList.add("now");
    centre(list, list.querySelector(".now"));
  }
}

/** Scrolls a list, and never the page, if an item is near or past its edge. @param {Element} list @param {Element | null} item */
function centre(list, item) {
  if (!item) return;
  const off = item.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
  if (Math.abs(off) > list.clientHeight / 2 - 30) list.scrollTop += off;
}
