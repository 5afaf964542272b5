import assert from "node:assert/strict";
import test from "node:test";
import { load } from "../../internal/testkit/injected/load.mjs";

const up = load(import.meta.url, [
  "math.js",
  "model.js",
  "fill.js",
  "primitives.js",
  "raster.js",
  "interior.js",
  "visibility.js",
]);
const [math, raster, visibility] = ["glMath", "glRaster", "glVisibility"].map((name) => up.use(name));
const size = 100;
const wholeGrid = { x: 0, y: 0, columns: size, rows: size, step: 1 };
// One unit is one pixel, y points down, and z is the distance from the camera.
const flat = [2 / size, 0, 0, 0, 0, -2 / size, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1];
const moved = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

function scene(projection = flat) {
  const model = up.use("glModel").create(size, size, "all");
  const viewport = { x: 0, y: 0, width: size, height: size };
  model.begin({}, { view: math.identity, projection, forward: 1, near: 0.1, far: 100, viewport, scissor: null });
  const add = (name, shape, z, settings) => {
    const node = Object.assign(model.add({ source: {}, parent: null, name, type: "mesh" }), { drawn: true });
    Object.assign(model.draw(node, shape, moved(0, 0, z)), settings);
    return node;
  };
  return { model, add };
}

test("matrices multiply right to left, and a mirror is left-handed", () => {
  const doubled = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1];
  assert.deepEqual([...math.multiply(doubled, moved(1, 2, 3))].slice(12), [2, 4, 6, 1]);
  assert.deepEqual([...math.multiply(moved(1, 2, 3), doubled)].slice(12), [1, 2, 3, 1]);
  assert.equal(math.handedness(doubled), 1);
  assert.equal(math.handedness(doubled.with(5, -2)), -1);
});

test("a shape's bounds hold only the vertices of its run", () => {
  const positions = [-9, -9, -9, 0, 0, 0, 4, 0, 0, 0, 2, 6];
  const { first, last, bounds } = math.shape(positions, [0, 0, 0, 1, 2, 3], 3, 3);
  assert.deepEqual([first, last, ...bounds], [1, 3, 2, 1, 3, 2, 1, 3]);
});

test("triangles that share edges cover each sample exactly once", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const { model, add } = scene();
    const hub = [10 + ((seed * 37.3) % 80), 10 + ((seed * 11.5) % 80), 0];
    const corners = [
      [10, 10, 0],
      [90, 10, 0],
      [90, 90, 0],
      [10, 90, 0],
    ];
    for (const [at, corner] of corners.entries())
      add("", math.shape([...hub, ...corner, ...corners[(at + 1) % 4]], null), 1);
    const { covered } = raster.render(model, wholeGrid, [], null);
    assert.equal(covered[1] + covered[2] + covered[3] + covered[4], 80 * 80, `seed ${seed}`);
  }
});

test("depth, and not drawing order, decides what is hidden", () => {
  const { model, add } = scene();
  const wall = add("wall", math.quad(0, 0, 50, 100), 1);
  add("behind", math.quad(10, 10, 30, 30), 2);
  const half = add("half", math.quad(30, 40, 71, 61), 2);
  add("outside", math.quad(200, 0, 220, 20), 2);
  const seen = visibility.survey(model, []);
  assert.deepEqual([...seen.map((one) => one.visibility)], ["visible", "hidden", "partly hidden", "off screen"]);
  assert.deepEqual([seen[1].by, seen[2].x, seen[2].y], [wall.label, 60, 50]);
  assert.equal(visibility.blocker(model, half, 60, 50, true), "");
  assert.equal(visibility.blocker(model, half, 40, 50, true), '"wall"');
});

test("the click point avoids a hole, glass and a DOM element", () => {
  const { model, add } = scene();
  const cutout = { values: [0, 0, 1, 0, 1, 1, 0, 1], size: 2, shows: (u, v) => Math.hypot(u - 0.5, v - 0.5) > 0.3 };
  const ring = add("ring", math.quad(0, 0, 100, 100), 2, { cutout });
  add("glass", math.quad(0, 0, 50, 100), 1, { coverage: "translucent" });
  const { x, y, through } = visibility.aim(model, [{ name: "<nav>", x: 0, y: 0, width: 100, height: 50 }], ring);
  assert.ok(x >= 50 && y >= 50 && Math.hypot(x - 50, y - 50) > 30 && through === 0, `${x},${y}`);
});

test("a floor that passes behind the camera is cut at the near plane", () => {
  const { model, add } = scene([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0]);
  add("floor", math.shape([-50, -1, -5, 50, -1, -5, 50, -1, 10, -50, -1, 10], [0, 1, 2, 0, 2, 3]), 0);
  const { box } = visibility.survey(model, [])[0];
  assert.ok(box.width === 100 && Math.abs(box.y - 55) <= 1 && box.y + box.height === 100, JSON.stringify(box));
});
