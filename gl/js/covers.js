// Finds the DOM elements that would take a press meant for a canvas.
__underpaint.define("glCovers", () => {
  /**
   * @param {Document | ShadowRoot} root
   * @returns {Generator<Element>}
   */
  function* elementsUnder(root) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* elementsUnder(element.shadowRoot);
    }
  }

  /**
   * Returns the canvas and the hosts of the shadow roots around it: what a hit test may call it.
   * @param {Element} element
   * @returns {Element[]}
   */
  function withHosts(element) {
    const root = element.getRootNode();
    return root instanceof ShadowRoot ? [element, ...withHosts(root.host)] : [element];
  }

  /** @param {Element} element */
  function describe(element) {
    const mark = element.id ? `#${element.id}` : element.classList.length > 0 ? `.${element.classList[0]}` : "";
    return `<${element.localName}${mark}>`;
  }

  /**
   * Tells whether an element is above the canvas in the middle of their overlap.
   * @param {Element} element
   * @param {Element[]} canvas
   * @param {DOMRect} a
   * @param {DOMRect} b
   */
  function isAbove(element, canvas, a, b) {
    const [left, right] = [Math.max(a.left, b.left, 0), Math.min(a.right, b.right, innerWidth)];
    const [top, bottom] = [Math.max(a.top, b.top, 0), Math.min(a.bottom, b.bottom, innerHeight)];
    if (right - left < 1 || bottom - top < 1) return false;
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const stack = root.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    const place = stack.indexOf(element);
    return place >= 0 && place < stack.findIndex((other) => canvas.includes(other));
  }

  /**
   * Tells whether an element is a clear sheet that only holds labels which a script moves with the scene.
   * Apps take their input from such a sheet. The executor's guard lets it receive a press too.
   * @param {Element} element
   */
  function isLabelSheet(element) {
    if (!(element instanceof HTMLDivElement) || element.style.overflow !== "hidden") return false;
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none") return false;
    const labels = [...element.childNodes];
    return labels.length > 0 && labels.every((label) => label instanceof HTMLElement && label.style.transform !== "");
  }

  /**
   * A canvas or a sheet of labels in the very same place counts as the same surface.
   * @param {Element} element
   * @param {DOMRect} a
   * @param {DOMRect} b
   */
  const isLayer = (element, a, b) =>
    [a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom].every((gap) => Math.abs(gap) <= 1) &&
    (element instanceof HTMLCanvasElement || isLabelSheet(element));

  /** @type {GL.Modules["glCovers"]["find"]} */
  function find(canvas, width, height) {
    const outer = canvas.getBoundingClientRect();
    const style = getComputedStyle(canvas);
    const insetX = canvas.clientLeft + Number.parseFloat(style.paddingLeft);
    const insetY = canvas.clientTop + Number.parseFloat(style.paddingTop);
    const scaleX = canvas.offsetWidth / outer.width;
    const scaleY = canvas.offsetHeight / outer.height;
    const names = withHosts(canvas);
    /** @type {GL.Cover[]} */
    const covers = [];
    for (const element of width * height > 0 ? elementsUnder(canvas.ownerDocument) : []) {
      if (element.contains(canvas) || names.includes(element)) continue;
      for (const rect of element.getClientRects()) {
        if (isLayer(element, rect, outer) || !isAbove(element, names, rect, outer)) continue;
        covers.push({
          name: describe(element),
          x: (rect.left - outer.left) * scaleX - insetX - 1,
          y: (rect.top - outer.top) * scaleY - insetY - 1,
          width: rect.width * scaleX + 2,
          height: rect.height * scaleY + 2,
        });
      }
    }
    // An outer element comes last, so that it is the one named.
    return covers.reverse();
  }

  return { find };
});
