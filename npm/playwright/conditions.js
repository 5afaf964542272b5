// Whether what was read meets an expectation. An answer with no `holds` is "cannot tell".

/** @import * as api from "./api.js" */
/** @typedef {{holds?: boolean, received: string}} Answer */
/** @typedef {{text: string, visible: boolean, missing?: string, unread?: string}} Reading */

/** @param {string} text */
const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/**
 * @param {Reading} place
 * @returns {Answer}
 */
exports.isVisible = (place) => ({
  holds: place.visible,
  received: place.visible ? "visible" : (place.missing ?? "hidden"),
});

/**
 * @param {Reading} place a located thing, or a whole canvas, of which a part may be unread
 * @param {string | RegExp} expected
 * @param {{whole: boolean, ignoreCase?: boolean}} options
 * @returns {Answer}
 */
exports.hasText = (place, expected, { whole, ignoreCase }) => {
  const fold = (/** @type {string} */ text) => squeeze(ignoreCase ? text.toLowerCase() : text);
  const found =
    typeof expected !== "string"
      ? new RegExp(expected, ignoreCase ? `${expected.flags.replace("i", "")}i` : undefined).test(squeeze(place.text))
      : whole
        ? fold(place.text) === fold(expected)
        : fold(place.text).includes(fold(expected));
  const received = JSON.stringify(squeeze(place.text).slice(0, 1000));
  // What is unread can only add text, so it cannot undo the finding of a part.
  if (place.unread && !(found && !whole)) return { received: `${received}; ${place.unread}` };
  return { holds: found, received };
};

/**
 * @param {api.Chart[]} charts
 * @param {api.ChartValues} expected
 * @param {api.ChartValueOptions} options
 * @returns {Answer}
 */
exports.hasChartValues = (charts, expected, { chart: title, series: name, tolerance = 0, incomplete }) => {
  const named = charts.filter((c, index) => title === undefined || [index, c.title, c.panel].includes(title));
  const all = named.flatMap((chart) => chart.series.map((series, index) => ({ chart, series, index })));
  const chosen = all.filter(({ series, index }) => name === undefined || [index, series.name].includes(name));
  if (chosen.length !== 1) {
    const list = charts.map(
      (c, i) => `chart ${JSON.stringify(c.title || c.panel || i)} has ${JSON.stringify(c.series.map((s) => s.name))}`,
    );
    return { received: `${chosen.length} series fit; choose one with {chart, series}: ${list.join("; ")}` };
  }
  const [{ chart, series }] = chosen;
  const shown = series.points.slice(0, 50).map((p) => `${p.x ?? "?"}: ${p.y ?? "unread"} ±${p.tolerance}`);
  const received = `{${shown.join(", ")}${series.points.length > shown.length ? ", …" : ""}}`;
  if (!chart.complete && !incomplete) {
    return { received: `cannot tell: the reading is incomplete: ${chart.notes?.join("; ") ?? ""}; ${received}` };
  }
  /** @type {[api.ChartPoint[], number][]} */
  const pairs = Array.isArray(expected)
    ? expected.map((value, i) => [series.points.slice(i, i + 1), value])
    : Object.entries(expected).map(([x, value]) => [series.points.filter((p) => isAt(p, x)), value]);
  if (Array.isArray(expected) && expected.length !== series.points.length) return { holds: false, received };
  // The last term allows for the rounding of the difference itself.
  const near = (/** @type {api.ChartPoint} */ { y, tolerance: own }, /** @type {number} */ value) =>
    y === null || Math.abs(y - value) <= tolerance + own + 1e-12 * Math.abs(value);
  if (pairs.some(([points, value]) => !points.some((point) => near(point, value)))) return { holds: false, received };
  const unread = pairs.some(([points]) => points.some((point) => point.y === null));
  return unread ? { received: `cannot tell: the chart has no scale for ${received}` } : { holds: true, received };
};

/**
 * @param {api.ChartPoint} point
 * @param {string} x
 */
const isAt = (point, x) =>
  typeof point.x === "number" ? Math.abs(point.x - Number(x)) <= (point.x_tolerance ?? 0) : point.x === x;
