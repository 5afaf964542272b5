// Compares the pixels before and after a stroke. Only the pixels that are asked about are looked at.
__underpaint.define("patches", () => {
  /** A channel must change by this much to count; less is rounding. */
  const NOTICEABLE = 1.5;

  return {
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
      let change = 0;
      let lacked = 0;

      /**
       * Loads a pixel, premultiplied so that ink blends linearly on a transparent canvas too.
       * @param {number} x
       * @param {number} y
       * @returns {boolean} whether the patches hold it
       */
      function load(x, y) {
        const column = Math.floor(x) - before.x;
        const row = Math.floor(y) - before.y;
        change = lacked = 0;
        if (column < 0 || row < 0 || column >= before.width || row >= before.height) {
          if (!before.widen) return false;
          before.widen();
          after.widen?.();
          return load(x, y);
        }
        const at = (row * before.width + column) * 4;
        for (let channel = 0; channel < 4; channel++) {
          was[channel] = before.data[at + channel] * (channel < 3 ? before.data[at + 3] / 255 : 1);
          now[channel] = after.data[at + channel] * (channel < 3 ? after.data[at + 3] / 255 : 1);
          change = Math.max(change, Math.abs(now[channel] - was[channel]));
          if (color) lacked = Math.max(lacked, Math.abs(color[channel] - was[channel]));
        }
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
        after(x, y) {
          load(x, y);
          return [now[0], now[1], now[2], now[3]];
        },
      };
    },
  };
});
