// The same tests run with Playwright's own fixtures and with the package's.
import { expect, test } from "@playwright/test";
import { open } from "./open.js";

for (let i = 0; i < 20; i++) {
  test(`opens a chart, ${i}`, async ({ page }) => {
    await open(page, "chart.html");
    await expect(page.getByRole("button")).toBeVisible();
  });
}
