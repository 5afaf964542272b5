// Compares the pixels before and after a stroke. Only the pixels that are asked about are looked at.
__underpaint.define("patches", () => {
  /** A channel must change by this much to count; less is rounding. */
  const NOTICEABLE = 1.5;

  /**
   * Ink then blends linearly on a transparent canvas too.
   * @param {Patch["data"]} data
   * @param {number} at
   * @param {Float32Array | Ink} into
   */
  function premultiply(data, at, into) {
    const share = data[at + 3] / 255;
    into[0] = data[at] * share;
    into[1] = data[at + 1] * share;
    into[2] = data[at + 2] * share;
    into[3] = data[at + 3];
  }

  /**
   * @param {ArrayLike<number>} a
   * @param {ArrayLike<number>} b
   */
  const gap = (a, b) =>
    Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]), Math.abs(a[3] - b[3]));

  return {
    gap,
    /** @type {UnderpaintModules["patches"]["at"]} */
    at(patch, x, y) {
      const [column, row] = [Math.floor(x) - patch.x, Math.floor(y) - patch.y];
      if (column < 0 || row < 0 || column >= patch.width || row >= patch.height) return null;
      /** @type {Ink} */
      const pixel = [0, 0, 0, 0];
      premultiply(patch.data, (row * patch.width + column) * 4, pixel);
      return pixel;
    },
    /**
     * @param {Patch} before
     * @param {Patch} after
     * @param {Ink | null} color
     * @param {boolean} strict whether a change to another colour is a fault
     * @param {number} sameWithin how near the colour a pixel must be to have it already
     * @returns {Comparison}
     */
    compare(before, after, color, strict, sameWithin) {
      const was = new Float32Array(4);
      const now = new Float32Array(4);
      const wanted = Float32Array.from(color ?? []);
      let change = 0;
      let lacked = 0;
      /** Where the loaded pixel is, as one is often asked about twice. */
      let [loadedX, loadedY] = [Number.NaN, Number.NaN];

      function widen() {
        before.widen?.();
        after.widen?.();
      }

      /**
       * @param {number} x
       * @param {number} y
       * @returns {boolean} whether the patches hold it
       */
      function load(x, y) {
        if (x === loadedX && y === loadedY) return true;
        const column = Math.floor(x) - before.x;
        const row = Math.floor(y) - before.y;
        loadedX = Number.NaN;
        change = lacked = 0;
        if (column < 0 || row < 0 || column >= before.width || row >= before.height) {
          if (!before.widen) return false;
          widen();
          return load(x, y);
        }
        const at = (row * before.width + column) * 4;
        premultiply(before.data, at, was);
        premultiply(after.data, at, now);
        change = gap(now, was);
        if (color) lacked = gap(wanted, was);
        loadedX = x;
        loadedY = y;
        return true;
      }

      /**
       * The share of the way to the colour that best explains the loaded pixel's change.
       * @param {Ink} ink
       */
      function progress(ink) {
        let along = 0;
        let way = 0;
        for (let channel = 0; channel < 4; channel++) {
          along += (now[channel] - was[channel]) * (ink[channel] - was[channel]);
          way += (ink[channel] - was[channel]) ** 2;
        }
        return way ? Math.min(Math.max(along / way, 0), 1) : 0;
      }

      /** @param {Ink} ink */
      function wentTowards(ink) {
        const share = progress(ink);
        for (let channel = 0; channel < 4; channel++) {
          const blend = was[channel] + share * (ink[channel] - was[channel]);
          if (Math.abs(now[channel] - blend) > 5 + 0.03 * change) return false;
        }
        return true;
      }

      return {
        kind(x, y) {
          if (!load(x, y)) return -1;
          if (change < NOTICEABLE) return color && lacked <= sameWithin ? 1 : 0;
          return color && strict && !wentTowards(color) ? 3 : 2;
        },
        strength: (x, y) => (load(x, y) && color && lacked > 24 ? progress(color) : Number.NaN),
        change: (x, y) => (load(x, y) ? change : 0),
        bounds() {
          widen();
          return [before.x, before.y, before.width, before.height];
        },
        before(x, y) {
          load(x, y);
          return [was[0], was[1], was[2], was[3]];
        },
        after(x, y) {
          load(x, y);
          return [now[0], now[1], now[2], now[3]];
        },
      };
    },
  };
});
