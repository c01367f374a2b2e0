// Writes the picture of the example class's report to the path given.

import { launch, visit } from "./browser.js";

const browser = await launch();
await visit(browser, "bfs/report.html", { viewport: { width: 1100, height: 900 } }, async (page) => {
  await page.screenshot({ path: process.argv[2] });
});
await browser.close();
