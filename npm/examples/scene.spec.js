const { test, expect } = require("underpaint/playwright");
const { open } = require("./open.js");

test("a click in a Three.js scene takes the ring, not the crate seen through it", async ({ page, canvas }) => {
  await open(page, "scene.html");
  await canvas.getByName("ring").click();
  await expect(page.getByRole("status")).toHaveText("Took the ring");
  await expect(canvas.getByName("ring")).toBeHidden();

  const [scene] = await canvas.scene();
  expect(scene.objects.map((object) => object.name)).toEqual(["crate"]);
});
