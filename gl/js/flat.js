// Passes and items for what is drawn flat, in painter's order: 2D engines, maps and user interfaces.
__underpaint.define("glFlat", (up) => {
  const math = up.use("glMath");

  /** Returns an even-odd test. A raster asks along rows, so each row's crossings are kept for the next question.
   * @param {number[][]} rings */
  function insideTest(rings) {
    let [row, crossings] = [Number.NaN, /** @type {number[]} */ ([])];
    return (/** @type {number} */ x, /** @type {number} */ y) => {
      if (y !== row) {
        [row, crossings] = [y, []];
        for (const ring of rings) {
          for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
            const share = (y - ring[before + 1]) / (ring[at + 1] - ring[before + 1]);
            if (ring[at + 1] > y !== ring[before + 1] > y)
              crossings.push(ring[before] + share * (ring[at] - ring[before]));
          }
        }
      }
      let isInside = false;
      for (const crossing of crossings) if (crossing <= x) isInside = !isInside;
      return isInside;
    };
  }

  /** @type {GL.Modules["glFlat"]} */
  const flat = {
    begin(model, root, viewport = { x: 0, y: 0, width: model.width, height: model.height }) {
      const { x, y, width, height } = viewport;
      model.begin(root, {
        view: flat.matrix(1, 0, 0, 1, -x, -y),
        projection: flat.matrix(2 / width, 0, 0, -2 / height, -1, 1),
        forward: 1,
        near: -1,
        far: 1,
        viewport,
        scissor: null,
        clearsDepth: true,
        clearsColor: false,
      });
    },

    matrix: (a, b, c, d, e, f) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1],

    map: (m, points) =>
      points.map((value, at) =>
        at % 2 ? m[1] * points[at - 1] + m[5] * value + m[13] : m[0] * value + m[4] * points[at + 1] + m[12],
      ),

    shape(points, index = null) {
      const positions = new Float32Array((points.length / 2) * 3);
      for (let at = 0; at < points.length; at++) positions[at + (at >> 1)] = points[at];
      return math.shape(positions, index);
    },

    draw(model, node, shape, matrix, alpha) {
      const item = model.draw(node, shape, matrix);
      item.testsDepth = false;
      item.coverage = alpha <= 0.01 ? "undrawn" : alpha < 0.5 ? "translucent" : "solid";
      if (item.coverage !== "undrawn") node.drawn = true;
      else if (!node.drawn) node.reason ||= "its opacity is 0";
      return item;
    },

    fill(model, node, rings, alpha) {
      const [x, y, , across, down] = flat.shape(rings.flat()).bounds;
      const item = flat.draw(model, node, math.quad(x - across, y - down, x + across, y + down), math.identity, alpha);
      item.clip = insideTest(rings);
      return item;
    },

    stroke: (model, node, points, width, alpha) =>
      Object.assign(flat.draw(model, node, flat.shape(points), math.identity, alpha), {
        mode: /** @type {const} */ ("strip"),
        size: Math.max(width, 3),
      }),

    arc(x, y, radius, from = 0, sweep = 2 * Math.PI) {
      const angles = Array.from({ length: 25 }, (_, step) => from + (sweep * step) / 24);
      return angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
    },

    insideTest,
  };
  return flat;
});
