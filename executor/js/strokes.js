// Follows a run of strokes through the guard, and has each one judged.
//
// A stroke's pixels are read as its press arrives. On a surface that inks at once they are read again
// as the next stroke approaches, and ink that is not there pauses the run there, so nothing follows a failed stroke.
// On other surfaces Go sends only strokes that hardly touch: they are all read at the first press, and judged together afterwards.
__underpaint.define("strokes", (up) => {
  const nodes = up.use("nodes");
  const lines = up.use("lines");
  /** How far around a line the pixels are read, and how far beyond the ink's edge most verdicts look. */
  const [MARGIN, CLOSE] = [48, 8];

  /**
   * Bent means that the ink did not keep to the path. Waited is how many milliseconds it took to appear.
   * @typedef {{index: number, verdict: string, why?: string, incomplete?: boolean, bent?: boolean, waited?: number}} Outcome
   */

  /** @type {WeakMap<Element, Ink>} */
  const lastInks = new WeakMap();
  /** @type {Element} */
  let surface;
  let serial = 0;
  /** @type {InkPlan} */
  let run;
  /** When the run's last stroke had arrived. */
  let finished = 0;
  /** Half the width of the run's ink, once a stroke has shown it on a surface that otherwise kept still. */
  let radius = 0;
  /** Whether the last stroke failed for what changed around it, so that the next needs the same scrutiny. */
  let doubted = false;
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
   * @param {PlannedStroke} stroke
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
      thorough: !radius || doubted,
    };
  }

  /**
   * @param {Reader | null | undefined} through
   * @param {number} index
   * @param {string} [slot] for a lazy read
   */
  function read(through, index, slot) {
    if (!through) return null;
    const { line, width, slack } = expectation(through, run.strokes[index]);
    const margin = Math.max(MARGIN, width / 2 + 16) + slack;
    const [left, top, right, bottom] = lines.bounds(line);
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
      others ??= run.instant
        ? []
        : run.strokes.filter((_, i) => i !== index).map((stroke) => expectation(through, stroke));
      return others.some(({ line, width, slack }) => lines.distance(line, x, y) <= (width || 8) / 2 + slack + 1.5);
    };
  }

  /**
   * @param {Element} surface
   * @param {Reader} through
   * @returns {Expectation["hidden"]}
   */
  const hiddenFrom = (surface, through) => (pixelX, pixelY) => {
    if (!through.screen) return false;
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
    const expected = {
      ...expectation(through, run.strokes[index]),
      claimed: claimedByOthers(through, index),
      hidden: hiddenFrom(surface, through),
    };
    const judgement = up.use("judge").judge(before, after, expected);
    const { verdict, why, ink, incomplete, line = expected.line, samples = [] } = judgement;
    if (ink && verdict === "verified") lastInks.set(surface, ink);
    radius = Math.max(radius, judgement.radius ?? 0);
    if (!incomplete) doubted = verdict !== "verified" && verdict !== "redundant";
    const outcome = {
      index,
      verdict,
      why,
      incomplete,
      bent: line !== expected.line || (incomplete && verdict === "wrong"),
    };
    if (run.audit) {
      const { width = 0, tolerance = 0, line: planned } = run.strokes[index];
      const [[x, y], [toX, toY]] = [through.fromPixels([0, 0]), through.fromPixels([radius, 0])];
      const half = width / 2 || Math.max(Math.hypot(toX - x, toY - y), CLOSE);
      // A failed stroke's verdict says where its ink is.
      const reach = held(outcome) ? 1.5 * half + tolerance + CLOSE : MARGIN + half;
      const drawn = line === expected.line ? planned : line.map(through.fromPixels);
      up.use("audit").add({ serial, index, line: drawn, reach, samples, screen: through.screen });
    }
    return finished ? { ...outcome, waited: performance.now() - finished } : outcome;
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

  /**
   * @param {Reader | null} through
   * @param {Patch | null | undefined} before
   * @param {XY[]} path
   * @returns how the first stroke's ink lies on a path so far; see inkReach in fill_in.go
   */
  function reach(through, before, path) {
    const after = before && read(through, 0, before.widen ? "after" : undefined);
    if (!through || !before || after?.data.length !== before.data.length) return { whole: false, share: 0 };
    const { line, color, lastInk, slack } = expectation(through, { ...run.strokes[0], line: path });
    const pixels = up.use("patches").compare(before, after, color ?? lastInk, false, 3.5);
    const sides = [0, -1, 1, -1 - slack, 1 + slack];
    const [all, last] = [line, line.slice(-2)].map((part) => {
      const stations = lines.stations(part, 1, 2000);
      const inked = stations.map(([x, y, nx, ny]) =>
        sides.some((side) => pixels.kind(x + nx * side, y + ny * side) !== 0),
      );
      return up.use("texture").bridged(inked);
    });
    const gap = last.indexOf(false);
    return {
      whole: all.filter(Boolean).length >= 0.97 * all.length && last.slice(-4).some(Boolean),
      share: gap < 0 ? 1 : gap / last.length,
    };
  }

  return {
    hiddenFrom,
    /**
     * @param {Plan} plan
     * @param {InkPlan} ink
     */
    expect(plan, ink) {
      [surface, serial, run, finished] = [nodes.live(plan.target), plan.serial, ink, 0];
      reader = run.direct ? up.use("readers").direct(surface) : null;
      if (run.audit !== "join") radius = 0;
      if (run.audit === "start") up.use("audit").start(surface, reader, run.instant ? undefined : screen);
      open.clear();
      outcomes = [];
      up.use("guard").expect(plan, {
        approach: (index) =>
          run.instant && review(index).length
            ? { change: "unconfirmed", message: "the last stroke's ink has not appeared" }
            : null,
        press(index) {
          if (run.instant) open.set(index, read(reader, index, "before"));
          // A read makes the browser draw all that the app has queued, most of which the app would have cleared unseen.
          else if (index === 0) for (const each of run.strokes.keys()) open.set(each, read(reader, each));
        },
        ...up.use("probes").hooks(() => read(reader, 0)),
        news,
      });
    },
    /**
     * Says how far the ink of the stroke that is under way has got.
     * @param {XY[]} path so far
     * @param {{png: string, projection: number[]} | null} shot to look at in place of the canvas
     * @param {boolean} patient whether the ink gets a few frames
     */
    async reach(path, shot, patient) {
      if (shot) return reach(await up.use("readers").screen(shot.png, shot.projection), read(screen, 0), path);
      for (let waited = 0; ; waited++) {
        const found = reach(reader, open.get(0), path);
        if (found.whole || !patient || !reader || waited === 3) return found;
        await up.use("queries").frames(1);
      }
    },
    /** @param {XY[]} line the path of the stroke that is under way, with the points that were filled in */
    reshape(line) {
      run.strokes[0].line = line;
    },
    /** Ends the plan and judges what is open through the direct reader, giving late ink time to appear. */
    async finish() {
      const status = await up.use("guard").finish();
      const earlier = /** @type {{outcomes?: Outcome[]}} */ (status).outcomes ?? [];
      finished = performance.now();
      if (!reader) return status;
      if (run.frames) await up.use("queries").frames(run.frames);
      let unconfirmed = review(status.ended);
      const hopeful = () => unconfirmed.some(({ index }) => open.get(index));
      // Many apps draw a stroke anew soon after its release, and some draw it much later.
      const patience = () =>
        unconfirmed.some(({ incomplete }) => incomplete) ? run.patience : Math.min(run.patience, 200);
      for (let waited = 0; hopeful() && (waited < 4 || performance.now() < finished + patience()); waited++) {
        await up.use("queries").frames(1);
        unconfirmed = review(status.ended);
      }
      return { ...status, outcomes: [...earlier, ...news().outcomes, ...unconfirmed] };
    },
    /** @param {{png: string, projection: number[]}} shot the picture from before the next run */
    async remember({ png, projection }) {
      screen = await up.use("readers").screen(png, projection);
    },
    /**
     * Judges the run's first `count` strokes by a screenshot, unless the canvas's own pixels hold by now. The screenshot
     * becomes the picture from before the next run if they all hold, or if this is the last look.
     * @param {{png: string, projection: number[]}} shot
     * @param {number} count
     * @param {boolean} last
     */
    async judgeByScreen({ png, projection }, count, last) {
      const now = await up.use("readers").screen(png, projection);
      // Outside its own frame a WebGL canvas reads blank, which is how it is told from a 2D one.
      if (reader) await up.use("queries").frames(2);
      const direct = reader ? review(count) : [];
      if (reader && direct.length === 0) return { ...news(), direct: true };
      const results = run.strokes.slice(0, count).map((_, index) => assess(index, read(screen, index, "before"), now));
      if (last || results.every(held)) screen = now;
      return { outcomes: results, failures: direct };
    },
  };
});
