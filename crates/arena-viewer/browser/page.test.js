// The page that `--html` writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { address, arena, folder, frameOf, inView, open, save, shows } from "./harness.js";

const MARKUP = "</script><b>";
const NAME = "&lt;戦車&gt;";

save(
  `${NAME}.py`,
  `def update(state):
    me = state.me
    print("${MARKUP}", state.frame, me.x, me.y)
    if state.frame % 3:
        draw_circle(10.5, 7.5, 2, color="#ff0000")
    draw_line(me.x, me.y, 1e300, -1e300)
    draw_text(me.x, me.y - 1, f"${MARKUP} {me.angle}")
    if state.frame == 500:
        return 1 / 0
    return {"drive": "forward", "steer": state.frame * 1.7, "barrier": True}
`,
);
arena(`run ${NAME}.py idle --map open --html long.html`);
const fight = JSON.parse(arena("run hunter starter --json --replay fight.replay --trace fight.jsonl"));
arena("replay fight.replay --html fight.html");

/** @param {import("playwright-core").Page} page */
const picture = (page) =>
  page.locator("#field").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());

test("a whole match is under 1 MB", async (t) => {
  assert(readFileSync(join(folder, "long.html")).length < 1e6);
  await shows(await open(t, address("long.html")), "#frames", "of 3,600");
});

test("it holds what the bot said, but none of its source", async (t) => {
  const packed = await (await open(t, address("long.html", "#0"))).textContent("#match");
  const data = inflateSync(Buffer.from(packed ?? "", "base64")).toString();
  assert(data.includes(MARKUP) && data.includes("ZeroDivisionError"));
  for (const code of ["def update", "state.frame", "1 / 0"]) assert(!data.includes(code), code);
});

