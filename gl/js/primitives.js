// Projects an item's vertices, clips them at the near plane, and turns them into triangles.
// The matrix gives homogeneous sample coordinates x, y and w, and in z the distance from the camera.
__underpaint.define("glPrimitives", (up) => {
  const { triangle } = up.use("glFill");
  /** The first four places of state.screen hold corners that are made up here. */
  const spare = 4;

  /**
   * @typedef {object} Job
   * @property {GL.FillState} state
   * @property {GL.Item} item
   * @property {Float64Array} matrix
   * @property {number} near
   * @property {boolean} perspective
   */

  /**
   * Projects every vertex. One that is nearer than the near plane gets NaN for x, and -1 for its cell.
   * @param {Job} job
   */
  function project({ state, item, matrix: m, near, perspective }) {
    const { positions, first, last } = item.shape;
    const needed = last - first + 1 + spare;
    if (state.cells.length < needed) {
      state.screen = new Float64Array(needed * 3);
      state.cells = new Int32Array(needed);
    }
    const { screen, cells, left, top, right, bottom } = state;
    const { 0: xx, 1: xy, 2: xd, 3: xw, 4: yx, 5: yy, 6: yd, 7: yw } = m;
    const { 8: zx, 9: zy, 10: zd, 11: zw, 12: ox, 13: oy, 14: od, 15: ow } = m;
    for (let from = first * 3, to = spare; to < needed; from += 3, to++) {
      const x = positions[from];
      const y = positions[from + 1];
      const z = positions[from + 2];
      const distance = xd * x + yd * y + zd * z + od;
      const scale = 1 / (xw * x + yw * y + zw * z + ow);
      const across = (xx * x + yx * y + zx * z + ox) * scale;
      const down = (xy * x + yy * y + zy * z + oy) * scale;
      const column = across <= left ? left : across >= right ? right : Math.ceil(across) | 0;
      const row = down <= top ? top : down >= bottom ? bottom : Math.ceil(down) | 0;
      cells[to] = distance < near ? -1 : (row << 16) | column;
      screen[to * 3] = distance < near ? NaN : across;
      screen[to * 3 + 1] = down;
      screen[to * 3 + 2] = perspective ? -scale : distance;
    }
  }

  /**
   * @param {Job} job
   * @param {number} vertex
   */
  function homogeneous({ item, matrix: m }, vertex) {
    const { positions } = item.shape;
    const [x, y, z] = [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]];
    return [0, 1, 2, 3].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
  }

  /**
   * Returns x, y and depth for the corners of the part of a polygon that is beyond the near plane.
   * @param {Job} job
   * @param {number[]} vertices
   */
  function clipped(job, vertices) {
    const corners = vertices.map((vertex) => homogeneous(job, vertex));
    const kept = corners.flatMap((corner, at) => {
      const next = corners[(at + 1) % corners.length];
      const inside = corner[2] >= job.near;
      const part = (job.near - corner[2]) / (next[2] - corner[2]);
      const crossing = inside === next[2] >= job.near ? [] : [corner.map((from, i) => from + (next[i] - from) * part)];
      return inside ? [corner, ...crossing] : crossing;
    });
    return kept.map(([x, y, distance, w]) => [x / w, y / w, job.perspective ? -1 / w : distance]);
  }

  /**
   * Returns a test of whether one triangle shows at a sample.
   * @param {Job} job
   * @param {GL.Cutout} cutout
   * @param {number[]} vertices
   * @returns {(column: number, row: number) => boolean}
   */
  function cutoutTest(job, { values, size, shows, also }, vertices) {
    const corners = vertices.map((vertex) => homogeneous(job, vertex));
    // The planes over the screen of each value divided by w, and last that of 1/w, up to a common factor.
    const planes = new Float64Array(12);
    vertices.forEach((vertex, at) => {
      const p = corners[(at + 1) % 3];
      const q = corners[(at + 2) % 3];
      [p[1] * q[3] - p[3] * q[1], p[3] * q[0] - p[0] * q[3], p[0] * q[1] - p[1] * q[0]].forEach((weight, term) => {
        for (let value = 0; value < size; value++) planes[term + 3 * value] += weight * values[vertex * size + value];
        planes[term + 9] += weight;
      });
    });
    const next = also && cutoutTest(job, also, vertices);
    return (x, y) => {
      const sum = planes[9] * x + planes[10] * y + planes[11];
      const u = (planes[0] * x + planes[1] * y + planes[2]) / sum;
      const v = (planes[3] * x + planes[4] * y + planes[5]) / sum;
      return shows(u, v, (planes[6] * x + planes[7] * y + planes[8]) / sum) && (!next || next(x, y));
    };
  }

  /**
   * @param {Job} job
   * @param {number[]} vertices
   */
  function clippedTriangle(job, vertices) {
    const { state, item } = job;
    const corners = clipped(job, vertices);
    if (corners.length < 3) return;
    const [a, b, c] = corners;
    if (((c[0] - a[0]) * (b[1] - a[1]) - (b[0] - a[0]) * (c[1] - a[1])) * item.facing < 0) return;
    if (item.cutout) state.shows = cutoutTest(job, item.cutout, vertices);
    state.screen.set(corners.flat());
    triangle(state, 0, 3, 6);
    if (corners.length > 3) triangle(state, 0, 6, 9);
  }

  /**
   * Draws the triangle whose corners are at offsets a, b and c of state.screen.
   * Returns 1 if it is in the grid and faces the camera, 2 if it faces away, and otherwise 0.
   * @param {Job} job
   * @param {number} a
   * @param {number} b
   * @param {number} c
   */
  function face(job, a, b, c) {
    const { state, item } = job;
    const { screen, left, top, right, bottom } = state;
    const ax = screen[a];
    const bx = screen[b];
    const cx = screen[c];
    const ay = screen[a + 1];
    const by = screen[b + 1];
    const cy = screen[c + 1];
    const turn = (cx - ax) * (by - ay) - (bx - ax) * (cy - ay);
    if (Number.isNaN(turn)) {
      const allBehind = Number.isNaN(ax) && Number.isNaN(bx) && Number.isNaN(cx);
      if (!allBehind) clippedTriangle(job, verticesAt(item, a, b, c));
      return 0;
    }
    if ((ay < top && by < top && cy < top) || (ay >= bottom && by >= bottom && cy >= bottom)) return 0;
    if ((ax < left && bx < left && cx < left) || (ax >= right && bx >= right && cx >= right)) return 0;
    if (turn * item.facing < 0) return 2;
    if (item.cutout) state.shows = cutoutTest(job, item.cutout, verticesAt(item, a, b, c));
    triangle(state, a, b, c);
    return 1;
  }

  /**
   * @param {GL.Item} item
   * @param {number[]} offsets into state.screen
   */
  const verticesAt = (item, ...offsets) => offsets.map((offset) => offset / 3 - spare + item.shape.first);

  /** @param {Job} job */
  function triangles(job) {
    const { state, item } = job;
    const { cells, screen } = state;
    const { facing, cutout } = item;
    const { index, start, end, first } = item.shape;
    const shift = spare - first;
    let faces = 0;
    for (let at = start; at + 2 < end; at += 3) {
      const a = (index ? index[at] : at) + shift;
      const b = (index ? index[at + 1] : at + 1) + shift;
      const c = (index ? index[at + 2] : at + 2) + shift;
      // Most triangles of a dense mesh lie between two rows or two columns of samples.
      const spread = (cells[a] ^ cells[b]) | (cells[a] ^ cells[c]);
      if (faces & 1 && (spread >> 16 === 0 || (spread & 0xffff) === 0)) continue;
      const x = screen[a * 3];
      const y = screen[a * 3 + 1];
      const turn = (screen[c * 3] - x) * (screen[b * 3 + 1] - y) - (screen[b * 3] - x) * (screen[c * 3 + 1] - y);
      if (faces & 1 && !cutout && turn * facing > 0) triangle(state, a * 3, b * 3, c * 3);
      else if (faces === 0 || !(turn * facing < 0)) faces |= face(job, a * 3, b * 3, c * 3);
    }
    if (item.coverage !== "undrawn") state.raster.faces[state.label] |= faces;
  }

  /**
   * Fills a bar of the item's width between two places in state.screen, with square ends.
   * @param {Job} job
   * @param {number} from
   * @param {number} to
   */
  function bar({ state, item, perspective }, from, to) {
    const { screen } = state;
    const x0 = screen[from];
    const y0 = screen[from + 1];
    const z0 = screen[from + 2];
    const x1 = screen[to];
    const y1 = screen[to + 1];
    const z1 = screen[to + 2];
    const half = Math.max(item.size * (item.shrinks && perspective ? -z0 : 1), 1) / 2 / state.raster.step;
    const length = Math.hypot(x1 - x0, y1 - y0);
    const dx = length > 0 ? ((x1 - x0) / length) * half : half;
    const dy = length > 0 ? ((y1 - y0) / length) * half : 0;
    for (let corner = 0; corner < 4; corner++) {
      const along = corner < 2 ? -1 : 1;
      const across = corner % 3 === 0 ? -1 : 1;
      screen[corner * 3] = (along < 0 ? x0 : x1) + along * dx - across * dy;
      screen[corner * 3 + 1] = (along < 0 ? y0 : y1) + along * dy + across * dx;
      screen[corner * 3 + 2] = along < 0 ? z0 : z1;
    }
    triangle(state, 0, 3, 6);
    triangle(state, 0, 6, 9);
  }

  /** @param {Job} job */
  function linesOrPoints(job) {
    const { screen } = job.state;
    const { mode } = job.item;
    const { index, start, end, first } = job.item.shape;
    const reach = mode === "points" ? 0 : 1;
    const stop = mode === "loop" ? end : end - reach;
    for (let at = start; at < stop; at += mode === "segments" ? 2 : 1) {
      const next = at + reach < end ? at + reach : start;
      const a = index ? index[at] : at;
      const b = index ? index[next] : next;
      const from = (a - first + spare) * 3;
      const to = (b - first + spare) * 3;
      if (!Number.isNaN(screen[from] + screen[to])) {
        bar(job, from, to);
      } else if (!Number.isNaN(screen[from]) || !Number.isNaN(screen[to])) {
        screen.set(clipped(job, [a, b]).flat());
        bar(job, 0, Number.isNaN(screen[from]) ? 3 : 6);
      }
    }
  }

  return {
    /** @type {GL.Modules["glPrimitives"]["draw"]} */
    draw(state, item, matrix, near, perspective) {
      const job = { state, item, matrix, near, perspective };
      project(job);
      if (item.mode === "triangles") triangles(job);
      else linesOrPoints(job);
    },
  };
});
