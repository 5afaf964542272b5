const { test, expect } = require("underpaint/playwright");
const { open } = require("./open.js");

test("a Chart.js chart shows each year's revenue", async ({ page, canvas }) => {
  await open(page, "chart.html");
  await expect(canvas).toHaveChartValues({ North: 320, East: 410, South: 275 }, { series: "Revenue" });

  await page.getByRole("button", { name: "Last year" }).click();
  await expect(canvas.locator("canvas")).toHaveChartValues([280, 150, 300], { series: "Revenue" });

  await canvas.getByText("Cost").click(); // the legend hides that series
  await expect.poll(async () => (await canvas.charts())[0].series.map((series) => series.name)).toEqual(["Revenue"]);
});
