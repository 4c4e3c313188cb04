// Paints the tanks, the missiles and the bots' own drawings, in cells.

import { COLORS, colorOf, FAULT_COLOR, KEYS } from "./dom.js";
import { faultAt, missilesAt, valueAt } from "./match.js";
import { box, disc, glow, label, ring, stroke } from "./paint.js";

const TRAIL_FRAMES = 22;
const TRACK_FRAMES = 150;

/** Where a tank is between two frames; its angle is in radians. @param {Bot} bot @param {number} time */
function poseAt({ tank }, time) {
  const frame = Math.floor(time);
  const from = tank.angle[frame];
  const turn = (((tank.angle[frame + 1] ?? from) - from + 540) % 360) - 180;
  const angle = ((from + turn * (time - frame)) * Math.PI) / 180;
  return { x: valueAt(tank.x, time), y: valueAt(tank.y, time), angle };
}

/** The marks that a tank's tracks have left lately. @param {Pen} pen @param {Bot} bot @param {number} time */
export function paintTracks(pen, bot, time) {
  for (let frame = Math.floor(time / 3) * 3; frame > Math.max(0, time - TRACK_FRAMES); frame -= 3) {
    if (bot.tank.vx[frame] === 0 && bot.tank.vy[frame] === 0) continue;
    const { x, y, angle } = poseAt(bot, frame);
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.globalAlpha = 0.4 * (1 - (time - frame) / TRACK_FRAMES);
    for (const track of [-0.33, 0.19]) box(pen, "#12281a", -0.04, track, 0.08, 0.14);
    pen.restore();
  }
}

/** A tank that faces +x. @param {Pen} pen @param {string} color @param {number} roll how far its tracks have run @param {number} gun how far to the right its gun is @param {number} recoil */
function paintHull(pen, color, roll, gun, recoil) {
  for (const track of [-0.36, 0.17]) {
    box(pen, "#0f141d", -0.38, track, 0.76, 0.19, 0.07);
    for (let link = 0; link < 5; link++) {
      box(pen, "#66738a", -0.33 + (link + roll) * 0.125, track + 0.03, 0.045, 0.13);
    }
  }
  box(pen, "#0f141d", -0.35, -0.26, 0.7, 0.52, 0.12);
  box(pen, color, -0.325, -0.235, 0.65, 0.47, 0.1);
  box(pen, "#00000038", -0.325, -0.235, 0.14, 0.47, 0.07);
  box(pen, "#0f141d", -recoil, gun - 0.075, 0.56, 0.15, 0.03);
  box(pen, "#e9eef8", -recoil, gun - 0.045, 0.53, 0.09, 0.02);
  box(pen, color, 0.42 - recoil, gun - 0.055, 0.115, 0.11, 0.02);
  disc(pen, "#0f141d", 0, 0, 0.205);
  disc(pen, color, 0, 0, 0.18);
  disc(pen, "#ffffff77", 0, 0, 0.18);
}

/** @param {Pen} pen @param {Match} match @param {Side} side @param {number} time */
export function paintTank(pen, { bots, rules }, side, time) {
  const [bot, frame] = [bots[side], Math.floor(time)];
  const { hp, reload, barrier, vx, vy } = bot.tank;
  const { x, y, angle } = poseAt(bot, time);
  const color = hp[frame] > 0 ? COLORS[side] : "#4a4f59";
  const sinceShot = rules.reload_frames - reload[frame];
  const roll = vx[frame] || vy[frame] ? (time / 5) % 1 : 0.5;

  pen.save();
  pen.translate(x, y);
  pen.globalAlpha = 0.55;
  glow(pen, hp[frame] > 0 ? color : "#000000", 0, 0, 0.85);
  pen.globalAlpha = 1;
  pen.rotate(angle);
  paintHull(pen, color, roll, rules.muzzle_offset, Math.max(0, 0.14 - 0.018 * sinceShot));
  pen.rotate(-angle);
  label(pen, KEYS[side].toUpperCase(), "#0f141d", 0, 0, 0.27, "transparent");
  if (barrier[frame]) {
    const radius = rules.tank_radius + 0.24 + 0.02 * Math.sin(time);
    disc(pen, `${color}44`, 0, 0, radius);
    ring(pen, color, 0, 0, radius, 0.1);
    ring(pen, "#ffffff", 0, 0, radius, 0.04);
  }
  if (hp[frame] > 0) {
    const left = -0.075 * rules.max_hp;
    box(pen, "#0f141dcc", left - 0.02, -0.72, 0.04 - 2 * left, 0.15, 0.05);
    for (let i = 0; i < hp[frame]; i++) box(pen, color, left + 0.15 * i + 0.015, -0.69, 0.12, 0.09, 0.02);
  }
  if (faultAt(bot, frame)) {
    disc(pen, FAULT_COLOR, 0.6, -0.55, 0.2);
    label(pen, "!", "#0f141d", 0.6, -0.55, 0.32, "transparent");
  }
  pen.restore();
}

