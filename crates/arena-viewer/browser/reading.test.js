// Finding and reading what happened in a match, in each size of window.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, arena, atEachSize, frameOf, inView, open, save, shows } from "./harness.js";

save(
  "talker.py",
  `def update(state):
    if state.frame < 1000 or state.frame == 1500:
        print("line", state.frame)
    if state.frame in (700, 701, 1200):
        return {"steer": 1 / 0}
    return {"drive": "forward", "steer": state.frame}
`,
);
arena("run talker.py idle --map open --frames 2000 --html talker.html");
save("uneven.toml", 'map = "open"\na = { hp = 1 }\n');
const mirror = JSON.parse(arena("run hunter hunter --scenario uneven.toml --json --html mirror.html"));

/**
 * The box around the pixels of a canvas that have about this colour, in CSS pixels.
 * @param {import("./harness.js").Page} page @param {string} selector @param {number[]} color
 */
function extentOf(page, selector, color) {
  return page.locator(selector).evaluate((element, color) => {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen?.drawImage(canvas, 0, 0);
    const data = pen?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const columns = new Set();
    for (let at = 0; at < data.length; at += 4) {
      if (color.every((part, i) => Math.abs(data[at + i] - part) < 12)) columns.add((at / 4) % canvas.width);
    }
    return { columns: columns.size, last: Math.max(...columns), whole: canvas.width };
  }, color);
}

atEachSize("one can step and read without scrolling", async (t, viewport) => {
  const page = await open(t, address("talker.html", "#299"), viewport);
  await page.click("#next");
  await shows(page, ".prints .now", "line 300");
  await inView(page, "#field", "#back", "#play", "#next", "#frame", ".panel.a .action", ".prints .now");
  const { scrollWidth: width, scrollHeight: height } = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return { scrollWidth, scrollHeight };
  });
  assert.deepEqual({ width, height }, viewport);
});

atEachSize("the other bot and its state can be reached", async (t, viewport) => {
  const page = await open(t, address("talker.html", "#299"), viewport);
  await page.waitForSelector("main");
  if (await page.isHidden(".panel.a .state")) await page.click(".panel.a .flip");
  await inView(page, ".panel.a .state tr:nth-child(2)");
  if (await page.isHidden(".panel.b")) await page.click(".panel.a .other");
  await inView(page, ".panel.b .state tr:nth-child(2)", "#play");
});

atEachSize("faults in other frames are counted, and a click goes to each spell", async (t, viewport) => {
  const page = await open(t, address("talker.html", "#5"), viewport);
  await shows(page, ".player.a .faults", "3 faults");
  await inView(page, ".player.a .faults");
  assert(await page.isHidden(".player.b .faults"));
  for (const frame of [700, 1200, 700]) {
    await page.click(".player.a .faults");
    assert.equal(await frameOf(page), frame);
  }
  await shows(page, ".panel.a .fault", "ZeroDivisionError on line 5");
  await inView(page, ".panel.a .fault");
});

atEachSize("a jump to a hit names it, and the banner names the winner's side", async (t, viewport) => {
  const page = await open(t, address("mirror.html", "#99999"), viewport);
  await shows(page, "#result", `hunter (${mirror.winner.toUpperCase()}) wins!`);
  await inView(page, "#result");
  await page.keyboard.press("[");
  await shows(page, "#caption", new RegExp(`${mirror.winner === "a" ? "B" : "A"} is hit by .* missile \\d+`));
  await inView(page, "#caption");
});

atEachSize("tanks stand out on the largest map", async (t, viewport) => {
  const row = (/** @type {string} */ cells) => `#${cells.padEnd(62, ".")}#\n`;
  const [edge, gap] = [`${"#".repeat(64)}\n`, row("").repeat(20)];
  save("vast.txt", edge + gap + row("..........A") + gap + row("B".padStart(50, ".")) + gap + edge);
  arena("run hunter idle --map vast.txt --frames 60 --html vast.html");
  const page = await open(t, address("vast.html", "#0"), viewport);
  await page.waitForSelector("main");
  for (const color of [
    [0x3f, 0xd2, 0xff],
    [0xff, 0x74, 0xb8],
  ]) {
    assert((await extentOf(page, "#field", color)).columns >= 22);
  }
});

test("every print can be reached, found on the timeline and copied", async (t) => {
  const page = await open(t, address("talker.html", "#1999"));
  await shows(page, ".panel.a .count", "1,001");
  const ticks = await extentOf(page, "#timeline canvas", [0xb9, 0xf6, 0xca]);
  assert(
    Math.abs(ticks.columns / ticks.whole - 0.5) < 0.01 && Math.abs(ticks.last / ticks.whole - 0.75) < 0.01,
  );

  await page.click(".panel.a .previous");
  assert.equal(await frameOf(page), 1500);
  const seen = new Set(await page.locator(".prints span").allTextContents());
  while (await page.isVisible(".prints .earlier")) {
    await page.click(".prints .earlier");
    for (const text of await page.locator(".prints span").allTextContents()) seen.add(text);
  }
  assert.equal(seen.size, 1001);

  await page.dblclick(".prints span >> text=/^line 7$/", { position: { x: 5, y: 5 } });
  assert.deepEqual(
    [await frameOf(page), await page.evaluate(() => `${getSelection()}`.trim())],
    [1500, "line"],
  );
  await page.click('.prints [data-frame="7"]');
  assert.equal(await frameOf(page), 7);

  await page.click(".panel.a .copy");
  await shows(page, ".panel.a .copy", "Copied");
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    `${[...Array(1000).keys(), 1500].map((n) => `line ${n}\n`).join("")}`,
  );
});
