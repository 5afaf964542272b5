// Splits an SVG text element into the lines that it shows, each placed as a canvas would place it.
__underpaint.define("tap.svgtext", () => {
  /** @type {Record<string, string | undefined>} */
  const BASELINES = {
    middle: "middle",
    central: "middle",
    mathematical: "middle",
    hanging: "hanging",
    "text-before-edge": "top",
    "before-edge": "top",
    "text-after-edge": "bottom",
    "after-edge": "bottom",
    ideographic: "ideographic",
  };
  const SPACES = /[ \t\r\n]+/g;

  /** @type {(element: Element) => Text[]} */
  const textsIn = (element) =>
    [...element.childNodes].flatMap((node) => {
      if (node instanceof Text) return [node];
      const shown = node instanceof SVGGraphicsElement && getComputedStyle(node).display !== "none";
      return shown ? textsIn(node) : [];
    });

  /** The characters of each text node that the browser lays out and counts.
   * @type {(element: SVGTextElement) => {owner: Element, text: string}[]} */
  function piecesOf(element) {
    const nodes = textsIn(element);
    const raw = nodes.map((node) => ({ owner: node.parentElement ?? element, text: node.data }));
    const count = element.getNumberOfChars();
    /** @param {typeof raw} pieces */
    const fits = (pieces) => pieces.reduce((sum, { text }) => sum + text.length, 0) === count;
    if (fits(raw)) return raw;
    let afterSpace = true;
    const collapsed = raw.map(({ owner, text }) => {
      const kept = afterSpace ? text.replace(SPACES, " ").replace(/^ /, "") : text.replace(SPACES, " ");
      if (kept) afterSpace = kept.endsWith(" ");
      return { owner, text: kept };
    });
    const last = collapsed.findLast(({ text }) => text);
    if (last) last.text = last.text.replace(/ $/, "");
    const whole = collapsed.map(({ text }) => text).join("");
    return fits(collapsed) ? collapsed : [{ owner: element, text: whole.padEnd(count).slice(0, count) }];
  }

  /** Libraries centre a text on its y by moving the baseline down about a third of the font size.
   * @type {(owner: Element, element: SVGTextElement, size: number) => number} */
  function centringShift(owner, element, size) {
    const lists = [
      /** @type {SVGTSpanElement} */ (owner).dy,
      element.dy,
      element.hasAttribute("transform") ? element.y : null,
    ];
    const shifts = lists.map((list) => (list?.animVal.length ? list.animVal[0].value : 0));
    return shifts.find((shift) => shift > 0.24 * size && shift < 0.41 * size) ?? 0;
  }

  /** @type {Tap.SvgText} */
  const svgText = {
    lines(element) {
      /** @type {Tap.SvgRun[]} */
      const runs = [];
      let at = 0;
      for (const { owner, text } of piecesOf(element)) {
        const [first, last] = [text.search(/[^\s\u200b]/), text.search(/[^\s\u200b][\s\u200b]*$/)];
        at += text.length;
        if (first < 0) continue;
        const from = element.getStartPositionOfChar(at - text.length + first);
        const to = element.getEndPositionOfChar(at - text.length + last);
        const style = getComputedStyle(owner);
        const size = Number.parseFloat(style.fontSize);
        const words = text.slice(first, last + 1).replace(SPACES, " ");
        const before = runs.at(-1);
        const gap = before ? from.x - before.to.x : Number.NaN;
        const follows = before && gap > -1 && gap < size / 2 && Math.abs(from.y - before.to.y) < 0.5;
        if (follows && before.style.fill === style.fill && before.style.fontSize === style.fontSize) {
          before.text += gap > size / 8 ? ` ${words}` : words;
          before.to = to;
        } else runs.push({ owner, style, text: words, from, to });
      }
      return runs.map(({ owner, style, text, from, to }) => {
        const level = Math.abs(to.y - from.y) < 0.5;
        const [start, end] = level && to.x < from.x ? [to, from] : [from, to];
        const sides = style.direction === "rtl" ? ["end", "middle", "start"] : ["start", "middle", "end"];
        const side = Math.max(sides.indexOf(style.textAnchor), 0);
        const named = BASELINES[style.alignmentBaseline] ?? BASELINES[style.dominantBaseline];
        const shift = named ? 0 : centringShift(owner, element, Number.parseFloat(style.fontSize));
        const [dx, dy] = [end.x - start.x, end.y - start.y];
        const length = Math.hypot(dx, dy) || 1;
        const [x, y] = [start.x + (dx * side) / 2, start.y + (dy * side) / 2 - shift];
        return {
          style,
          text,
          length,
          matrix: level ? [1, 0, 0, 1, x, y] : [dx / length, dy / length, -dy / length, dx / length, x, y],
          align: ["left", "center", "right"][side],
          baseline: named ?? (shift ? "middle" : "alphabetic"),
        };
      });
    },
  };
  return svgText;
});
