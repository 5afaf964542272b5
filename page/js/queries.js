// What package page asks of a document. Isolated world.
__underpaint.define("queries", (up) => {
  const nodes = up.use("nodes");

  /** @param {Element} element */
  function summary(element) {
    const shown = nodes.shown(element);
    const top = shown && element instanceof HTMLCanvasElement ? nodes.stack(element).at(-1) : undefined;
    return {
      id: nodes.idOf(element),
      shown,
      top: nodes.idOf(top ?? element),
      description: up.use("names").describe(element),
    };
  }

  /** @param {number} ms */
  const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  return {
    /**
     * @param {string} selector
     * @param {number} limit
     * @returns the matches, shown ones first, or null for a malformed selector
     */
    find(selector, limit) {
      try {
        document.createDocumentFragment().querySelector(selector);
      } catch {
        return null;
      }
      const found = nodes.all(selector);
      return [...found.filter(nodes.shown), ...found.filter((element) => !nodes.shown(element))]
        .slice(0, limit)
        .map(summary);
    },
    canvases: () => nodes.all("canvas").filter(nodes.shown).map(nodes.idOf),
    /** @param {number} id */
    describe: (id) => up.use("names").describe(nodes.live(id)),
    /** @param {number} id */
    size: (id) => nodes.contentSize(nodes.live(id)),
    /** @param {number} id */
    text: (id) => nodes.live(id).textContent,
    /** @param {number} id */
    corner(id) {
      const { left, top } = nodes.live(id).getBoundingClientRect();
      return [left, top];
    },
    /**
     * @param {number} id
     * @returns the corners of what the viewport and the element's scroll containers can show
     */
    clip(id) {
      const port = document.scrollingElement ?? document.documentElement;
      let [left, top, right, bottom] = [0, 0, port.clientWidth, port.clientHeight];
      /** @type {Element | null} */
      let inner = nodes.live(id);
      while (inner && getComputedStyle(inner).position !== "fixed") {
        inner = nodes.parentOf(inner);
        if (!(inner instanceof HTMLElement) || inner === document.body || inner === document.documentElement) continue;
        if (getComputedStyle(inner).overflow === "visible" || inner.clientWidth * inner.clientHeight === 0) continue;
        const box = inner.getBoundingClientRect();
        const [scaleX, scaleY] = [box.width / inner.offsetWidth, box.height / inner.offsetHeight];
        left = Math.max(left, box.left + inner.clientLeft * scaleX);
        top = Math.max(top, box.top + inner.clientTop * scaleY);
        right = Math.min(right, box.left + (inner.clientLeft + inner.clientWidth) * scaleX);
        bottom = Math.min(bottom, box.top + (inner.clientTop + inner.clientHeight) * scaleY);
      }
      return [
        [left, top],
        [Math.max(left, right), Math.max(top, bottom)],
      ];
    },
    viewport: () => ({ width: innerWidth, height: innerHeight, ratio: devicePixelRatio }),
    /**
     * Resolves once that many frames have been drawn. A hidden frame draws none, hence the bound.
     * @param {number} count
     */
    async frames(count) {
      for (let drawn = 0; drawn < count; drawn++) await Promise.race([new Promise(requestAnimationFrame), delay(250)]);
      await delay(0);
    },
    /**
     * Waits for the load event, but no longer than grace after the document is parsed.
     * @param {number} grace milliseconds
     */
    async loaded(grace) {
      /** @param {string} type */
      const next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: false }));
      if (document.readyState === "loading")
        await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
      if (document.readyState !== "complete") await Promise.race([next("load"), delay(grace)]);
      const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      return { status: entry?.responseStatus ?? 0, scripted: document.scripts.length > 0 };
    },
  };
});
