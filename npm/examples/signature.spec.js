const { test, expect } = require("underpaint/playwright");
const { open } = require("./open.js");

test("signing on signature_pad lets the form be sent", async ({ page, canvas }) => {
  await open(page, "signature.html");
  const wave = Array.from({ length: 24 }, (_, i) => ({ x: 60 + 12 * i, y: 80 + 30 * Math.sin(i / 2.5) }));
  await canvas.locator("#pad").stroke(wave); // fails unless the ink is there
  await expect(page.getByRole("button", { name: "Confirm" })).toBeEnabled();
});
