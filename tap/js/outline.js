// Questions about finished paths: their bounds, the boxes that they fill, and the points that they hold.
__underpaint.define("tap.outline", (up) => {
  const { verbs, sizes } = up.use("tap.path");
  const scratch = up.use("tap.scratch");
  const { MOVE, LINE, CURVE, ARC, CLOSE } = verbs;
  const QUARTER = Math.PI / 2;
  /** @type {WeakMap<Tap.Outline, Path2D>} */
  const natives = new WeakMap();

  /** @type {(box: Tap.Box, x: number, y: number) => void} */
  function extend(box, x, y) {
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
  }

  /** @type {(box: Tap.Box, x: number, y: number, radius: number, start: number, sweep: number) => void} */
  function extendByArc(box, x, y, radius, start, sweep) {
    if (Math.abs(sweep) > 6.28) {
      extend(box, x - radius, y - radius);
      extend(box, x + radius, y + radius);
      return;
    }
    extend(box, x + radius * Math.cos(start + sweep), y + radius * Math.sin(start + sweep));
    const last = Math.max(start, start + sweep);
    for (let turn = Math.ceil(Math.min(start, start + sweep) / QUARTER); turn * QUARTER < last; turn++) {
      extend(box, x + radius * Math.cos(turn * QUARTER), y + radius * Math.sin(turn * QUARTER));
    }
  }

  /** Extends a box by the curve whose verb is at d[i]. The first point is inside already.
   * @type {(box: Tap.Box, d: number[], i: number, x: number, y: number) => void} */
  function extendByCurve(box, d, i, x, y) {
    for (let t = 0.125; t <= 1; t += 0.125) {
      const s = 1 - t;
      const along = s * s * s * x + 3 * s * t * (s * d[i + 1] + t * d[i + 3]) + t * t * t * d[i + 5];
      extend(box, along, s * s * s * y + 3 * s * t * (s * d[i + 2] + t * d[i + 4]) + t * t * t * d[i + 6]);
    }
  }

  /** The subpaths as upright rectangles, each with its winding as a fifth number, or null if one is not.
   * @param {Tap.Outline} outline */
  function rectangles({ data: d, end }) {
    const found = [];
    for (let i = 0; i < end; ) {
      const first = i;
      for (i += 3; i < end && d[i] === LINE; ) i += 3;
      const lines = (i - first) / 3 - 1;
      if (i < end && d[i] === CLOSE) i++;
      if ((i < end && d[i] !== MOVE) || lines === 2 || lines > 4) return null;
      if (lines < 2) continue;
      const [x, y, ax, ay, farX, farY, bx, by] = [1, 2, 4, 5, 7, 8, 10, 11].map((offset) => d[first + offset]);
      const across = Math.abs(ay - y) + Math.abs(ax - farX) + Math.abs(by - farY) + Math.abs(bx - x);
      const down = Math.abs(ax - x) + Math.abs(ay - farY) + Math.abs(bx - farX) + Math.abs(by - y);
      const gap = lines === 4 ? Math.abs(d[first + 13] - x) + Math.abs(d[first + 14] - y) : 0;
      if (Math.min(across, down) + gap > 1e-4) return null;
      const winding = Math.sign((ax - x) * (farY - ay) - (ay - y) * (farX - ax));
      if (winding) found.push([Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY), winding]);
    }
    return found;
  }

  /** Cuts rectangles that may cancel one another into the bands that the fill rule leaves.
   * @type {(found: number[][], evenOdd: boolean) => Tap.Box[]} */
  function bands(found, evenOdd) {
    const levels = [...new Set(found.flatMap((box) => [box[1], box[3]]))].sort((a, b) => a - b);
    const boxes = [];
    for (let row = 1; row < levels.length; row++) {
      const crossing = found.filter((box) => box[1] < levels[row] && box[3] > levels[row - 1]);
      const edges = crossing.flatMap((box) => [
        { x: box[0], step: box[4] },
        { x: box[2], step: -box[4] },
      ]);
      edges.sort((a, b) => a.x - b.x);
      let winding = 0;
      for (let i = 0; i + 1 < edges.length; i++) {
        winding += edges[i].step;
        const filled = evenOdd ? winding % 2 : winding;
        if (filled && edges[i].x < edges[i + 1].x)
          boxes.push([edges[i].x, levels[row - 1], edges[i + 1].x, levels[row]]);
      }
    }
    return boxes;
  }

  /** @param {Tap.Outline} outline */
  function native(outline) {
    let path = natives.get(outline);
    if (path) return path;
    path = scratch.path();
    const d = outline.data;
    for (let i = 0; i < outline.end; i += sizes[d[i]]) {
      if (d[i] === MOVE) path.moveTo(d[i + 1], d[i + 2]);
      else if (d[i] === LINE) path.lineTo(d[i + 1], d[i + 2]);
      else if (d[i] === CURVE) path.bezierCurveTo(d[i + 1], d[i + 2], d[i + 3], d[i + 4], d[i + 5], d[i + 6]);
      else if (d[i] === ARC) path.arc(d[i + 1], d[i + 2], d[i + 3], d[i + 4], d[i + 4] + d[i + 5], d[i + 5] < 0);
      else path.closePath();
    }
    natives.set(outline, path);
    return path;
  }

  /** @type {Tap.Outlines} */
  const outlines = {
    native,

    bounds({ data: d, end }) {
      const box = [Infinity, Infinity, -Infinity, -Infinity];
      let x = 0;
      let y = 0;
      for (let i = 0; i < end; i += sizes[d[i]]) {
        const verb = d[i];
        if (verb === CLOSE) continue;
        if (verb !== MOVE) extend(box, x, y);
        if (verb === ARC) {
          extendByArc(box, d[i + 1], d[i + 2], d[i + 3], d[i + 4], d[i + 5]);
          x = d[i + 1] + d[i + 3] * Math.cos(d[i + 4] + d[i + 5]);
          y = d[i + 2] + d[i + 3] * Math.sin(d[i + 4] + d[i + 5]);
          continue;
        }
        if (verb === CURVE) extendByCurve(box, d, i, x, y);
        x = d[i + sizes[verb] - 2];
        y = d[i + sizes[verb] - 1];
        if (verb === LINE) extend(box, x, y);
      }
      return box;
    },

    boxes(outline) {
      const found = outline.data[3] === ARC ? null : rectangles(outline);
      if (!found) return null;
      if (found.length === 1 || (!outline.evenOdd && found.every((box) => box[4] === found[0][4]))) {
        return found.map((box) => box.slice(0, 4));
      }
      return found.length <= 200 ? bands(found, outline.evenOdd) : null;
    },

    fills: (outline, x, y) =>
      scratch.context().isPointInPath(native(outline), x, y, outline.evenOdd ? "evenodd" : "nonzero"),

    strokes(outline, width, x, y) {
      const context = scratch.context();
      context.lineWidth = width;
      context.lineJoin = "round";
      return context.isPointInStroke(native(outline), x, y);
    },
  };
  return outlines;
});
