import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  testDir: "..",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: process.env.FIXTURES,
    actionTimeout: 30_000,
    viewport: { width: 900, height: 640 },
    deviceScaleFactor: 2,
    launchOptions: { executablePath: process.env.UNDERPAINT_BROWSER, args: [process.env.UNDERPAINT_BROWSER_FLAGS] },
  },
  projects: [
    { name: "chromium", testIgnore: "firefox.spec.mjs" },
    { name: "firefox", testMatch: "firefox.spec.mjs", use: { browserName: "firefox" } },
  ],
});
