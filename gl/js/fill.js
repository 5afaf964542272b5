// Fills one triangle of a raster, a row at a time. A sample on an edge that two triangles
// share belongs to exactly one of them.
__underpaint.define("glFill", () => {
  /** The depth at the start of a run and its change per sample. Numbers in an array are not boxed. */
  const ramp = new Float64Array(2);

  /**
   * Fills a run of a simple solid. This is the hot path: mixedRun does the same and more.
   * @param {GL.FillState} state
   * @param {number} from
   * @param {number} to
   */
  function solidRun(state, from, to) {
    const { label, farthest } = state;
    const { solid, depth, lastLabel, lost, covered } = state.raster;
    const slope = ramp[1];
    let exact = ramp[0];
    let fresh = 0;
    for (let at = from; at < to; at++, exact += slope) {
      if (exact > farthest) continue;
      if (lastLabel[at] !== label) {
        lastLabel[at] = label;
        fresh++;
      }
      const owner = solid[at];
      const z = Math.fround(exact);
      if (z <= depth[at]) {
        if (owner > 0 && owner !== label) lost[owner] = at;
        solid[at] = label;
        depth[at] = z;
      } else if (owner !== label) {
        lost[label] = at;
      }
    }
    covered[label] += fresh;
    return fresh;
  }

  /**
   * Records a translucent or undrawn node at one sample.
   * @param {GL.FillState} state
   * @param {number} at
   * @param {number} z
   * @param {boolean} shows
   */
  function markTranslucent({ raster, label, testsDepth }, at, z, shows) {
    if (raster.translucent.length === 0) {
      raster.translucent = new Int32Array(raster.solid.length);
      raster.translucentDepth = new Float32Array(raster.solid.length);
    }
    if (testsDepth && raster.translucent[at] !== 0 && z > raster.translucentDepth[at]) return;
    raster.translucent[at] = shows ? label : -label;
    raster.translucentDepth[at] = z;
  }

  /**
   * Gives one sample to the current node.
   * @param {GL.FillState} state
   * @param {number} at
   * @param {number} z
   * @param {boolean} shows
   */
  function markSolid({ raster, label, testsDepth, writesDepth }, at, z, shows) {
    const owner = raster.solid[at];
    if (owner === label) shows = true;
    else if (owner > 0) raster.lost[owner] = at;
    raster.solid[at] = shows ? label : -label;
    if (writesDepth) raster.depth[at] = z;
    if (raster.translucent.length > 0 && (!testsDepth || z <= raster.translucentDepth[at])) raster.translucent[at] = 0;
  }

  /**
   * @param {GL.FillState} state
   * @param {number} from
   * @param {number} to
   * @param {number} row
   */
  function mixedRun(state, from, to, row) {
    const { raster, label, coverage } = state;
    const origin = row * raster.columns;
    let fresh = 0;
    for (let at = from; at < to; at++) {
      const z = Math.fround(ramp[0] + (at - from) * ramp[1]);
      if (z > state.farthest || (state.clip && !state.clip(at - origin, row))) continue;
      const shows = coverage !== "undrawn" && (!state.shows || state.shows(at - origin, row));
      if (shows && raster.lastLabel[at] !== label) {
        raster.lastLabel[at] = label;
        fresh++;
      }
      if (state.testsDepth && z > raster.depth[at]) {
        if (shows && raster.solid[at] !== label) raster.lost[label] = at;
      } else if (state.takesEvents || (shows && coverage === "solid")) {
        markSolid(state, at, z, shows);
      } else if (shows || state.recordsUndrawn) {
        markTranslucent(state, at, z, shows);
      }
    }
    raster.covered[label] += fresh;
    return fresh;
  }

  /**
   * @param {GL.FillState} state
   * @param {number} left
   * @param {number} right
   * @param {number} row
   */
  function run(state, left, right, row) {
    const { raster, label } = state;
    const from = row * raster.columns + left;
    const to = from + right - left;
    const fresh = state.isSimple ? solidRun(state, from, to) : mixedRun(state, from, to, row);
    if (fresh === 0) return;
    const { extent } = raster;
    const at = label * 4;
    if (left < extent[at]) extent[at] = left;
    if (row < extent[at + 1]) extent[at + 1] = row;
    if (right > extent[at + 2]) extent[at + 2] = right;
    if (row >= extent[at + 3]) extent[at + 3] = row + 1;
    if (fresh > raster.longest[label]) {
      raster.longest[label] = fresh;
      raster.middle[label] = (from + to) >> 1;
    }
  }

  /**
   * Returns the first sample at or after a coordinate, within bounds.
   * @param {number} coordinate
   * @param {number} low
   * @param {number} high
   */
  const sampleAt = (coordinate, low, high) =>
    coordinate > low ? (coordinate < high ? Math.ceil(coordinate) | 0 : high) : low;

  /**
   * Fills the triangle whose corners are at offsets a, b and c of state.screen.
   * @type {GL.Modules["glFill"]["triangle"]}
   */
  function triangle(state, a, b, c) {
    const { screen } = state;
    let top = screen[a + 1] <= screen[b + 1] ? a : b;
    let bottom = a + b - top;
    if (screen[c + 1] < screen[top + 1]) top = c;
    else if (screen[c + 1] > screen[bottom + 1]) bottom = c;
    const middle = a + b + c - top - bottom;
    const x0 = screen[top];
    const y0 = screen[top + 1];
    const x1 = screen[middle];
    const y1 = screen[middle + 1];
    const x2 = screen[bottom];
    const y2 = screen[bottom + 1];
    const area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
    if (!(Math.abs(area) > 0)) return;
    const z0 = screen[top + 2];
    const z1 = screen[middle + 2] - z0;
    const z2 = screen[bottom + 2] - z0;
    const perColumn = (z1 * (y2 - y0) - z2 * (y1 - y0)) / area;
    const perRow = (z2 * (x1 - x0) - z1 * (x2 - x0)) / area;
    const longSlope = (x2 - x0) / (y2 - y0);
    const upperSlope = (x1 - x0) / (y1 - y0);
    const lowerSlope = (x2 - x1) / (y2 - y1);
    const end = sampleAt(y2, state.top, state.bottom);
    ramp[1] = perColumn;
    for (let row = sampleAt(y0, state.top, state.bottom); row < end; row++) {
      const long = x0 + (row - y0) * longSlope;
      const short = row < y1 ? x0 + (row - y0) * upperSlope : x1 + (row - y1) * lowerSlope;
      const left = sampleAt(area > 0 ? long : short, state.left, state.right);
      const right = sampleAt(area > 0 ? short : long, state.left, state.right);
      if (left >= right) continue;
      ramp[0] = z0 + (left - x0) * perColumn + (row - y0) * perRow;
      run(state, left, right, row);
    }
  }

  return { triangle };
});
