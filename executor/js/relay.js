// Moves the guard from one step's plan to the next with no word from Go, which on a slow link is far away.
//
// Go hands over all the legs, and sends their input with a cue before each. At a cue this module makes the
// checks that Go would make between two steps. If one fails the guard halts, and Go takes over from there.
__underpaint.define("relay", (up) => {
  const [aim, guard, targets, fields, pickers] = [
    up.use("aim"),
    up.use("guard"),
    up.use("targets"),
    up.use("fields"),
    up.use("pickers"),
  ];
  const STRAGGLERS = 500;

  /**
   * @typedef {object} Leg
   * @property {Plan} plan
   * @property {object[]} [inks] of a run of strokes
   * @property {boolean} [enter] the keys are an Enter
   * @property {string} [text] what a field has to hold afterwards
   * @property {[number, number]} [slide] where a slider has to be before and afterwards
   */

  /** @type {Leg[]} */
  let legs = [];
  let current = -1;

  /**
   * @param {number} id
   * @param {number} value
   */
  const sliderIsAt = (id, value) => Math.abs(Number(pickers.read(id).value) - value) < 1e-9;

  /** @param {Leg} leg */
  function mayStart({ plan: { target, rule, events }, enter = false, text, slide }) {
    const points = (events ?? []).map(([, x, y]) => [x, y]);
    if (rule === "stroke") return aim.reach(target, [points], true).clear === 1;
    if (targets.watch(target, true) || aim.disabled(target)) return false;
    if (rule === "click" ? !aim.reach(target, [points], false).clear : !aim.point(target).point) return false;
    if ((rule === "click" || enter) && up.use("forms").violations(target, enter).length > 0) return false;
    if ((text !== undefined && fields.read(target).locked) || (slide && !sliderIsAt(target, slide[0]))) return false;
    return rule === "click" || fields.focus(target);
  }

  /** @param {Leg} leg */
  function tookEffect({ plan: { target }, text, slide }) {
    if (slide) return sliderIsAt(target, slide[1]);
    return text === undefined || fields.read(target).value.toLowerCase() === text.toLowerCase();
  }

  /**
   * An element that has gone makes the checks throw.
   * @param {() => boolean} checks
   */
  function pass(checks) {
    try {
      return checks();
    } catch {
      return false;
    }
  }

  function startNext() {
    const { plan, inks } = legs[++current];
    if (inks) up.use("strokes").expect(plan, inks, { direct: true, instant: true });
    else guard.expect(plan);
  }

  /** @type {Successor} */
  const successor = () =>
    pass(() => tookEffect(legs[current]) && current + 1 < legs.length && mayStart(legs[current + 1]))
      ? startNext
      : null;

  return {
    /**
     * Aims at controls ahead of their turn. Keys must go to this document, as the cues are keys.
     * @param {number[]} ids
     */
    survey(ids) {
      if (!fields.focused()) return [];
      return ids.map((id) => {
        let found = null;
        pass(() => {
          if (targets.watch(id, true)) return false;
          const [{ point }, { type }] = [aim.point(id), fields.read(id)];
          found = point ? { point, field: type, picker: type === "range" ? pickers.read(id) : null } : null;
          return true;
        });
        return found;
      });
    },
    /**
     * @param {Leg[]} all
     * @returns whether the first leg has started
     */
    expect(all) {
      [legs, current] = [all, -1];
      if (!pass(() => mayStart(legs[0]))) return false;
      startNext();
      guard.follow(successor);
      return true;
    },
    /**
     * Ends the relay once Go has sent all that it will.
     * @param {number} last the last leg whose cue was sent
     * @returns the leg that the guard is left with
     */
    async end(last) {
      for (const end = performance.now() + STRAGGLERS; current < last && !guard.halted() && performance.now() < end; ) {
        await new Promise((resolve) => setTimeout(resolve, 4));
      }
      guard.follow(null);
      legs = [];
      return current;
    },
  };
});
