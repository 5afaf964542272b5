// Finds where a pointer can reach a watched target, before any input is sent.
__underpaint.define("aim", (up) => {
  const nodes = up.use("nodes");
  const targets = up.use("targets");
  // The middle first, then outwards.
  const FRACTIONS = [0.5, 0.3, 0.7, 0.1, 0.9];

  /**
   * @param {Element} element
   * @returns {Generator<XY>}
   */
  function* candidates(element) {
    const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
    for (const part of [element, ...labels]) {
      for (const box of [...part.getClientRects()].slice(0, 8)) {
        const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
        const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
        if (width < 1 || height < 1) continue;
        for (const down of FRACTIONS)
          for (const across of FRACTIONS) yield [left + width * across, top + height * down];
      }
    }
  }

  /**
   * Flutter parks the switch for its semantics just outside the page, where only a screen reader can press it.
   * An animation holds such a button in view, unseen, for long enough to press it, and changes nothing in the document.
   * @param {Element} button
   */
  function unpark(button) {
    const place = {
      position: "fixed",
      left: "0",
      top: "0",
      width: "8px",
      height: "8px",
      opacity: 0,
      zIndex: 2 ** 31 - 1,
    };
    button.animate([place, place], 3000);
  }

  return {
    /**
     * Picks a point of the element that nothing covers, and that is not on a control inside it if that can be helped.
     * @param {number} id
     * @returns {{point?: XY, refusal?: Refusal | null}}
     */
    point(id) {
      const watch = targets.of(id);
      const points = [...candidates(watch.element)];
      for (const avoidControls of [true, false]) {
        const point = points.find(([x, y]) => watch.receives(nodes.at(x, y), avoidControls));
        if (point) return { point };
      }
      const [x, y] = points[0] ?? [-1, -1];
      return { refusal: watch.obstacle(x, y, false) };
    },
    /**
     * Counts the leading paths that can be followed from end to end, and says what blocks the next.
     * @param {number} id
     * @param {XY[][]} paths client positions
     * @param {boolean} fixed
     */
    reach(id, paths, fixed) {
      const watch = targets.of(id);
      let refusal = watch.changed(fixed);
      let clear = 0;
      while (!refusal && clear < paths.length) {
        for (const [x, y] of paths[clear]) refusal ??= watch.obstacle(x, y, fixed);
        if (!refusal) clear++;
      }
      return { clear, refusal };
    },
    /**
     * Scrolls so that a client position, by default the element's middle, is mid-viewport and clear of pinned bars.
     * @param {number} id
     * @param {XY | null} point
     */
    centre(id, point) {
      const element = nodes.live(id);
      const box = element.getBoundingClientRect();
      if (element.role === "button" && box.width <= 1 && box.height <= 1 && (box.right <= 0 || box.bottom <= 0))
        return unpark(element);
      let offset = (point?.[1] ?? box.top + box.height / 2) - innerHeight / 2;
      for (let outer = nodes.parentOf(element); outer; outer = nodes.parentOf(outer)) {
        if (outer !== document.scrollingElement && !/auto|scroll/.test(getComputedStyle(outer).overflowY)) continue;
        const before = outer.scrollTop;
        outer.scrollBy({ top: offset, behavior: "instant" });
        offset -= outer.scrollTop - before;
      }
    },
    /**
     * @param {XY} point
     * @returns the id of the element there, or 0
     */
    elementAt([x, y]) {
      const element = nodes.at(x, y);
      return element ? nodes.idOf(element) : 0;
    },
    /**
     * Waits, for a second at most, until scrolling around the element has stopped.
     * @param {number} id
     */
    async rest(id) {
      const offsets = () => {
        let sum = scrollX + scrollY;
        for (let outer = nodes.node(id); outer; outer = nodes.parentOf(outer))
          sum += outer.scrollTop + outer.scrollLeft;
        return sum;
      };
      for (let last = Number.NaN, end = performance.now() + 1000; last !== offsets() && performance.now() < end; ) {
        last = offsets();
        await up.use("queries").frames(3);
      }
    },
    /** @returns the id of the element that holds the pointer lock, or 0 */
    locked() {
      const holder = targets.lockHolder();
      return holder ? nodes.idOf(holder) : 0;
    },
    async unlock() {
      document.exitPointerLock();
      for (let tries = 0; document.pointerLockElement && tries < 30; tries++) await up.use("queries").frames(1);
    },
    zoomed: () => (visualViewport?.scale ?? 1) > 1.001,
    /** @param {number} id */
    isSurface: (id) => nodes.live(id) instanceof HTMLCanvasElement,
  };
});
