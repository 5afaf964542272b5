const base = require("@playwright/test");
const { Canvas } = require("./canvas.js");
const { matchers } = require("./matchers.js");
const { Pages } = require("./pages.js");

/** @type {base.Fixtures<{canvas: Canvas, _underpaint: Pages}, {}, base.PlaywrightTestArgs & base.PlaywrightTestOptions, base.PlaywrightWorkerOptions>} */
const fixtures = {
  _underpaint: [
    async ({ actionTimeout }, use) => {
      const pages = new Pages(base.test, actionTimeout);
      await use(pages);
      await pages.close();
    },
    { box: true },
  ],
  // The page connects, not the canvas: a hook may go to an address before any test has asked for the canvas.
  page: async ({ page, browserName, _underpaint: pages }, use) => {
    if (browserName === "chromium") await pages.connect(page);
    await use(page);
  },
  canvas: async ({ page, browserName, _underpaint: pages }, use) => {
    if (browserName !== "chromium") {
      throw new Error(
        `The canvas fixture needs Chromium, Chrome or Edge, and this project runs ${browserName}. ` +
          'Leave the test out there: test.skip(({ browserName }) => browserName !== "chromium").',
      );
    }
    await use(new Canvas({ pages, page }));
  },
};

exports.test = base.test.extend(fixtures);
exports.expect = base.expect.extend(matchers);
