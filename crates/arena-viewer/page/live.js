// Follows the server of `arena view`, which may have a new match or a problem, or be gone, at any time.

import { unpack } from "./match.js";
import { showLoading, showStatus } from "./notices.js";

const POLL_MILLISECONDS = { watching: 200, otherwise: 1000 };
/** A server that is suspended takes requests but never answers. */
const PATIENCE_MILLISECONDS = { status: 3000, match: 30000 };

/** Fails unless Arena itself answers. @param {string} path @param {number} [patience] in milliseconds */
export async function ask(path, patience) {
  const response = await fetch(path, { signal: patience ? AbortSignal.timeout(patience) : null });
  if (response.headers.get("Server") !== "Arena") throw new Error("something else has the port");
  return response;
}

/** @param {(match: Match, status: ServerStatus) => void} load @param {() => void} answered */
export async function followServer(load, answered) {
  let [revision, watching] = ["", false];
  for (;;) {
    try {
      /** @type {ServerStatus} */
      const status = await (await ask("status", PATIENCE_MILLISECONDS.status)).json();
      watching = status.watching;
      const isNew = status.revision !== "" && status.revision !== revision;
      showStatus({ ...status, busy: status.busy || isNew });
      if (isNew) {
        const response = await ask(`match?revision=${status.revision}`, PATIENCE_MILLISECONDS.match);
        // If it is refused, there is a still newer one.
        if (!response.ok) continue;
        load(await unpack(await response.text()), status);
        revision = status.revision;
        showStatus(status);
      }
      showLoading(revision === "" && status.problem === null);
      answered();
    } catch {
      showLoading(false);
      showStatus(null);
    }
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS[watching ? "watching" : "otherwise"]));
  }
}
