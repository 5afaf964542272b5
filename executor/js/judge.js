// Gives a stroke its verdict from the pixels before and after it.
//
// The line is sampled at stations. Each must have been inked, or have had the colour already;
// where the ink's edges can be seen, they must lie where the line and the width put them.
// Ink with gaps is left to texture.js, and surroundings.js tells ink from other change.
// Nothing away from the line counts in a stroke's favour.
__underpaint.define("judge", (up) => {
  const lines = up.use("lines");
  const patches = up.use("patches");
  const surroundings = up.use("surroundings");
  const { median } = lines;
  const [OUTSIDE, BLANK, SAME, INKED, OTHER] = [-1, 0, 1, 2, 3];
  /** The share of samples that may lack ink: tips taper, and a cursor may cover a spot. */
  const GAPS = 0.08;
  /** How far from the line misplaced ink is looked for, in pixels. */
  const SEARCH = 44;

  /** The share of a stroke's surroundings that may change before ink has to stand out from them, and before they explain a failure. */
  const [DISTURBED, BUSY] = [0.015, 0.08];
  /** @type {Judgement} */
  const UNREADABLE = {
    verdict: "unreadable",
    why: "the surface changed all around the stroke, as it does when it is animated or panned, and no ink stands out",
  };

  /** @typedef {[number, number, number, number][]} Stations */

  /** @param {Ink} ink */
  const opaque = (ink) => ink.map((channel) => Math.min(Math.round((channel * 255) / (ink[3] || 255)), 255));

  /** @param {Ink} ink */
  const hex = (ink) =>
    `#${opaque(ink)
      .slice(0, 3)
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
      return blank
        ? { verdict: "missing", why: "no ink appeared", share, incomplete: true }
        : { verdict: "redundant", share };

    // Ink that may stray may also thin.
    const least = leastStrength(Math.max(expected.width - Math.min(slack, 1.5), Math.min(expected.width, 1)));
    const faint = expected.color && inked > 0 && strength < least * expected.opacity;
    if (expected.color && (other > Math.min(GAPS * total, inked) || (faint && share > 0.8)))
      return { verdict: "wrong", why: colorFault(pixels, stations, expected.color, strength), share };
    if (blank + other > Math.min(GAPS * total, inked)) {
      if (share < 0.25) return { verdict: "missing", why: "no ink appeared along the path", share, incomplete: true };
      return {
        verdict: "wrong",
        why: `the ink covers only ${Math.round(share * 100)}% of the path`,
        share,
        incomplete: true,
      };
    }
    return { ...(up.use("edges").fault(pixels, line, expected, slack) ?? { verdict: "verified" }), share };
  }

  /**
   * Names the colour only where it is plainly another one.
   * @param {Comparison} pixels
   * @param {Stations} stations
   * @param {Ink} color
   * @param {number} strength
   */
  function colorFault(pixels, stations, color, strength) {
    const plainly = 12;
    const others = stations.filter(([x, y]) => pixels.kind(x, y) === OTHER);
    const found = inkOf(pixels, others);
    if (found && patches.gap(opaque(found), color) > plainly) {
      const subject = others.length > stations.length / 2 ? "the ink" : "part of the ink";
      return `${subject} has the wrong colour: ${hex(found)}, not ${hex(color)}`;
    }
    if (!(strength < 0.9)) return "part of the ink has another colour";
    return `the ink is faint, with about ${Math.round(strength * 100)}% of the colour; give its opacity if it is translucent`;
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

  /**
   * The colour of a stroke that names none. Pixels that have it already count as inked, so it cannot be
   * the ground's own, which is what a cursor or a moving object leaves behind.
   * @param {Patch} before
   * @param {Patch} after
   * @param {Expectation} expected
   */
  function inferInk(before, after, { line, lastInk }) {
    const [pixels, stations] = [patches.compare(before, after, null, false, 0), lines.stations(line, 2, 40)];
    const changed = stations.filter(([x, y]) => pixels.change(x, y) > 2);
    // The most changed pixel may be a cursor's, so a colour that most of the line has goes first.
    const colors = changed.map(([x, y]) => pixels.after(x, y));
    const middle = colors[colors.length >> 1];
    const usual = colors.filter((color) => patches.gap(color, middle) <= 2).length > colors.length / 2;
    const ink = usual ? middle : (inkOf(pixels, stations) ?? retraced(before, after, stations));
    if (!ink) return lastInk;
    if (lastInk && patches.gap(ink, lastInk) <= 8) return ink;
    return changed.length < 0.8 * stations.length && surroundings.isGround(pixels, line, ink) ? null : ink;
  }

  /**
   * Picks pixels by which to tell later whether the ink has stayed.
   * @param {Comparison} pixels
   * @param {XY[]} line
   * @param {number} reach how far from the line to look for ink
   */
  function samplesOf(pixels, line, reach) {
    const [changed, same] = /** @type {InkSample[][]} */ ([[], []]);
    for (const [sx, sy, nx, ny] of lines.stations(line, 2, 8)) {
      let [x, y, most] = [sx, sy, pixels.change(sx, sy)];
      for (let side = -reach; side <= reach && pixels.kind(x, y) !== SAME; side++) {
        const change = pixels.change(sx + nx * side, sy + ny * side);
        if (change > most) [x, y, most] = [sx + nx * side, sy + ny * side, change];
      }
      const kind = pixels.kind(x, y);
      if (kind > BLANK)
        (kind === SAME ? same : changed).push({ x, y, before: pixels.before(x, y), after: pixels.after(x, y) });
    }
    return changed.length > 1 ? changed : [...changed, ...same];
  }

  /**
   * Holds solid ink against the line, and then against the smoothings of it.
   * @param {Comparison} pixels
   * @param {Expectation} expected
   */
  function solid(pixels, expected) {
    /** @type {(Judgement & {share: number}) | undefined} */
    let best;
    for (const line of expected.exact ? [expected.line] : lines.renderings(expected.line)) {
      // A guess at the app's smoothing is rough. With no width to hold it to, it gets more room.
      const result = hold(pixels, line, expected, expected.slack + (!best ? 0 : expected.width ? 0.4 : 0.75));
      // Only the path as given can be redundant: with no ink to go by, no smoothing can be assumed.
      if (result.verdict === "verified" || (!best && result.verdict === "redundant")) return { ...result, line };
      if (!best || result.share > best.share + 0.2) best = result;
    }
    return /** @type {Judgement & {share: number}} */ (best);
  }

  /** @type {UnderpaintModules["judge"]["judge"]} */
  function judge(before, after, expected) {
    const { color, width, slack } = expected;
    const ink = color ?? inferInk(before, after, expected);
    const pixels = patches.compare(before, after, ink, color !== null, 3.5 / expected.opacity);
    const { verdict, why, share, incomplete, line = expected.line } = solid(pixels, expected);
    /** @type {(radius?: number, reach?: number) => Judgement} */
    const held = (radius, reach = 1 + slack) => ({
      verdict: verdict === "redundant" ? verdict : "verified",
      ...{ ink, line, radius, samples: samplesOf(pixels, line, Math.min(Math.round(reach), 12)) },
    });
    // Ink of the very colour and width that were asked for is no accident.
    if (verdict === "redundant" || (verdict === "verified" && (!expected.thorough || (color && width)))) return held();
    if (verdict === "unreadable") return { verdict, why };

    const changes = surroundings.changes(pixels, line, expected);
    const standsOut = () => ink && surroundings.standsOut(patches.compare(before, after, ink, true, 3.5), line, slack);
    const grain = verdict === "verified" ? null : up.use("texture").radius(pixels, changes, line, expected);
    if (verdict === "verified" || grain !== null) {
      const radius = grain ?? (width / 2 || up.use("edges").radius(pixels, line, expected) || 4);
      if (radius > SEARCH || surroundings.disturbance(changes, line, radius + slack) > DISTURBED)
        return standsOut() ? held() : UNREADABLE;
      const arrived = ink ?? inkOf(pixels, lines.stations(line, 2, 40));
      if (arrived && surroundings.moved(pixels, changes, arrived, radius))
        return { verdict: "missing", why: "something moved with the pointer, and left no ink" };
      return held(radius, grain ?? undefined);
    }
    const offset = share < 0.9 ? displacement(pixels, expected) : null;
    const busy = !(color && width && share >= 0.9) && surroundings.disturbance(changes, line, width / 2 + slack) > BUSY;
    if (offset && Math.hypot(...offset) > 2 && (!busy || width > 8))
      return { verdict: "wrong", why: `the ink is in the wrong place, about ${offset.join(",")} px away` };
    if (busy && !width && standsOut()) return held();
    return busy && share > 0 ? UNREADABLE : { verdict, why, incomplete };
  }

  return {
    judge,
    /** @type {UnderpaintModules["judge"]["inkedAt"]} */
    inkedAt: (pixels, x, y, width) => around(pixels, x, y, 1).strength >= leastStrength(width),
  };
});
