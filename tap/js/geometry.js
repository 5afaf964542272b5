// Matrices, boxes and regions made of boxes.
__underpaint.define("tap.geometry", () => {
  /** @type {Tap.Geometry} */
  const geometry = {
    identity: [1, 0, 0, 1, 0, 0],

    multiply: (m, n) => [
      m[0] * n[0] + m[2] * n[1],
      m[1] * n[0] + m[3] * n[1],
      m[0] * n[2] + m[2] * n[3],
      m[1] * n[2] + m[3] * n[3],
      m[0] * n[4] + m[2] * n[5] + m[4],
      m[1] * n[4] + m[3] * n[5] + m[5],
    ],

    invert(m) {
      const det = m[0] * m[3] - m[1] * m[2];
      const [x, y] = [m[2] * m[5] - m[3] * m[4], m[1] * m[4] - m[0] * m[5]];
      return [m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, x / det, y / det];
    },

    scaleOf: (m) => Math.sqrt(Math.abs(m[0] * m[3] - m[1] * m[2])),

    upright: (m) => Math.abs(m[1]) + Math.abs(m[2]) < 1e-9 || Math.abs(m[0]) + Math.abs(m[3]) < 1e-9,

    mapBox(m, box) {
      const [ax, bx, cy, dy] = [m[0] * box[0], m[1] * box[0], m[2] * box[1], m[3] * box[1]];
      const [aX, bX, cY, dY] = [m[0] * box[2], m[1] * box[2], m[2] * box[3], m[3] * box[3]];
      return [
        Math.min(ax, aX) + Math.min(cy, cY) + m[4],
        Math.min(bx, bX) + Math.min(dy, dY) + m[5],
        Math.max(ax, aX) + Math.max(cy, cY) + m[4],
        Math.max(bx, bX) + Math.max(dy, dY) + m[5],
      ];
    },

    intersect: (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])],
    union: (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])],
    grow: (box, by) => [box[0] - by, box[1] - by, box[2] + by, box[3] + by],
    touches: (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3],
    holds: (a, b) => a[0] <= b[0] + 0.01 && a[1] <= b[1] + 0.01 && a[2] >= b[2] - 0.01 && a[3] >= b[3] - 0.01,
    holdsPoint: (box, x, y) => x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3],
    area: (box) => Math.max(box[2] - box[0], 0) * Math.max(box[3] - box[1], 0),

    overlap(first, second) {
      const shared = [];
      for (const a of first) {
        for (const b of second) {
          const box = geometry.intersect(a, b);
          if (geometry.area(box) > 0) shared.push(box);
        }
      }
      return shared;
    },

    narrow(clip, boxes, outline) {
      const most = 256;
      let shared = clip ? geometry.overlap(clip.boxes, boxes) : boxes;
      const box = shared.length ? shared.reduce(geometry.union) : [0, 0, -1, -1];
      const exact = !outline && shared.length <= most && (clip?.exact ?? true);
      if (shared.length > most) shared = [box];
      const outlines = clip?.outlines ?? [];
      return { box, boxes: shared, exact, outlines: outline ? [...outlines.slice(-3), outline] : outlines };
    },
  };
  return geometry;
});
