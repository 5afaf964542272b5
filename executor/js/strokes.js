// Follows a run of strokes through the guard, and has each one judged.
//
// A stroke's pixels are read as its press arrives. On a surface that inks at once they are read again
// as the next stroke approaches, and ink that is not there pauses the run there, so nothing follows a failed stroke.
// On other surfaces Go sends only strokes that hardly touch: they are all read at the first press, and judged together afterwards.
__underpaint.define("strokes", (up) => {
  const nodes = up.use("nodes");
  /** How far around a line the pixels are read, and how far beyond the ink's edge most verdicts look. */
  const [MARGIN, CLOSE] = [48, 8];

  /** @typedef {{line: XY[], exact?: boolean, color?: Ink, width?: number, opacity?: number, tolerance?: number}} Stroke */
  /** @typedef {{index: number, verdict: string, why?: string}} Outcome */

  /** @type {WeakMap<Element, Ink>} */
  const lastInks = new WeakMap();
  /** @type {Element} */
  let surface;
  /** @type {Stroke[]} */
  let strokes = [];
  /** Whether the run is judged in one look, which holds the ink of all its strokes. */
  let together = false;
  /** @type {Reader | null} */
  let reader = null;
  /** @type {Reader | undefined} the screenshot from before the run */
  let screen;
  /** @type {Map<number, Patch | null>} pixels from before the strokes that have yet to hold */
  const open = new Map();
  /** @type {Outcome[]} */
  let outcomes = [];

  /**
   * @param {Reader} through
   * @param {Stroke} stroke
   * @returns {Omit<Expectation, "claimed" | "hidden">}
   */
  function expectation(through, { line, exact = false, color, width = 0, opacity = 1, tolerance = 0 }) {
    const [x, y] = line[0];
    const origin = through.toPixels([x, y]);
    const [across, down] = [through.toPixels([x + 1, y]), through.toPixels([x, y + 1])].map((to) =>
      Math.hypot(to[0] - origin[0], to[1] - origin[1]),
    );
    const scale = (across + down) / 2;
    // Mouse events round their positions to whole CSS pixels, and a stretched canvas has no one width.
    const slack = Math.max(scale - 1, 0) + tolerance * scale + (Math.abs(across - down) * width) / 2;
    return {
      line: line.map(through.toPixels),
      exact,
      color: color ?? null,
      lastInk: lastInks.get(surface) ?? null,
      width: width * scale,
      opacity,
      slack,
    };
  }

  /**
   * @param {Reader | null | undefined} through
   * @param {number} index
   * @param {string} [slot] for a lazy read
   */
  function read(through, index, slot) {
    if (!through) return null;
    const { line, width, slack } = expectation(through, strokes[index]);
    const margin = Math.max(MARGIN, width / 2 + 16) + slack;
    let [[left, top], [right, bottom]] = [line[0], line[0]];
    for (const [x, y] of line)
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    const lazy = slot ? { slot, rim: margin - (width / 2 + slack + CLOSE) } : undefined;
    return through.read(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin, lazy);
  }

  /**
   * @param {Reader} through
   * @param {number} index
   * @returns {Expectation["claimed"]}
   */
  function claimedByOthers(through, index) {
    /** @type {ReturnType<typeof expectation>[] | undefined} */
    let others;
    return (x, y) => {
      others ??= together ? strokes.filter((_, i) => i !== index).map((stroke) => expectation(through, stroke)) : [];
      return others.some(
        ({ line, width, slack }) => up.use("lines").distance(line, x, y) <= (width || 8) / 2 + slack + 1.5,
      );
    };
  }

  /**
   * @param {Reader} through
   * @returns {Expectation["hidden"]}
   */
  const hiddenFrom = (through) => (pixelX, pixelY) => {
    if (!through.fromPixels) return false;
    const [[x, y], { width, height }] = [through.fromPixels([pixelX, pixelY]), nodes.contentSize(surface)];
    if (x < 1 || y < 1 || x > width - 1 || y > height - 1) return true;
    // Only an upright surface's box says where its points are.
    const box = surface.getBoundingClientRect();
    if (Math.abs(box.width - width) > 8 || Math.abs(box.height - height) > 8) return false;
    const hit = nodes.at(box.left + surface.clientLeft + x, box.top + surface.clientTop + y);
    return !up.use("targets").of(nodes.idOf(surface)).receives(hit, true);
  };

  /**
   * @param {number} index
   * @param {Patch | null | undefined} before
   * @param {Reader | null} through
   * @returns {Outcome}
   */
  function assess(index, before, through) {
    const after = before && read(through, index, before.widen ? "after" : undefined);
    if (!through || !before || after?.data.length !== before.data.length)
      return { index, verdict: "unreadable", why: "the surface's pixels cannot be read" };
    const { verdict, why, ink } = up.use("judge").judge(before, after, {
      ...expectation(through, strokes[index]),
      claimed: claimedByOthers(through, index),
      hidden: hiddenFrom(through),
    });
    if (ink && verdict === "verified") lastInks.set(surface, ink);
    return { index, verdict, why };
  }

  /** @param {Outcome} outcome */
  const held = ({ verdict }) => verdict === "verified" || verdict === "redundant";

  /**
   * Judges the first `count` strokes that are still open, and returns those that do not hold yet.
   * @param {number} count
   */
  function review(count) {
    const unconfirmed = [];
    for (const [index, before] of open) {
      if (index >= count) break;
      const outcome = assess(index, before, reader);
      if (held(outcome)) {
        open.delete(index);
        outcomes.push(outcome);
      } else unconfirmed.push(outcome);
    }
    return unconfirmed;
  }

  function news() {
    const fresh = outcomes;
    outcomes = [];
    return { outcomes: fresh };
  }

  return {
    /**
     * @param {Plan} plan
     * @param {Stroke[]} run
     * @param {{direct: boolean, instant: boolean}} how
     */
    expect(plan, run, { direct, instant }) {
      surface = nodes.live(plan.target);
      strokes = run;
      together = !instant;
      reader = direct ? up.use("readers").direct(surface) : null;
      open.clear();
      outcomes = [];
      up.use("guard").expect(plan, {
        approach: (index) =>
          instant && review(index).length
            ? { change: "unconfirmed", message: "the last stroke's ink has not appeared" }
            : null,
        press(index) {
          if (instant) open.set(index, read(reader, index, "before"));
          // A read makes the browser draw all that the app has queued, most of which the app would have cleared unseen.
          else if (index === 0) for (const each of run.keys()) open.set(each, read(reader, each));
        },
        ...up.use("probes").hooks(() => read(reader, 0)),
        news,
      });
    },
    /**
     * Ends the plan and judges what is open through the direct reader, giving late ink time to appear.
     * @param {number} frames to let pass first, where a screenshot follows; that then has the last word on ink that is wrong
     * @param {number} patience in milliseconds
     */
    async finish(frames, patience) {
      const status = await up.use("guard").finish();
      const earlier = /** @type {{outcomes?: Outcome[]}} */ (status).outcomes ?? [];
      if (!reader) return status;
      if (frames) await up.use("queries").frames(frames);
      let unconfirmed = review(status.ended);
      const end = performance.now() + patience;
      const hopeful = () => unconfirmed.some(({ index }) => open.get(index));
      const patient = () =>
        performance.now() < end && (!frames || unconfirmed.some(({ verdict }) => verdict === "missing"));
      for (let waited = 0; hopeful() && (waited < 4 || patient()); waited++) {
        await up.use("queries").frames(1);
        unconfirmed = review(status.ended);
      }
      return { ...status, outcomes: [...earlier, ...news().outcomes, ...unconfirmed] };
    },
    /**
     * Takes a screenshot as the picture from before the next run.
     * @param {string} png
     * @param {number[]} projection
     */
    async remember(png, projection) {
      screen = await up.use("readers").screen(png, projection);
    },
    /**
     * Judges the run's first `count` strokes by a screenshot. It becomes the picture
     * from before the next run if they all hold, or if this is the last look.
     * @param {string} png
     * @param {number[]} projection
     * @param {number} count
     * @param {boolean} last
     */
    async judgeByScreen(png, projection, count, last) {
      const now = await up.use("readers").screen(png, projection);
      const results = strokes.slice(0, count).map((_, index) => assess(index, read(screen, index), now));
      if (last || results.every(held)) screen = now;
      return results;
    },
  };
});
