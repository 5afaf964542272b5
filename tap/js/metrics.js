// Measures texts, and finds the points at which their characters are tested for visibility.
__underpaint.define("tap.metrics", (up) => {
  const scratch = up.use("tap.scratch");
  /** Heights above the baseline, in font sizes, at which each character is tested. */
  const ROWS = [0.08, 0.26, 0.44, 0.62];
  const RIGHT_TO_LEFT = /^[^\p{L}]*[\p{Script=Hebrew}\p{Script=Arabic}]/u;
  /** @type {Map<string, {size: number, drop: number, widths: Map<string, number>}>} */
  const faces = new Map();
  /** @type {Map<string, string>} */
  const parsed = new Map();
  /** A canvas keeps the shaping of each text until it next shows a frame, which this one never does, so it is replaced. */
  const TEXTS_PER_CANVAS = 500;
  /** @type {OffscreenCanvasRenderingContext2D} */
  let context;
  let [selected, measured] = ["", 0];

  /** @param {Tap.Typeface} face */
  const keyOf = (face) => `${face.font}|${face.textBaseline}|${face.letterSpacing}|${face.wordSpacing}`;

  /** @param {Tap.Typeface} face */
  function select(face) {
    if (measured++ % TEXTS_PER_CANVAS === 0) [context, selected] = [scratch.create(1), ""];
    if (selected !== keyOf(face)) {
      selected = keyOf(face);
      context.font = face.font;
      context.textBaseline = /** @type {CanvasTextBaseline} */ (face.textBaseline);
      context.letterSpacing = face.letterSpacing;
      context.wordSpacing = face.wordSpacing;
    }
    return context;
  }

  /** @param {Tap.Typeface} face */
  function metricsOf(face) {
    let metrics = faces.get(keyOf(face));
    if (!metrics) {
      const size = Number(/([\d.e+-]+)px/.exec(face.font)?.[1] ?? 10);
      metrics = { size, drop: -select(face).measureText("x").alphabeticBaseline || 0, widths: new Map() };
      if (faces.size >= 256) faces.clear();
      faces.set(keyOf(face), metrics);
    }
    return metrics;
  }

  /** @type {(face: Tap.Typeface, widths: Map<string, number>, text: string) => number} */
  function widthOf(face, widths, text) {
    let width = widths.get(text);
    if (width === undefined) {
      width = select(face).measureText(text).width;
      if (widths.size >= 2048) widths.clear();
      if (text.length <= 64) widths.set(text, width);
    }
    return width;
  }

  // A web font that arrives changes what its name measures.
  const fonts = globalThis.document?.fonts ?? /** @type {any} */ (globalThis).fonts;
  fonts?.addEventListener("loadingdone", () => faces.clear());

  /** @type {Tap.Metrics} */
  const textMetrics = {
    font(given) {
      let font = parsed.get(given);
      if (font === undefined) {
        const parser = scratch.context();
        parser.font = "1px unused";
        const before = parser.font;
        parser.font = given;
        font = parser.font === before ? "" : parser.font;
        if (parsed.size >= 1024) parsed.clear();
        parsed.set(given, font);
      }
      return font;
    },

    measure(text, face, align, maxWidth) {
      const { size, drop, widths } = metricsOf(face);
      const width = Math.min(widthOf(face, widths, text), maxWidth);
      const left = align === "center" ? -width / 2 : align === "right" ? -width : 0;
      return [left, drop - 0.8 * size, left + width, drop + 0.2 * size];
    },

    ink({ text, face, extent }) {
      const found = select(face).measureText(text);
      const [left, right] = [extent[0] - found.actualBoundingBoxLeft, extent[0] + found.actualBoundingBoxRight];
      return [left, -found.actualBoundingBoxAscent, right, found.actualBoundingBoxDescent];
    },

    edges({ text, face, extent }) {
      const { widths } = metricsOf(face);
      const edges = [0];
      for (const character of text) edges.push(edges[edges.length - 1] + widthOf(face, widths, character));
      const [from, to] = RIGHT_TO_LEFT.test(text) ? [extent[2], extent[0]] : [extent[0], extent[2]];
      const scale = (to - from) / (edges[edges.length - 1] || 1);
      return edges.map((edge) => from + edge * scale);
    },

    sample(label, visible) {
      const { matrix: m, extent } = label;
      const edges = textMetrics.edges(label);
      const size = extent[3] - extent[1];
      return edges.slice(1).map((edge, i) => {
        const x = (edge + edges[i]) / 2;
        let rows = label.seen ? label.seen[i] : 15;
        for (let row = 0; row < ROWS.length; row++) {
          const y = extent[3] - size * (0.2 + ROWS[row]);
          if (rows & (1 << row) && !visible(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]))
            rows &= ~(1 << row);
        }
        return rows;
      });
    },

    legible: (rows) => (rows & (rows - 1)) !== 0,
  };
  return textMetrics;
});
