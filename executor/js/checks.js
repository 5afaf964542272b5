// The checks before and after a plan's input. They are the same for a step alone and for one in mid-stream.
__underpaint.define("checks", (up) => {
  const [nodes, aim, targets, fields] = [up.use("nodes"), up.use("aim"), up.use("targets"), up.use("fields")];

  /** @param {string} text */
  const spaced = (text) => text.trim().split(/\s+/).join(" ");

  /**
   * Drops the case and the separators that an input mask adds, but not a minus sign.
   * @param {string} text
   */
  const bare = (text) => (text.startsWith("-") ? "-" : "") + text.replace(/[ ()/#-]/g, "").toLowerCase();

  /**
   * @param {Plan} plan one that was aimed ahead of its turn
   * @returns {Refusal | null}
   */
  function missed({ target, rule, events }) {
    const points = [(events ?? []).map(([, x, y]) => [x, y])];
    if (rule === "stroke") return aim.reach(target, points, true).refusal;
    return (
      targets.watch(target, true) ?? (events ? aim.reach(target, points, false) : aim.point(target)).refusal ?? null
    );
  }

  return {
    /**
     * Gives the target the focus if the plan needs that, which may move the plan to an element around it.
     * @param {Plan} plan
     * @returns {Refusal | null} the first of its needs that is not met
     */
    before(plan) {
      const { needs, target } = plan;
      if (plan.held) return null;
      const element = nodes.live(target);
      const open = fields.withPopup();
      if (open && needs.popup && (!needs.focus || nodes.within(element, open))) return null;
      if (open && plan.rule)
        return { change: "covered", message: `the popup of ${up.use("names").describe(open)} is open` };
      if (needs.unlocked && targets.lockHolder()) return targets.lockRefusal();
      const refusal = needs.aim ? missed(plan) : null;
      if (refusal) return refusal;
      const { name } = targets.of(target);
      if (needs.enabled && element.closest(":disabled:not(fieldset), [aria-disabled=true]"))
        return { change: "disabled", message: `${name} is disabled` };
      if (needs.writable && fields.read(target).locked)
        return { change: "disabled", message: "the field is read-only" };
      if (needs.value !== undefined && fields.read(target).value !== needs.value)
        return { change: "moved", message: `${name} holds another value` };
      if (needs.focus && !fields.focus(target)) {
        if (needs.focus === "target") return { change: "unfocused", message: `${name} does not take the focus` };
        // Keys meant for something that takes no focus, such as a canvas, are heard on what holds it.
        plan.target = fields.blur(target);
        targets.watch(plan.target, false);
      }
      const violations = needs.submit ? up.use("forms").violations(plan.target, needs.submit === "enter") : [];
      return violations.length
        ? { change: "invalid", message: "the browser would reject this submit", violations }
        : null;
    },
    /**
     * @param {Plan} plan
     * @returns {ReadBack | undefined} nothing for a plan that enters no text
     */
    after({ target, text }) {
      if (text === undefined) return;
      if (!nodes.node(target)?.isConnected) return { result: "gone", holds: true };
      const { type, value } = fields.read(target);
      if (type === "password") return { result: value === text ? "same" : "secret", holds: value === text };
      if (spaced(value) === spaced(text)) return { result: "same", holds: true };
      const holds = bare(value) === bare(text) && bare(text) !== "";
      return { result: holds ? "reformatted" : "different", holds, value: value.slice(0, 1000) };
    },
  };
});