test("it plays by itself, pauses, and plays to the result", async (t) => {
  const page = await open(t, address("fight.html"));
  await page.waitForFunction(() => Number(document.querySelector("input")?.value) > 5);
  await page.click("#play");
  const paused = await frameOf(page);
  await page.waitForTimeout(200);
  assert.equal(await frameOf(page), paused);
  await page.locator("#play").blur();
  for (const key of ["+", "+", "+", " "]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#speed"), "8");
  await shows(
    page,
    "#result",
    fight.winner ? `${fight[fight.winner].name} (${fight.winner.toUpperCase()}) wins` : "A draw",
  );
  assert.equal(await frameOf(page), fight.frames);
});

test("keys, buttons and the timeline move the frame, and a frame always looks the same", async (t) => {
  const page = await open(t, address("long.html", "#100"));
  await shows(page, ".prints .now", " 100 ");
  const before = await picture(page);
  const moves = {
    ArrowRight: 101,
    "Shift+ArrowRight": 161,
    "]": 500,
    End: 3600,
    "[": 500,
    Home: 0,
    ArrowLeft: 0,
  };
  for (const [key, frame] of Object.entries(moves)) {
    await page.keyboard.press(key);
    assert.equal(await frameOf(page), frame, key);
  }
  await page.click("#scrub");
  assert(Math.abs((await frameOf(page)) - 1800) < 20);
  assert.notEqual(await picture(page), before);
  await page.fill("#frame", "99");
  await page.click("#next");
  assert.equal(await picture(page), before);
});

test("the panels show the engine's numbers", async (t) => {
  const lines = readFileSync(join(folder, "fight.jsonl"), "utf8").trim().split("\n");
  const { frame, a, b, missiles } = lines.map((line) => JSON.parse(line)).findLast((f) => f.missiles.length);
  const page = await open(t, address("fight.html", `#${frame}`));
  await shows(page, ".panel.b .state", `y${b.y.toFixed(3)}${a.y.toFixed(3)}angle${b.angle.toFixed(1)}`);
  await shows(page, `.panel.${missiles[0].owner} .missiles`, `id ${missiles[0].id}`);
  assert.equal(await page.locator(".player.b .hp .on").count(), b.hp);
});

test("names and prints stay text, and a fault is explained", async (t) => {
  const page = await open(t, address("long.html", "#500"));
  await shows(page, ".prints .now", `${MARKUP} 500`);
  await shows(page, ".fault", "ZeroDivisionError on line 9");
  assert.equal(await page.textContent(".player.a .name"), NAME);
  assert.equal(await page.locator(".prints b").count(), 0);
});

test("a drawing shows in its own frames only, and can be hidden", async (t) => {
  const page = await open(t, address("long.html", "#300"));
  await page.waitForSelector("main");
  const isRed = () =>
    page.locator("#field").evaluate((element) => {
      const canvas = /** @type {HTMLCanvasElement} */ (element);
      const pen = new OffscreenCanvas(canvas.width, 1).getContext("2d");
      pen?.drawImage(canvas, 0, -canvas.height >> 1);
      const row = pen?.getImageData(0, 0, canvas.width, 1).data ?? [];
      return [...row].some((red, i) => i % 4 === 0 && red > 150 && row[i + 1] < 50);
    });
  assert(!(await isRed()));
  await page.keyboard.press("ArrowRight");
  assert(await isRed());
  await page.uncheck(".panel.a .drawings input");
  assert(!(await isRed()));
});

test("missiles are listed as the bot got them, each number rounded once", async (t) => {
  save(
    "radar.py",
    `def update(state):
    print("".join(f" id {m.id}{' ↩' * m.bounced}{m.x:.3f}{m.y:.3f}{m.eta}" for m in state.incoming_missiles))
    return {"steer": state.frame * 2, "fire": True}
`,
  );
  const { log } = JSON.parse(arena("run radar.py hunter --map pit --json --html radar.html")).a;
  const page = await open(t, address("radar.html", "#0"));
  const busy = log.filter((/** @type {{ text: string }} */ { text }) => text.split("id").length > 2);
  assert(busy.length > 50);
  for (const { frame, text } of busy.filter(
    (/** @type {unknown} */ _, /** @type {number} */ i) => i % 7 === 0,
  )) {
    await page.fill("#frame", `${frame}`);
    await page.dispatchEvent("#frame", "change");
    assert.equal(
      (await page.textContent(".panel.a .missiles"))?.split("my_missiles")[0],
      `incoming_missilesxyeta${text}`,
    );
  }
});

test("Space works a focused button, and brackets work with AltGr or Option", async (t) => {
  const page = await open(t, address("long.html", "#100"));
  await page.focus("#next");
  await page.keyboard.press(" ");
  assert.deepEqual([await frameOf(page), await page.getAttribute("#play", "aria-label")], [101, "Play"]);
  const moves = { "Control+Alt+]": 500, "Alt+[": 0, "Control+]": 0, "Alt+]": 500, "Control+Alt+[": 0 };
  for (const [key, frame] of Object.entries(moves)) {
    await page.keyboard.press(key);
    assert.equal(await frameOf(page), frame, key);
  }
});

test("a label on every cell of the largest map is kept for the whole match", async (t) => {
  const inner = (/** @type {string} */ cells) => `#${cells.padEnd(62, ".")}#\n`;
  save("vast.txt", `${"#".repeat(64)}\n${inner("A")}${inner("").repeat(60)}${inner("B")}${"#".repeat(64)}\n`);
  save(
    "labels.py",
    `def update(state):
    for y in range(64):
        for x in range(64):
            draw_text(x + 0.5, y + 0.5, "far" * 30 if x + y == 126 else "L")
`,
  );
  arena("run labels.py idle --map vast.txt --frames 600 --fuel 200000 --html labels.html");
  const page = await open(t, address("labels.html", "#599"));
  await page.waitForSelector("main");
  const { width, height } = (await page.locator("#field").boundingBox()) ?? assert.fail();
  const corner = 31.5 * Math.floor(Math.min(width, height) / 64);
  await page.hover("#field", { position: { x: width / 2 + corner, y: height / 2 + corner } });
  await shows(page, "#pointer", /STEEL · (far){26}fa…$/);
  assert(await page.isHidden(".panel.a .fault"));
});

test("a long match says that it is loading, and its last frames cost no more than its first", async (t) => {
  save("dot.py", "def update(state):\n    draw_circle(state.frame % 20, 7, 1)\n");
  arena("run dot.py idle --frames 100000 --html epic.html");
  const text = readFileSync(join(folder, "epic.html"), "utf8");
  save("arriving.html", text.slice(0, text.indexOf('<script id="match"')));
  await inView(await open(t, address("arriving.html")), "#loading");

  const loaded = await open(t, address("epic.html", "#99999"));
  await loaded.waitForSelector("#loading", { state: "hidden" });
  assert.equal(await frameOf(loaded), 99999);

  const { shapesAt, unpack } = await import("../page/match.js");
  const [bot] = (await unpack((await loaded.textContent("#match")) ?? "")).bots;
  const { drawings } = bot.output ?? assert.fail();
  let reads = 0;
  /** @param {Float64Array} column */
  const counted = (column) =>
    new Proxy(column, {
      get(target, key) {
        reads++;
        return Reflect.get(target, key);
      },
    });
  [drawings.counts, drawings.places[0].since] = [drawings.counts, drawings.places[0].since].map(counted);
  assert.deepEqual(shapesAt(bot, 99999)[0].at, [19, 7, 1, 0]);
  assert(reads < 30, `${reads} reads`);
});
