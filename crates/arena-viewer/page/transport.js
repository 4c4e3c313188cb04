// The moment on show, and the controls that move it.

import { clamp, find, grouped, write } from "./dom.js";
import { AFTERMATH } from "./effects.js";
import { landmarks } from "./match.js";

export class Transport {
  /** In frames. It has a fraction while playing, and runs past the end while the dust settles. */
  time = 0;
  frames = 0;
  framesASecond = 0;
  /** The frame last asked for, which a shorter match lacks but the one after it may have. */
  wanted = 0;
  playing = false;
  /** @type {number[]} */
  marks = [];
  /** @type {HTMLInputElement} */
  scrub = find("#scrub");
  /** @type {HTMLInputElement} */
  counter = find("#frame");
  /** @type {HTMLSelectElement} */
  speed = find("#speed");
  /** The pending animation frame. */
  request = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    this.counter.onfocus = () => this.seek(this.frame);
    this.counter.onchange = () => this.seek(Math.round(this.counter.valueAsNumber) || 0);
    this.counter.onkeyup = ({ key }) => key === "Enter" && this.counter.blur();
    find("#play").onclick = () => this.toggle();
    find("#back").onclick = () => this.step(-1);
    find("#next").onclick = () => this.step(1);
    find("#earlier").onclick = () => this.jump(-1);
    find("#later").onclick = () => this.jump(1);
  }

  get frame() {
    return Math.min(Math.floor(this.time), this.frames);
  }

  get over() {
    return this.time >= this.frames + AFTERMATH;
  }

  /** Keeps the frame, as far as the new match has it. @param {Match} match */
  load(match) {
    this.frames = match.frames;
    this.framesASecond = match.rules.frames_a_second;
    this.marks = landmarks(match);
    this.scrub.max = this.counter.max = `${match.frames}`;
    write(find("#frames"), `of ${grouped(match.frames)}`);
    if (!this.playing) this.seek(this.wanted);
  }

  /** Pauses at a frame. @param {number} frame */
  seek(frame) {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.wanted = frame;
    this.time = frame >= this.frames ? this.frames + AFTERMATH : Math.max(frame, 0);
    this.show();
  }

  /** @param {number} frames */
  step(frames) {
    this.seek(this.frame + frames);
  }

  /** Goes to the nearest hit or fault in a direction. @param {1 | -1} direction */
  jump(direction) {
    const { marks, frame, frames } = this;
    this.seek(
      direction > 0 ? (marks.find((m) => m > frame) ?? frames) : (marks.findLast((m) => m < frame) ?? 0),
    );
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + direction, 0, this.speed.length - 1);
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    this.play(this.over ? 0 : this.time);
  }

  /** @param {number} time */
  play(time) {
    cancelAnimationFrame(this.request);
    [this.time, this.playing] = [time, true];
    this.advance(performance.now(), performance.now());
  }

  /** @param {number} before @param {number} now in milliseconds */
  advance(before, now) {
    // A tab that was hidden goes on where it was.
    const elapsed = clamp(now - before, 0, 200) / 1000;
    this.time += Number(this.speed.value) * elapsed * this.framesASecond;
    if (this.over) return this.seek(this.frames);
    this.request = requestAnimationFrame((next) => this.advance(now, next));
    this.show();
  }

  show() {
    this.scrub.value = this.counter.value = `${this.frame}`;
    find("#play").ariaLabel = this.playing ? "Pause" : "Play";
    this.changed();
  }
}
