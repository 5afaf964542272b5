// Holds a later picture of the whole surface against the strokes that were judged: is their ink still there, and is there any other?
__underpaint.define("survival", (up) => {
  const lines = up.use("lines");
  const { at, gap } = up.use("patches");
  /** Stray ink is looked for in squares of this many pixels, and must change so many pixels by so much. */
  const [CELL, LEAST_PIXELS, LEAST_CHANGE] = [8, 12, 24];

  /**
   * @param {AuditedStroke} stroke
   * @returns {(x: number, y: number) => boolean} whether its ink may lie at a pixel
   */
  function cover({ line, reach }) {
    const [left, top, right, bottom] = lines.bounds(line);
    return (x, y) =>
      x >= left - reach &&
      x <= right + reach &&
      y >= top - reach &&
      y <= bottom + reach &&
      lines.distance(line, x, y) <= reach;
  }

  /**
   * Apps draw a finished stroke anew, smoothed or in its final style. Such ink is still there if it then keeps still.
   * @param {InkSample} sample
   * @param {Patch} start
   * @param {Patch} now
   * @param {Patch | null} earlier
   * @returns {InkState}
   */
  function stateOf({ x, y, before, after }, start, now, earlier) {
    const [pixel, contrast] = [at(now, x, y), gap(before, after)];
    if (!pixel || gap(pixel, after) <= 3 + 0.03 * contrast) return "kept";
    let found = false;
    for (let i = 0; i < 25 && contrast > 0; i++) {
      const [nx, ny] = [x + (i % 5) - 2, y + Math.floor(i / 5) - 2];
      const [is, was] = [at(now, nx, ny), at(start, nx, ny)];
      if (!is || !was || Math.min(gap(is, was), gap(is, before)) <= Math.max(8, 0.15 * contrast)) continue;
      if (!earlier || gap(is, at(earlier, nx, ny) ?? is) > 1) return "changed";
      found = true;
    }
    return found ? "kept" : "gone";
  }

  /**
   * @param {Map<number, number[]>} cells by row and column: the count of pixels, and their left, top, right and bottom
   * @param {number} columns
   * @returns {PixelBox[]} those of the groups of cells that are at most one cell apart, largest first
   */
  function regions(cells, columns) {
    const found = [];
    for (const [first, region] of cells) {
      cells.delete(first);
      const queue = [first];
      for (const key of queue) {
        for (let i = 0; i < 25; i++) {
          const next = key + (Math.floor(i / 5) - 2) * columns + (i % 5) - 2;
          const cell = cells.get(next);
          if (!cell) continue;
          merge(region, cell);
          cells.delete(next);
          queue.push(next);
        }
      }
      if (region[0] >= LEAST_PIXELS) found.push(region);
    }
    return found
      .sort((a, b) => b[0] - a[0])
      .map(([, left, top, right, bottom]) => [left, top, right - left, bottom - top]);
  }

  /**
   * @param {number[]} into
   * @param {number[]} other
   */
  function merge(into, other) {
    into[0] += other[0];
    for (let i = 1; i < 5; i++) into[i] = (i < 3 ? Math.min : Math.max)(into[i], other[i]);
  }

  /** @type {UnderpaintModules["survival"]} */
  const survival = {
    states(strokes, start, now, earlier, hidden) {
      /** @type {InkState[]} */
      const states = [];
      /** @type {ReturnType<typeof cover>[]} the later strokes, which may have gone over the ink */
      const later = [];
      for (let index = strokes.length - 1; index >= 0; index--) {
        const counts = { kept: 0, changed: 0, gone: 0 };
        for (const sample of strokes[index].samples) {
          const { x, y } = sample;
          const state = stateOf(sample, start, now, earlier);
          if (state === "kept" || !(later.findLast((covers) => covers(x, y)) || hidden(x, y))) counts[state]++;
        }
        const { kept, changed, gone } = counts;
        states[index] = kept >= changed + gone ? "kept" : gone >= changed ? "gone" : "changed";
        if (states[index] === "kept") later.push(cover(strokes[index]));
      }
      return states;
    },

    stray(strokes, start, looks, skip) {
      const [before, now, ...others] = [start, ...looks].map(({ data }) => new Uint32Array(data.buffer));
      const columns = Math.ceil(start.width / CELL) + 2;
      const covers = strokes.map(cover);
      // Some apps paint their background with the first stroke.
      const corners = [0, start.width - 1, now.length - start.width, now.length - 1].map((i) =>
        before[i] ? 0 : now[i],
      );
      const ground = corners.find((pixel) => corners.filter((other) => other === pixel).length > 2);
      /** @type {Map<number, number[]>} */
      const cells = new Map();
      /** @type {(boolean | undefined)[]} */
      const explained = [];
      for (let i = 0; i < now.length; i++) {
        if (now[i] === before[i] || (now[i] === ground && !before[i])) continue;
        const [column, row] = [i % start.width, Math.floor(i / start.width)];
        const key = Math.floor(row / CELL) * columns + Math.floor(column / CELL);
        if (explained[key] || others.some((other) => other[i] !== now[i])) continue;
        const [x, y] = [start.x + column, start.y + row];
        if (gap(at(start, x, y) ?? [], at(looks[0], x, y) ?? []) <= LEAST_CHANGE) continue;
        explained[key] ??= covers.some((covered) => covered(x, y)) || skip(x, y);
        if (explained[key]) continue;
        const [cell, pixel] = [cells.get(key), [1, x, y, x + 1, y + 1]];
        if (cell) merge(cell, pixel);
        else cells.set(key, pixel);
      }
      return regions(cells, columns);
    },
  };
  return survival;
});
