// Two ways to read a surface: its canvases' own pixels, or a screenshot.
__underpaint.define("readers", (up) => {
  const nodes = up.use("nodes");
  /** @type {Map<string, OffscreenCanvasRenderingContext2D>} */
  const scratches = new Map();
  /** Pixels that have been read wait for a full collection, which the browser puts off. Go asks for one after this many bytes. */
  const MOST_GARBAGE = 32e6;
  let garbage = 0;

  /**
   * @param {string} slot
   * @param {number} width
   * @param {number} height
   */
  function scratchFor(slot, width, height) {
    let scratch = scratches.get(slot);
    if (!scratch || scratch.canvas.width < width || scratch.canvas.height < height) {
      const canvas = new OffscreenCanvas(
        Math.max(width, scratch?.canvas.width ?? 0),
        Math.max(height, scratch?.canvas.height ?? 0),
      );
      scratch = /** @type {OffscreenCanvasRenderingContext2D} */ (
        canvas.getContext("2d", { willReadFrequently: true })
      );
      scratch.imageSmoothingEnabled = false;
      scratches.set(slot, scratch);
    }
    scratch.clearRect(0, 0, width, height);
    return scratch;
  }

  /**
   * Reads through a canvas of our own: reading the app's would move it off the GPU.
   * Copying pixels there costs a tenth of what getImageData does, hence the rim that is left for later.
   * @param {{width: number, height: number}} size of the picture that paint draws
   * @param {(context: OffscreenCanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void} paint
   * @returns {Reader["read"]}
   */
  const readFrom = (size, paint) => (left, top, wide, high, lazy) => {
    /** @param {number} inset */
    function box(inset) {
      const [x, y] = [Math.max(Math.floor(left + inset), 0), Math.max(Math.floor(top + inset), 0)];
      const width = Math.min(Math.ceil(left + wide - inset), size.width) - x;
      const height = Math.min(Math.ceil(top + high - inset), size.height) - y;
      return width < 1 || height < 1 ? null : { x, y, width, height };
    }
    const [whole, core, slot] = [box(0), lazy && box(lazy.rim), lazy?.slot ?? ""];
    if (!whole) return null;
    try {
      const scratch = scratchFor(slot, whole.width, whole.height);
      paint(scratch, whole.x, whole.y, whole.width, whole.height);
      /** @type {(part: NonNullable<typeof whole>) => Patch} */
      const take = ({ x, y, width, height }) => {
        const { data } = scratch.getImageData(x - whole.x, y - whole.y, width, height);
        garbage += data.length;
        if (garbage > MOST_GARBAGE) {
          garbage = 0;
          nodes.notify("garbage", null);
        }
        return { x, y, width, height, data, widen: null };
      };
      const patch = take(core || whole);
      if (core) patch.widen = () => void Object.assign(patch, take(whole));
      return patch;
    } catch {
      scratches.delete(slot); // a tainted canvas has tainted ours
      return null;
    }
  };

  /**
   * @param {string} base64
   * @returns {Uint8Array<ArrayBuffer>}
   */
  const decode = (base64) =>
    Reflect.get(Uint8Array, "fromBase64")?.(base64) ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

  /** @param {Element} layer */
  function showsItsOwnPixels(layer) {
    const style = getComputedStyle(layer);
    return style.filter === "none" && style.objectFit === "fill";
  }

  return {
    /**
     * @param {Element} element a canvas, or a wrapper that canvases fill
     * @returns {Reader | null}
     */
    direct(element) {
      const inner = element instanceof HTMLCanvasElement ? element : element.querySelector("canvas");
      if (!inner) return null;
      const size = nodes.contentSize(element);
      const own = nodes.contentSize(inner);
      if (Math.abs(own.width - size.width) > 1 || Math.abs(own.height - size.height) > 1) return null;
      const layers = nodes
        .stack(inner)
        .filter((layer) => layer.width > 0 && layer.height > 0 && getComputedStyle(layer).opacity !== "0");
      if (layers.length === 0 || !layers.every(showsItsOwnPixels)) return null;
      const { width, height } = layers.reduce((finest, layer) => (layer.width > finest.width ? layer : finest));
      return {
        screen: false,
        fromPixels: ([x, y]) => [(x * size.width) / width, (y * size.height) / height],
        toPixels: ([x, y]) => [(x * width) / size.width, (y * height) / size.height],
        read: readFrom({ width, height }, (context, x, y, wide, high) => {
          for (const layer of layers) {
            const [sx, sy] = [layer.width / width, layer.height / height];
            context.drawImage(layer, x * sx, y * sy, wide * sx, high * sy, 0, 0, wide, high);
          }
        }),
      };
    },
    /**
     * @param {string} png base64
     * @param {number[]} m the projection from the target's coordinates to the screenshot's pixels
     * @returns {Promise<Reader>}
     */
    async screen(png, m) {
      const picture = await createImageBitmap(new Blob([decode(png)], { type: "image/png" }));
      return {
        screen: true,
        toPixels([x, y]) {
          const w = m[6] * x + m[7] * y + m[8];
          return [(m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w];
        },
        fromPixels([x, y]) {
          const [a, b, c] = [m[0] - x * m[6], m[1] - x * m[7], x * m[8] - m[2]];
          const [d, e, f] = [m[3] - y * m[6], m[4] - y * m[7], y * m[8] - m[5]];
          return [(c * e - b * f) / (a * e - b * d), (a * f - c * d) / (a * e - b * d)];
        },
        read: readFrom(picture, (context, x, y, width, height) =>
          context.drawImage(picture, x, y, width, height, 0, 0, width, height),
        ),
      };
    },
  };
});
