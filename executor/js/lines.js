// The geometry of strokes.
__underpaint.define("lines", () => {
  const CURVE_STEPS = 8;

  /**
   * @param {XY} a
   * @param {XY} b
   * @param {number} t
   * @returns {XY}
   */
  const between = (a, b, t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];

  /**
   * @param {XY} a
   * @param {XY} b
   */
  const span = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

  /** @param {XY[]} line */
  const lengthOf = (line) => line.reduce((total, point, i) => (i ? total + span(line[i - 1], point) : 0), 0);

  /**
   * Appends a Bézier curve of any degree, without its first point.
   * @param {XY[]} line
   * @param {XY[]} controls
   */
  function addCurve(line, controls) {
    for (let step = 1; step <= CURVE_STEPS; step++) {
      let level = controls;
      while (level.length > 1) level = level.slice(1).map((point, i) => between(level[i], point, step / CURVE_STEPS));
      line.push(level[0]);
    }
  }

  /**
   * Curves from midpoint to midpoint, which cut the corners. They stop half a segment short.
   * @param {XY[]} path
   */
  function throughMidpoints(path) {
    const line = [path[0], between(path[0], path[1], 0.5)];
    for (let i = 1; i < path.length - 1; i++)
      addCurve(line, [line[line.length - 1], path[i], between(path[i], path[i + 1], 0.5)]);
    return line;
  }

  /**
   * A spline through the points, with each tangent parallel to the chord between its neighbours.
   * @param {XY[]} path
   * @param {(near: number, far: number) => number} reach a handle's share of the chord, from the two segments' lengths
   */
  function throughPoints(path, reach) {
    /**
     * @param {XY} behind
     * @param {XY} point
     * @param {XY} ahead
     * @returns {XY}
     */
    const handle = (behind, point, ahead) => {
      const share = reach(span(point, ahead), span(behind, point)) || 0;
      return [point[0] + (ahead[0] - behind[0]) * share, point[1] + (ahead[1] - behind[1]) * share];
    };
    const line = [path[0]];
    for (let i = 0; i < path.length - 1; i++) {
      const [before, from, to, after] = [path[i - 1] ?? path[i], path[i], path[i + 1], path[i + 2] ?? path[i + 1]];
      addCurve(line, [from, handle(before, from, to), handle(after, to, from), to]);
    }
    return line;
  }

  /**
   * A pen that trails the pointer, closing part of the gap at each move.
   * @param {XY[]} path
   * @param {number} share
   */
  function trailing(path, share) {
    const line = [path[0]];
    for (const point of path.slice(1)) line.push(between(line[line.length - 1], point, share));
    return line;
  }

  return {
    /** @param {number[]} values */
    median: (values) => values.sort((a, b) => a - b)[values.length >> 1],
    length: lengthOf,
    /** @param {XY[]} path */
    *renderings(path) {
      yield path;
      if (path.length < 3) return;
      const end = path[path.length - 1];
      // Points that crowd towards the end are there for an app to leave out.
      const crowded = span(path[path.length - 2], end) <= 2;
      if (crowded && span(path[path.length - 3], end) <= Math.min(14, 0.4 * lengthOf(path))) yield path.slice(0, -2);
      const rounded = throughMidpoints(path);
      yield [...rounded, end];
      yield rounded;
      // A spline needs the next point to draw a segment, so many apps never draw the last.
      const mayStopShort = span(path[path.length - 2], end) <= 0.45 * lengthOf(path);
      for (const spline of [
        throughPoints(path, (near, far) => near / (near + far) / 2),
        throughPoints(path, () => 1 / 6),
      ]) {
        yield spline;
        if (mayStopShort) yield spline.slice(0, -CURVE_STEPS);
      }
      const trailed = trailing(path, 0.575);
      yield [...trailed.slice(0, -1), end];
      yield [...throughMidpoints([...trailed, end]), end];
    },
    /**
     * @param {XY[]} line
     * @param {number} spacing
     * @param {number} most
     */
    stations(line, spacing, most) {
      /** @type {[number, number, number, number][]} */
      const stations = [];
      const length = lengthOf(line);
      if (length < 0.5) {
        for (const turn of [0, 0.25, 0.5, 0.75])
          stations.push([...line[0], Math.cos(turn * Math.PI), Math.sin(turn * Math.PI)]);
        return stations;
      }
      const step = length / Math.min(Math.max(Math.ceil(length / spacing), 3), most);
      let ahead = step / 2;
      for (let i = 1; i < line.length; i++) {
        const [from, to] = [line[i - 1], line[i]];
        const size = span(from, to);
        for (; ahead < size; ahead += step) {
          const [x, y] = between(from, to, ahead / size);
          stations.push([x, y, (from[1] - to[1]) / size, (to[0] - from[0]) / size]);
        }
        ahead -= size;
      }
      return stations;
    },
    /**
     * @param {XY[]} line
     * @returns {number[][]} each end's position and the direction that leads away from the line; none for a dot
     */
    ends(line) {
      return [line, line.toReversed()].flatMap((points) => {
        const [end] = points;
        const inner = points.find((point) => span(end, point) > 0.5);
        return inner ? [[...end, (end[0] - inner[0]) / span(end, inner), (end[1] - inner[1]) / span(end, inner)]] : [];
      });
    },
    /** @param {XY[]} line */
    bounds(line) {
      let [[left, top], [right, bottom]] = [line[0], line[0]];
      for (const [x, y] of line)
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      return [left, top, right, bottom];
    },
    /**
     * @param {XY[]} line
     * @param {number} x
     * @param {number} y
     */
    project(line, x, y) {
      const nearest = { along: 0, offset: span(line[0], [x, y]) };
      for (let i = 1, passed = 0; i < line.length; i++) {
        const [dx, dy] = [line[i][0] - line[i - 1][0], line[i][1] - line[i - 1][1]];
        const [px, py] = [x - line[i - 1][0], y - line[i - 1][1]];
        const size = Math.sqrt(dx * dx + dy * dy);
        const t = Math.min(Math.max((px * dx + py * dy) / (size * size) || 0, 0), 1);
        const distance = Math.sqrt((px - t * dx) ** 2 + (py - t * dy) ** 2);
        if (distance < Math.abs(nearest.offset)) {
          nearest.along = passed + t * size;
          nearest.offset = dx * py < dy * px ? -distance : distance;
        }
        passed += size;
      }
      return nearest;
    },
    /**
     * @param {XY[]} line
     * @param {number} x
     * @param {number} y
     */
    distance(line, x, y) {
      let nearest = (x - line[0][0]) ** 2 + (y - line[0][1]) ** 2;
      for (let i = 1; i < line.length; i++) {
        const [ax, ay] = line[i - 1];
        const dx = line[i][0] - ax;
        const dy = line[i][1] - ay;
        const t = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
        nearest = Math.min(nearest, (x - ax - t * dx) ** 2 + (y - ay - t * dy) ** 2);
      }
      return Math.sqrt(nearest);
    },
  };
});
