// Small helpers for the document. A player's text only ever reaches it as `textContent`.

export const SIDES = /** @type {const} */ ([0, 1]);
export const KEYS = /** @type {const} */ (["a", "b"]);

/**
 * The element that the page is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, root = document) {
  return /** @type {T} */ (root.querySelector(selector));
}

/** @param {string} tag @param {string} [text] @param {string} [className] */
export function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Leaves unchanged text alone, so that it can be selected. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A colour of the style sheet. @param {string} name */
function theme(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

export const COLORS = KEYS.map(theme);
export const FAULT_COLOR = theme("fault");

/** @param {SideKey} key */
export function colorOf(key) {
  return COLORS[KEYS.indexOf(key)];
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/** A cleared pen for the canvas at the screen's resolution, in CSS pixels. @param {HTMLCanvasElement} canvas */
export function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}
