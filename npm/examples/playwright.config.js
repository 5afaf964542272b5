// Any configuration of your own will do. This one uses the browser that $UNDERPAINT_BROWSER names, if it is set.
const { defineConfig } = require("@playwright/test");

module.exports = defineConfig({
  fullyParallel: true,
  use: { launchOptions: { executablePath: process.env.UNDERPAINT_BROWSER || undefined } },
});
