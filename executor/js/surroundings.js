// Looks at all that changed around a stroke, to tell its ink from an animation, a panned view or a dragged object.
__underpaint.define("surroundings", (up) => {
  const lines = up.use("lines");
  const { gap } = up.use("patches");
  const [SAME, INKED] = [1, 2];
  /** How much the soft edges of older ink may change when the browser draws a vector surface anew. */
  const SHIMMER = 8;
  /** How far from the pointer an app's own cursor may reach, in pixels. */
  const CURSOR = 32;
  /** The radius from which a pen hides most of any cursor. */
  const WIDE = 10;
  /** Bounds on the pixels that are compared, and on those that are placed against the line. */
  const [MOST_COMPARED, MOST_PLACED] = [250_000, 8000];

  /** @type {UnderpaintModules["surroundings"]} */
  const surroundings = {
    changes(comparison, line, { claimed }) {
      const [left, top, width, height] = comparison.bounds();
      const step = Math.ceil(Math.sqrt((width * height) / MOST_COMPARED));
      const all = [];
      for (let y = top + 0.5; y < top + height; y += step)
        for (let x = left + 0.5; x < left + width; x += step) if (comparison.change(x, y) > SHIMMER) all.push(x, y);
      const stride = Math.max(all.length / 2 / MOST_PLACED, 1);
      const pixels = [];
      for (let i = 0; i < all.length / 2; i += stride) {
        const [x, y] = [all[2 * Math.floor(i)], all[2 * Math.floor(i) + 1]];
        if (!claimed(x, y)) pixels.push({ x, y, ...lines.project(line, x, y) });
      }
      return { pixels, weight: stride * step * step, area: width * height };
    },

    disturbance({ pixels, weight, area }, line, radius) {
      const ends = [line[0], line[line.length - 1]];
      const far = pixels.filter(
        ({ x, y, offset }) =>
          Math.abs(offset) > 1.3 * radius + 5 && ends.every((end) => Math.hypot(x - end[0], y - end[1]) > CURSOR),
      );
      return (far.length * weight) / area;
    },

    moved(comparison, { pixels }, ink, radius) {
      const near = 24;
      let [came, went] = [0, 0];
      for (const { x, y } of pixels) {
        const [had, has] = [comparison.before(x, y), comparison.after(x, y)].map((pixel) => gap(pixel, ink) <= near);
        if (has && !had) came++;
        if (had && !has) went++;
      }
      // A cursor may be large beside a thin pen. An object that leaves a pile of its kind uncovers less than it covers.
      return went > 8 && went > (radius < WIDE ? 0.85 : 0.25) * came;
    },

    standsOut(pixels, line, slack) {
      const widest = 30;
      /** @type {(x: number, y: number) => boolean} */
      const inked = (x, y) =>
        pixels.kind(x, y) === SAME || (pixels.kind(x, y) === INKED && !(pixels.strength(x, y) < 0.45));
      const stations = lines.stations(line, 2, 80);
      const radii = [];
      let fresh = 0;
      for (const [x, y, nx, ny] of stations) {
        const centre = [0, 1, -1, 1 + slack, -1 - slack].find((side) => inked(x + nx * side, y + ny * side));
        if (centre === undefined) continue;
        if (pixels.kind(x + nx * centre, y + ny * centre) === INKED) fresh++;
        const [low, high] = [-1, 1].map((side) => {
          let at = centre;
          while (Math.abs(at) <= widest && inked(x + nx * (at + side), y + ny * (at + side))) at += side;
          return at;
        });
        radii.push(Math.max(-low, high) + 0.5);
      }
      if (radii.length < 0.94 * stations.length || fresh < 0.5 * stations.length) return false;
      const radius = lines.median(radii);
      const even = radii.filter((each) => Math.abs(each - radius) <= 1.5 + 0.3 * radius).length >= 0.7 * radii.length;
      const beyond = 1.5 * radius + slack + 5;
      const overruns = lines.ends(line).every(([x, y, dx, dy]) => inked(x + dx * beyond, y + dy * beyond));
      return even && !overruns && radius < widest && lines.length(line) >= 4 * radius + 12;
    },

    isGround(pixels, line, ink) {
      const beside = lines
        .stations(line, 2, 12)
        .flatMap(([x, y, nx, ny]) => [-40, -20, 20, 40].map((far) => [x + nx * far, y + ny * far]))
        .filter(([x, y]) => pixels.kind(x, y) >= 0);
      return beside.filter(([x, y]) => gap(pixels.before(x, y), ink) <= SHIMMER).length > 0.5 * beside.length;
    },
  };
  return surroundings;
});
