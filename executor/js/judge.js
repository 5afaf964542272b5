// Gives a stroke its verdict from the pixels before and after it.
//
// The line is sampled at stations. Each must have been inked, or have had the colour already;
// where the ink's edges can be seen, they must lie where the line and the width put them.
// Nothing away from the line counts in a stroke's favour.
__underpaint.define("judge", (up) => {
  const lines = up.use("lines");
  const patches = up.use("patches");
  const { median } = lines;
  const [OUTSIDE, BLANK, SAME, INKED, OTHER] = [-1, 0, 1, 2, 3];
  /** The share of samples that may lack ink: tips taper, and a cursor may cover a spot. */
  const GAPS = 0.08;
  /** How far from the line misplaced ink is looked for, in pixels. */
  const SEARCH = 44;

  /** @typedef {[number, number, number, number][]} Stations */

  /** @param {Ink} ink */
  const hex = (ink) =>
    `#${ink
      .slice(0, 3)
      .map((channel) => Math.min(Math.round((channel * 255) / (ink[3] || 255)), 255))
      .map((channel) => channel.toString(16).padStart(2, "0"))
      .join("")}`;

  /**
   * The strongest pixel across a line of two pixels or less is only partly covered.
   * @param {number} width
   */
  const leastStrength = (width) => Math.min(0.9, 0.36 * (width || 1));

  /**
   * Looks at the pixels around a station.
   * @param {Comparison} pixels
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  function around(pixels, x, y, radius) {
    const counts = [0, 0, 0, 0];
    let strength = Number.NaN;
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++) {
        const kind = pixels.kind(x + dx, y + dy);
        if (kind === OUTSIDE) continue;
        counts[kind]++;
        const reached = kind === SAME ? 1 : kind === INKED ? pixels.strength(x + dx, y + dy) : 0;
        // A pixel that was nearly the colour already says nothing of the ink's strength, for or against.
        if (kind !== BLANK) strength = Math.max(strength || 0, Number.isNaN(reached) ? 1 : reached);
      }
    }
    if (counts[OTHER] > 0 && counts[OTHER] * 2 >= counts[INKED]) return { kind: OTHER, strength };
    return { kind: [INKED, SAME, BLANK].find((kind) => counts[kind] > 0) ?? OUTSIDE, strength };
  }

  /**
   * @param {Comparison} pixels
   * @param {Stations} stations
   * @param {Expectation} expected
   * @param {number} slack
   */
  function survey(pixels, stations, expected, slack) {
    const counts = [0, 0, 0, 0];
    const strengths = [];
    const flank = expected.width / 2 - 1.5 - slack - (slack ? 0.15 * expected.width : 0);
    for (const [x, y, nx, ny] of stations) {
      const { kind, strength } = around(pixels, x, y, Math.min(Math.round(1 + slack), 12));
      if (kind !== OUTSIDE) counts[kind]++;
      if (kind === INKED) strengths.push(strength);
      if (flank < 1) continue;
      for (const side of [-flank, flank]) {
        const beside = pixels.kind(x + nx * side, y + ny * side);
        const hidden = (beside === BLANK || beside === OTHER) && expected.hidden(x + nx * side, y + ny * side);
        if (beside !== OUTSIDE && !hidden) counts[beside]++;
      }
    }
    const total = counts[BLANK] + counts[SAME] + counts[INKED] + counts[OTHER];
    return { total, blank: counts[BLANK], inked: counts[INKED], other: counts[OTHER], strength: median(strengths) };
  }

  /**
   * @param {Comparison} pixels
   * @param {XY[]} line
   * @param {Expectation} expected
   * @param {number} slack
   * @returns {Judgement & {share: number}}
   */
  function hold(pixels, line, expected, slack) {
    const stations = lines.stations(line, 2, 160);
    const { total, blank, inked, other, strength } = survey(pixels, stations, expected, slack);
    if (total === 0) return { verdict: "unreadable", why: "the stroke's pixels are out of view", share: 0 };
    const share = (inked + other) / (inked + other + blank || 1);
    if (inked + other === 0)
      return blank ? { verdict: "missing", why: "no ink appeared", share } : { verdict: "redundant", share };

    const faint = expected.color && inked > 0 && strength < leastStrength(expected.width) * expected.opacity;
    if (expected.color && (other > Math.min(GAPS * total, inked) || (faint && share > 0.8))) {
      const [found, wanted] = [inkOf(pixels, stations) ?? expected.color, expected.color].map(hex);
      const why =
        found === wanted
          ? "part of the ink is faint, or has another colour"
          : `the ink has the wrong colour: ${found}, not ${wanted}`;
      return { verdict: "wrong", why, share };
    }
    if (blank + other > Math.min(GAPS * total, inked)) {
      if (share < 0.25) return { verdict: "missing", why: "no ink appeared along the path", share };
      return { verdict: "wrong", why: `the ink covers only ${Math.round(share * 100)}% of the path`, share };
    }
    return { ...(up.use("edges").fault(pixels, line, expected, slack) ?? { verdict: "verified" }), share };
  }

  /**
   * The colour of the most changed pixel on the line, if any changed.
   * @param {Comparison} pixels
   * @param {Stations} stations
   */
  function inkOf(pixels, stations) {
    let [most, ink] = [2, /** @type {Ink | null} */ (null)];
    for (const [x, y] of stations) {
      const change = pixels.change(x, y);
      if (change > most) [most, ink] = [change, pixels.after(x, y)];
    }
    return ink;
  }

  /**
   * Going over a line again changes only its soft edges, and those towards the colour of its middle.
   * @param {Patch} before
   * @param {Patch} after
   * @param {Stations} stations
   * @returns {Ink | null} that colour
   */
  function retraced(before, after, stations) {
    const [x, y] = stations[stations.length >> 1];
    const middle = patches.compare(before, after, null, false, 0).after(x, y);
    const pixels = patches.compare(before, after, middle, true, 3);
    const darkened = stations.filter(([sx, sy, nx, ny]) => {
      let step = 0;
      while (step < SEARCH && pixels.kind(sx + nx * step, sy + ny * step) === SAME) step++;
      const [ex, ey] = [sx + nx * step, sy + ny * step];
      return pixels.kind(ex, ey) === INKED && pixels.strength(ex, ey) > 0;
    });
    return darkened.length > 0.25 * stations.length ? middle : null;
  }

  /**
   * Looks for the stroke's shape at another place nearby.
   * @param {Comparison} pixels
   * @param {Expectation} expected
   * @returns {XY | null} how far away it is
   */
  function displacement(pixels, { line, claimed }) {
    const stations = lines.stations(line, 2, 20);
    const found = [];
    for (let dy = -SEARCH; dy <= SEARCH; dy++) {
      for (let dx = -SEARCH; dx <= SEARCH; dx++) {
        let misses = 0;
        const fits = stations.every(
          ([x, y]) => pixels.change(x + dx, y + dy) > 8 || ++misses <= 0.15 * stations.length,
        );
        if (fits && !stations.every(([x, y]) => claimed(x + dx, y + dy) || pixels.change(x + dx, y + dy) <= 8))
          found.push([dx, dy]);
      }
    }
    return found.length ? [median(found.map(([dx]) => dx)), median(found.map(([, dy]) => dy))] : null;
  }

  return {
    /** @type {UnderpaintModules["judge"]["inkedAt"]} */
    inkedAt: (pixels, x, y, width) => around(pixels, x, y, 1).strength >= leastStrength(width),
    /**
     * @param {Patch} before
     * @param {Patch} after
     * @param {Expectation} expected
     * @returns {Judgement}
     */
    judge(before, after, expected) {
      let ink = expected.color;
      if (!ink) {
        const stations = lines.stations(expected.line, 2, 40);
        ink =
          inkOf(patches.compare(before, after, null, false, 0), stations) ??
          retraced(before, after, stations) ??
          expected.lastInk;
      }
      const pixels = patches.compare(before, after, ink, expected.color !== null, 3.5 / expected.opacity);
      /** @type {(Judgement & {share: number}) | undefined} */
      let best;
      for (const line of expected.exact ? [expected.line] : lines.renderings(expected.line)) {
        // A guess at the app's smoothing is rough. With no width to hold it to, it gets more room.
        const result = hold(pixels, line, expected, expected.slack + (!best ? 0 : expected.width ? 0.4 : 0.75));
        // Only the path as given can be redundant: with no ink to go by, no smoothing can be assumed.
        if (result.verdict === "verified" || (!best && result.verdict === "redundant"))
          return { verdict: result.verdict, ink };
        if (!best || result.share > best.share + 0.2) best = result;
      }
      const { verdict, why, share } = /** @type {Judgement & {share: number}} */ (best);
      const offset = verdict !== "unreadable" && share < 0.9 ? displacement(pixels, expected) : null;
      if (offset && Math.hypot(...offset) > 2)
        return { verdict: "wrong", why: `the ink is in the wrong place, about ${offset.join(",")} px away` };
      return { verdict, why };
    },
  };
});
