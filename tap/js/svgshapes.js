// Gives the outline of an SVG shape element, as the canvas calls that draw the same would make it.
__underpaint.define("tap.svgshapes", (up) => {
  const { identity } = up.use("tap.geometry");
  const paths = up.use("tap.path");
  const pathData = up.use("tap.svg");
  const { ARC, LINE } = paths.verbs;
  const TURN = 2 * Math.PI;

  /** Path data cannot say a whole circle in one arc, so this joins neighbouring arcs of one circle.
   * @param {number[]} data */
  function joinArcs(data) {
    /** @type {number[]} */
    const joined = [];
    let arc = -1;
    for (let i = 0; i < data.length; i += paths.sizes[data[i]]) {
      const radius = data[i + 3];
      const same =
        data[i] === ARC &&
        arc >= 0 &&
        joined[arc + 5] * data[i + 5] > 0 &&
        Math.hypot(joined[arc + 1] - data[i + 1], joined[arc + 2] - data[i + 2], joined[arc + 3] - radius) <
          radius / 25;
      if (same) {
        // Rounded ends leave the centre of a half circle uncertain, with opposite errors in the two halves.
        const share = data[i + 5] / (joined[arc + 5] + data[i + 5]);
        for (const k of [1, 2]) joined[arc + k] += share * (data[i + k] - joined[arc + k]);
        const sweep = joined[arc + 5] + data[i + 5];
        joined[arc + 5] =
          Math.abs(sweep) > TURN - 0.17 && Math.abs(share - 0.5) < 0.02 ? Math.sign(sweep) * TURN : sweep;
      } else {
        arc = data[i] === ARC ? joined.length : -1;
        for (let k = 0; k < paths.sizes[data[i]]; k++) joined.push(data[i + k]);
      }
      if (arc >= 0 && Math.abs(joined[arc + 5]) > TURN - 0.002) joined[arc + 5] = Math.sign(joined[arc + 5]) * TURN;
    }
    return joined;
  }

  /** @type {(path: Tap.Path, element: SVGGeometryElement, style: CSSStyleDeclaration, m: Tap.Matrix) => void} */
  function addPath(path, element, style, m) {
    const own = paths.create();
    pathData.parse(own, element.getAttribute("d") ?? /"(.*)"/.exec(style.getPropertyValue("d"))?.[1] ?? "");
    const data = joinArcs(own.data);
    path.append(m, data, data.length).overflowed ||= own.overflowed;
  }

  /** @type {(path: Tap.Path, element: SVGGeometryElement, style: CSSStyleDeclaration, m: Tap.Matrix) => void} */
  function addBoxed(path, element, style, m) {
    const { x, y, width, height } = element.getBBox();
    if (!width || !height) return;
    if (element.localName !== "rect") {
      path.ellipse(m, x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, TURN, false);
      return;
    }
    const [rx, ry] = [Number.parseFloat(style.rx), Number.parseFloat(style.ry)];
    const radii = [Math.min(rx >= 0 ? rx : ry, width / 2), Math.min(ry >= 0 ? ry : rx, height / 2)];
    if (radii[0] > 0 && radii[1] > 0) path.roundRect(m, x, y, width, height, [radii, radii, radii, radii].flat());
    else path.rect(m, x, y, width, height);
  }

  /** @type {Tap.SvgShapes} */
  const shapes = {
    path(element, style, m) {
      const path = paths.create();
      if (element instanceof SVGPathElement) {
        addPath(path, element, style, m);
      } else if (element instanceof SVGLineElement) {
        path.moveTo(m, element.x1.animVal.value, element.y1.animVal.value);
        path.lineTo(m, element.x2.animVal.value, element.y2.animVal.value);
      } else if (element instanceof SVGPolylineElement || element instanceof SVGPolygonElement) {
        for (const { x, y } of element.animatedPoints) path.lineTo(m, x, y);
        if (element instanceof SVGPolygonElement) path.closePath();
      } else addBoxed(path, element, style, m);
      return path;
    },

    hasArea: ({ data }) => data.length > 6 || (data.length > 3 && data[3] !== LINE),

    transform(element) {
      let matrix = new DOMMatrix();
      for (const step of element.transform.animVal) matrix = matrix.multiply(step.matrix);
      return shapes.numbers(matrix);
    },

    numbers: (m) => (m ? [m.a, m.b, m.c, m.d, m.e, m.f] : identity),
  };
  return shapes;
});
