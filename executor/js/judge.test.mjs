import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../internal/testkit/injected/load.mjs";

const up = load(import.meta.url, ["lines.js", "patches.js", "edges.js", "judge.js", "extent.js"]);
const lines = up.use("lines");

const [WIDTH, HEIGHT] = [240, 160];
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];
const BLUE = [32, 48, 128, 255];
const RED = [200, 30, 40, 255];

/** Reads "0,0 10,0" as a line. */
const line = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const shifted = (path, dx, dy) => path.map(([x, y]) => [x + dx, y + dy]);
const PATH = line("50,60 110,100 190,60");

function blank(color = WHITE) {
  const data = new Uint8ClampedArray(WIDTH * HEIGHT * 4).map((_, at) => color[at % 4]);
  return { x: 0, y: 0, width: WIDTH, height: HEIGHT, data, widen: null };
}

/** Returns the patch with a round, antialiased stroke on it. */
function drawn(patch, { path = PATH, color = BLUE, width = 4, opacity = 1 } = {}) {
  const data = patch.data.slice();
  for (let at = 0; at < data.length; at += 4) {
    const distance = lines.distance(path, ((at / 4) % WIDTH) + 0.5, Math.floor(at / 4 / WIDTH) + 0.5);
    const cover = opacity * Math.min(width / 2 + 0.5 - distance, width, 1);
    if (cover <= 0) continue;
    const under = (data[at + 3] / 255) * (1 - cover);
    for (let c = 0; c < 3; c++) data[at + c] = (color[c] * cover + data[at + c] * under) / (cover + under);
    data[at + 3] = 255 * (cover + under);
  }
  return { ...patch, data };
}

const never = () => false;
const ANY = { line: PATH, exact: false, color: null, lastInk: null, width: 0, opacity: 1, slack: 0 };
const KNOWN = { color: BLUE, width: 4 };
const expectation = (more) => ({ ...ANY, claimed: never, hidden: never, ...more });
const [, ROUNDED] = lines.renderings(PATH);
const DOT = line("100,80 100.1,80");

// Each row has a name, the ground, what is drawn on it, what is expected, the verdict, and words of the reason.
for (const [name, before, stroke, expected, verdict, words = ""] of [
  ["any ink on the path", blank(), {}, {}, "verified"],
  ["the ink that was asked for", blank(), {}, KNOWN, "verified"],
  ["ink on a transparent canvas", blank(CLEAR), {}, KNOWN, "verified"],
  ["a hairline", blank(), { width: 1 }, { color: BLUE, width: 1 }, "verified"],
  ["a broad brush", blank(), { width: 40 }, { color: BLUE, width: 40 }, "verified"],
  ["translucent ink", blank(RED), { opacity: 0.4 }, { ...KNOWN, opacity: 0.4 }, "verified"],
  ["a dot", blank(), { path: DOT }, { ...KNOWN, line: DOT }, "verified"],
  ["a rounded corner", blank(), { path: ROUNDED }, KNOWN, "verified"],
  ["ink across its own colour", drawn(blank(), { path: line("80,0 80,160"), width: 30 }), {}, KNOWN, "verified"],
  ["ink within the tolerance", blank(), { path: shifted(PATH, 0, 5) }, { ...KNOWN, slack: 6 }, "verified"],
  ["a stroke on its own colour", blank(BLUE), {}, KNOWN, "redundant"],
  ["a stroke on the last ink", blank(BLUE), {}, { lastInk: BLUE }, "redundant"],
  ["no ink", blank(), null, KNOWN, "missing", "no ink"],
  ["other ink nearby", blank(), { path: line("60,130 180,130") }, {}, "missing", "no ink"],
  ["half the ink", blank(), { path: PATH.slice(0, 2) }, KNOWN, "wrong", "covers only"],
  ["shifted ink", blank(), { path: shifted(PATH, 0, 20) }, KNOWN, "wrong", "0,20 px away"],
  ["another colour", blank(), { color: RED }, KNOWN, "wrong", "#c81e28, not #203080"],
  ["faint ink", blank(), { opacity: 0.4 }, KNOWN, "wrong", "colour"],
  ["ink that is too wide", blank(), { width: 14 }, KNOWN, "wrong", "px wide, not 4"],
  ["a rounded corner on an exact line", blank(), { path: ROUNDED }, { ...KNOWN, exact: true }, "wrong"],
  ["a change of everything", blank(), { width: 900 }, {}, "unreadable", "everything"],
  ["a line off the patch", blank(), null, { line: shifted(PATH, 900, 0) }, "unreadable"],
]) {
  test(`${name} is ${verdict}`, () => {
    const judgement = up.use("judge").judge(before, stroke ? drawn(before, stroke) : before, expectation(expected));
    assert.equal(judgement.verdict, verdict, judgement.why);
    assert.ok((judgement.why ?? "").includes(words), judgement.why);
  });
}

test("ink beside the path is no fault where it is another stroke's", () => {
  const other = shifted(PATH, 0, 5);
  const after = drawn(drawn(blank()), { path: other });
  const claimed = (x, y) => lines.distance(other, x, y) < 3.5;
  assert.equal(up.use("judge").judge(blank(), after, expectation(KNOWN)).verdict, "wrong");
  assert.equal(up.use("judge").judge(blank(), after, expectation({ ...KNOWN, claimed })).verdict, "verified");
});

test("the extent of an interrupted stroke is the length that has its ink", () => {
  const [path, across] = [line("20,80 220,80"), line("100,20 100,140")];
  const stroke = { line: path, color: BLUE, width: 4 };
  const extents = (picture, ...strokes) => up.use("extent").of(picture, WHITE, strokes);
  assert.deepEqual(extents(blank(), stroke), [0]);
  assert.deepEqual(extents(drawn(blank(RED), { path }), stroke), [null]);
  assert.deepEqual(extents(drawn(blank(), { path, width: 1 }), { ...stroke, width: 1 }), [null]);
  const [half] = extents(drawn(blank(), { path: line("20,80 120,80") }), stroke);
  assert.ok(half > 90 && half <= 100, `${half} px`);

  const crossed = drawn(drawn(blank(), { path }), { path: across, color: RED, width: 20 });
  assert.deepEqual(extents(crossed, stroke, { line: across, color: RED, width: 20 }), [null, null]);
  assert.ok(extents(crossed, stroke)[0] < 70);
});
