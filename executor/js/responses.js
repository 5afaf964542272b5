// Tells what an app does in answer to a press or a key from a change that would send the input astray.
__underpaint.define("responses", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  /** A control that takes on one of these words under a press is not clicked. Words can forbid a change, and never excuse one. */
  const GRAVE =
    /\b(delete|remove|erase|discard|destroy|wipe|clear|reset|buy|pay|purchase|order|checkout|subscribe|send|submit|publish|transfer|confirm|approve|sign ?out|log ?out)\b/gi;

  /** @param {Element} element */
  const wordsOf = (element) => `${names.label(element)} ${names.words(element)}`;

  /** @param {Element} element what it acts on, whatever it is called */
  function subjectOf(element) {
    const { role, link, context } = up.use("meanings").of(element, false);
    return JSON.stringify([role, link, context]);
  }

  return {
    /**
     * Notes how a target is as its press arrives.
     * @param {Element} element
     * @param {number} x
     * @param {number} y
     * @returns {Pressed}
     */
    pressed(element, x, y) {
      const [words, subject, beneath] = [wordsOf(element), subjectOf(element), document.elementsFromPoint(x, y)];
      const focusedBefore = nodes.focused();
      return {
        renamedItself() {
          const gained = wordsOf(element).match(GRAVE) ?? [];
          return (
            gained.every((word) => words.toLowerCase().includes(word.toLowerCase())) && subjectOf(element) === subject
          );
        },
        needsNoClick: () =>
          element.isConnected
            ? up.use("fields").takesText(element) && nodes.focused() === element
            : element.matches("[role=option]"),
        gaveWay() {
          const hit = nodes.at(x, y);
          if (!hit || hit === document.documentElement) return true; // a menu that opens often turns the page inert
          if (!element.isConnected || !nodes.shown(element)) return beneath.includes(hit);
          const focused = nodes.focused();
          const opened =
            focused !== focusedBefore && focused !== document.body && !nodes.within(focused ?? element, element);
          const popup = focused?.closest("[role=menu], [role=listbox], [role=presentation], [popover]");
          return (
            element.closest("[aria-expanded=true]") !== null ||
            (opened && (popup ? nodes.within(popup.parentElement ?? popup, hit) : up.use("fields").takesText(hit)))
          );
        },
      };
    },
  };
});
