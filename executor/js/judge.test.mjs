import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../internal/testkit/injected/load.mjs";

const up = load(import.meta.url, [
  "lines.js",
  "patches.js",
  "edges.js",
  "surroundings.js",
  "texture.js",
  "judge.js",
  "extent.js",
  "survival.js",
]);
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
const ANY = { line: PATH, exact: false, color: null, lastInk: null, width: 0, opacity: 1, slack: 0, thorough: true };
const KNOWN = { color: BLUE, width: 4 };
const expectation = (more) => ({ ...ANY, claimed: never, hidden: never, ...more });
const [, ROUNDED] = lines.renderings(PATH);
const LEVEL = line("40,80 200,80");
const TICK = line("100,80 130,80");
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
  ["a colour that is off by one", blank(), { color: [32, 49, 128, 255] }, KNOWN, "verified"],
  ["faint ink", blank(), { opacity: 0.4 }, KNOWN, "wrong", "faint, with about 40%"],
  ["faint ink on a transparent canvas", blank(CLEAR), { opacity: 0.3 }, KNOWN, "wrong", "faint, with about 30%"],
  ["ink that is too wide", blank(), { width: 14 }, KNOWN, "wrong", "px wide, not 4"],
  ["a rounded corner on an exact line", blank(), { path: ROUNDED }, { ...KNOWN, exact: true }, "wrong"],
  ["a change of everything", blank(), { width: 900 }, {}, "unreadable", "all around"],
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

test("solid ink that is shifted along its path is no texture on a ground of many colours", () => {
  const stripe = (ground, x) => drawn(ground, { path: line(`${x},0 ${x},160`), width: 12, color: [70, 90, 160, 255] });
  const ground = [70, 100, 130, 160, 190].reduce(stripe, blank());
  const after = drawn(ground, { path: shifted(LEVEL, 6, 0), width: 12 });
  const { verdict } = up.use("judge").judge(ground, after, expectation({ line: LEVEL, color: BLUE, width: 12 }));
  assert.equal(verdict, "wrong");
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

const all = (patch, paths, style) => paths.reduce((so, path) => drawn(so, { ...style, path }), patch);
const dashes = (from, to, y = 80) =>
  Array.from({ length: (to - from) / 20 }, (_, i) => line(`${from + 20 * i + 2},${y} ${from + 20 * i + 10},${y}`));
const disc = (x, width, color) => drawn(blank(), { path: line(`${x},80`), width, color });
const grid = (shift) =>
  all(
    blank(),
    [0, 1, 2, 3, 4, 5, 6, 7].map((i) => line(`0,${20 * i + shift} 240,${20 * i + shift}`)),
  );

// Each row has a name, the pictures before and after, what is expected, and whether it is verified.
for (const [name, before, after, expected, verified] of [
  ["dashes", blank(), all(blank(), dashes(40, 200)), { line: LEVEL }, true],
  ["dashes of a known pen", blank(), all(blank(), dashes(40, 200)), { ...KNOWN, line: LEVEL }, true],
  [
    "dashes of another colour",
    blank(),
    all(blank(), dashes(40, 200), { color: RED }),
    { ...KNOWN, line: LEVEL },
    false,
  ],
  ["dashes beside the path", blank(), all(blank(), dashes(40, 200, 86)), { line: LEVEL }, false],
  ["dashes that stop short", blank(), all(blank(), dashes(40, 160)), { line: LEVEL }, false],
  ["a line with a hole", blank(), all(blank(), [line("40,80 120,80"), line("148,80 200,80")]), { line: LEVEL }, false],
  [
    "a line through a zigzag",
    blank(),
    drawn(blank(), { path: LEVEL }),
    { line: line("40,70 60,90 80,70 100,90 120,70 140,90 160,70 180,90 200,70") },
    false,
  ],
  ["a brush preview", disc(40, 20), disc(200, 20), { line: LEVEL }, false],
  ["a preview that hides", disc(40, 20), blank(), { line: LEVEL }, false],
  ["a dragged disc", disc(100, 44), disc(130, 44), { line: TICK }, false],
  [
    "a disc dragged off another",
    drawn(disc(100, 44), { path: line("90,95 90.1,95"), width: 44 }),
    drawn(disc(130, 44), { path: line("90,95 90.1,95"), width: 44 }),
    { line: TICK },
    false,
  ],
  ["a dragged disc of the colour", disc(100, 44), disc(130, 44), { line: TICK, color: BLUE }, false],
  [
    "ink under a cursor",
    disc(40, 14, RED),
    drawn(drawn(blank(), { path: LEVEL }), { path: line("200,80"), width: 14, color: RED }),
    { line: LEVEL },
    true,
  ],
  ["a ruled page that scrolls", grid(10), grid(0), { line: LEVEL }, false],
  ["ink on a ground that changes", blank(), drawn(blank([250, 220, 120, 255])), {}, true],
]) {
  test(`${name}: ${verified ? "" : "not "}verified`, () => {
    const { verdict, why } = up.use("judge").judge(before, after, expectation(expected));
    assert.equal(verdict === "verified", verified, `${verdict}: ${why}`);
  });
}

function audited(path, before, after) {
  return { line: path, reach: 10, samples: up.use("judge").judge(before, after, expectation({ line: path })).samples };
}

test("ink is kept, changed or gone at a later look", () => {
  const inked = drawn(blank());
  const stroke = audited(PATH, blank(), inked);
  const state = (now, earlier = null) => up.use("survival").states([stroke], blank(), now, earlier, never)[0];
  const [pale, paler] = [0.6, 0.4].map((opacity) => drawn(blank(), { opacity }));
  assert.equal(state(inked), "kept");
  assert.equal(state(blank()), "gone");
  assert.equal(state(drawn(blank(), { opacity: 0.03 })), "gone");
  assert.equal(state(pale), "changed");
  assert.equal(state(paler, pale), "changed");
  assert.equal(state(pale, pale), "kept");
});

test("only a later stroke that stays excuses ink that is gone", () => {
  const first = drawn(blank());
  const over = drawn(first, { color: RED, width: 8 });
  const strokes = [audited(PATH, blank(), first), audited(PATH, first, over)];
  assert.deepEqual(up.use("survival").states(strokes, blank(), over, null, never), ["kept", "kept"]);
  assert.deepEqual(up.use("survival").states(strokes, blank(), blank(), null, never), ["gone", "gone"]);
});

test("stray ink is what keeps still off the strokes", () => {
  const inked = drawn(blank());
  const strayed = drawn(inked, { path: line("20,140 100,140") });
  const stray = (start, ...looks) =>
    up.use("survival").stray([{ line: PATH, reach: 10, samples: [] }], start, looks, never);
  assert.deepEqual(stray(blank(), inked), []);
  assert.deepEqual(stray(blank(CLEAR), inked), []);
  assert.deepEqual(stray(blank(), strayed, strayed), [[18, 138, 84, 4]]);
  assert.deepEqual(stray(blank(), strayed, inked), []);
});
