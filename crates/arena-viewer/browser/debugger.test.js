// The debugger in the served page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arena, atEachSize, frameOf, inView, open, SIZES, save, serve, shows, view } from "./harness.js";

/** @param {number} first */
const planner = (first) => `import heapq
calls = 0
def aim(action, heap):
    global calls
    calls += 1
    heapq.heappush(heap, ${first})
    action["fire"] = True
def update(state):
    orders, heap = {}, [70]
    aim(orders, heap)
    return orders
`;
save("planner.py", planner(50));

/** Opens A's debugger, and takes so many steps. @param {import("./harness.js").Page} page @param {number} count */
async function step(page, count) {
  await page.click(".panel.a .debug");
  await shows(page, "#place", "step 1 of");
  for (let i = 0; i < count; i++) await page.click("#line-next");
}

atEachSize("each variable of each call is what the machine holds", async (t, viewport) => {
  const page = await view(t, "planner.py idle --frames 20 --frame 4", viewport);
  await step(page, 5);
  await shows(page, "#source .now", "heappush");
  const callee = "action{}heap\\[50, 70\\]globalscalls5";
  await shows(
    page,
    "#locals dl",
    new RegExp(`^${callee}update\\(\\), waiting on line 10state.*orders{}heap\\[50, 70\\]$`),
  );
  await page.click("#line-next");
  await page.click("#line-next");
  await shows(page, "#locals dl", "orders{'fire': True}heap[50, 70]aim() gaveNoneglobalscalls5");
  assert.deepEqual(await page.locator("#locals .now").allTextContents(), [
    "{'fire': True}",
    "[50, 70]",
    "None",
  ]);
  await inView(page, "#line-next", "#next", "#close", "#locals .now", "#ending");
});

test("a reload and a save keep the frame and the step", async (t) => {
  save("kept.py", planner(50));
  const page = await view(t, "kept.py idle --frames 20 --frame 4 --watch");
  await page.click("#next");
  await step(page, 5);
  await page.reload();
  await shows(page, "#place", "step 6 of");
  save("kept.py", planner(33));
  await shows(page, "#locals", "heap[33, 70]");
  assert.deepEqual([await frameOf(page), await page.textContent("#place")], [5, "step 6 of 9"]);
});

test("nothing old is shown after the server stops, and the right call once it is back", async (t) => {
  save("other.py", "def update(state):\n    other = state.frame\n");
  arena("run idle idle --frames 20 --replay still.replay");
  let server = await serve("planner.py idle --frames 20 --frame 4");
  const page = await open(t, server.url, SIZES.laptop, true);
  await step(page, 2);
  /** @param {string} line */
  const restart = async (line) => {
    await server.stop();
    await page.click("#next");
    await shows(page, "#ending", "needs `arena view` to be running");
    for (const part of ["#source", "#locals", "#place"]) assert.equal(await page.textContent(part), "");
    server = await serve(`${line} --port ${server.port}`);
  };
  await restart("planner.py idle --frames 20");
  await shows(page, "#locals", /frame=5,.*calls5/);
  await restart("other.py idle --frames 20");
  await shows(page, "#source", "other = state.frame");
  await shows(page, "#debugger .name", "other in frame 6");
  await shows(page, "#locals", "frame=6,");
  await restart("still.replay");
  await page.waitForSelector("#debugger", { state: "hidden" });
  await inView(page, ".panel.a .absent", ".panel.b .absent");
});

test("playing empties the debugger", async (t) => {
  const page = await view(t, "planner.py idle --frame 4");
  await step(page, 2);
  await page.click("#play");
  await shows(page, "#ending", "Pause");
  assert.equal(await page.textContent("#locals"), "");
});

test("any step of a deep recursion with big values can be reached", async (t) => {
  save(
    "deep.py",
    `ROW = list(range(999))
def down(n, row):
    return n and down(n - 1, row)
def update(state):
    down(900, ROW)
`,
  );
  const page = await view(t, "deep.py idle --frames 1 --frame 0");
  await step(page, 0);
  await page.fill("#step", "1803");
  await shows(page, "#locals dl", /^n0row\[0, 1, 2/);
  assert.equal(await page.locator("#locals .heading").count(), 902);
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

test("a step in an imported file shows that file", async (t) => {
  save("sights.py", "shots = 0\ndef aim():\n    global shots\n    shots += 1\n    return 90\n");
  save("sighted.py", 'import sights\ndef update(state):\n    return {"steer": sights.aim()}\n');
  const page = await view(t, "sighted.py idle --frames 20 --frame 4", SIZES.laptop);
  await step(page, 3);
  await shows(page, "#file", "sights.py");
  await shows(page, "#source .now", "shots += 1");
  await shows(page, "#locals dl", "globalssights.shots5update(), waiting on line 3");
  await page.click("#line-next");
  await page.click("#line-next");
  await shows(page, "#source .now", "sights.aim()");
  assert.equal(await page.textContent("#file"), "");
});
