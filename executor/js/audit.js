// Looks at a surface again once its strokes have been judged, with the pointer out of the way.
//
// A brush preview, a laser trail and a lasso all pass for ink at first. Go shows the surface up to three
// times: with the pointer aside, and then with it back, for as long as there is something to settle.
__underpaint.define("audit", (up) => {
  const nodes = up.use("nodes");
  const survival = up.use("survival");
  const { at, gap } = up.use("patches");
  /** The most pixels that are copied whole, and the most regions of stray ink that are listed. */
  const [MOST_PIXELS, MOST_REGIONS] = [1 << 25, 20];

  /**
   * Its line and reach are in the surface's coordinates, and its samples in the pixels of a screenshot or of the canvas.
   * @typedef {AuditedStroke & {serial: number, index: number, screen: boolean, state?: InkState}} Entry
   */
  /** @typedef {{start: Patch | null, looks: Patch[]}} Pictures */

  /** @type {WeakMap<Element, (x: number, y: number) => boolean>} where the app drew its cursor when the last audit ended */
  const cursors = new WeakMap();
  /** @type {{surface: Element, entries: Entry[], direct: Pictures, screen: Pictures} | null} */
  let current = null;

  /**
   * @param {Element} surface
   * @param {Reader | null | undefined} reader
   */
  function whole(surface, reader) {
    if (!reader) return null;
    const { width, height } = nodes.contentSize(surface);
    const corners = [0, 1, 2, 3].map((i) => reader.toPixels([(i % 2) * width, (i >> 1) * height]));
    const [left, top, right, bottom] = up.use("lines").bounds(corners);
    if (!reader.screen && right * bottom > MOST_PIXELS) return null;
    return reader.read(left, top, right - left, bottom - top);
  }

  /**
   * Keeps the pixels in which two looks differ, as squares of 8.
   * @param {Patch[]} looks
   * @returns {(x: number, y: number) => boolean}
   */
  function restless([first, second]) {
    /** @type {(x: number, y: number) => number} */
    const key = (x, y) => (y >> 3) * 65536 + (x >> 3);
    const cells = new Set();
    const [a, b] = [first, second ?? first].map(({ data }) => new Uint32Array(data.buffer));
    for (let i = 0; second && i < a.length; i++) {
      if (a[i] === b[i]) continue;
      const [x, y] = [first.x + (i % first.width), first.y + Math.floor(i / first.width)];
      if (gap(at(first, x, y) ?? [], at(second, x, y) ?? []) > 8) cells.add(key(x, y));
    }
    return (x, y) => cells.has(key(x, y));
  }

  /**
   * What an animation has left behind keeps still too, so a region counts only if nothing beside it moves.
   * @param {(x: number, y: number) => boolean} moving
   * @param {PixelBox} box
   */
  function near(moving, [left, top, width, height]) {
    const margin = 48;
    for (let y = top - margin; y < top + height + margin; y += 8)
      for (let x = left - margin; x < left + width + margin; x += 8) if (moving(x, y)) return true;
    return false;
  }

  /**
   * Ink that is gone at any look is gone. Where most is, the newest is likely to follow.
   * @param {Entry[]} entries
   */
  function revisions(entries) {
    const judged = entries.filter(({ samples }) => samples.length > 0);
    const lost = judged.filter(({ state }) => state !== "kept").length;
    return judged.flatMap(({ serial, index, state }) => {
      const [verdict, why] =
        state === "gone"
          ? ["missing", "the ink did not stay: it may be a preview, a trail or a selection"]
          : state === "changed"
            ? ["unreadable", "the pixels along the path keep changing, so no lasting ink can be seen"]
            : ["unreadable", "other ink on this surface did not stay, so this may not"];
      return state !== "kept" || lost >= judged.length / 3 ? [{ serial, index, verdict, why }] : [];
    });
  }

  return {
    /**
     * @param {Element} surface
     * @param {Reader | null} direct
     * @param {Reader | undefined} screen
     */
    start(surface, direct, screen) {
      const pictures = (/** @type {Reader | null | undefined} */ reader) => ({
        start: whole(surface, reader),
        looks: [],
      });
      current = { surface, entries: [], direct: pictures(direct), screen: pictures(screen) };
    },
    /** @param {Entry} entry a stroke that has been judged; it takes the place of an earlier word on it */
    add(entry) {
      const entries = current?.entries ?? [];
      const known = entries.findLastIndex((other) => other.serial !== entry.serial || other.index <= entry.index);
      const same = entries[known]?.serial === entry.serial && entries[known].index === entry.index;
      entries.splice(same ? known : known + 1, Number(same), entry);
    },
    /**
     * @param {{png: string, projection: number[]} | null} shot where the surface is seen by screenshot
     * @param {boolean} last whether no more looks will follow
     */
    async look(shot, last) {
      if (!current) return { settled: true };
      const { surface, entries } = current;
      const readers = up.use("readers");
      const reader = shot ? await readers.screen(shot.png, shot.projection) : readers.direct(surface);
      const [{ start, looks }, now] = [shot ? current.screen : current.direct, whole(surface, reader)];
      if (!reader || !start || now?.data.length !== start.data.length) return { settled: true };

      const strokes = entries.map(({ line, reach, samples, screen }) => {
        const [[x, y], [toX, toY]] = [reader.toPixels(line[0]), reader.toPixels([line[0][0] + reach, line[0][1]])];
        return {
          line: line.map(reader.toPixels),
          reach: Math.hypot(toX - x, toY - y),
          samples: screen === reader.screen ? samples : [],
        };
      });
      const hidden = up.use("strokes").hiddenFrom(surface, reader);
      for (const [index, state] of survival.states(strokes, start, now, looks.at(-1) ?? null, hidden).entries())
        if (entries[index].state !== "gone") entries[index].state = state;
      looks.push(now);
      const cursor = cursors.get(surface);
      const boxes = survival.stray(strokes, start, looks, (x, y) => cursor?.(x, y) || hidden(x, y));
      const unsettled = entries.some(({ state }) => state === "changed" || (state === "gone" && looks.length === 1));
      if (!last && (unsettled || (boxes.length > 0 && looks.length === 1))) return { settled: false, unsettled };

      current = null;
      const moving = restless(looks);
      cursors.set(surface, moving);
      const stray = boxes
        .filter((box) => !near(moving, box))
        .slice(0, MOST_REGIONS)
        .map(([x, y, width, height]) => {
          const corners = [0, 1, 2, 3].map((i) => reader.fromPixels([x + (i % 2) * width, y + (i >> 1) * height]));
          const [left, top, right, bottom] = up.use("lines").bounds(corners).map(Math.round);
          return { x: left, y: top, width: right - left, height: bottom - top };
        });
      return { settled: true, revised: revisions(entries), stray };
    },
    /** Lets go of the pictures. */
    end() {
      current = null;
    },
  };
});
