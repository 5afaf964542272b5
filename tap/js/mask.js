// A bit for each canvas pixel, set where something opaque lies on top.
__underpaint.define("tap.mask", (up) => {
  const { touches, union } = up.use("tap.geometry");
  /** Larger canvases share a bit among several pixels. */
  const MOST_BITS = 1 << 23;
  let words = new Int32Array(0);

  /** The bits of one word of a row that lie in the columns from left to just before right.
   * @type {(word: number, left: number, right: number) => number} */
  const span = (word, left, right) =>
    (word === left >> 5 ? -1 << (left & 31) : -1) & (word === (right - 1) >> 5 ? -1 >>> (31 - ((right - 1) & 31)) : -1);

  /** @type {Tap.Masks} */
  const masks = {
    create(width, height) {
      const scale = Math.min(1, Math.sqrt(MOST_BITS / (width * height)));
      const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
      const stride = (columns + 31) >> 5;
      /** @type {Tap.Box | null} */
      let used = null;
      /** @type {(value: number, most: number) => number} */
      const snap = (value, most) => Math.max(0, Math.min(Math.round(value * scale), most));

      /** Whether a box has a pixel whose bit is set (`flip` 0) or clear (`flip` -1). Thin boxes have one pixel.
       * @type {(box: Tap.Box, flip: number) => boolean} */
      function has(box, flip) {
        const left = snap(box[0], columns - 1);
        const top = snap(box[1], rows - 1);
        const right = Math.max(snap(box[2], columns), left + 1);
        const bottom = Math.max(snap(box[3], rows), top + 1);
        for (let word = left >> 5; word <= (right - 1) >> 5; word++) {
          const bits = span(word, left, right);
          for (let row = top; row < bottom; row++) if ((words[row * stride + word] ^ flip) & bits) return true;
        }
        return false;
      }

      return {
        add(box) {
          const [left, top, right, bottom] = [
            snap(box[0], columns),
            snap(box[1], rows),
            snap(box[2], columns),
            snap(box[3], rows),
          ];
          if (left >= right) return;
          if (!used && words.length < stride * rows) words = new Int32Array(stride * rows);
          else if (!used) words.fill(0, 0, stride * rows);
          used = used ? union(used, box) : box;
          for (let word = left >> 5; word <= (right - 1) >> 5; word++) {
            const bits = span(word, left, right);
            for (let row = top; row < bottom; row++) words[row * stride + word] |= bits;
          }
        },
        hides: (box) => used !== null && touches(used, box) && !has(box, -1),
        touches: (box) => used !== null && touches(used, box) && has(box, 0),
        hidesPoint(x, y) {
          const column = snap(x - 0.5, columns - 1);
          return (
            used !== null && ((words[snap(y - 0.5, rows - 1) * stride + (column >> 5)] >>> (column & 31)) & 1) === 1
          );
        },
      };
    },
  };
  return masks;
});
