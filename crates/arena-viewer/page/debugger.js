// Steps through one call of `update`. The server sends a window of its steps at a time.

import { clamp, find, grouped, KEYS, make, write } from "./dom.js";
import { ask } from "./live.js";
import { callPath, variableRows } from "./variables.js";

/** The lines of source in the document at once, so that a huge bot costs no more than a long one. */
const LINES_SHOWN = 2000;

export class Debugger {
  /** @type {Side | null} */
  side = null;
  /** The side and frame to show, as a query. It is empty while there is none. */
  site = "";
  revision = "";
  /** It is always of that site and revision, so nothing old can be shown. @type {CallView | null} */
  call = null;
  index = 0;
  fetching = false;
  /** The last question got no answer, and is worth asking again. */
  unanswered = false;
  /** The file of the source list, and the lines that it skips; empty until it has been made for this call. */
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
    if (side !== this.side) this.forget();
    this.side = side;
    this.root.hidden = side === null;
    find("main").classList.toggle("debugging", side !== null);
    for (const [i, key] of KEYS.entries()) find(`.panel.${key}`).classList.toggle("debugged", i === side);
  }

  /** @param {Match} match @param {string} revision @param {number | null} frame `null` while the match plays */
  follow({ bots, frames }, revision, frame) {
    if (this.side === null) return;
    const [key, called] = [KEYS[this.side], Math.min(frame ?? 0, frames - 1)];
    const site = frame === null ? "" : `side=${key}&frame=${called}`;
    this.root.className = key;
    write(find(".badge", this.root), key.toUpperCase());
    write(find(".name", this.root), bots[this.side].name + (site && ` in frame ${called}`));
    if (site === this.site && revision === this.revision) return;
    // After a save, the same frame stays at the same step.
    const index = site === this.site ? this.index : 0;
    this.empty(site ? "" : "Pause to step through a frame.", revision === this.revision);
    [this.site, this.revision] = [site, revision];
    this.go(index);
  }

  forget() {
    this.site = "";
    this.empty("", false);
  }

  /** @param {string} why @param {boolean} keepsSource whether the bot's file is known to be the same */
  empty(why, keepsSource) {
    [this.call, this.listed] = [null, ""];
    Object.assign(this.slider, { max: 0, value: 0 });
    for (const part of ["#file", "#place", "#locals h3", "#locals dl"]) find(part).replaceChildren();
    if (!keepsSource) find("#source").replaceChildren();
    for (const item of find("#source").querySelectorAll("li"))
      Object.assign(item, { className: "", onclick: null });
    write(find("#ending"), why);
  }

  /** @param {number} index */
  go(index) {
    const { call } = this;
    this.index = clamp(index, 0, call ? Math.max(0, call.total - 1) : Infinity);
    if (call && (call.total === 0 || call.steps[this.index - call.from])) this.show(call);
    else this.fetch();
  }

  /** For when the server is known to answer. */
  retry() {
    if (this.unanswered) this.go(this.index);
  }

  /** Asks for one window at a time, and then for whatever is wanted by then. */
  async fetch() {
    if (this.fetching || !this.site) return;
    [this.fetching, this.unanswered, this.root.ariaBusy] = [true, false, "true"];
    const { site, revision } = this;
    /** @type {CallView | string} */
    const answer = await ask(`call?${site}&revision=${revision}&step=${this.index}`)
      .then((response) => {
        this.unanswered = response.status === 409;
        return response.ok ? response.json() : response.text();
      })
      .catch(() => {
        this.unanswered = true;
        return "The debugger needs `arena view` to be running.";
      });
    [this.fetching, this.root.ariaBusy] = [false, "false"];
    if (site === this.site && revision === this.revision) {
      if (typeof answer === "string") return this.empty(answer, false);
      this.call = answer;
    }
    this.go(this.index);
  }

  /** @param {CallView} call */
  show(call) {
    const step = call.steps[this.index - call.from];
    Object.assign(this.slider, { max: call.total - 1, value: this.index });
    write(find("#place"), `step ${grouped(step ? this.index + 1 : 0)} of ${grouped(call.total)}`);
    write(find("#ending"), call.ending);
    this.showSource(call, step?.file, step?.line ?? 1);
    if (!step) return find("#locals dl").replaceChildren();

    const cost = `fuel ${grouped(step.fuel)}, so far ${grouped(step.fuel_before + step.fuel)} of ${grouped(call.fuel)}`;
    find("#locals h3").replaceChildren(
      make("span", `after this line, in ${callPath(call, this.index - call.from)}`),
      make("span", cost),
    );
    const list = find("#locals dl");
    list.replaceChildren(...variableRows(call, this.index - call.from));
    centre(list, list.querySelector(".now"));
  }

  /** @param {CallView} call @param {string | undefined} file none for the main file @param {number} line */
  showSource({ source, imported, lines }, file, line) {
    const list = find("#source");
    const skipped = line - 1 - ((line - 1) % LINES_SHOWN);
    if (this.listed !== `${file} ${skipped}`) {
      this.listed = `${file} ${skipped}`;
      write(find("#file"), file ?? "");
      const ran = lines.filter((cost) => cost.file === file);
      const firstSteps = new Map(ran.map(({ line, first }) => [line, first]));
      const items = (file ? imported[file] : source)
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
