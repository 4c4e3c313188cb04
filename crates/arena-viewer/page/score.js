// The names, hp and clock above the field, and the hits and the result over it.

import { find, grouped, KEYS, make, SIDES, write } from "./dom.js";

/** @param {Match} match @param {(side: Side) => void} goToFault */
export function loadScore({ bots, banner, exercise, grid, rules, seed }, goToFault) {
  document.title = `${exercise ?? `${bots[0].name} vs ${bots[1].name}`} · Arena`;
  find("#exercise").hidden = exercise === null;
  write(find("#exercise"), exercise ?? "");
  write(find("#about"), exercise === null ? `seed ${seed}` : "");
  for (const side of SIDES) {
    const player = find(`.player.${KEYS[side]}`);
    write(find(".name", player), bots[side].name);
    find(".hp", player).replaceChildren(...Array.from({ length: rules.max_hp }, () => make("i")));
    const count = bots[side].output?.faults.reduce((sum, { first, last }) => sum + last + 1 - first, 0) ?? 0;
    const button = Object.assign(find(".faults", player), {
      hidden: count === 0,
      onclick: () => goToFault(side),
    });
    write(button, `${grouped(count)} ${count === 1 ? "fault" : "faults"}`);
  }
  find("#result").className = banner?.side ?? "";
  // A verdict is about the player's tank, so it keeps clear of it.
  const isHigh = (bots[0].tank.y.at(-1) ?? 0) < grid.length / 2;
  find("#result").style.top = exercise === null ? "" : isHigh ? "74%" : "26%";
  write(find("#result b"), banner?.heading ?? "");
  write(find("#result span"), banner?.sentence ?? "");
}

/** Names the hits of a frame. @param {Hit[]} hits */
export function showHits(hits) {
  const caption = Object.assign(find("#caption"), {
    hidden: hits.length === 0,
    className: hits[0]?.side ?? "",
  });
  write(caption, hits.map((hit) => hit.sentence).join("\n"));
}

/** @param {Match} match @param {number} frame */
export function showScore({ bots, frame_limit, rules }, frame) {
  const left = Math.ceil((frame_limit - frame) / rules.frames_a_second);
  write(find("#time"), `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`);
  for (const side of SIDES) {
    const [bar, hp] = [find(`.player.${KEYS[side]} .hp`), bots[side].tank.hp[frame]];
    bar.ariaLabel = `${hp} hp`;
    for (const [i, pip] of [...bar.children].entries()) pip.classList.toggle("on", i < hp);
  }
}
