// Follows the server of `arena view`, which may have a new match or a problem at any time.

import { find, write } from "./dom.js";
import { unpack } from "./match.js";

const POLL_MILLISECONDS = 200;

/** @param {string} title @param {string | null} text */
export function showProblem(title, text) {
  find("#problem").hidden = text === null;
  write(find("#problem h2"), title);
  write(find("#problem pre"), text ?? "");
}

/** @param {(match: Match, status: ServerStatus) => void} load */
export async function followServer(load) {
  const light = find("#live");
  let revision = "";
  for (;;) {
    /** @type {ServerStatus | null} */
    const status = await fetch("status").then(
      (response) => response.json(),
      () => null,
    );
    light.hidden = status?.watching === false;
    light.classList.toggle("lost", !status);
    write(light, status ? "watching" : "not connected");
    if (status) {
      showProblem("No new match: mend this and save again", status.problem);
      if (status.revision !== revision) {
        const packed = await fetch("match").then(
          (response) => response.text(),
          () => "",
        );
        if (packed) {
          revision = status.revision;
          load(await unpack(packed), status);
        }
      }
    }
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS * (status?.watching ? 1 : 10)));
  }
}
