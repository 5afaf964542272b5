// Finds the texts in a replayed picture. Connected pixels of one text of one texture are a piece; the texels that a
// piece shows say which characters are in front, and a fit from texels to pixels says where the text stands.
__underpaint.define("tap.webgl.texts", (up) => {
  const { area, grow, holdsPoint, identity, intersect, invert, mapBox, multiply, scaleOf } = up.use("tap.geometry");
  const metrics = up.use("tap.metrics");
  const { scale } = up.use("tap.webgl.shader");
  const { labelsOf } = up.use("tap.webgl.masks");
  /** The side of the cells by which a texture's labels are looked up, in texels. */
  const CELL = 64;
  /** A text of fewer pixels than this in height cannot be read. */
  const SMALLEST = 4;
  /** @type {WeakMap<WebGLTap.Content, Map<number, WebGLTap.TextureLabel[]>>} */
  const grids = new WeakMap();

  /**
   * @typedef {object} Piece
   * @property {number} id
   * @property {WebGLTap.TextureLabel} text
   * @property {number[]} samples x and y in the label's coordinates, then on the canvas, for each pixel
   * @property {number} tint
   * @property {Tap.Matrix | null} matrix from the label's coordinates to the canvas
   */

  /** @param {WebGLTap.Content} content */
  function gridOf(content) {
    let grid = grids.get(content);
    if (grid) return grid;
    grid = new Map();
    for (const text of labelsOf(content)) {
      const [left, top, right, bottom] = grow(text.bounds, 1).map((edge) => Math.floor(edge / CELL));
      for (let row = top; row <= bottom; row++) {
        for (let cell = row * 1024 + left; cell <= row * 1024 + right; cell++)
          grid.set(cell, [text, ...(grid.get(cell) ?? [])]);
      }
    }
    grids.set(content, grid);
    return grid;
  }

  /** @type {(content: WebGLTap.Content, u: number, v: number) => WebGLTap.TextureLabel | undefined} */
  const labelAt = (content, u, v) =>
    gridOf(content)
      .get(Math.floor(v / CELL) * 1024 + Math.floor(u / CELL))
      ?.find(({ label, extent, bounds }) => {
        if (!holdsPoint(bounds, u, v)) return false;
        const [x, y] = mapBox(invert(label.matrix), [u, v, u, v]);
        return holdsPoint(extent, x, y);
      });

  /** Takes the piece around a pixel out of the picture. Two copies of a glyph that touch part where the texels jump.
   * @type {(replay: WebGLTap.Replay, start: number, id: number, content: WebGLTap.Content) => Piece | null} */
  function takePiece({ pixels, width, height }, start, id, content) {
    const { width: columns, height: rows } = content;
    const text = labelAt(content, pixels[start * 4 + 2] * columns, pixels[start * 4 + 3] * rows);
    if (!text) return null;
    const { bounds, extent } = text;
    const em = (text.label.extent[3] - text.label.extent[1]) * scaleOf(text.label.matrix);
    const [jumpU, jumpV] = [bounds[2] - bounds[0], bounds[3] - bounds[1]].map((side) =>
      Math.max(side * 0.6, 0.12 * em, 1.5),
    );
    const m = invert(text.label.matrix);
    const tag = pixels[start * 4 + 1];
    const [queue, samples] = [[start], /** @type {number[]} */ ([])];
    const steps = [-1, 1, -width, width];
    pixels[start * 4 + 1] = 0;
    for (const at of queue) {
      const u = pixels[at * 4 + 2] * columns;
      const v = pixels[at * 4 + 3] * rows;
      const column = at % width;
      samples.push(
        m[0] * u + m[2] * v + m[4],
        m[1] * u + m[3] * v + m[5],
        column + 0.5,
        height - 0.5 - (at - column) / width,
      );
      for (let side = 0; side < 4; side++) {
        const next = at + steps[side];
        if (pixels[next * 4 + 1] !== tag || (side < 2 && column === side * (width - 1))) continue;
        const nextU = pixels[next * 4 + 2] * columns;
        const nextV = pixels[next * 4 + 3] * rows;
        if (Math.abs(nextU - u) > jumpU || Math.abs(nextV - v) > jumpV || !holdsPoint(bounds, nextU, nextV)) continue;
        if (!holdsPoint(extent, m[0] * nextU + m[2] * nextV + m[4], m[1] * nextU + m[3] * nextV + m[5])) continue;
        pixels[next * 4 + 1] = 0;
        queue.push(next);
      }
    }
    return { id, text, samples, tint: pixels[queue[queue.length >> 1] * 4] * scale, matrix: null };
  }

  /** @param {number[]} samples */
  function centreOf(samples) {
    const sums = [0, 0, 0, 0];
    for (let at = 0; at < samples.length; at++) sums[at & 3] += samples[at];
    return sums.map((sum) => (sum * 4) / samples.length);
  }

  /** Gives a matrix the shift that takes the samples' centre to its place.
   * @type {(m: Tap.Matrix, samples: number[]) => Tap.Matrix} */
  function through(m, samples) {
    const [u, v, x, y] = centreOf(samples);
    return [m[0], m[1], m[2], m[3], x - m[0] * u - m[2] * v, y - m[1] * u - m[3] * v];
  }

  /** The least-squares matrix, or null for samples in one line.
   * @param {number[]} samples */
  function fit(samples) {
    const centre = centreOf(samples);
    const [spread, joint] = [
      [0, 0, 0, 0, 0, 0],
      [0, 0, 0, 0, 0, 0],
    ];
    for (let at = 0; at < samples.length; at += 4) {
      const u = samples[at] - centre[0];
      const v = samples[at + 1] - centre[1];
      const x = samples[at + 2] - centre[2];
      const y = samples[at + 3] - centre[3];
      spread[0] += x * x;
      spread[1] = spread[2] += x * y;
      spread[3] += y * y;
      joint[0] += u * x;
      joint[1] += v * x;
      joint[2] += u * y;
      joint[3] += v * y;
    }
    if (spread[0] * spread[3] - spread[1] ** 2 < 0.1) return null;
    const m = invert(multiply(joint, invert(spread)));
    if (!m.every(Number.isFinite)) return null;
    const noise = 0.003 * scaleOf(m);
    return through(
      m.map((term) => (Math.abs(term) < noise ? 0 : term)),
      samples,
    );
  }

  /** Returns, as a label's `seen`, which sample points of each character lie in a piece.
   * @type {(piece: Piece, m: Tap.Matrix) => number[]} */
  function seenIn({ text, samples }, m) {
    const { label } = text;
    if (text.isGlyph) {
      const whole = area(intersect(text.extent, mapBox(invert(label.matrix), text.bounds)));
      return Array.from(label.text, () => (samples.length / 4 >= 0.4 * whole * scaleOf(m) ** 2 ? 15 : 0));
    }
    // The pixels are put in cells, of a size that leaves none empty where the text is smallest.
    const back = invert(m);
    const cell = 2 * Math.max(Math.hypot(back[0], back[2]), Math.hypot(back[1], back[3]));
    const [left, top, right, bottom] = label.extent;
    const columns = Math.ceil((right - left) / cell) + 1;
    const cells = new Uint8Array(columns * (Math.ceil((bottom - top) / cell) + 1));
    /** @type {(x: number, y: number) => number} */
    const indexOf = (x, y) => Math.floor((y - top) / cell) * columns + Math.floor((x - left) / cell);
    for (let at = 0; at < samples.length; at += 4) cells[indexOf(samples[at], samples[at + 1])] = 1;
    return metrics.sample({ ...label, matrix: identity }, (x, y) => cells[indexOf(x, y)] === 1);
  }

  /** Whether a piece is another part of the same copy of a text, beyond something that lies across it.
   * @type {(whole: Piece, piece: Piece) => boolean} */
  function continues({ matrix, samples, text }, piece) {
    if (!matrix) return false;
    const [u, v, x, y] = centreOf(piece.samples);
    const [, , fromX, fromY] = centreOf(samples);
    const [wantX, wantY] = mapBox(matrix, [u, v, u, v]);
    const size = (text.label.extent[3] - text.label.extent[1]) * scaleOf(matrix);
    return Math.hypot(wantX - x, wantY - y) < (text.isGlyph ? 1 : 0.3 * (size + Math.hypot(x - fromX, y - fromY)));
  }

  /** A glyph has too few pixels for a close fit, and a dot or a dash for any. So that a word stays in line, a glyph
   * takes the turn and size of a larger one of its draw that stands much alike, or with no fit those of the nearest.
   * @type {(samples: number[], known: Tap.Matrix[], placed: Tap.Matrix[]) => Tap.Matrix | null} */
  function fitGlyph(samples, known, placed) {
    const own = fit(samples);
    const [, , x, y] = centreOf(samples);
    /** @param {Tap.Matrix} m */
    const distance = (m) =>
      own ? Math.hypot(m[0] - own[0], m[1] - own[1]) / scaleOf(own) : (m[4] - x) ** 2 + (m[5] - y) ** 2;
    const others = own ? known : placed;
    const best = others.reduce((a, b) => (distance(b) < distance(a) ? b : a), others[0]);
    if (best && (!own || (distance(best) < 0.05 && Math.abs(scaleOf(best) / scaleOf(own) - 1) < 0.1)))
      return through(best, samples);
    if (own && known.length < 64) known.push(own);
    return own;
  }

  /** Joins the pieces of each copy of a text, and places them.
   * @param {Piece[]} pieces */
  function assemble(pieces) {
    /** @type {Map<WebGLTap.TextureLabel, Piece[]>} */
    const copies = new Map();
    /** @type {Map<number, {known: Tap.Matrix[], placed: Tap.Matrix[]}>} */
    const stances = new Map();
    for (const piece of pieces.sort((a, b) => b.samples.length - a.samples.length)) {
      const others = copies.get(piece.text) ?? [];
      copies.set(piece.text, others);
      const whole = others.length < 64 && others.find((other) => other.id === piece.id && continues(other, piece));
      if (whole) {
        whole.samples = whole.samples.concat(piece.samples);
        whole.matrix = fit(whole.samples) ?? whole.matrix;
        continue;
      }
      const { known, placed } = stances.get(piece.id) ?? { known: [], placed: [] };
      stances.set(piece.id, { known, placed });
      piece.matrix = piece.text.isGlyph ? fitGlyph(piece.samples, known, placed) : fit(piece.samples);
      if (piece.matrix && piece.text.isGlyph) placed.push(piece.matrix);
      others.push(piece);
    }
    return [...copies.values()].flat();
  }

  /** @type {(paint: Tap.Paint, tint: number) => Tap.Paint} */
  function tinted(paint, tint) {
    /** @param {number} shift */
    const channel = (shift) => Math.round((((paint.color >>> (shift + 8)) & 255) * ((tint >> shift) & 255)) / 255);
    return { ...paint, color: channel(16) * 2 ** 24 + (channel(8) << 16) + (channel(0) << 8) + (paint.color & 255) };
  }

  /** Sorts labels into rows, each along its own baseline, because glyphs are joined in the order of the list.
   * @param {Tap.Label[]} labels */
  function inReadingOrder(labels) {
    const placed = labels.map((label) => {
      const [a, b, , , x, y] = label.matrix;
      const turn = Math.round(Math.atan2(b, a) * 100) / 100;
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const size = (label.extent[3] - label.extent[1]) * scaleOf(label.matrix);
      return { label, turn, size, along: x * cos + y * sin, across: y * cos - x * sin, row: 0 };
    });
    placed.sort((a, b) => a.turn - b.turn || a.across - b.across);
    placed.forEach((one, at) => {
      const last = placed[at - 1];
      one.row = last?.turn === one.turn && one.across - last.across < 0.1 * one.size ? last.row : at;
    });
    return placed.sort((a, b) => a.row - b.row || a.along - b.along).map(({ label }) => label);
  }

  /** @type {UnderpaintModules["tap.webgl.texts"]["find"]} */
  function find(replay) {
    const { pixels, sources, width, bands } = replay;
    const pieces = [];
    for (const [from, to] of bands) {
      for (let at = from * width; at < to * width; at++) {
        const tag = (pixels[at * 4 + 1] * scale) | 0;
        const content = tag & 16 && sources[tag >> 5]?.content;
        const piece = content && takePiece(replay, at, tag >> 5, content);
        if (piece) pieces.push(piece);
      }
    }
    const labels = assemble(pieces).flatMap((piece) => {
      const { matrix, text, tint } = piece;
      const { label } = text;
      if (!matrix || (label.extent[3] - label.extent[1]) * scaleOf(matrix) < SMALLEST) return [];
      const seen = seenIn(piece, matrix);
      return seen.some(metrics.legible) ? [{ ...label, matrix, seen, color: tinted(label.color, tint) }] : [];
    });
    return inReadingOrder(labels).map((label) => ({
      bounds: mapBox(label.matrix, label.extent),
      clip: null,
      window: null,
      covers: null,
      hiding: 0,
      erases: false,
      shape: null,
      label,
      image: null,
    }));
  }

  return { find };
});
