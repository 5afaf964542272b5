// Draws strokes on a page with an ordinary Playwright mouse loop, and prints the time, the app's own model and a screenshot.
// Usage, from fixtures/: node loop.mjs < {browser, url, surface, pen, paths}
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { chromium } = createRequire(`${process.cwd()}/`)("playwright-core");
const { browser: executablePath, url, surface, pen, paths } = JSON.parse(readFileSync(0, "utf8"));

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-unsafe-swiftshader"] });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  await page.waitForFunction("window.ready");
  if (pen) await page.locator(pen).click({ force: true });
  const [left, top, width, height] = await page.locator(surface).evaluate((/** @type {Element} */ element) => {
    const box = element.getBoundingClientRect();
    return [box.left + element.clientLeft, box.top + element.clientTop, element.clientWidth, element.clientHeight];
  });
  const start = performance.now();
  for (const [[x, y], ...rest] of paths) {
    await page.mouse.move(left + x, top + y);
    await page.mouse.down();
    for (const [toX, toY] of rest) await page.mouse.move(left + toX, top + toY);
    await page.mouse.up();
  }
  const seconds = (performance.now() - start) / 1000;
  const picture = (await page.screenshot({ clip: { x: left, y: top, width, height } })).toString("base64");
  console.log(JSON.stringify({ seconds, picture, drawing: await page.evaluate("drawing()") }));
} finally {
  await browser.close();
}
