// All that one bot printed. The lines around the frame are in the document, and buttons reach the rest.

import { find, grouped, make, write } from "./dom.js";
import { countWhile } from "./match.js";

/** The list holds three pages of so many lines. */
const PAGE_LINES = 100;

export class PrintList {
  text = "";
  /** @type {string[]} */
  lines = [];
  /** The frame of each line. @type {Float64Array} */
  frames = new Float64Array();
  frame = 0;
  /** The number of the first line in the document, or -1 before any is. */
  first = -1;
  /** The lines of the frame on show, to notice when they need no change. */
  current = "";

  /** @param {HTMLElement} root @param {(frame: number) => void} seek */
  constructor(root, seek) {
    this.seek = seek;
    this.list = find(".prints", root);
    /** @type {HTMLButtonElement[]} */
    const [previous, next, copy] = [".previous", ".next", ".copy"].map((name) => find(name, root));
    this.buttons = { previous, next, copy };
    this.count = find(".count", root);
    previous.onclick = () => this.jump(this.before(this.frame) - 1);
    next.onclick = () => this.jump(this.before(this.frame + 1));
    copy.onclick = () => this.copy();
    new ResizeObserver(() => this.scrollToFrame()).observe(this.list);
  }

  /** @param {Output | null} output */
  load(output) {
    this.text = output?.printed ?? "";
    this.lines = this.text.split("\n").slice(0, -1);
    this.frames = output?.print_frames ?? new Float64Array();
    this.list.style.setProperty("--digits", `${String(this.frames.at(-1) ?? 0).length}`);
    [this.first, this.current] = [-1, ""];
    write(this.count, this.lines.length > 0 ? grouped(this.lines.length) : "");
    for (const button of Object.values(this.buttons)) button.hidden = this.lines.length === 0;
  }

  /** How many lines were printed before a frame. @param {number} frame */
  before(frame) {
    return countWhile(this.frames, (at) => at < frame);
  }

  /** Goes to the frame of a line, if there is such a line. @param {number} line */
  jump(line) {
    if (line >= 0 && line < this.lines.length) this.seek(this.frames[line]);
  }

  async copy() {
    const { copy } = this.buttons;
    try {
      await navigator.clipboard.writeText(this.text);
      write(copy, "Copied");
    } catch {
      write(copy, "Not allowed");
    }
    setTimeout(() => write(copy, "Copy all"), 1500);
  }

  /** @param {number} frame */
  show(frame) {
    this.frame = frame;
    const [start, end] = [this.before(frame), this.before(frame + 1)];
    if (this.current === `${start} ${end}`) return;
    this.current = `${start} ${end}`;
    const first = Math.max(0, Math.floor(end / PAGE_LINES) - 2 + Number(end % PAGE_LINES > 0)) * PAGE_LINES;
    if (first !== this.first) this.fill(first);
    this.mark();
    this.scrollToFrame();
  }

  /** @param {number} first */
  fill(first) {
    this.first = first;
    const end = Math.min(first + 3 * PAGE_LINES, this.lines.length);
    const rows = this.lines.slice(first, end).map((text, i) => {
      const [row, link, frame] = [make("div"), make("a"), this.frames[first + i]];
      Object.assign(link, { title: `Go to frame ${frame}`, onclick: () => this.seek(frame) });
      link.dataset.frame = `${frame}`;
      row.append(link, make("span", text));
      return row;
    });
    const earlier = this.pager(first, "earlier", -1);
    this.list.replaceChildren(...earlier, ...rows, ...this.pager(this.lines.length - end, "later", 1));
  }

  /** A button that turns the pages, if `count` lines lie that way. @param {number} count @param {string} word @param {1 | -1} direction */
  pager(count, word, direction) {
    if (count === 0) return [];
    const button = make("button", `${grouped(count)} ${word} ${count === 1 ? "line" : "lines"}`, word);
    button.onclick = () => {
      const edge = this.first + (direction > 0 ? 3 * PAGE_LINES : 0);
      this.fill(Math.max(0, this.first + direction * 2 * PAGE_LINES));
      this.mark();
      this.scrollToLine(edge, 0.5);
      this.list.focus({ preventScroll: true });
    };
    return [button];
  }

  mark() {
    for (const [i, row] of this.list.querySelectorAll("div").entries()) {
      const frame = this.frames[this.first + i];
      row.className = frame === this.frame ? "now" : frame > this.frame ? "to-come" : "";
    }
  }

  scrollToFrame() {
    this.scrollToLine(Math.max(0, this.before(this.frame + 1) - 1), 0.8);
  }

  /** Scrolls the list alone. @param {number} line @param {number} depth how far down the list to put it, from 0 to 1 */
  scrollToLine(line, depth) {
    const row = this.list.querySelectorAll("div")[line - this.first];
    if (row)
      this.list.scrollTop = row.offsetTop - depth * Math.max(0, this.list.clientHeight - row.offsetHeight);
  }
}
