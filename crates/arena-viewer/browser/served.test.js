// The page that `arena view` serves.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import {
  atEachSize,
  folder,
  frameOf,
  inView,
  open,
  program,
  SIZES,
  save,
  serve,
  shows,
  start,
  view,
} from "./harness.js";

/** @param {string} word */
const saying = (word) => `def update(state):\n    print("${word}", state.frame)\n`;

test("a save plays the match again and keeps the frame, and a slip shows in the page", async (t) => {
  save("bot.py", saying("one"));
  const page = await view(t, "bot.py idle --watch --frames 300 --frame 120");
  await shows(page, ".prints .now", "one 120");

  save("bot.py", saying("two"));
  await shows(page, ".prints .now", "two 120");

  save("bot.py", "def update(state)\n    return '<b>'\n");
  await shows(page, "#problem", "bot.py:1:");
  await shows(page, ".prints .now", "two 120");

  save("draft", saying("three"));
  renameSync(join(folder, "draft"), join(folder, "bot.py"));
  await shows(page, ".prints .now", "three 120");
  assert(await page.isHidden("#problem"));
});

test("a bot that does not load can be mended while the page waits", async (t) => {
  save("late.py", `print(1 / 0)\n${saying("late")}`);
  const page = await view(t, "late.py idle --watch --frames 9 --frame 3");
  await shows(page, "#problem", "ZeroDivisionError");
  save("late.py", saying("late"));
  await shows(page, ".prints .now", "late 3");
});

test("a server that is stopped, suspended or replaced is said to be gone, until it is back", async (t) => {
  save("gone.py", "def update(state)\n");
  const line = "gone.py idle --watch --frames 9 --frame 3";
  const server = await serve(line);
  const page = await open(t, server.url, SIZES.laptop, true);
  await shows(page, "#problem", "gone.py:1:");
  server.child.kill("SIGSTOP");
  await shows(page, "#lost", "Not connected");
  server.child.kill("SIGCONT");
  await page.waitForSelector("#lost", { state: "hidden" });

  await server.stop();
  await shows(page, "#lost", "Not connected");
  for (const body of ["<p>hello", "{}"]) {
    const stranger = createServer((_, response) => response.setHeader("Connection", "close").end(body));
    stranger.listen(Number(server.port), "127.0.0.1");
    for (let asked = 0; asked < 2; asked++) await once(stranger, "request");
    await inView(page, "#lost");
    await new Promise((closed) => stranger.close(closed).closeAllConnections());
  }
  save("gone.py", saying("back"));
  await serve(`${line} --port ${server.port}`);
  await shows(page, ".prints .now", "back 3");
  await shows(page, "#live", "watching");
  assert(await page.isHidden("#lost"));
});

atEachSize("a save that fails is in view beside the debugger", async (t, viewport) => {
  save("slip.py", saying("one"));
  const page = await view(t, "slip.py idle --watch --frames 30 --frame 3", viewport);
  await page.click(".panel.a .debug");
  await shows(page, "#place", "step 1");
  await page.locator("#ending").scrollIntoViewIfNeeded();
  save("slip.py", "def update(state)\n");
  await shows(page, "#live", "old match");
  await inView(page, "#problem h2");
});

atEachSize("a slow save is shown as being played", async (t, viewport) => {
  save("slow.py", saying("one"));
  const page = await view(t, "slow.py idle --watch --frames 30 --frame 3 --fuel 10000000000", viewport);
  await shows(page, "#live", "watching");
  save("slow.py", "def update(state):\n    while True: pass\n");
  await shows(page, "#busy", "Playing the new match");
  await inView(page, "#busy", "#live");
});

atEachSize("a bot's warnings, and that it never acted, are in the page", async (t, viewport) => {
  save("shy.py", 'def update(state):\n    {"fire": True}\n');
  const page = await view(t, "shy.py idle --watch --frames 30 --frame 3", viewport);
  await shows(page, "#warnings", "shy.py: your tank never acted");
  await shows(page, "#warnings summary", "warning[");
  await inView(page, "#warnings p", "#warnings summary", "#play");
});

test("warnings go once they are mended", async (t) => {
  save("shy.py", 'def update(state):\n    {"fire": True}\n');
  const page = await view(t, "shy.py idle --watch --frames 30");
  await page.click("#warnings summary");
  await shows(page, "#warnings pre", "shy.py:2:");
  save("shy.py", 'def update(state):\n    return {"fire": True}\n');
  await page.waitForSelector("#warnings > *", { state: "detached" });
});

for (const [number, stem, size] of [
  ["5", "05_aim", SIZES.laptop],
  ["11", "11_dodge", SIZES.upright],
]) {
  test(`lesson ${number} plays the position that failed to its new verdict`, async (t) => {
    const learn = start(program, ["learn", `${number}`, "--watch"]);
    learn.child.stdin.write("v\n");
    const url = await learn.says(/http\S+(?=\s)/);
    const page = await open(t, url, /** @type {import("./harness.js").Viewport} */ (size), true);
    t.after(learn.stop);
    await page.selectOption("#speed", "4");
    await shows(page, "#result", "Not yet");
    const [name, failedAt] = [await page.textContent("#exercise"), await frameOf(page)];
    assert.match(name ?? "", new RegExp(`^Lesson ${number}: .+ \\(.+\\)$`));

    save(
      `arena-lessons/${stem}.py`,
      readFileSync(new URL(`../../../lessons/${stem}/solution.py`, import.meta.url), "utf8"),
    );
    await shows(page, "#result", "Well done!");
    assert.equal(await page.textContent("#exercise"), name);
    assert.notEqual(await frameOf(page), failedAt);
    await inView(page, "#exercise", "#result");
  });
}
