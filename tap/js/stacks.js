// Finds a document's canvases, measures them, and groups those that lie on top of one another.
__underpaint.define("tap.stacks", (up) => {
  const { elements, records } = up.use("tap.store");
  const { grow, holds, touches } = up.use("tap.geometry");

  /** @param {Element} element @returns {Element | null} */
  const parentOf = (element) =>
    element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

  /** The z-index of the nearest ancestor that has one. Positioned elements paint above the rest.
   * @param {Element} canvas */
  function level(canvas) {
    for (let /** @type {Element | null} */ element = canvas; element; element = parentOf(element)) {
      const index = Number.parseInt(getComputedStyle(element).zIndex, 10);
      if (!Number.isNaN(index)) return index;
    }
    return getComputedStyle(canvas).position === "static" ? -0.5 : 0;
  }

  /** @type {(canvas: HTMLCanvasElement) => Tap.Layer} */
  function measure(canvas) {
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const length = (name) => Number.parseFloat(style.getPropertyValue(name)) || 0;
    const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(
      (side) => length(`padding-${side}`) + length(`border-${side}-width`),
    );
    const inset = style.boxSizing === "border-box" ? 1 : 0;
    const [width, height] = [length("width") - inset * (left + right), length("height") - inset * (top + bottom)];
    const outer = canvas.getBoundingClientRect();
    const [scaleX, scaleY] = [outer.width / (width + left + right), outer.height / (height + top + bottom)];
    const box = [
      outer.left + left * scaleX,
      outer.top + top * scaleY,
      outer.right - right * scaleX,
      outer.bottom - bottom * scaleY,
    ];
    return { canvas, width, height, box, fit: style.objectFit, opacity: Number(style.opacity) };
  }

  /** Whether two canvases are layers of one picture: they share a place, or one is a strip of its sibling.
   * @type {(a: Tap.Layer, b: Tap.Layer) => boolean} */
  function stacked(a, b) {
    if (!touches(a.box, b.box)) return false;
    // A scene that an adapter reads stands alone, and so does one that nothing reads.
    if ([a, b].some(({ canvas }) => records.get(canvas)?.context === "webgpu" || up.use("gl")?.hasAdapter(canvas)))
      return false;
    const shared = a.box.filter((edge, i) => Math.abs(edge - b.box[i]) <= 2).length;
    const nested = holds(grow(a.box, 2), b.box) || holds(grow(b.box, 2), a.box);
    return shared === 4 || (shared === 3 && nested && a.canvas.parentNode === b.canvas.parentNode);
  }

  /** @type {Tap.Stacks} */
  const stacks = {
    parentOf,

    canvases(known) {
      const all = new Set([
        ...document.querySelectorAll("canvas"),
        ...known,
        ...[...elements].map((ref) => ref.deref()),
      ]);
      return [...all].flatMap((canvas) =>
        canvas?.isConnected && canvas.ownerDocument === document && canvas.checkVisibility({ visibilityProperty: true })
          ? [canvas]
          : [],
      );
    },

    group(canvases) {
      /** @type {Tap.Layer[][]} */
      const groups = [];
      for (const layer of canvases.map(measure).filter(({ width, height }) => width > 0 && height > 0)) {
        const group = groups.find((layers) => layers.some((other) => stacked(layer, other)));
        if (group) group.push(layer);
        else groups.push([layer]);
      }
      return groups.map((layers) => layers.sort((a, b) => level(a.canvas) - level(b.canvas)));
    },

    placement({ box, width, height, fit }, base, picture) {
      const [scaleX, scaleY] = [width / picture.width, height / picture.height];
      const [least, most] = [Math.min(scaleX, scaleY), Math.max(scaleX, scaleY)];
      const uniform = { contain: least, cover: most, none: 1, "scale-down": Math.min(least, 1) }[fit];
      const [x, y] = [uniform ?? scaleX, uniform ?? scaleY];
      const left = ((box[0] - base.box[0]) * base.width) / (base.box[2] - base.box[0]) || 0;
      const top = ((box[1] - base.box[1]) * base.height) / (base.box[3] - base.box[1]) || 0;
      return [
        x,
        0,
        0,
        y,
        uniform ? left + (width - x * picture.width) / 2 : left,
        uniform ? top + (height - y * picture.height) / 2 : top,
      ];
    },
  };
  return stacks;
});
