// What a recording needs to know of the places that actions name. Isolated world.
__underpaint.define("places", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];

  /** @param {Element} element */
  const words = (element) => (element.childElementCount > 3 ? "" : names.words(element).slice(0, 100));

  return {
    viewport: () => [innerWidth, innerHeight],
    focused() {
      const element = nodes.focused();
      return element && element !== document.body ? nodes.idOf(element) : 0;
    },
    /** @param {number} id */
    describe(id) {
      const element = nodes.live(id);
      const { width, height } = nodes.contentSize(element);
      const size = [Math.round(width), Math.round(height)];
      return { secret: names.secret(element), words: words(element), size };
    },
    /**
     * A selector by position, which is good until the document changes.
     * @param {number} id
     */
    selector(id) {
      const steps = [];
      for (let /** @type {Element | null} */ at = nodes.live(id); at; at = at.parentElement) {
        const place = [...(at.parentNode?.children ?? [])].indexOf(at) + 1;
        steps.unshift(`${CSS.escape(at.localName)}:nth-child(${place})`);
      }
      return steps.join(" > ");
    },
    /**
     * The element at a point of the viewport, the canvases stacked with it and its ancestors,
     * each with the corner of its content box if it is drawn at its own size.
     * @param {number} x
     * @param {number} y
     */
    at(x, y) {
      const top = nodes.at(x, y);
      const found = [];
      for (let at = top; at; at = nodes.parentOf(at))
        found.push(at, ...(at.localName === "canvas" ? nodes.stack(at) : []));
      return found.map((element) => {
        const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
        const unscaled = element instanceof HTMLElement && Math.abs(box.width - element.offsetWidth) < 1;
        const left = box.left + element.clientLeft + Number.parseFloat(style.paddingLeft);
        const upper = box.top + element.clientTop + Number.parseFloat(style.paddingTop);
        return { id: nodes.idOf(element), corner: unscaled ? [left, upper] : null };
      });
    },
  };
});
