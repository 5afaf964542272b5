const { test, expect } = require("underpaint/playwright");
const { open } = require("./open.js");

test("a ball reaches the goal in a Konva editor", async ({ page, canvas }) => {
  await open(page, "editor.html");
  await canvas.getByText("Start").click();
  await canvas.getByName("red circle").dragTo(canvas.getByName("blue square"));
  await expect(canvas.getByText("Goal")).toBeVisible();
  await expect(canvas.getByText("Start")).toBeHidden();
});
