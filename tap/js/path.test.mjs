import assert from "node:assert/strict";
import test from "node:test";
import { load } from "../../internal/testkit/injected/load.mjs";

const up = load(import.meta.url, ["geometry.js", "path.js", "svg.js", "outline.js", "mask.js"], {
  modules: { "tap.scratch": {} },
});
const [geometry, paths, outlines] = ["geometry", "path", "outline"].map((name) => up.use(`tap.${name}`));
const { identity } = geometry;

function near(got, want, within = 1e-6) {
  assert.ok(
    got.length === want.length && got.every((value, i) => Math.abs(value - want[i]) <= within),
    `${got}, want ${want}`,
  );
}

function outlineOf(build, evenOdd = false) {
  const path = paths.create();
  build(path);
  return { data: path.data, end: path.data.length, evenOdd };
}

test("a matrix times its inverse is the identity", () => {
  for (let seed = 1; seed <= 100; seed++) {
    const m = [2, 0, 0, -3, 0, 0].map((value, i) => value + Math.sin(seed * (i + 1)));
    near(geometry.multiply(m, geometry.invert(m)), identity);
  }
});

test("a turned box is mapped to the box around it", () => {
  near(geometry.mapBox([0, 1, -1, 0, 100, 0], [10, 20, 30, 60]), [40, 10, 80, 30]);
});

test("a clip narrows to what its boxes share, and an outline makes it inexact", () => {
  const clip = geometry.narrow(geometry.narrow(null, [[0, 0, 50, 50]], null), [[40, 10, 90, 20]], null);
  near(clip.box, [40, 10, 50, 20]);
  assert.ok(clip.exact);
  assert.ok(!geometry.narrow(clip, [clip.box], {}).exact);
  assert.equal(geometry.area(geometry.narrow(clip, [[0, 0, 5, 5]], null).box), 0);
});

test("bounds follow arcs and curves, not their control points", () => {
  for (const [build, want] of [
    [(p) => p.arc(identity, 50, 50, 10, 0, Math.PI / 2, false), [50, 50, 60, 60]],
    [(p) => p.arc(identity, 50, 50, 10, 0, Math.PI / 2, true), [40, 40, 60, 60]],
    [(p) => p.arc([2, 0, 0, 1, 0, 0], 50, 50, 10, 0, 7, false), [80, 40, 120, 60]],
    [(p) => p.ellipse(identity, 0, 0, 20, 5, Math.PI / 2, 0, 7, false), [-5, -20, 5, 20]],
    [(p) => p.roundRect(identity, 50, 10, -40, 20, Array(8).fill(99)), [10, 10, 50, 30]],
    [(p) => up.use("tap.svg").parse(p, "M0 0Q10 20 20 0"), [0, 0, 20, 10]],
    [(p) => up.use("tap.svg").parse(p, "m10,10h20v5.5l-5-.5z"), [10, 10, 30, 15.5]],
    [(p) => up.use("tap.svg").parse(p, "M0 0a10 10 0 0 1 20 0"), [0, -10, 20, 0]],
  ]) {
    near(outlines.bounds(outlineOf(build)), want, 0.05);
  }
});

test("nested rectangles fill by the fill rule", () => {
  const nested = (p) => {
    p.rect(identity, 0, 0, 30, 30);
    p.rect(identity, 10, 10, 10, 10);
  };
  const fillsMiddle = (boxes) => boxes.some((box) => geometry.holdsPoint(box, 15, 15));
  assert.ok(fillsMiddle(outlines.boxes(outlineOf(nested))));
  const frame = outlines.boxes(outlineOf(nested, true));
  assert.ok(!fillsMiddle(frame));
  assert.equal(
    frame.reduce((sum, box) => sum + geometry.area(box), 0),
    800,
  );
  assert.equal(outlines.boxes(outlineOf((p) => p.rect([1, 1, -1, 1, 0, 0], 0, 0, 5, 5))), null);
});

test("a mask hides a box only when its boxes cover all of it", () => {
  const mask = up.use("tap.mask").create(100, 100);
  mask.add([0, 0, 33, 50]);
  mask.add([33, 0, 70, 50]);
  assert.deepEqual(
    [
      mask.hides([20, 10, 69, 40]),
      mask.hides([20, 10, 72, 40]),
      mask.touches([69, 49, 90, 90]),
      mask.touches([71, 0, 90, 90]),
    ],
    [true, false, true, false],
  );
});
