import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../internal/testkit/injected/load.mjs";

const lines = load(import.meta.url, ["lines.js"]).use("lines");

/** Reads "0,0 10,0" as a line. */
const line = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const near = (got, want) => assert.ok(Math.abs(got - want) < 1e-9, `got ${got}, want ${want}`);

test("the distance to a line is that to its nearest part", () => {
  for (const [path, x, y, want] of [
    ["0,0 10,0", 5, 3, 3],
    ["0,0 10,0", 13, 4, 5],
    ["0,0 10,0 10,10", 8, 7, 2],
    ["2,2", 5, 6, 5],
    ["2,2 2,2", 5, 6, 5],
  ])
    near(lines.distance(line(path), x, y), want);
});

test("stations lie evenly on the line, each with a unit normal", () => {
  const path = line("0,0 30,0 30,0 30,10");
  const stations = lines.stations(path, 4, 100);
  assert.equal(stations.length, 10);
  for (const [index, [x, y, nx, ny]] of stations.entries()) {
    near(x + y, 2 + 4 * index);
    near(lines.distance(path, x, y), 0);
    near(Math.hypot(nx, ny), 1);
  }
});

test("a long line has no more stations than asked, and a dot has some", () => {
  assert.equal(lines.stations(line("0,0 5000,0"), 2, 160).length, 160);
  assert.equal(lines.stations(line("7,7"), 2, 160).length, 4);
});

test("a line's ends point away from it, and a dot has none", () => {
  assert.deepEqual(lines.ends(line("0,0 10,0 10,10")), line("0,0,-1,0 10,10,0,1"));
  assert.deepEqual(lines.ends(line("3,3 3.1,3")), []);
});

test("the path comes before its smoothings, which all start with it", () => {
  const path = line("0,0 20,30 40,0 60,30");
  const [first, ...others] = lines.renderings(path);
  assert.equal(first, path);
  assert.ok(others.length > 0);
  for (const other of others) assert.deepEqual(other[0], path[0]);
  assert.equal([...lines.renderings(line("0,0 9,9"))].length, 1);
});
