// Follows Path2D objects and gradients, which are built apart from any context.
// biome-ignore-all lint/complexity/noArguments: rest parameters would allocate on every call.
__underpaint.define("tap.path2d", (up) => {
  "use strict"; // Otherwise `arguments` aliases the parameters, which is slow.
  const { identity } = up.use("tap.geometry");
  const store = up.use("tap.store");
  const patch = up.use("tap.patch");
  const paths = up.use("tap.path");
  const svg = up.use("tap.svg");
  const interpreter = up.use("tap.interpreter");
  const { ops, sizes } = store;
  const MOST_STOPS = 256;

  /** @param {object} native */
  function pathOf(native) {
    const known = store.paths.get(native);
    if (typeof known === "object") return known;
    const path = paths.create();
    if (known) svg.parse(path, known);
    store.paths.set(native, path);
    return path;
  }

  /** @type {(to: object, from: object, matrix: Tap.Matrix) => void} */
  function addPath(to, from, matrix) {
    const { data, overflowed } = pathOf(from);
    pathOf(to).append(matrix, data, data.length).overflowed ||= overflowed;
  }

  /** @type {Tap.Path2Ds} */
  const path2d = {
    // Paths only grow, so a length is as good as a copy.
    copy(native) {
      const { data, overflowed } = pathOf(native);
      return { data, end: data.length, overflowed };
    },

    radii(given) {
      const list = typeof given === "object" && given && Symbol.iterator in given ? [...given] : [given ?? 0];
      const corners =
        [
          [0, 0, 0, 0],
          [0, 1, 0, 1],
          [0, 1, 2, 1],
          [0, 1, 2, 3],
        ][list.length - 1] ?? [];
      const radii = corners.flatMap((i) =>
        typeof list[i] === "object" ? [list[i]?.x ?? 0, list[i]?.y ?? 0] : [list[i], list[i]],
      );
      return Array.from({ length: 8 }, (_, i) => Number(radii[i]) || 0);
    },

    matrix: (m) =>
      [
        m?.a ?? m?.m11 ?? 1,
        m?.b ?? m?.m12 ?? 0,
        m?.c ?? m?.m21 ?? 0,
        m?.d ?? m?.m22 ?? 1,
        m?.e ?? m?.m41 ?? 0,
        m?.f ?? m?.m42 ?? 0,
      ].map(Number),
  };

  const { prototype } = Path2D;
  const { lineTo } = prototype;
  for (const name of [...store.pathCalls, "roundRect", "closePath"]) {
    const count = Reflect.get(prototype, name).length;
    patch.around(prototype, name, (native, self, args) => {
      patch.forward(native, self, args, 0, count);
      const values = [ops[name]];
      for (let i = 0; i < count; i++) values.push(+args[i]);
      if (values.length < sizes[ops[name]]) values.push(name !== "roundRect" && args[count] ? 1 : 0);
      interpreter.extend(pathOf(self), values, name === "roundRect" ? [path2d.radii(args[4])] : values);
    });
  }
  // A long series is one lineTo for each point, so that call gets a patch that does not allocate.
  const generalLineTo = /** @type {Function} */ (prototype.lineTo);
  /** @type {Pick<Tap.HotCalls, "lineTo"> & ThisType<Path2D>} */
  const hot = {
    lineTo(x, y) {
      if (typeof x !== "number" || typeof y !== "number") return generalLineTo.apply(this, arguments);
      lineTo.call(this, x, y);
      if (Number.isFinite(x + y)) pathOf(this).lineTo(identity, x, y);
    },
  };
  patch.replace(prototype, hot);
  patch.after(prototype, "addPath", (self, [other, transform]) => {
    const matrix = path2d.matrix(transform);
    if (matrix.every(Number.isFinite)) addPath(self, other, matrix);
  });
  patch.afterNew("Path2D", (made, [source]) => {
    if (typeof source === "string") store.paths.set(made, source);
    else if (Object(source) === source && store.paths.get(source)) addPath(made, source, identity);
  });

  patch.after(CanvasGradient.prototype, "addColorStop", (self, [offset, color]) => {
    const stops = store.gradients.get(self)?.stops ?? [];
    if (stops.length < MOST_STOPS) stops.push([Number(offset), String(color)]);
    store.gradients.set(self, { ...store.gradients.get(self), stops, paint: null });
  });
  return path2d;
});
