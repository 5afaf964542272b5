// Draws a model's passes in software, with a label in place of a colour. The same code serves a
// listing (a grid over the canvas), an aim (a grid over one object) and the guard (one sample).
__underpaint.define("glRaster", (up) => {
  const { multiply } = up.use("glMath");
  const primitives = up.use("glPrimitives");
  /** Labels kept for obstacles that are not nodes, beyond one for each cover. */
  const reserved = 2;
  const matrix = new Float64Array(16);

  /**
   * Returns the matrix from view space to homogeneous grid coordinates, with the distance in z.
   * @param {GL.Pass} pass
   * @param {GL.Grid} grid
   */
  function viewToGrid({ projection, viewport, forward }, grid) {
    const halfWidth = viewport.width / 2 / grid.step;
    const halfHeight = viewport.height / 2 / grid.step;
    const centreX = (viewport.x - grid.x) / grid.step + halfWidth;
    const centreY = (viewport.y - grid.y) / grid.step + halfHeight;
    const out = multiply([halfWidth, 0, 0, 0, 0, -halfHeight, 0, 0, 0, 0, 0, 0, centreX, centreY, 0, 1], projection);
    out[10] = forward;
    return out;
  }

  /**
   * Returns the samples of a grid that lie in all of some rectangles.
   * @param {GL.Grid} grid
   * @param {GL.Rect[]} rects
   */
  function samplesIn({ x, y, step, columns, rows }, ...rects) {
    return {
      left: Math.max(0, ...rects.map((rect) => Math.ceil((rect.x - x) / step))) | 0,
      top: Math.max(0, ...rects.map((rect) => Math.ceil((rect.y - y) / step))) | 0,
      right: Math.min(columns, ...rects.map((rect) => Math.ceil((rect.x + rect.width - x) / step))) | 0,
      bottom: Math.min(rows, ...rects.map((rect) => Math.ceil((rect.y + rect.height - y) / step))) | 0,
    };
  }

  /**
   * Gives some samples to an obstacle that is not a node.
   * @param {GL.Raster} raster
   * @param {ReturnType<typeof samplesIn>} area
   * @param {number} label
   */
  function markObstacle({ solid, translucent, lost, columns }, { left, top, right, bottom }, label) {
    for (let row = top; row < bottom; row++) {
      for (let at = row * columns + left; at < row * columns + right; at++) {
        if (solid[at] > 0) lost[solid[at]] = at;
        solid[at] = label;
        if (translucent.length > 0) translucent[at] = 0;
      }
    }
  }

  /**
   * Tells whether a box is wholly on the negative side of sign × (one row of matrix − edge × w).
   * @param {number[]} box
   * @param {number} row
   * @param {number} edge
   * @param {number} sign
   */
  function beyond(box, row, edge, sign) {
    const a = matrix[row] - edge * matrix[3];
    const b = matrix[row + 4] - edge * matrix[7];
    const c = matrix[row + 8] - edge * matrix[11];
    const centre = a * box[0] + b * box[1] + c * box[2] + matrix[row + 12] - edge * matrix[15];
    return sign * centre + Math.abs(a) * box[3] + Math.abs(b) * box[4] + Math.abs(c) * box[5] < 0;
  }

  /**
   * @param {GL.FillState} state
   * @param {GL.Item} item
   */
  function outside(state, { shape, size, shrinks }) {
    if (shrinks) return false;
    const margin = Math.ceil(size) + 1;
    return (
      beyond(shape.bounds, 0, state.left - margin, 1) ||
      beyond(shape.bounds, 0, state.right + margin, -1) ||
      beyond(shape.bounds, 1, state.top - margin, 1) ||
      beyond(shape.bounds, 1, state.bottom + margin, -1)
    );
  }

  /**
   * @param {GL.FillState} state
   * @param {GL.Pass} pass
   * @param {Set<GL.Node> | null} targets
   */
  function drawPass(state, pass, targets) {
    const { raster } = state;
    const fromView = viewToGrid(pass, raster);
    const fromWorld = multiply(fromView, pass.view);
    const perspective = pass.projection[11] !== 0;
    state.farthest = perspective ? -1 / pass.far : pass.far;
    for (const item of pass.items) {
      multiply(item.inView ? fromView : fromWorld, item.matrix, matrix);
      if (item.shape.last < item.shape.first || outside(state, item)) continue;
      const { clip } = item;
      const promoted = item.coverage === "translucent" && targets !== null && targets.has(item.node);
      state.label = item.node.label;
      state.coverage = promoted ? "solid" : item.coverage;
      state.takesEvents = item.takesEvents;
      state.testsDepth = item.testsDepth;
      state.writesDepth = item.testsDepth && item.writesDepth;
      state.isSimple =
        state.coverage === "solid" && state.writesDepth && !clip && !item.cutout && raster.translucent.length === 0;
      state.shows = null;
      state.clip = clip && ((column, row) => clip(raster.x + column * raster.step, raster.y + row * raster.step));
      primitives.draw(state, item, matrix, pass.near, perspective);
    }
  }

  /**
   * @param {GL.Grid} grid
   * @param {number} labels
   * @returns {GL.Raster}
   */
  function blank({ x, y, columns, rows, step }, labels) {
    const samples = columns * rows;
    const extent = new Int32Array(labels * 4);
    for (let at = 0; at < extent.length; at += 4) {
      extent[at] = columns;
      extent[at + 1] = rows;
    }
    return {
      x,
      y,
      columns,
      rows,
      step,
      solid: new Int32Array(samples),
      depth: new Float32Array(samples),
      translucent: new Int32Array(0),
      translucentDepth: new Float32Array(0),
      lastLabel: new Int32Array(samples),
      covered: new Int32Array(labels),
      extent,
      longest: new Int32Array(labels),
      middle: new Int32Array(labels),
      lost: new Int32Array(labels).fill(-1),
      faces: new Uint8Array(labels),
      obstacles: ["another viewport"],
    };
  }

  /**
   * Draws the model, then the covers. Targets count as solid even if they are translucent.
   * @type {GL.Modules["glRaster"]["render"]}
   */
  function render(model, grid, covers, targets) {
    const raster = blank(grid, model.nodes.length + covers.length + reserved);
    /** @type {GL.FillState} */
    const state = {
      raster,
      screen: new Float64Array(0),
      cells: new Int32Array(0),
      label: 0,
      coverage: "solid",
      takesEvents: false,
      isSimple: true,
      recordsUndrawn: model.wantsUndrawn,
      testsDepth: true,
      writesDepth: true,
      ...samplesIn(grid),
      farthest: Infinity,
      clip: null,
      shows: null,
    };
    model.passes.forEach((pass, at) => {
      const area = pass.scissor ? samplesIn(grid, pass.viewport, pass.scissor) : samplesIn(grid, pass.viewport);
      if (at === 0 || pass.clearsDepth) {
        raster.depth.fill(Infinity);
        raster.translucentDepth.fill(Infinity);
      }
      if (at > 0 && pass.clearsColor) markObstacle(raster, area, -(model.nodes.length + 1));
      if (area.left < area.right && area.top < area.bottom) drawPass(Object.assign(state, area), pass, targets);
    });
    for (const cover of covers) {
      markObstacle(raster, samplesIn(grid, cover), -(model.nodes.length + raster.obstacles.push(cover.name)));
    }
    return raster;
  }

  /**
   * Returns a rectangle of the canvas outside which the targets draw nothing.
   * @type {GL.Modules["glRaster"]["reach"]}
   */
  function reach(model, targets) {
    const whole = { x: 0, y: 0, width: model.width, height: model.height };
    const low = [model.width, model.height];
    const high = [0, 0];
    for (const pass of model.passes) {
      const fromView = viewToGrid(pass, { x: 0, y: 0, columns: 0, rows: 0, step: 1 });
      const fromWorld = multiply(fromView, pass.view);
      for (const item of pass.items) {
        if (!targets.has(item.node) || item.shape.last < item.shape.first) continue;
        multiply(item.inView ? fromView : fromWorld, item.matrix, matrix);
        const box = item.shape.bounds;
        for (let corner = 0; corner < 8; corner++) {
          const [x, y, z] = [0, 1, 2].map((axis) => box[axis] + (corner & (1 << axis) ? 1 : -1) * box[axis + 3]);
          /** @param {number} row */
          const term = (row) => matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z + matrix[row + 12];
          if (item.shrinks || !(term(2) >= pass.near)) return whole;
          for (const axis of [0, 1]) {
            low[axis] = Math.min(low[axis], term(axis) / term(3) - item.size - 1);
            high[axis] = Math.max(high[axis], term(axis) / term(3) + item.size + 1);
          }
        }
      }
    }
    const [x, y] = low.map((edge) => Math.max(0, Math.floor(edge)));
    return { x, y, width: Math.min(high[0], model.width) - x, height: Math.min(high[1], model.height) - y };
  }

  return { render, reach };
});
