// Holds the edges of a stroke's new ink against its line and width.
__underpaint.define("edges", (up) => {
  const lines = up.use("lines");
  const { median } = lines;
  const [OUTSIDE, BLANK, SAME, INKED] = [-1, 0, 1, 2];
  /** How far from the line an edge is looked for, in pixels. */
  const SEARCH = 44;
  /** How much the soft edges of older ink may change when the browser draws a vector surface anew. */
  const SHIMMER = 8;
  /** The directions in which ink is looked for beyond an end, in radians from straight on. */
  const FAN = [0, -0.4, 0.4, -0.8, 0.8, -1.2, 1.2];

  /**
   * Walks out from a station to the edge of the new ink.
   * @param {Comparison} pixels
   * @param {number[]} station x, y and the direction
   * @param {XY[]} line
   * @param {Expectation} expected
   * @returns the edge's distance from the line; NaN where other ink hides it, Infinity where the change has no end
   */
  function edge(pixels, [x, y, dx, dy], line, { width, claimed, hidden }) {
    const limit = Math.max(SEARCH, width / 2 + 12);
    let [step, last] = [1, INKED];
    for (; step <= limit; step++) {
      const kind = pixels.kind(x + dx * step, y + dy * step);
      if (kind === OUTSIDE) return Number.NaN;
      if (kind === BLANK) break;
      last = kind;
    }
    if (last === SAME) return Number.NaN;
    const [edgeX, edgeY] = [x + dx * (step - 0.5), y + dy * (step - 0.5)];
    const distance = lines.distance(line, edgeX, edgeY);
    if (distance > width / 2 + 1 && claimed(edgeX, edgeY)) return Number.NaN;
    if (distance < width / 2 - 1.5 && hidden(x + dx * (step + 1), y + dy * (step + 1))) return Number.NaN;
    if (step <= limit) return distance;
    return distance > 0.8 * limit ? Number.POSITIVE_INFINITY : Number.NaN;
  }

  /**
   * Whether the stroke's ink lies where the line and the width put none: beside the line, or beyond an end.
   * Stopping short is no evidence, as many brushes taper.
   * @param {Comparison} pixels
   * @param {XY[]} line
   * @param {Expectation} expected
   * @param {number} outside the distance from the line at which ink is out of place
   */
  function strays(pixels, line, expected, outside) {
    /**
     * @param {number[]} station x, y and the direction
     * @param {number} turn
     * @param {number} far
     */
    function inkAt([x, y, dx, dy], turn, far) {
      const [px, py] = [
        x + far * (dx * Math.cos(turn) - dy * Math.sin(turn)),
        y + far * (dx * Math.sin(turn) + dy * Math.cos(turn)),
      ];
      const strong = pixels.kind(px, py) === INKED && !(pixels.strength(px, py) < 0.4 * expected.opacity);
      if (!strong || pixels.change(px, py) <= SHIMMER) return false;
      return lines.distance(line, px, py) > far - 0.5 && !expected.claimed(px, py);
    }
    const stations = lines.stations(line, 4, 24);
    const beside = stations.filter((station) => inkAt(station, 0, outside) || inkAt(station, Math.PI, outside));
    // Sharp joins and a cursor put ink beside a few stations.
    if (beside.length > Math.max(0.25 * stations.length, 2)) return true;

    const [head, tail] = lines.ends(line);
    if (!head || !expected.color) return false;
    // The corners of a square cap lie further out than its middle.
    const corner = (/** @type {number} */ turn) =>
      (expected.width / 2) * (1 / Math.max(Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))) - 1);
    const overrun = (/** @type {number[]} */ end) => FAN.some((turn) => inkAt(end, turn, outside + corner(turn)));
    // An app may draw its cursor at the last point, so ink beyond it counts only if the first end is short.
    return overrun(head) || (overrun(tail) && !(edge(pixels, head, line, expected) >= expected.width / 2 - 1.5));
  }

  /**
   * @param {Comparison} pixels
   * @param {XY[]} line
   * @param {Expectation} expected
   * @returns the distances of both edges at some stations that have new ink
   */
  const edgePairs = (pixels, line, expected) =>
    lines
      .stations(line, 4, 16)
      .filter(([x, y]) => pixels.kind(x, y) >= INKED)
      .map(([x, y, nx, ny]) => [1, -1].map((side) => edge(pixels, [x, y, nx * side, ny * side], line, expected)));

  return {
    /** @type {UnderpaintModules["edges"]["radius"]} */
    radius: (pixels, line, expected) =>
      median(
        edgePairs(pixels, line, expected)
          .flat()
          .filter((distance) => !Number.isNaN(distance)),
      ) ?? Number.NaN,
    /**
     * @param {Comparison} pixels
     * @param {XY[]} line
     * @param {Expectation} expected
     * @param {number} slack
     * @returns {Judgement | null} what is wrong with the ink's outline
     */
    fault(pixels, line, expected, slack) {
      const { width } = expected;
      const pairs = edgePairs(pixels, line, expected);
      const edges = pairs.flat().filter((distance) => !Number.isNaN(distance));
      if (edges.length < 3) return null;
      const both = pairs.filter((pair) => pair.every(Number.isFinite));
      const offsets = both.map(([left, right]) => Math.abs(left - right) / 2);
      if (both.length >= 3 && median(offsets) > 1.75 + slack) {
        return { verdict: "wrong", why: `the ink lies about ${Math.round(median(offsets))} px beside the path` };
      }
      if (!width) return null;
      const room = 1.75 + slack + 0.05 * width;
      const found = median(edges) * 2;
      if (
        edges.filter((distance) => Math.abs(distance - width / 2) > room).length > 0.5 * edges.length &&
        Math.abs(found - width) > 2
      ) {
        return {
          verdict: "wrong",
          why: Number.isFinite(found)
            ? `the ink is about ${Math.round(found)} px wide, not ${Math.round(width)}`
            : "the ink is far too wide",
        };
      }
      return strays(pixels, line, expected, width / 2 + room)
        ? { verdict: "wrong", why: "the ink strays from the path" }
        : null;
    },
  };
});
