// The baseline: an ordinary Playwright mouse loop. Reads {browser, url, paths} on stdin and prints {seconds, points}.
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

const { chromium } = createRequire(new URL("../../fixtures/", import.meta.url))("playwright-core");

/** @type {{browser: string, url: string, paths: [number, number][][]}} */
const job = await json(process.stdin);
const browser = await chromium.launch({
  executablePath: job.browser,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(job.url);
  await page.evaluate("pad(c)");
  const { x: left, y: top } = await page.locator("#c").boundingBox();
  const start = performance.now();
  for (const [first, ...rest] of job.paths) {
    await page.mouse.move(left + first[0], top + first[1]);
    await page.mouse.down();
    for (const [x, y] of rest) await page.mouse.move(left + x, top + y);
    await page.mouse.up();
  }
  const seconds = (performance.now() - start) / 1000;
  console.log(JSON.stringify({ seconds, points: await page.evaluate("strokes.flat().length") }));
} finally {
  await browser.close();
}
