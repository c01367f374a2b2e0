import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { DESKTOP, launch, pagePath, PHONE, visit } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());

/** @param {Page} page */
async function listed(page) {
  const names = await page.locator("#students tr:not([hidden]) a").allTextContents();
  return names.map((name) => name.replace("Example, ", "")).join(" ");
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function openStudent(page, name) {
  await page.locator("#students a", { hasText: name }).click();
  await page.locator("dialog h1", { hasText: name }).waitFor();
}

/** @param {Page} page */
async function assertAccessibleAndNarrow(page) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  const widths = await page.locator("html, dialog[open]").evaluateAll((boxes) => boxes.map((box) => box.scrollWidth));
  assert.ok(Math.max(...widths) <= (page.viewportSize()?.width ?? 0), `${widths} pixels wide`);
}

/** @param {Page} page */
async function assertInert(page) {
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.locator(".card h1").innerText(), /<\/script><img src=x onerror=.*\\u\{202e\}/);
  assert.match(await page.title(), /^bfs<\/noscript><\/title>/);
}

test("scores sort as numbers both ways, with withheld grades on top", () =>
  visit(browser, "small.html", {}, async (page) => {
    const heading = page.getByRole("button", { name: "Score", exact: true });
    assert.equal(await listed(page), "Flo Ada Béa Cy Di Ed Gus");
    await heading.click();
    assert.equal(await listed(page), "Flo Cy Gus Béa Ed Di Ada");
    await heading.click();
    assert.equal(await listed(page), "Flo Ada Di Béa Ed Cy Gus");
  }));

test("search ignores case and accents, and combines with the filter", () =>
  visit(browser, "small.html", {}, async (page) => {
    await page.getByRole("searchbox").fill("BEA");
    assert.equal(await listed(page), "Béa");
    await page.getByRole("searchbox").fill("quue");
    assert.equal(await listed(page), "Cy");
    await page.getByRole("combobox").selectOption("To review");
    assert.equal(await page.locator("#shown").textContent(), "0 of 7 shown");
    await page.getByRole("searchbox").clear();
    assert.equal(await listed(page), "Béa Ed");
  }));

test("the figures and the distribution leave withheld grades out", () =>
  visit(browser, "small.html", {}, async (page) => {
    assert.deepEqual(await page.locator(".figures dd").allTextContents(), ["7", "57.5", "50", "1", "1", "2"]);
    const bars = (await page.locator(".histogram svg").allTextContents()).map(Number);
    assert.deepEqual(bars, [2, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1]);
  }));

test("a case leads to the students who failed it", () =>
  visit(browser, "small.html", {}, async (page) => {
    const row = page.locator("#cases tr", { hasText: "basics/maze-1" });
    assert.match(await row.innerText(), /40%/);
    await row.getByRole("link").click();
    assert.equal(await listed(page), "Béa Ed Gus");
  }));

test("a shared fault leads to the mazes, the diff and standard error", () =>
  visit(browser, "small.html", {}, async (page) => {
    await page.getByText("Row wrap").click();
    await page.locator("#faults").getByRole("link", { name: "Ed" }).click();
    const example = page.locator("dialog .case").first();
    const expected = await example.getByRole("img", { name: "Expected" }).boundingBox();
    const actual = await example.getByRole("img", { name: "Actual" }).boundingBox();
    assert.ok(expected && actual && expected.y === actual.y && expected.x + expected.width <= actual.x);
    await example.getByText("Output:").click();
    assert.equal(await example.locator(".diff .actual mark").innerText(), "*");
    assert.ok(await page.getByText("reading maze").isVisible());
  }));

