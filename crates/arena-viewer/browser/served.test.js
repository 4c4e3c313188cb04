// The page that `arena view` serves.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, save, shows, view } from "./harness.js";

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

test("the debugger steps forward and back, through frames, and to the end of a long call", async (t) => {
  save(
    "sums.py",
    `def double(n):
    return 2 * n
def update(state):
    total = double(state.frame)
    while state.frame == 8:
        total += 1
`,
  );
  const page = await view(t, "idle sums.py --frames 20 --frame 7");
  await page.click(".panel.b .debug");
  await shows(page, "#source .now", "def update");
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowDown");
  await shows(page, "#locals", "total14double() gave14");
  await page.click("#line-back");
  await shows(page, "#source .now", "return 2 * n");
  await shows(page, "#locals", "update › double");

  await page.keyboard.press("ArrowRight");
  await shows(page, "#ending", "OutOfFuel");
  await page.fill("#step", (await page.getAttribute("#step", "max")) ?? "");
  await shows(page, "#locals", /so far 100,000 of 100,000.*total\d{5}/);
  await page.click("#back");
  await shows(page, "#ending", "Action: stop");
});
