import { mergeExpects, expect as stock } from "@playwright/test";
import { expect, test } from "underpaint/playwright";

const soon = { timeout: 200 };
const menu = "/playwright/menu.html";
const clicks = (frame) => frame.evaluate(() => window.clicks);

test.describe(() => {
  test.beforeEach(({ page }) => page.goto(menu));

  test("records from the first hook on, and works beside Playwright's input", async ({ page, canvas }) => {
    const box = await canvas.getByText("Save").boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await canvas.getByText("Load").click({ modifiers: ["Shift"] });
    await page.getByRole("button").click();
    await canvas.getByText("Save").dblclick();
    expect(await clicks(page)).toEqual(["Save", "Shift+Load", "button", "Save", "Save"]);
    await canvas.getByText("Load").hover();
    expect(await page.evaluate(() => window.hovered)).toBe("Load");
  });

  test("waits for what is drawn later", async ({ page, canvas }) => {
    const late = canvas.getByText("Score 12");
    await expect(late).not.toBeVisible();
    const waiting = Promise.all([late.click(), expect(late).toBeVisible()]);
    await page.evaluate(() => draw("Score 12"));
    await waiting;
    expect(await clicks(page)).toEqual(["Score 12"]);
    await expect(canvas.getByText("Score")).toHaveText(/^score \d+$/, { ignoreCase: true });
    await expect(canvas.getByText("Score")).not.toHaveText("Score");
    await expect(canvas).toHaveText("Save Load Score 12");
    await expect(canvas).not.toContainText("Quit");
  });

  test("explains a failure", async ({ page, canvas }) => {
    await expect(canvas.getByText("Sav").click(soon)).rejects.toThrow(/timeout of 200ms.*nearest: "Save"/);
    await expect(expect(canvas.getByName("Lode")).toBeVisible(soon)).rejects.toThrow(/nearest: "Load"/);
    await expect(expect(canvas.getByText("Save")).toBeHidden(soon)).rejects.toThrow(/Received: .*visible/);
    await expect(expect(canvas.getByText("Quit")).not.toHaveText("x", soon)).rejects.toThrow(/nothing matches/);
    await expect(canvas.getByText("Press").click(soon)).rejects.toThrow(/nothing matches/); // it is a button's
    await expect(
      canvas.stroke([
        [10, 150],
        [200, 150],
      ]),
    ).rejects.toThrow(/ink/);
    await expect(canvas.getByText("Save").click({ button: "thumb" })).rejects.toThrow(/button/);
    await page.evaluate(() => draw("Save"));
    await expect(canvas.getByText("Save").click()).rejects.toThrow(/strict mode violation: it matches 2/);
    await expect(expect(canvas.getByText("Save")).toBeHidden()).rejects.toThrow(/strict mode/);
    expect(await clicks(page)).toEqual(["nothing"]);
    const [attached] = test.info().attachments;
    expect(`${attached.name}: ${attached.body}`).toMatch(/^canvas observation: .*Load/s);
  });

  test("cannot tell fails a negated matcher too", async ({ page, canvas }) => {
    await page.evaluate(addPixels);
    await expect(canvas.getByText("Save")).toBeVisible();
    await expect(canvas).toContainText("Save");
    for (const check of [
      () => expect(canvas.getByText("FAILED")).toBeVisible(soon),
      () => expect(canvas.getByText("FAILED")).not.toBeVisible(soon),
      () => expect(canvas.getByText("FAILED")).toBeHidden(soon),
      () => expect(canvas.getByName("FAILED")).toBeHidden(soon),
      () => expect(canvas).not.toContainText("FAILED", soon),
    ]) {
      await expect(check()).rejects.toThrow(/cannot tell/);
    }
    await expect(canvas.locator("#menu").getByText("FAILED")).toBeHidden();
    const scenes = await canvas.locator("#menu").scene();
    expect(scenes.map((scene) => scene.objects.map((object) => object.name))).toEqual([["Save", "Load"]]);
  });

  test("leaves Playwright's own matchers as they are", async ({ page, canvas }) => {
    const merged = mergeExpects(stock.extend({}), expect);
    await merged(canvas.getByText("Save")).toBeVisible();
    await merged(page.getByRole("button")).toHaveText("Press");
    await expect(page.getByRole("link")).not.toBeVisible();
    await expect(expect(page.getByRole("button")).toBeHidden(soon)).rejects.toThrow(/getByRole\('button'\)/);
    await expect(page.getByRole("button")).not.toContainText("Quit");
    // The received text is split by colours, and the call log ends wherever the time ran out.
    await expect(expect(page.getByRole("button")).not.toContainText("Pre", soon)).rejects.toThrow(
      /Expected substring: not .*"Pre".*\nReceived string: .*Pre.*ss/,
    );
  });

  test("reads a pop-up, and leaves its dialogs to the test", async ({ page, canvas }) => {
    const [popup] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
    await popup.waitForLoadState();
    await expect(canvas.on(popup).getByText("Quit")).toBeHidden();
    await canvas.on(popup).getByText("Load").click();
    expect([await clicks(page), await clicks(popup)]).toEqual([[], ["Load"]]);
    popup.on("dialog", async (dialog) => {
      await canvas.on(popup).observe();
      await dialog.accept();
    });
    expect(await popup.evaluate(() => confirm("Sure?"))).toBe(true);
    await popup.close();
    await expect(canvas.on(popup).getByText("Load").click()).rejects.toThrow(/closed/);
  });
});

function addPixels() {
  const context = document.body.appendChild(document.createElement("canvas")).getContext("2d");
  const noise = new ImageData(300, 150);
  noise.data.set(noise.data.map((_, i) => (i * i) % 251));
  context.putImageData(noise, 0, 0);
}

test("reaches into another site's frame", async ({ page, canvas, baseURL }) => {
  const other = baseURL.replace("127.0.0.1", "localhost") + menu;
  await page.goto("/playwright/");
  await page.setContent(`<iframe src="${other}" width=500 height=400 style="margin: 60px"></iframe>`);
  await canvas.getByText("Load").click();
  const box = await canvas.getByText("Save").boundingBox();
  await page.mouse.click(box.x + 2, box.y + box.height / 2);
  await expect.poll(() => clicks(page.frames()[1])).toEqual(["Load", "Save"]);
});

test("paints, and keeps Playwright's viewport", async ({ page, canvas }) => {
  await page.goto("/easel/pad.html");
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1L8 8" stroke="black"/></svg>';
  const painting = await canvas.paint({ svg }, { strokes: 5 });
  expect(painting.verified).toBeGreaterThan(0);
  expect(await page.evaluate(() => [innerWidth, innerHeight, devicePixelRatio])).toEqual([900, 640, 2]);
  await expect(canvas.paint("absent.png")).rejects.toThrow(/absent.png/);
});