test("the keyboard alone opens a student, turns to the next and comes back", () =>
  visit(browser, "small.html", {}, async (page) => {
    const press = async (/** @type {string[]} */ ...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    for (let stops = 0; (await page.locator("#students a:focus", { hasText: "Béa" }).count()) === 0; stops++) {
      assert.ok(stops < 40, "Tab never reaches the table");
      await press("Tab");
    }
    await press("Enter");
    await page.locator("dialog h1", { hasText: "Béa" }).waitFor();
    await press("Shift+Tab", "Enter");
    await page.locator("dialog").getByText("quue.push(start);").waitFor();
    await press("Escape");
    await page.locator("#students a:focus", { hasText: "Cy" }).waitFor();
    assert.ok(!page.url().includes("#"));
  }));

test("an open student survives a reload, and Back closes it", () =>
  visit(browser, "small.html", {}, async (page) => {
    await openStudent(page, "Béa");
    await page.reload();
    await page.locator("dialog h1", { hasText: "Béa" }).waitFor();
    await page.goBack();
    await page.locator("dialog").waitFor({ state: "hidden" });
  }));

test("with scripts off, every student is still there", () =>
  visit(browser, "small.html", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator(".card:visible").count(), 7);
    assert.ok(await page.locator("#search").isHidden());
  }));

test("hostile names and output stay text", async () => {
  await visit(browser, "hostile.html", {}, async (page) => {
    for (const letter of "abc") {
      await openStudent(page, `Example, ${letter}`);
      await assertInert(page);
      await page.getByRole("button", { name: "Close" }).click();
    }
  });
  for (const number of [0, 1, 2]) await visit(browser, `hostile-${number}.html`, {}, assertInert);
});

test("the policy refuses a script or style that is not the page's own", async () => {
  const page = await browser.newPage();
  for (const name of ["small.html", "feedback-Ada.html"]) {
    await page.goto(pathToFileURL(pagePath(name)).href);
    await page.evaluate(() => {
      for (const [tag, textContent] of [["script", "document.title = 'run'"], ["style", "main { display: none }"]]) {
        document.head.append(Object.assign(document.createElement(tag), { textContent }));
      }
    });
    assert.notEqual(await page.title(), "run");
    assert.ok(await page.locator("main").isVisible());
  }
  await page.close();
});

for (const [screen, options] of Object.entries({
  "a light desktop": DESKTOP,
  "a dark phone": { ...PHONE, colorScheme: /** @type {const} */ ("dark") },
})) {
  test(`the pages pass axe and need no sideways scrolling on ${screen}`, async () => {
    await visit(browser, "small.html", options, async (page) => {
      await assertAccessibleAndNarrow(page);
      await openStudent(page, "Béa");
      await assertAccessibleAndNarrow(page);
    });
    for (const name of ["feedback-Ed.html", "feedback-Cy.html", "hostile-0.html"]) {
      await visit(browser, name, options, assertAccessibleAndNarrow);
    }
  });
}

test("a class of a thousand builds no drill-down until it is asked for", (context) =>
  visit(browser, "large.html", {}, async (page) => {
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    context.diagnostic(`opened in ${Math.round(await page.evaluate(() => performance.now()))} ms`);
    assert.ok((await page.locator("*").count()) < 20_000);
    await page.getByRole("searchbox").fill("s0999");
    await openStudent(page, "s0999");
    assert.ok(await page.locator("dialog .maze").first().isVisible());
  }));

test("the example class shows the scores of results.json, and each feedback page opens", async () => {
  /** @type {{ submissions: { id: string, score: number }[] }} */
  const { submissions } = JSON.parse(readFileSync(pagePath("bfs/results.json"), "utf8"));
  await visit(browser, "bfs/report.html", {}, async (page) => {
    const shown = await page.locator("#students .total").allTextContents();
    assert.deepEqual(shown.map(Number), submissions.map(({ score }) => score));
  });
  const pages = readdirSync(pagePath("bfs/feedback"));
  assert.ok(pages.length > 0 && pages.length === submissions.length);
  for (const { id, score } of submissions) {
    await visit(browser, `bfs/feedback/${id}.html`, {}, async (page) => {
      assert.equal(Number(await page.locator(".score b").innerText()), score);
    });
  }
});
