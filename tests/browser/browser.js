// Opens the pages that `run` wrote, in the Chromium that it found.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** @param {string} name */
export function pagePath(name) {
  assert.ok(process.env.BROWSER_PAGES, "start these tests with tests/browser/run");
  return join(process.env.BROWSER_PAGES, name);
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM });
}

/**
 * Runs `use` on a page, and fails if the page logs an error, breaks its policy or loads anything.
 * @param {import("playwright-core").Browser} browser
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function visit(browser, name, options, use) {
  const context = await browser.newContext({ ...DESKTOP, offline: true, ...options });
  try {
    const page = await context.newPage();
    // Only a guard against a hang: a loaded machine must not fail a test.
    page.setDefaultTimeout(120_000);
    const address = pathToFileURL(pagePath(name)).href;
    /** @type {string[]} */
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => request.url() === address || complaints.push(request.url()));
    await page.goto(address);
    await use(page);
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}
