// Takes the guard through the plans of a stream with no word from Go, which on a slow link is far away.
//
// Go hands over all the plans, and sends their input with a separator between each two. If a check
// fails at a separator the guard halts, and Go takes over from there.
__underpaint.define("stream", (up) => {
  const [aim, guard, checks, fields] = [up.use("aim"), up.use("guard"), up.use("checks"), up.use("fields")];

  /** @type {Plan[]} */
  let plans = [];
  let current = -1;
  /** @type {ReadBack | undefined} of the current plan */
  let readBack;

  /**
   * An element that has gone makes the checks throw.
   * @template T
   * @param {() => T} work
   */
  function attempt(work) {
    try {
      return work();
    } catch {
      return null;
    }
  }

  function startNext() {
    const plan = plans[++current];
    readBack = undefined;
    if (plan.ink) up.use("strokes").expect(plan, plan.ink);
    else guard.expect(plan, { news: () => ({ readBack }) });
  }

  /** @type {Successor} */
  function successor() {
    readBack = checks.after(plans[current]);
    return readBack?.holds !== false && !fields.withPopup() && attempt(() => !checks.before(plans[current + 1]))
      ? startNext
      : null;
  }

  return {
    /**
     * Aims at controls ahead of their turn. Keys must go to this document, as the separators are keys.
     * @param {number[]} ids
     */
    survey(ids) {
      if (!fields.focused()) return [];
      return ids.map((id) =>
        attempt(() => {
          if (up.use("targets").watch(id, true)) return null;
          const [{ point }, { type }] = [aim.point(id), fields.read(id)];
          const picker = type === "range" ? up.use("pickers").read(id) : null;
          return point ? { point, field: type, surface: aim.isSurface(id), picker } : null;
        }),
      );
    },
    /**
     * @param {Plan[]} all
     * @returns why the first may not start, or else Go's circumstances
     */
    start(all) {
      [plans, current] = [all, -1];
      const refusal = checks.before(plans[0]);
      const popup = fields.withPopup() !== null;
      if (refusal) return { refusal, popup };
      const slowLoop = up.use("timing").begin(plans[0]);
      startNext();
      guard.follow(plans.length > 1 ? successor : null);
      if (popup) guard.unseen();
      const [mac, inField] = [
        up.use("bridge").ask("platform.isMac", []) === true,
        fields.takesText(up.use("nodes").focused()),
      ];
      return { mac, slowLoop, inField, popup, locked: aim.locked() !== 0 };
    },
    /**
     * Ends the stream once Go has sent all that it will, and reports on the plan that the guard is left with.
     * @param {number} last the last plan of which anything was sent
     * @param {boolean} complete whether all of that one was
     */
    async finish(last, complete) {
      await guard.awaitStragglers(() => current < last);
      guard.follow(null);
      const plan = plans[current];
      plans = [];
      if (current === last && !complete) guard.abandon();
      if (plan.ink) return up.use("strokes").finish();
      return { ...(await guard.finish()), readBack: checks.after(plan) };
    },
  };
});
