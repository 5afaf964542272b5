// A Firefox project. Tests download no browser, so Chromium stands in behind that name.
import { test as base } from "underpaint/playwright";

const test = base.extend({
  browser: [
    async ({ playwright, launchOptions }, use) => {
      const browser = await playwright.chromium.launch(launchOptions);
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
});

test("asks for the canvas", ({ canvas }) => canvas.observe());
