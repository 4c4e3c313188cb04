// The signs that say whether the match on show is current, and what is amiss with its bots.

import { find, make, write } from "./dom.js";

/** The warnings on show, so that an opened one stays open. */
let warningsShown = "";

/** @param {boolean} isLoading */
export function showLoading(isLoading) {
  find("#loading").hidden = !isLoading;
}

/** @param {string} title @param {string | null} text */
export function showProblem(title, text) {
  find("#problem").hidden = text === null;
  write(find("#problem h2"), title);
  write(find("#problem pre"), text ?? "");
}

/** @param {string[]} warnings */
function showWarnings(warnings) {
  if (warningsShown === warnings.join()) return;
  warningsShown = warnings.join();
  const items = warnings.map((text) => {
    const [headline, ...rest] = text.split("\n");
    if (rest.length === 0) return make("p", headline);
    const item = make("details");
    item.append(make("summary", headline), make("pre", rest.join("\n")));
    return item;
  });
  find("#warnings").replaceChildren(...items);
}

/** @param {ServerStatus | null} status `null` if the server does not answer */
export function showStatus(status) {
  const words = { lost: "not connected", busy: "playing…", stale: "old match", current: "watching" };
  const mood = !status ? "lost" : status.busy ? "busy" : status.problem === null ? "current" : "stale";
  document.body.dataset.server = mood;
  find("#live").hidden = mood === "current" && !status?.watching;
  write(find("#live"), words[mood]);
  find("#lost").hidden = !!status;
  if (!status) return;
  showProblem("No new match: mend this and save again", status.problem);
  showWarnings(status.problem === null ? status.warnings : []);
}
