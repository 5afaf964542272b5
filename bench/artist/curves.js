/**
 * Asks the browser's own SVG engine where a drawing's curves lie, at a size.
 * @param {string} source
 * @param {number} width
 * @param {number} height
 * @returns {number[][][]} runs of points, 0.5 px apart
 */
(source, width, height) => {
  const parsed = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const root = /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.body.appendChild(parsed)));
  root.style.cssText = `position:fixed;left:0;top:0;width:${width}px;height:${height}px`;
  /** @type {number[][][]} */
  const runs = [];

  /**
   * A fill closes an open subpath with a straight edge, which the path's length leaves out.
   * @param {number[][]} run
   */
  function close(run) {
    const [[x0, y0], [x1, y1]] = [run[run.length - 1], run[0]];
    const steps = Math.ceil(2 * Math.hypot(x1 - x0, y1 - y0));
    for (let step = 1; step <= steps; step++)
      run.push([x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
  }

  /**
   * @param {SVGGeometryElement} shape
   * @param {DOMMatrix} matrix
   */
  function sample(shape, matrix) {
    const length = shape.getTotalLength();
    const steps = Math.max(Math.ceil(2 * length * Math.hypot(matrix.a, matrix.b)), 1);
    /** @type {number[][]} */
    let run = [];
    const first = runs.length;
    for (let step = 0; step <= steps; step++) {
      const { x, y } = DOMPoint.fromPoint(shape.getPointAtLength((length * step) / steps)).matrixTransform(matrix);
      const last = run[run.length - 1];
      if (!last || Math.hypot(x - last[0], y - last[1]) > 1) {
        run = [];
        runs.push(run);
      }
      run.push([x, y]);
    }
    if (getComputedStyle(shape).fill !== "none") runs.slice(first).forEach(close);
  }

  /**
   * @param {Element} node
   * @param {DOMMatrix} outer
   */
  function visit(node, outer) {
    if (!(node instanceof SVGGraphicsElement) || node instanceof SVGDefsElement) return;
    const matrix = outer.multiply(node.transform.baseVal.consolidate()?.matrix);
    const clip = root.getElementById(/#([^)"]+)/.exec(node.getAttribute("clip-path") ?? "")?.[1] ?? "");
    for (const child of [...node.children, ...(clip?.children ?? [])]) visit(child, matrix);
    if (node instanceof SVGGeometryElement) sample(node, matrix);
    if (node instanceof SVGUseElement) {
      visit(
        root.getElementById(node.href.baseVal.slice(1)),
        matrix.translate(node.x.baseVal.value, node.y.baseVal.value),
      );
    }
  }

  visit(root, DOMMatrix.fromMatrix(root.getScreenCTM() ?? undefined));
  root.remove();
  return runs;
};
