// Starts `arena` and Chromium for the tests, and fails any page that complains or reaches outside.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} Test */

const { ARENA, CHROMIUM } = process.env;
assert(ARENA && CHROMIUM, "set ARENA and CHROMIUM to the paths of those programs");
const program = ARENA;

export const folder = mkdtempSync(join(tmpdir(), "arena-browser-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name @param {string} text */
export function save(name, text) {
  writeFileSync(join(folder, name), text);
}

/** @param {string} line the arguments */
export function arena(line) {
  return execFileSync(program, line.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Opens a page, which may ask only for addresses that start with its own. @param {Test} t @param {string} url */
export async function open(t, url, viewport = { width: 1366, height: 768 }) {
  const page = await browser.newPage({ viewport });
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(url.split("#")[0])) complaints.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  return page;
}

/** Runs `arena view` for the length of a test, and opens its page. @param {Test} t @param {string} line */
export async function view(t, line) {
  const server = spawn(program, ["view", "--no-open", ...line.split(" ")], { cwd: folder });
  process.on("exit", () => server.kill());
  try {
    const [greeting] = await once(server.stdout, "data");
    return await open(t, /http\S+/.exec(greeting.toString())?.[0] ?? "");
  } finally {
    // After the page's own hook, so that the page never sees its server go.
    t.after(() => server.kill());
  }
}

/** Waits until an element shows this text. @param {import("playwright-core").Page} page @param {string} selector @param {string | RegExp} text */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}
