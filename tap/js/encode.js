// Packs a picture, in CSS pixels, for the trip to Go. Shapes travel as 32-bit floats; tap/wire.go reads them.
__underpaint.define("tap.encode", (up) => {
  const { holds, mapBox, touches, union } = up.use("tap.geometry");
  const { base64 } = up.use("main");
  const { hex } = up.use("tap.paint");
  const textMetrics = up.use("tap.metrics");
  const { verbs, sizes } = up.use("tap.path");
  /** The longest path that may be sent as a copy of another. */
  const LONGEST_COPY = 64;
  /** @param {number} value */
  const round = (value) => Math.round(value * 1000) / 1000;
  /** @param {Tap.Box} box */
  const boxOf = (box) => ({
    x: round(box[0]),
    y: round(box[1]),
    width: round(Math.max(box[2] - box[0], 0)),
    height: round(Math.max(box[3] - box[1], 0)),
  });

  /** Whether a text has the very colour of the box that it lies on.
   * @type {(items: Tap.Item[], at: number, label: Tap.Label) => boolean} */
  function blendsIn(items, at, label) {
    const { bounds } = items[at];
    for (let i = at - 1; i >= Math.max(at - 2000, 0) && !label.edged && !label.color.stops; i--) {
      const { covers, shape } = items[i];
      if (items[i].label || !touches(items[i].bounds, bounds)) continue;
      const flat =
        shape?.fill?.opaque && !shape.fill.stops && !shape.fill.pattern && shape.fill.color === label.color.color;
      return Boolean(flat && items[i].hiding === 1 && !items[i].erases && covers?.some((box) => holds(box, bounds)));
    }
    return false;
  }

  /** The words that can be read of a text, each with its extent. An ellipsis stands for what is hidden.
   * @param {Tap.Label} label */
  function wordsOf(label) {
    const edges = textMetrics.edges(label);
    const [, top, , bottom] = label.extent;
    /** @type {{text: string, extent: Tap.Box}[]} */
    const words = [];
    let [inWord, hiding, lead] = [false, false, ""];
    [...label.spelled].forEach((character, i) => {
      const last = words[words.length - 1];
      if (!character.trim()) {
        inWord = false;
      } else if (label.seen && !textMetrics.legible(label.seen[i])) {
        if (!last) lead = "…";
        else if (!hiding) last.text += "…";
        hiding = true;
      } else {
        const extent = [Math.min(edges[i], edges[i + 1]), top, Math.max(edges[i], edges[i + 1]), bottom];
        if (inWord) Object.assign(last, { text: last.text + character, extent: union(last.extent, extent) });
        else words.push({ text: (last ? "" : lead) + character, extent });
        [inWord, hiding] = [true, false];
      }
    });
    return words;
  }

  /** @type {(label: Tap.Label, order: number) => object | null} */
  function textOf(label, order) {
    const { matrix: m, extent, seen, face, spelled } = label;
    const cut = seen && !seen.every(textMetrics.legible);
    const words = cut || /\S\s|\s\S/.test(spelled) ? wordsOf(label) : null;
    if (words?.length === 0) return null;
    const along = Math.hypot(m[0], m[1]);
    const shown = cut && words?.map((word) => word.text).join(" ");
    const part = words && shown && shown !== spelled.trim().replace(/\s+/g, " ") ? words : null;
    return {
      order,
      text: spelled,
      box: boxOf(mapBox(m, extent)),
      anchor: { x: round(m[4]), y: round(m[5]) },
      align: label.align,
      baseline: face.textBaseline,
      rotation: Math.round(Math.atan2(m[1], m[0]) * 1e6) / 1e6,
      advance: round(Math.abs(extent[2] - extent[0]) * along),
      size: round(((extent[3] - extent[1]) * Math.abs(m[0] * m[3] - m[1] * m[2])) / along),
      bold: /\b(bold|[6-9]00) /.test(face.font),
      color: hex(label.color.color),
      words: words?.map((word) => ({ text: word.text, box: boxOf(mapBox(m, word.extent)) })),
      ...(part && { shown, clip: boxOf(mapBox(m, part.map((word) => word.extent).reduce(union))) }),
    };
  }

  /** A partial redraw paints a shape again under a clip. This leaves one copy, with the window of both.
   * @param {Tap.Item[]} items */
  function withoutRedraws(items) {
    /** @type {Map<number, Tap.Item>} */
    const cut = new Map();
    const kept = [];
    for (let i = items.length - 1; i >= 0; i--) {
      const { shape, window } = items[i];
      const key = shape ? shape.box[0] + 1e3 * shape.box[1] + 1e6 * shape.box[2] + 1e9 * shape.box[3] : 0;
      const later = shape && cut.size ? cut.get(key) : undefined;
      if (shape && later?.shape && isSame(later.shape, shape)) {
        later.window = window && later.window && union(window, later.window);
      } else if (shape && window && !holds(window, shape.box)) {
        kept.push({ ...items[i] });
        cut.set(key, kept[kept.length - 1]);
      } else kept.push(items[i]);
    }
    return kept.reverse();
  }

  /** @type {(a: Tap.Shape, b: Tap.Shape) => boolean} */
  const isSame = (a, b) =>
    a.fill?.color === b.fill?.color &&
    a.stroke?.color === b.stroke?.color &&
    a.outline.end === b.outline.end &&
    a.outline.data.every((value, i) => i >= a.outline.end || value === b.outline.data[i]);

  /** Whether a shape is another one moved, as the markers of a series are.
   * @type {(shape: Tap.Shape, original: Tap.Shape) => boolean} */
  function isMoved({ outline, box }, original) {
    const { data, end } = original.outline;
    if (outline.end !== end || end > LONGEST_COPY) return false;
    const [dx, dy] = [box[0] - original.box[0], box[1] - original.box[1]];
    for (let at = 0; at < end; ) {
      const verb = data[at];
      if (outline.data[at++] !== verb) return false;
      for (let i = 0; i < sizes[verb] - 1; i++, at++) {
        // An arc's radius and angles stay as they are.
        const [shift, within] = verb === verbs.ARC && i > 1 ? [0, 2e-6] : [i % 2 ? dy : dx, 2e-4];
        if (!(Math.abs(outline.data[at] - data[at] - shift) < within)) return false;
      }
    }
    return true;
  }

  /** Each shape is its order, style, box and the length of its path, and then the path. A run of moved copies
   * of the last such shape is the order of the first, -1 less their style, their number, and the corner of each box.
   * @type {(items: Tap.Item[]) => {styles: object[], packed: string}} */
  function shapesOf(items) {
    const numbers = new Float32Array(
      items.reduce((sum, { shape, erases }) => sum + (shape && !erases ? 7 + shape.outline.end : 0), 0),
    );
    /** @type {Map<string, number>} */
    const known = new Map();
    /** @type {object[]} */
    const styles = [];
    /** @param {Tap.Paint | null} paint */
    const paintOf = (paint) =>
      paint && {
        color: hex(paint.color),
        pattern: paint.pattern,
        stops: paint.stops?.map(([offset, color]) => ({ offset, color: hex(color) })),
        direction: paint.direction && {
          x: Math.sign(round(paint.direction[0])),
          y: Math.sign(round(paint.direction[1])),
        },
      };
    /** @param {Tap.Paint | null} paint */
    const keyOf = (paint) =>
      paint?.stops
        ? `${paint.stops} ${paint.direction?.map(Math.sign)}`
        : paint?.pattern
          ? -1 - paint.color
          : paint?.color;
    let [at, run] = [0, -1];
    /** @type {Tap.Shape | null} */
    let original = null;
    items.forEach(({ shape, window, erases }, order) => {
      if (!shape || erases) return;
      const { fill, stroke, width, dash, outline, box } = shape;
      const key = `${keyOf(fill)} ${keyOf(stroke)} ${width} ${dash} ${window}`;
      if (!known.has(key)) {
        known.set(
          key,
          styles.push({
            fill: paintOf(fill),
            stroke: paintOf(stroke),
            width: round(width),
            dash,
            clip: window && boxOf(window),
          }) - 1,
        );
      }
      if (original && isMoved(shape, original)) {
        const style = -1 - (known.get(key) ?? 0);
        if (run < 0 || numbers[run + 1] !== style || numbers[run] + numbers[run + 2] !== order) {
          numbers.set([order, style, 0], at);
          [run, at] = [at, at + 3];
        }
        numbers[run + 2]++;
        numbers[at++] = box[0];
        numbers[at++] = box[1];
        return;
      }
      [original, run] = [shape, -1];
      numbers.set([order, known.get(key) ?? 0, box[0], box[1], box[2] - box[0], box[3] - box[1], outline.end], at);
      at += 7;
      for (let i = 0; i < outline.end; i++) numbers[at++] = outline.data[i];
    });
    return { styles, packed: base64(new Uint8Array(numbers.buffer, 0, 4 * at)) };
  }

  /** @type {Tap.Encode} */
  const encode = {
    picture(picture) {
      const items = withoutRedraws(picture.items);
      /** @type {object[]} */
      const texts = [];
      /** @type {object[]} */
      const images = [];
      items.forEach(({ label, image, bounds }, order) => {
        const text = label && !blendsIn(items, order, label) && textOf(label, order);
        if (text) texts.push(text);
        if (image) images.push({ order, box: boxOf(bounds), kind: image.kind, name: image.name, alpha: image.alpha });
      });
      return { truncated: picture.truncated, texts, images, ...shapesOf(items) };
    },
  };
  return encode;
});
