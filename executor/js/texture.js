// Judges ink that has gaps by design: dashes, dots, chalk and spray.
//
// Such ink is a band that is centred on the line and runs its whole length. Its gaps are short and keep
// coming, which tells them from a solid stroke that lost a part.
__underpaint.define("texture", (up) => {
  const lines = up.use("lines");
  const [SAME, INKED, OTHER] = [1, 2, 3];
  /** In pixels: half the width of the widest band, the longest gap, and the longest stretch with none. */
  const [WIDEST, LONGEST_GAP, LONGEST_DASH] = [30, 32, 48];

  /**
   * @param {number[]} values
   * @param {number} share
   */
  const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

  /**
   * @param {boolean[]} flags
   * @returns {number[]} the lengths of the stretches between those that are set, the first and last included
   */
  function stretches(flags) {
    const lengths = [0];
    for (const flag of flags) {
      if (!flag) lengths[lengths.length - 1]++;
      else if (lengths.length === 1 || lengths[lengths.length - 1] > 0) lengths.push(0);
    }
    return lengths;
  }

  /**
   * @param {Changes["pixels"]} ink
   * @param {number} radius
   * @param {number} slack
   */
  function centred(ink, radius, slack) {
    /** @type {number[][]} */
    const sections = [];
    for (const { along, offset } of ink) {
      const section = Math.floor(along / Math.max(12, 3 * radius));
      sections[section] ??= [];
      sections[section].push(offset);
    }
    const means = sections.flatMap((offsets) => [offsets.reduce((sum, offset) => sum + offset) / offsets.length]);
    return means.filter((mean) => Math.abs(mean) <= 1.25 + slack + 0.25 * radius).length >= 0.8 * means.length;
  }

  return {
    /** @type {UnderpaintModules["texture"]["bridged"]} */
    bridged(inked) {
      const gaps = stretches(inked).slice(1, -1);
      const longest = Math.max(...gaps);
      if (gaps.length < 2 || longest > LONGEST_GAP) return inked;
      const end = inked.lastIndexOf(true) + longest + 1;
      return inked.map((_, index) => index <= end);
    },
    /** @type {UnderpaintModules["texture"]["radius"]} */
    radius(pixels, changes, line, { color, width, slack }) {
      const length = lines.length(line);
      // What lies past the ends may be a cursor.
      const ink = changes.pixels.filter(({ along }) => along > 0 && along < length - 1e-6);
      if (length < 12 || ink.length < 8) return null;
      const radius =
        quantile(
          ink.map(({ offset }) => Math.abs(offset)),
          0.9,
        ) + 0.5;
      if (width ? radius > width / 2 + 2 + slack || radius < width / 4 - slack : radius > WIDEST) return null;
      if (ink.filter(({ x, y }) => pixels.kind(x, y) === OTHER).length > 0.15 * ink.length) return null;
      if (!centred(ink, radius, slack)) return null;

      const stations = lines.stations(line, 1, Number.POSITIVE_INFINITY);
      const old = stations.map(([x, y]) => pixels.kind(x, y) === SAME);
      // Where a line comes by a place twice, a pixel is placed against only one of the passes.
      const reached = stations.map(([x, y], index) => old[index] || pixels.change(x, y) > 8);
      for (const { along } of ink) reached[Math.floor((along / length) * stations.length)] = true;
      const gaps = stretches(reached);
      const inner = Math.max(0, ...gaps.slice(1, -1));
      if (inner > Math.min(Math.max(LONGEST_GAP, 5 * radius), length / 3)) return null;
      if (Math.max(gaps[0], gaps[gaps.length - 1]) > 1.25 * inner + 3 + slack) return null;

      const strengths = stations.map(([x, y]) => pixels.change(x, y));
      const full = quantile(
        ink.map(({ x, y }) => pixels.change(x, y)),
        0.9,
      );
      // Solid ink changes a ground of many colours by many amounts.
      const solid = stations.map(([x, y]) => color && pixels.kind(x, y) === INKED && !(pixels.strength(x, y) < 0.9));
      // A thin line covers its pixels only in part, wherever it passes between them.
      const holes = strengths.map((change, i) => !old[i] && !solid[i] && change < (radius < 2 ? 0.2 : 0.6) * full);
      const dashes = stretches(holes.map((hole, index) => hole || old[index]));
      const broken = stretches(holes.map((hole) => !hole))
        .slice(1, -1)
        .some(Boolean);
      return broken && Math.max(...dashes) <= Math.min(Math.max(LONGEST_DASH, 8 * radius), 0.6 * length)
        ? radius
        : null;
    },
  };
});
