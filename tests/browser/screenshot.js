// Writes the picture of the example class's report to the path given.

import { launch, visit } from "./browser.js";

const browser = await launch();
await visit(browser, "bfs/report.html", { viewport: { width: 1280, height: 1040 } }, async (page) => {
  await page.screenshot({ path: process.argv[2] });
});
await browser.close();
