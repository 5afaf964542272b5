// The guard's rules for keys: they go to the target, and what went down comes up.
__underpaint.define("keys", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
  /** @type {Set<string>} the keys that the page has seen go down */
  const down = new Set();

  return {
    /** @param {KeyboardEvent} event */
    isModifier: (event) => MODIFIERS.includes(event.key),
    /** @param {KeyboardEvent} event one that reaches the page */
    passed(event) {
      if (event.type === "keydown") down.add(event.code);
    },
    /**
     * @param {KeyboardEvent} event a keyup
     * @returns whether the page saw the key go down
     */
    release: (event) => down.delete(event.code),
    /**
     * @param {Run} run whose watch moves on to an editor that its first key opened
     * @returns {Refusal | null}
     */
    check(run) {
      const focused = nodes.focused() ?? document.documentElement;
      const { takesText } = up.use("fields");
      const inside = nodes.within(run.watch.element, focused);
      if (!inside && run.typed === 1 && !takesText(run.watch.element) && takesText(focused) && !names.secret(focused)) {
        up.use("targets").watch(nodes.idOf(focused), false);
        run.watch = up.use("targets").of(nodes.idOf(focused));
        return null;
      }
      const changed = run.watch.changed(false);
      // Typing may change a label, as a character count does.
      if (changed && (run.began === 0 || changed.change !== "relabelled")) return changed;
      return inside
        ? null
        : { change: "unfocused", message: `${run.watch.name} lost the focus to ${names.describe(focused)}` };
    },
  };
});
