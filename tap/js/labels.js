// Collects the document's own text over and around a canvas: titles, axis labels and legends.
__underpaint.define("tap.labels", (up) => {
  const { grow, touches } = up.use("tap.geometry");
  const paints = up.use("tap.paint");
  const { parentOf } = up.use("tap.stacks");
  /** How far from the canvas text is looked for, in CSS pixels, and how much of it. */
  const [MARGIN, MOST_LABELS, MOST_NODES, LONGEST] = [200, 400, 3000, 200];
  const range = new Range();
  const BULLET = /^[\u2022\u2500-\u25ff\u2b24\u2014]{1,3}$/;

  /** @param {string} color */
  const packed = (color) => paints.solid(color)?.color ?? 0;
  /** @param {DOMRect} rect */
  const edges = (rect) => [rect.left, rect.top, rect.right, rect.bottom];

  /** The largest ancestor that is small enough to search.
   * @param {Element} canvas */
  function surroundings(canvas) {
    /** @type {Node} */
    let root = canvas.parentNode ?? canvas;
    const most = MOST_NODES + canvas.getElementsByTagName("*").length;
    for (let element = parentOf(canvas); element && element !== document.documentElement; element = parentOf(element)) {
      if (element.getElementsByTagName("*").length > most) break;
      if (element.contains(canvas)) root = element;
      else return [...(element.shadowRoot ? [] : [canvas.getRootNode()]), element.parentNode ?? element];
    }
    // Tooltips are often put at the end of the body.
    const floating = [...(document.body?.children ?? [])]
      .slice(-5)
      .filter(
        (child) =>
          !root.contains(child) && !child.contains(root) && /absolute|fixed/.test(getComputedStyle(child).position),
      );
    return [root, ...floating];
  }

  /** Finds each run of neighbouring text nodes, as frameworks split one label into several.
   * @type {(root: Node, drawings?: Set<Node>, budget?: {nodes: number}) => Tap.Run[]} */
  function runsIn(root, drawings, budget = { nodes: 2 * MOST_NODES }) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const runs = [];
    while (budget.nodes-- > 0 && walker.nextNode()) {
      if (walker.currentNode instanceof Element) {
        if (walker.currentNode.shadowRoot) runs.push(...runsIn(walker.currentNode.shadowRoot, drawings, budget));
        if (!drawings?.has(walker.currentNode)) continue;
        for (const html of walker.currentNode.querySelectorAll("foreignObject"))
          runs.push(...runsIn(html, drawings, budget));
        while (walker.lastChild());
        continue;
      }
      const first = /** @type {Text} */ (walker.currentNode);
      while (walker.currentNode.nextSibling?.nodeType === first.TEXT_NODE) walker.nextNode();
      const text = first.wholeText
        .slice(0, LONGEST * 4)
        .replace(/\s+/g, " ")
        .trim()
        .slice(0, LONGEST);
      const element = first.parentElement ?? /** @type {ShadowRoot | null} */ (first.parentNode)?.host;
      if (!element || !text || BULLET.test(text)) continue;
      runs.push({ element, first, last: walker.currentNode, text, around: edges(element.getBoundingClientRect()) });
    }
    return runs;
  }

  /** @param {Tap.Run} run */
  function boxOf({ first, last }) {
    range.setStartBefore(first);
    range.setEndAfter(last);
    const box = edges(range.getBoundingClientRect());
    range.setStart(document, 0);
    range.collapse(true);
    return box;
  }

  /** Whether text is clipped to a pixel, as that for screen readers is.
   * @param {Element} element */
  function isScreenReaderOnly(element) {
    for (let /** @type {Element | null} */ outer = element; outer; outer = outer.parentElement) {
      const tiny = outer instanceof HTMLElement && outer.offsetWidth <= 1 && outer.offsetHeight <= 1;
      if (tiny && getComputedStyle(outer).overflow !== "visible") return true;
    }
    return false;
  }

  /** @param {Element} element */
  function rotationOf(element) {
    let rotation = 0;
    for (const turned of [element, element.parentElement]) {
      const { transform, rotate, writingMode } = getComputedStyle(turned ?? document.documentElement);
      const { a, b } = new DOMMatrix(transform);
      rotation += Math.atan2(b, a) + ((Number.parseFloat(rotate) || 0) * Math.PI) / 180;
      if (turned === element && writingMode.startsWith("vertical")) rotation += Math.PI / 2;
    }
    return rotation;
  }

  /** @type {(style: CSSStyleDeclaration, box: Tap.Box, fill: string) => Tap.Swatch | null} */
  function swatchOf(style, box, fill) {
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    const side = ["top", "bottom", "left"].find(
      (name) => Number.parseFloat(style.getPropertyValue(`border-${name}-width`)) > 0,
    );
    const swatch = {
      box,
      fill: packed(fill),
      border: packed(side ? style.getPropertyValue(`border-${side}-color`) : style.stroke),
    };
    return width > 1 && width <= 60 && height > 0 && height <= 30 && (swatch.fill | swatch.border) & 255
      ? swatch
      : null;
  }

  /** @type {(element: Element) => Tap.Swatch | null} */
  function swatchIn(element) {
    const text = element instanceof SVGSVGElement ? "" : (element.textContent?.trim() ?? "");
    if (text && !BULLET.test(text)) return null;
    const style = getComputedStyle(element);
    const drawn = element instanceof SVGGeometryElement || element instanceof SVGUseElement;
    const fill = text ? style.color : drawn ? style.fill : style.backgroundColor;
    // An outer element may be only a frame around the sample.
    const child = element.querySelector(":scope > :not(title, desc, defs)");
    const inner = child && swatchIn(child);
    return inner ?? swatchOf(style, edges(element.getBoundingClientRect()), fill);
  }

  /** Looks for a sample of colour just before a text: an element, or a ::before box.
   * @type {(element: Element, first: Text, box: Tap.Box) => Tap.Swatch | null} */
  function swatchBefore(element, first, box) {
    const near = [box[0] - 40, box[1], box[0] + 2, box[3]];
    const before = [
      first.previousElementSibling,
      element.previousElementSibling,
      element.parentElement?.previousElementSibling,
    ];
    for (const candidate of before) {
      const swatch = candidate && swatchIn(candidate);
      if (swatch && touches(swatch.box, near)) return swatch;
    }
    const style = getComputedStyle(element, "::before");
    const size = Number.parseFloat(style.width);
    return style.content === "none"
      ? null
      : swatchOf(style, [box[0] - size, box[1], box[0], box[3]], style.backgroundColor);
  }

  /** @type {Tap.Labels} */
  const labels = {
    around({ canvas, box: frame, width, height }, searched, drawings) {
      const [scaleX, scaleY] = [width / (frame[2] - frame[0]) || 1, height / (frame[3] - frame[1]) || 1];
      /** @param {Tap.Box} box */
      const local = (box) => ({
        x: (box[0] - frame[0]) * scaleX,
        y: (box[1] - frame[1]) * scaleY,
        width: (box[2] - box[0]) * scaleX,
        height: (box[3] - box[1]) * scaleY,
      });
      const found = [];
      const reach = grow(frame, MARGIN);
      const roots = surroundings(canvas);
      for (const root of roots) if (!searched.has(root)) searched.set(root, runsIn(root, drawings));
      for (const run of roots.flatMap((root) => searched.get(root) ?? [])) {
        const { element, first, text, around } = run;
        if (around[2] > around[0] && !touches(around, reach)) continue;
        const box = boxOf(run);
        if (box[2] <= box[0] || !touches(box, reach)) continue;
        if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
        const style = getComputedStyle(element);
        const color = packed(element instanceof SVGElement ? style.fill : style.color);
        if ((color & 255) === 0 || isScreenReaderOnly(element)) continue;
        const swatch = swatchBefore(element, first, box);
        found.push({
          text,
          box: local(box),
          rotation: rotationOf(element),
          size: Number.parseFloat(style.fontSize),
          bold: Number(style.fontWeight) >= 600,
          color: paints.hex(color),
          swatch: swatch && {
            box: local(swatch.box),
            fill: paints.hex(swatch.fill),
            border: paints.hex(swatch.border),
          },
        });
        if (found.length === MOST_LABELS) break;
      }
      return found;
    },
  };
  return labels;
});
