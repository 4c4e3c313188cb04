// The page of a tournament's standings, for a class whose long names differ only at their ends.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { arena, folder, open, save } from "./harness.js";

const SIZES = {
  laptop: { width: 1366, height: 768 },
  "half a window": { width: 700, height: 800 },
  phone: { width: 360, height: 740 },
};

/** @param {number} number */
const nameOf = (number) => `2027_spring_term_class_7b_tank_homework_final_version_${number}`;

mkdirSync(join(folder, "class"));
for (let number = 1; number < 29; number++) {
  // Each third bot is a copy of the one before, so that some ranks are shared.
  const turn = number - Number(number % 3 === 0);
  const action = `{"drive": "forward", "steer": state.me.angle + ${turn / 5 - 3}, "fire": True}`;
  // Two bots that both sleep draw, which gives scores such as 37.5%.
  const start = `import random\nawake = random.random() < ${turn / 29}\n`;
  save(`class/${nameOf(number)}.py`, `${start}def update(state):\n    if awake: return ${action}\n`);
}
save(`class/${nameOf(29)}.py`, "def update(state)\n");
save("class/<img src=x>戦車.py", "def update(state):\n    pass\n");
/** @type {{ bots: { name: string, rank: number, wins: number, losses: number, draws: number }[] }} */
const { bots } = JSON.parse(arena("tournament class --games 4 --map pit --frames 120 --html t.html --json"));
const url = pathToFileURL(join(folder, "t.html")).href;

/**
 * The text of each of these that is cut, covered or beside the window.
 * @param {import("playwright-core").Locator} locator
 */
function hidden(locator) {
  return locator.evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const isCut = element.scrollWidth > element.clientWidth + 1;
        return isCut || left < 0 || right > innerWidth || (onTop && !element.contains(onTop));
      })
      .map((element) => element.textContent),
  );
}

for (const [size, viewport] of Object.entries(SIZES)) {
  test(`${size}: whole names and every interval are in view`, async (t) => {
    const page = await open(t, url, viewport);
    const names = await page.locator(".ranking td:nth-child(2)").allTextContents();
    assert.deepEqual(
      names,
      bots.map((bot) => bot.name),
    );
    assert.equal(await page.locator(".range").count(), 29);
    assert.deepEqual(await hidden(page.locator(".ranking td, .range")), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  });

  test(`${size}: the cross-table keeps its labels when it is scrolled`, async (t) => {
    const page = await open(t, url, viewport);
    await page.locator(".scroll").evaluate((box) => {
      box.scrollIntoView({ block: "center" });
      box.scrollTo(box.scrollWidth, box.scrollHeight);
    });
    const corner = page.locator(
      ".cross tbody tr:last-child :is(b, td:last-child), .cross thead th:last-child",
    );
    assert.equal(await corner.count(), 3);
    for (const cell of await corner.all()) {
      const box = await cell.boundingBox();
      assert(box && box.y >= 0 && box.y + box.height <= viewport.height);
    }
    assert.deepEqual(await hidden(corner), []);
  });
}

test("the columns go by rank, and the figures add up", async (t) => {
  const page = await open(t, url);
  const ranks = bots.map((bot) => bot.rank);
  assert(new Set(ranks).size < ranks.length, "no rank is shared");
  const labels = await page.locator(".cross thead th[title]").allInnerTexts();
  assert.deepEqual(
    labels.map((label) => Number.parseInt(label, 10)),
    ranks,
  );
  assert.equal(new Set(labels).size, bots.length);
  assert.deepEqual(await page.locator(".cross span").allInnerTexts(), labels);

  const cells = await page.locator(".cross td").allTextContents();
  /** @param {number} row @param {number} column */
  const at = (row, column) => Number(cells[row * bots.length + column]);
  assert(
    cells.some((cell) => ["12", "38"].includes(cell.trim())),
    "no score is rounded from a half",
  );
  for (let row = 0; row < bots.length; row++) {
    for (let column = 0; column < row; column++) assert.equal(at(row, column) + at(column, row), 100);
  }

  const games = bots.reduce((sum, bot) => sum + bot.wins + bot.losses + bot.draws, 0) / 2;
  assert.equal(games, 1740);
  assert.match(await page.locator("p").first().innerText(), /1,740 games \(1,624 played, and 116 forfeited/);
});
