// Paints an <svg> element into a scene from its computed styles, as if it had been drawn on a canvas.
__underpaint.define("tap.svgpaint", (up) => {
  const { multiply, scaleOf } = up.use("tap.geometry");
  const paints = up.use("tap.paint");
  const painter = up.use("tap.painter");
  const paths = up.use("tap.path");
  const scenes = up.use("tap.scene");
  const textMetrics = up.use("tap.metrics");
  const interpreter = up.use("tap.interpreter");
  const shapes = up.use("tap.svgshapes");
  const svgText = up.use("tap.svgtext");
  const [MOST_ELEMENTS, DEEPEST] = [60_000, 200];
  /** @type {Tap.Paint} */
  const PATTERN = { color: 0x808080ff, stops: null, pattern: true, opaque: false };

  /** What an element takes from those around it. Under a <use>, the browser knows neither its matrix nor its style.
   * @typedef {{clip: Tap.Clip | null, alpha: number, depth: number, use: {matrix: Tap.Matrix, style: Lookup} | null}} Place */
  /** @typedef {(property: string) => string} Lookup */

  /** @type {(from: Element, reference: string) => Element | null} */
  function resolve(from, reference) {
    const id = /#([^"')]+)/.exec(reference)?.[1];
    return id ? /** @type {Document} */ (from.getRootNode()).getElementById(id) : null;
  }

  /** Patterns with different content get slightly different greys, so that their series stay apart.
   * @param {SVGPatternElement} pattern */
  function patternOf(pattern) {
    let hash = 0;
    for (const character of pattern.innerHTML.replace(/ id="[^"]*"/g, "").slice(0, 2000))
      hash = (hash * 31 + character.charCodeAt(0)) % 4093;
    const shade = ((hash >> 8) << 24) + (((hash >> 4) & 15) << 16) + ((hash & 15) << 8);
    return { ...PATTERN, color: PATTERN.color + shade };
  }

  /** Which way a linear gradient runs.
   * @type {(gradient: Element | null) => number[] | undefined} */
  function directionOf(gradient) {
    if (!(gradient instanceof SVGLinearGradientElement) || gradient.hasAttribute("gradientTransform")) return;
    const [x1, y1, x2, y2] = [gradient.x1, gradient.y1, gradient.x2, gradient.y2].map(
      (length) => length.animVal.valueInSpecifiedUnits,
    );
    return [x2 - x1, y2 - y1];
  }

  /** @type {(from: Element, value: string) => Tap.Paint | null} */
  function paintOf(from, value) {
    if (!value.startsWith("url(")) return value === "none" ? null : paints.solid(value);
    let server = resolve(from, value);
    if (server instanceof SVGPatternElement) return patternOf(server);
    const direction = directionOf(server);
    for (let hops = 0; server instanceof SVGGradientElement && !server.firstElementChild && hops < 8; hops++)
      server = resolve(from, server.href.baseVal);
    const stops = [...(server?.querySelectorAll("stop") ?? [])].map((stop) => {
      const { stopColor, stopOpacity } = getComputedStyle(stop);
      return [stop.offset.animVal, paints.fade(paints.solid(stopColor) ?? PATTERN, Number(stopOpacity)).color];
    });
    if (!stops.length) return paints.solid(value.slice(value.indexOf(")") + 1).trim());
    const color = stops.reduce((best, stop) => ((stop[1] & 255) > (best & 255) ? stop[1] : best), 0);
    return { color, stops, direction, pattern: false, opaque: stops.every((stop) => (stop[1] & 255) === 255) };
  }

  /** A line that is drawn in by its dashes ends with no gap, or with a dash as long as itself.
   * @type {(element: SVGGeometryElement, value: string) => number[]} */
  function dashOf(element, value) {
    const dash = value === "none" ? [] : value.split(",").map(Number.parseFloat);
    const gaps = dash.some((length, i) => length > 0 && (i % 2 || dash.length % 2));
    return gaps && dash.every(Number.isFinite) && (dash[0] < 30 || dash[0] < element.getTotalLength() - 1) ? dash : [];
  }

  /** One painting of one <svg>. */
  class Walk {
    left = MOST_ELEMENTS;
    state = interpreter.initialState();

    /** @param {Tap.Scene} scene @param {Tap.Matrix} fromScreen */
    constructor(scene, fromScreen) {
      this.scene = scene;
      this.fromScreen = fromScreen;
    }

    /** @type {(element: SVGGraphicsElement, outer: Place) => void} */
    visit(element, outer) {
      this.scene.truncated ||= --this.left < 0 || outer.depth > DEEPEST;
      if (this.left < 0 || outer.depth > DEEPEST) return;
      const computed = getComputedStyle(element);
      const alpha = outer.alpha * Number(computed.opacity);
      if (computed.display === "none" || !alpha) return;
      const { use } = outer;
      const matrix = use
        ? multiply(use.matrix, shapes.transform(element))
        : multiply(this.fromScreen, shapes.numbers(element.getScreenCTM()));
      /** @type {Lookup} */
      const style = (property) => {
        const value = computed.getPropertyValue(property);
        if (!use) return value;
        const own = element.style.getPropertyValue(property) || element.getAttribute(property);
        if (own && own !== "inherit") return value;
        const inherited = getComputedStyle(element.parentElement ?? element).getPropertyValue(property);
        return value === inherited ? use.style(property) : value;
      };
      const clip = this.clip(element, computed.clipPath, matrix, outer.clip);
      const place = { clip, alpha, depth: outer.depth + 1, use: use && { matrix, style } };
      Object.assign(this.state, { clip, matrix, globalAlpha: alpha });
      this.state.globalCompositeOperation = computed.mixBlendMode === "normal" ? "source-over" : "multiply";

      if (element instanceof SVGUseElement) this.follow(element, { ...place, use: { matrix, style } });
      else if (element instanceof SVGTextElement) this.text(element, matrix, style, place);
      else if (element instanceof SVGGeometryElement) this.shape(element, computed, style);
      else if (element instanceof SVGImageElement) this.image(element, style);
      else if (element instanceof SVGSVGElement) this.children(element, this.viewport(element, computed, place));
      else if (element.matches("g, a, switch")) this.children(element, place);
    }

    /** @type {(element: Element, place: Place) => void} */
    children(element, place) {
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
        if (!(child instanceof SVGGraphicsElement)) continue;
        if (element.localName !== "switch" || child.checkVisibility()) this.visit(child, place);
      }
    }

    /** An inner <svg> cuts off what leaves its box.
     * @type {(element: SVGSVGElement, style: CSSStyleDeclaration, place: Place) => Place} */
    viewport(element, style, place) {
      const parent = element.parentElement;
      if (!(parent instanceof SVGGraphicsElement) || style.overflow === "visible" || place.use) return place;
      const [x, y, width, height] = [element.x, element.y, element.width, element.height].map((n) => n.animVal.value);
      const matrix = multiply(this.fromScreen, shapes.numbers(parent.getScreenCTM()));
      const frame = painter.rectangle({ ...this.state, matrix }, [x, y, x + width, y + height]);
      return { ...place, clip: painter.clipTo(place.clip, frame) };
    }

    /** @type {(element: Element, reference: string, matrix: Tap.Matrix, outer: Tap.Clip | null) => Tap.Clip | null} */
    clip(element, reference, matrix, outer) {
      const source = reference === "none" ? null : resolve(element, reference);
      if (!(source instanceof SVGClipPathElement) || source.getAttribute("clipPathUnits") === "objectBoundingBox")
        return outer;
      const union = paths.create();
      for (const part of source.children) {
        if (!(part instanceof SVGGeometryElement)) return outer;
        const placed = multiply(multiply(matrix, shapes.transform(source)), shapes.transform(part));
        union.data = union.data.concat(shapes.path(part, getComputedStyle(part), placed).data);
      }
      return painter.clipTo(outer, { data: union.data, end: union.data.length, evenOdd: false });
    }

    /** @type {(element: SVGUseElement, place: Place & {use: {}}) => void} */
    follow(element, place) {
      const used = resolve(element, element.href.animVal);
      if (!used || used.contains(element)) return;
      let matrix = multiply(place.use.matrix, [1, 0, 0, 1, element.x.animVal.value, element.y.animVal.value]);
      const box = used instanceof SVGSymbolElement ? used.viewBox.animVal : null;
      if (box?.width && box.height && element.width.animVal.value && element.height.animVal.value) {
        const [width, height] = [element.width.animVal.value, element.height.animVal.value];
        const scale = Math.min(width / box.width, height / box.height);
        const [x, y] = [width / 2 - scale * (box.x + box.width / 2), height / 2 - scale * (box.y + box.height / 2)];
        matrix = multiply(matrix, [scale, 0, 0, scale, x, y]);
      }
      const inner = { ...place, use: { ...place.use, matrix } };
      if (used instanceof SVGSymbolElement) this.children(used, inner);
      else if (used instanceof SVGGraphicsElement) this.visit(used, inner);
    }

    /** Makes the fill or the stroke the current one, and reports whether there is any.
     * @type {(element: Element, style: Lookup, property: "fill" | "stroke") => boolean} */
    select(element, style, property) {
      const paint = paintOf(element, style(property));
      if (paint) this.state[`${property}Style`] = paints.fade(paint, Number(style(`${property}-opacity`)));
      return paint !== null;
    }

    /** @type {(element: SVGGeometryElement, computed: CSSStyleDeclaration, style: Lookup) => void} */
    shape(element, computed, style) {
      if (style("visibility") !== "visible") return;
      const { scene, state } = this;
      const path = shapes.path(element, computed, state.matrix);
      scene.truncated ||= path.overflowed;
      const outline = { data: path.data, end: path.data.length, evenOdd: style("fill-rule") === "evenodd" };
      if (shapes.hasArea(path) && this.select(element, style, "fill")) painter.fill(scene, state, outline);
      if (!outline.end || !this.select(element, style, "stroke")) return;
      const scale = computed.vectorEffect === "non-scaling-stroke" ? scaleOf(state.matrix) : 1;
      state.lineWidth = Number.parseFloat(style("stroke-width")) / scale;
      state.lineDash = dashOf(element, style("stroke-dasharray"));
      if (state.lineWidth > 0) painter.stroke(scene, state, outline);
    }

    /** @type {(element: SVGTextElement, matrix: Tap.Matrix, inherited: Lookup, place: Place) => void} */
    text(element, matrix, inherited, place) {
      for (const line of svgText.lines(element)) {
        const { fontStyle, fontWeight, fontSize, fontFamily, visibility, textShadow } = line.style;
        const style = place.use ? inherited : line.style.getPropertyValue.bind(line.style);
        const filled = this.select(element, style, "fill");
        const stroked = this.select(element, style, "stroke");
        if (visibility !== "visible" || !(filled || stroked)) continue;
        const state = {
          ...this.state,
          matrix: multiply(matrix, line.matrix),
          font: textMetrics.font(`${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`) || `${fontSize} sans-serif`,
          textAlign: line.align,
          textBaseline: line.baseline,
          shadowColor: stroked || textShadow !== "none" ? "#000" : "#0000",
        };
        painter.text(this.scene, state, line.text, 0, 0, line.length, !filled);
      }
    }

    /** @type {(element: SVGImageElement, style: Lookup) => void} */
    image(element, style) {
      const { x, y, width, height } = element.getBBox();
      if (style("visibility") !== "visible" || !width || !height) return;
      const address = element.href.animVal;
      const name = address.startsWith("data:") ? "" : (/([^/?#]{0,80})(?:[?#]|$)/.exec(address)?.[1] ?? "");
      const picture = scenes.ofImage(1, 1, "image", name, false, null);
      painter.image(this.scene, this.state, picture, [0, 0, 1, 1], [x, y, x + width, y + height]);
    }
  }

  /** @type {Tap.SvgPaint} */
  const svgPaint = {
    paint(scene, root, fromScreen) {
      new Walk(scene, fromScreen).visit(root, { clip: null, alpha: 1, depth: 0, use: null });
    },
  };
  return svgPaint;
});
