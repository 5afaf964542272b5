// Keeps what Go knows of a canvas's objects, and confirms one of them as a press arrives.
__underpaint.define("tapTarget", (up) => {
  const { area, grow, holdsPoint, mapBox, touches } = up.use("tap.geometry");
  const { records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  const stacks = up.use("tap.stacks");
  const hitmaps = up.use("tap.hitmaps");
  const { paints } = up.use("tap.visibility");
  /** @type {WeakMap<Element, string>} */
  const traces = new WeakMap();
  /** How far from the pointer a drawn cursor may reach, in pixels. */
  const CURSOR = 14;
  let pressed = 0;
  let obstacle = { color: 0, x: 0, y: 0, at: 0 };

  /** @typedef {{x: number, y: number, width: number, height: number}} Rect */
  /** @typedef {{color: string, image: string, box: Rect | null}} Mark */
  /** @typedef {{item: Tap.Item, matrix: Tap.Matrix, drawnAt: number}} Placed
   * An item, with the way from its canvas to the stack's CSS pixels. */

  /** @param {number} id @returns the layers of the canvas's stack, and the one that gives the stack its size */
  function stackOf(id) {
    const canvas = /** @type {HTMLCanvasElement} */ (up.node(id));
    const layers =
      stacks.group(stacks.canvases([canvas])).find((all) => all.some((one) => one.canvas === canvas)) ?? [];
    const largest = Math.max(...layers.map((layer) => area(layer.box)));
    return { layers, full: layers.filter((layer) => area(layer.box) * 1.05 >= largest) };
  }

  /** What a stack shows now, from the top down, or null if that cannot be known without a wait.
   * @type {(id: number) => Placed[] | null} */
  function itemsOf(id) {
    const { layers, full } = stackOf(id);
    const placed = [];
    for (const layer of layers) {
      const record = records.get(layer.canvas);
      if (!record || (layers.length > 1 && !layer.opacity)) continue;
      const picture = recorder.picture(record);
      if (picture.items.some((item) => item.image?.ticket)) return null;
      const matrix = stacks.placement(layer, full[0], picture);
      for (const item of picture.items) placed.push({ item, matrix, drawnAt: record.drawnAt });
    }
    return placed.reverse();
  }

  /** @type {(rect: Rect) => Tap.Box} */
  const edgesOf = ({ x, y, width, height }) => [x, y, x + width, y + height];

  /** @type {(packed: number, hex: string) => boolean} */
  const isLike = (packed, hex) =>
    [0, 1, 2].every(
      (i) => Math.abs(((packed >>> (24 - 8 * i)) & 255) - Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16)) <= 16,
    );

  /** Whether a shape is a cursor that the app draws: it is small there, and was also in the way of the last press, somewhere else.
   * @type {(item: Tap.Item, color: number, x: number, y: number) => boolean} */
  function isCursor(item, color, x, y) {
    const around = [
      [x - CURSOR, y],
      [x + CURSOR, y],
      [x, y - CURSOR],
      [x, y + CURSOR],
    ];
    const small = around.filter(([farX, farY]) => paints(item, farX, farY)).length < 2;
    const follows =
      obstacle.color === color && pressed - obstacle.at < 5000 && Math.hypot(x - obstacle.x, y - obstacle.y) > 2;
    obstacle = { color, x, y, at: pressed };
    return small && follows;
  }

  /** Looks for a mark at a point, under nothing opaque.
   * One that holds its name is known by that, whatever colours it runs through under the pointer.
   * @type {(items: Placed[], mark: Mark, isNamed: boolean, x: number, y: number) => Tap.Box | string} its box, or what is there instead */
  function findMark(items, mark, isNamed, x, y) {
    for (const { item, matrix } of items) {
      const [ownX, ownY] = [(x - matrix[4]) / matrix[0], (y - matrix[5]) / matrix[3]];
      const { shape, image } = item;
      if (item.label || item.erases || !holdsPoint(grow(item.bounds, 2), ownX, ownY)) continue;
      const box = mapBox(matrix, shape?.box ?? item.bounds);
      const alike = (/** @type {number} */ length, /** @type {number} */ other) =>
        Math.abs(length - other) <= 2 + other / 5;
      const sized = !mark.box || (alike(box[2] - box[0], mark.box.width) && alike(box[3] - box[1], mark.box.height));
      if (image && !mark.color && image.name === mark.image && sized) return box;
      if (!shape) continue;
      const inside = paints(item, ownX, ownY);
      const coloured = [shape.fill, shape.stroke].some((paint) => paint && isLike(paint.color, mark.color));
      if (mark.color && coloured && sized && (inside || !shape.fill)) return box;
      if (mark.color && isNamed && sized && inside) return box;
      if (inside && shape.fill?.opaque && !isCursor(item, shape.fill.color, ownX, ownY))
        return "another shape was under the pointer";
    }
    return "nothing like it was under the pointer";
  }

  /** Whether the texts in a box spell a line, which may be drawn in pieces or be partly hidden.
   * @type {(items: Placed[], line: string, box: Tap.Box) => boolean} */
  function spells(items, line, box) {
    const bare = (/** @type {string} */ text) => text.replace(/\s/g, "");
    const pieces = bare(line).split("…").filter(Boolean);
    const texts = items.flatMap(({ item, matrix }) =>
      item.label && touches(mapBox(matrix, item.bounds), box) ? [bare(item.label.spelled)] : [],
    );
    const own = texts.filter(
      (text) =>
        bare(line).includes(text) ||
        (line.includes("…") && pieces.some((piece) => text.includes(piece) || piece.includes(text))),
    );
    return [...pieces.join("")].every((character) => own.some((text) => text.includes(character)));
  }

  return {
    /** @param {number} id */
    recall(id) {
      const top = stackOf(id).full.at(-1);
      return {
        traces: traces.get(/** @type {Element} */ (up.node(id))) ?? "",
        top: top ? up.idOf(top.canvas) : 0,
        now: patch.now(),
        pressed,
      };
    },

    /** @param {number} id @param {string} text */
    remember(id, text) {
      traces.set(/** @type {Element} */ (up.node(id)), text);
    },

    /** The guard calls this as a press arrives. It returns "" if the object is under the pointer, and otherwise says what is.
     * @param {{canvas: number, point: number[], lead: number[], look: {mark: Mark | null, text: string, text_box: Rect}}} press */
    confirm({ canvas, point: [x, y], lead, look: { mark, text, text_box: label } }) {
      pressed = patch.now();
      // An SVG drawing is made of elements, which the guard watches itself.
      const items = up.node(canvas) instanceof HTMLCanvasElement && itemsOf(canvas);
      if (!items) return "";
      const box = mark?.box;
      const isNamed = Boolean(
        text && box && holdsPoint(edgesOf(box), label.x + label.width / 2, label.y + label.height / 2),
      );
      const found = mark && findMark(items, mark, isNamed, x, y);
      if (typeof found === "string") return found;
      const [dx, dy] = found && mark.box ? [found[0] - mark.box.x, found[1] - mark.box.y] : lead;
      const whole = [label.x + dx, label.y + dy, label.x + dx + label.width, label.y + dy + label.height];
      if (!spells(items, text, grow(whole, -1))) return "its text had changed or moved";
      const under = items.find(({ item, matrix }) => holdsPoint(mapBox(matrix, item.bounds), x, y));
      const lags = under && hitmaps.lags(stackOf(canvas).full[0], under.drawnAt, found ?? whole, x, y);
      return lags ? "the app's hit map had not caught up" : "";
    },

    catchUp: hitmaps.catchUp,
  };
});
