// Finds the switch that turns on a Flutter app's semantics. It is the one thing that is pressed unasked, so an
// element has to be just what Flutter makes, and a click on it must be able to set off nothing else.
__underpaint.define("flutter", (up) => {
  const nodes = up.use("nodes");
  /** The elements that Flutter puts the switch in. Any other might take the click as its own. */
  const HOLDERS = "html, body, flutter-view, flt-glass-pane";
  /** @type {WeakSet<Element>} */
  const pressed = new WeakSet();

  /** @param {Element} element */
  function isSwitch(element) {
    for (let outer = nodes.parentOf(element); outer; outer = nodes.parentOf(outer))
      if (!outer.matches(HOLDERS)) return false;
    const { width, height, right, bottom } = element.getBoundingClientRect();
    const isParked = width === 1 && height === 1 && (right <= 0 || bottom <= 0);
    return isParked && element.role === "button" && !element.hasChildNodes() && !element.shadowRoot;
  }

  return {
    /** @returns the id of a switch that has not been pressed, or 0 */
    find() {
      const shadow = document.querySelector("flt-glass-pane")?.shadowRoot;
      if (!shadow) return 0;
      const all = [document, shadow].flatMap((root) => [...root.querySelectorAll("flt-semantics-placeholder")]);
      return all.length === 1 && !pressed.has(all[0]) && isSwitch(all[0]) ? nodes.idOf(all[0]) : 0;
    },
    /** @param {number} id */
    notePress(id) {
      const element = nodes.node(id);
      if (element) pressed.add(element);
    },
  };
});