/**
 * A ring, a heading and a letter of a fixed size on the screen, around a tank that is too small to find.
 * @param {Pen} pen @param {Match} match @param {Side} side @param {number} time @param {number} pixel its length in cells
 */
export function paintMarker(pen, { bots, grid }, side, time, pixel) {
  const { x, y, angle } = poseAt(bots[side], time);
  const [radius, color] = [Math.max(11 * pixel, 1), COLORS[side]];
  const heading = [radius, radius + 6 * pixel].flatMap((far) => [
    x + far * Math.cos(angle),
    y + far * Math.sin(angle),
  ]);
  ring(pen, "#0f141d", x, y, radius, 5 * pixel);
  stroke(pen, "#0f141d", 6 * pixel, heading);
  ring(pen, color, x, y, radius, 2.5 * pixel);
  stroke(pen, color, 3.5 * pixel, heading);
  const towardMiddle = y < grid.length / 2 ? 1 : -1;
  label(pen, KEYS[side].toUpperCase(), color, x, y + towardMiddle * (radius + 13 * pixel), 15 * pixel);
}

/** @param {Pen} pen @param {Match} match @param {number} time */
export function paintMissiles(pen, match, time) {
  for (const { owner, first, path } of missilesAt(match, Math.floor(time), TRAIL_FRAMES)) {
    const age = time - first;
    const head = Math.min(age, path.x.length - 1);
    /** @param {number} at */
    const point = (at) => [valueAt(path.x, at), valueAt(path.y, at)];
    for (let step = Math.max(0, Math.ceil(age - TRAIL_FRAMES)); step < head; step++) {
      const fresh = 1 - (age - step) / TRAIL_FRAMES;
      pen.globalAlpha = 0.7 * fresh;
      stroke(pen, colorOf(owner), 0.02 + 0.1 * fresh, [...point(step), ...point(Math.min(step + 1, head))]);
    }
    pen.globalAlpha = 1;
    if (age >= path.x.length) continue;
    const [x, y] = point(head);
    glow(pen, colorOf(owner), x, y, 0.34);
    disc(pen, "#ffffff", x, y, match.rules.missile_radius);
    // Once it has bounced it can hit its owner too.
    if (path.bounced[Math.floor(head)]) ring(pen, "#ffe9a3", x, y, 0.18, 0.035);
  }
}

/** @param {Pen} pen @param {Shape[]} shapes @param {Side} side */
export function paintShapes(pen, shapes, side) {
  const colors = new Set(shapes.map(({ color }) => color));
  const known = new Set([...colors].filter((color) => color && CSS.supports("color", color)));
  for (const { kind, color, text, at } of shapes) {
    const ink = color && known.has(color) ? color : COLORS[side];
    if (kind === "line") stroke(pen, ink, 0.04, at);
    if (kind === "circle") ring(pen, ink, at[0], at[1], Math.abs(at[2]), 0.04);
    if (kind === "text") label(pen, text, ink, at[0], at[1], 0.38);
  }
}
