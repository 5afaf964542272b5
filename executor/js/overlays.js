// Tells the clear layers through which an app takes the input for its canvas from those that are in the way.
__underpaint.define("overlays", (up) => {
  const nodes = up.use("nodes");
  const SIDES = /** @type {const} */ (["left", "top", "right", "bottom"]);
  const SCROLL_BAR = 24;
  /** How many levels above its canvas an app's wrapper may be. */
  const DEEPEST = 3;
  /** @type {WeakMap<Element, WeakSet<Element>>} the layers of each canvas that were found to be its app's */
  const adopted = new WeakMap();

  /**
   * @param {Element} one
   * @param {Element} other
   * @param {number} slack
   */
  function fits(one, other, slack) {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return SIDES.every((side) => Math.abs(a[side] - b[side]) <= slack);
  }

  /**
   * Whether an element is a plain box that hides nothing: no control, no picture, and at most a tint, as a selection has.
   * @param {Element} element
   */
  function isClear(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const alpha = Number(/^rgba\(.*, ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
    return (
      element.matches("div:not([role=button], [role=link], [role*=dialog])") &&
      alpha <= 0.25 &&
      backgroundImage === "none"
    );
  }

  /**
   * @param {Element} canvas
   * @param {Element} hit
   * @returns the hit and what holds it, up to the element that holds the canvas too; none unless all are clear
   */
  function layersOver(canvas, hit) {
    const layers = [];
    for (let layer = /** @type {Element | null} */ (hit); layer && !nodes.within(layer, canvas); ) {
      layers.push(layer);
      layer = nodes.parentOf(layer);
    }
    const worded = [...hit.childNodes].some((child) => child instanceof Text && child.data.trim());
    return !worded && layers.every(isClear) ? layers : [];
  }

  /**
   * The scroll container that a data grid lays over its canvas to get scroll bars.
   * @param {Element} canvas
   * @param {Element} layer
   */
  const isScroller = (canvas, layer) =>
    /auto|scroll/.test(getComputedStyle(layer).overflow) &&
    fits(layer, canvas, SCROLL_BAR) &&
    !layer.textContent?.trim();

  /**
   * The sheet on which a 3D app moves its DOM labels.
   * @param {Element} canvas
   * @param {Element} layer
   */
  function isLabelSheet(canvas, layer) {
    const labels = [...layer.childNodes];
    const moved = labels.length > 0 && labels.every((label) => label instanceof HTMLElement && label.style.transform);
    return moved && getComputedStyle(layer).overflow === "hidden" && fits(layer, canvas, 1);
  }

  /**
   * Whether a layer lies within a canvas's box, and in a wrapper that is the canvas's own.
   * @param {Element} canvas
   * @param {Element} layer
   */
  function sharesWrapper(canvas, layer) {
    const [box, under] = [layer.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const overhang = Math.max(
      under.left - box.left,
      under.top - box.top,
      box.right - under.right,
      box.bottom - under.bottom,
    );
    if (overhang > SCROLL_BAR || getComputedStyle(layer).position === "fixed") return false;
    let wrapper = nodes.parentOf(canvas);
    for (let level = 1; wrapper && wrapper !== nodes.parentOf(layer); level++) {
      wrapper = level < DEEPEST ? nodes.parentOf(wrapper) : null;
      if (wrapper?.matches("html, body")) return false;
    }
    return wrapper !== null;
  }

  return {
    /**
     * Whether input that lands on a hit is input to the app of a canvas.
     * @param {Element} canvas
     * @param {Element} hit
     */
    passes(canvas, hit) {
      const layers = layersOver(canvas, hit);
      const known = layers.some((layer) => adopted.get(canvas)?.has(layer) || isScroller(canvas, layer));
      return known || (layers.length > 0 && isLabelSheet(canvas, hit));
    },
    /**
     * Finds a layer over a client position that is the app's own, provided that it keeps presses from nothing that listens for them.
     * @param {Element} canvas
     * @param {number} x
     * @param {number} y
     * @returns {Refusal["overlay"]}
     */
    candidate(canvas, x, y) {
      const hit = nodes.at(x, y);
      const layer = hit && layersOver(canvas, hit).at(-1);
      if (!layer || !sharesWrapper(canvas, layer)) return;
      const stack = /** @type {Document | ShadowRoot} */ (canvas.getRootNode()).elementsFromPoint(x, y);
      const under = [...stack.slice(0, Math.max(stack.indexOf(canvas), 0)), canvas];
      // What holds the canvas but not the layer loses its events too.
      for (let outer = nodes.parentOf(canvas); outer && !nodes.within(outer, layer); outer = nodes.parentOf(outer))
        under.push(outer);
      const blocked = under.filter((element) => !nodes.within(element, hit) && !nodes.within(layer, element));
      return { id: nodes.idOf(layer), blocked: blocked.map(nodes.idOf) };
    },
    /**
     * @param {number} canvas
     * @param {number} layer
     */
    adopt(canvas, layer) {
      const element = nodes.live(canvas);
      adopted.set(element, (adopted.get(element) ?? new WeakSet()).add(nodes.live(layer)));
    },
  };
});
