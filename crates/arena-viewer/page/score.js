// The names, hp and clock above the field, and the result over it.

import { find, KEYS, make, SIDES, write } from "./dom.js";

const FRAMES_A_SECOND = 60;

/** @param {number} frames */
export function seconds(frames) {
  return frames / FRAMES_A_SECOND;
}

/** The heading and the sentence that end a match. @param {Match} match */
function resultOf({ outcome, verdict, bots, frames }) {
  if (verdict || !outcome) return verdict ?? ["", ""];
  const heading = outcome.winner ? `${bots[KEYS.indexOf(outcome.winner)].name} wins!` : "A draw";
  const [a, b] = bots.map(({ tank }) => tank.hp[frames]);
  if (outcome.reason === "destroyed") {
    return [heading, outcome.winner ? `with ${Math.max(a, b)} hp left` : "both tanks were destroyed"];
  }
  if (!outcome.winner) return [heading, "time is up"];
  return [heading, a === b ? "time is up: nearer the centre" : "time is up: more hp"];
}

/** @param {Match} match */
export function loadScore(match) {
  const { bots, outcome, verdict, rules, seed } = match;
  document.title = `${bots[0].name} vs ${bots[1].name} · Arena`;
  write(find("#about"), `seed ${seed}`);
  for (const side of SIDES) {
    write(find(`.player.${KEYS[side]} .name`), bots[side].name);
    find(`.player.${KEYS[side]} .hp`).replaceChildren(
      ...Array.from({ length: rules.max_hp }, () => make("i")),
    );
  }
  const [heading, sentence] = resultOf(match);
  find("#result").className = verdict ? "" : (outcome?.winner ?? "");
  write(find("#result b"), heading);
  write(find("#result span"), sentence);
}

/** @param {Match} match @param {number} frame */
export function showScore({ bots, frame_limit }, frame) {
  const left = Math.ceil(seconds(frame_limit - frame));
  write(find("#time"), `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`);
  for (const side of SIDES) {
    const [bar, hp] = [find(`.player.${KEYS[side]} .hp`), bots[side].tank.hp[frame]];
    bar.ariaLabel = `${hp} hp`;
    for (const [i, pip] of [...bar.children].entries()) pip.classList.toggle("on", i < hp);
  }
}
