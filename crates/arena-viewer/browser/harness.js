// Starts `arena` and Chromium for the tests, and fails any page that complains or reaches outside.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ width: number, height: number }} Viewport */

const { ARENA, CHROMIUM, SCREENSHOTS } = process.env;
assert(ARENA && CHROMIUM, "set ARENA and CHROMIUM to the paths of those programs");
export const program = ARENA;

export const folder = mkdtempSync(join(tmpdir(), "arena-browser-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
/** @type {import("node:child_process").ChildProcess[]} */
const running = [];
after(async () => {
  for (const child of running) child.kill("SIGKILL");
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

/** The windows that people use. A phone's are what its browser leaves of the screen. */
export const SIZES = {
  laptop: { width: 1366, height: 768 },
  half: { width: 700, height: 800 },
  upright: { width: 360, height: 640 },
  sideways: { width: 740, height: 340 },
};

/** One test for each of `SIZES`. @param {string} name @param {(t: Test, viewport: Viewport) => Promise<void>} body */
export function atEachSize(name, body) {
  for (const [size, viewport] of Object.entries(SIZES)) test(`${name} (${size})`, (t) => body(t, viewport));
}

/**
 * Opens a page, which may ask only for addresses that start with its own.
 * @param {Test} t @param {string} url @param {Viewport} viewport @param {boolean} losesServer whether requests may fail
 */
export async function open(t, url, viewport = SIZES.laptop, losesServer = false) {
  const page = await browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => {
    if (!(losesServer && message.text().startsWith("Failed to load"))) complaints.push(message.text());
  });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(url.split("#")[0])) complaints.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    // With SCREENSHOTS set to a folder, each page's last look is kept there.
    const path = `${SCREENSHOTS}/${t.name.replace(/\W+/g, "-")}.png`;
    if (SCREENSHOTS) await page.screenshot({ path });
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  return page;
}

/** The address of a file in the folder. @param {string} name */
export function address(name, hash = "") {
  return pathToFileURL(join(folder, name)).href + hash;
}

/** Starts a program that runs until it is stopped, or until the tests end. @param {string} name @param {string[]} args */
export function start(name, args) {
  const child = spawn(name, args, { cwd: folder, env: { ...process.env, BROWSER: "true" } });
  running.push(child);
  child.stderr.resume();
  const exited = once(child, "exit");
  let said = "";
  child.stdout.on("data", (data) => {
    said += data;
  });
  return {
    child,
    /** Waits until it has written something like this. @param {RegExp} pattern */
    async says(pattern) {
      while (!pattern.test(said)) await once(child.stdout, "data", { signal: AbortSignal.timeout(30000) });
      return pattern.exec(said)?.[0] ?? "";
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** Starts `arena view`, and waits for its address. @param {string} line */
export async function serve(line) {
  const server = start(program, ["view", "--no-open", ...line.split(" ")]);
  const url = await server.says(/http\S+(?=\s)/);
  return { ...server, url, port: new URL(url).port };
}

/** Runs `arena view` for the length of a test, and opens its page. @param {Test} t @param {string} line */
export async function view(t, line, viewport = SIZES.laptop) {
  const server = await serve(line);
  const page = await open(t, server.url, viewport, true);
  t.after(server.stop);
  return page;
}

/** @param {Page} page */
export async function frameOf(page) {
  return Number(await page.inputValue("#frame"));
}

/** Asserts that each of these can be seen whole, with no scrolling. @param {Page} page @param {string[]} selectors */
export async function inView(page, ...selectors) {
  for (const selector of selectors) {
    const share = await page
      .locator(selector)
      .first()
      .evaluate(
        (element) =>
          new Promise((tell) =>
            new IntersectionObserver(([seen]) => tell(seen.intersectionRatio)).observe(element),
          ),
      );
    assert(
      share > 0.95 && (await page.locator(selector).first().isVisible()),
      `${selector} shows ${share} of itself`,
    );
  }
}

/** Waits until an element shows this text. @param {Page} page @param {string} selector @param {string | RegExp} text */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}
