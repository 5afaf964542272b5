// The keyboard's side of aiming: focus, and what a field holds.
__underpaint.define("fields", (up) => {
  const nodes = up.use("nodes");
  const NOT_TEXT = ["button", "checkbox", "file", "hidden", "image", "radio", "reset", "submit"];

  /** @param {Element} element */
  const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

  return {
    /** @param {Element | null} element */
    takesText: (element) =>
      element instanceof HTMLElement &&
      (isField(element) ? !NOT_TEXT.includes(element.type) : element.isContentEditable),
    /** @returns the field whose list or picker the browser is showing, outside the page */
    withPopup() {
      const open = "select:open, input:open";
      if (!CSS.supports("selector(:open)")) return null;
      const field = nodes.focused()?.matches(open) ? nodes.focused() : document.querySelector(open);
      return field && getComputedStyle(field).appearance !== "base-select" ? field : null;
    },
    /** @returns the id of the element that keys go to, or 0 when that is in another frame */
    focused() {
      const element = nodes.focused() ?? document.documentElement;
      const elsewhere = element instanceof HTMLIFrameElement || (window !== top && !document.hasFocus());
      return elsewhere ? 0 : nodes.idOf(element);
    },
    /**
     * @param {number} id
     * @returns whether the element took the focus
     */
    focus(id) {
      const element = /** @type {HTMLElement} */ (nodes.live(id));
      if (!nodes.within(element, nodes.focused()) || !document.hasFocus()) element.focus({ preventScroll: true });
      return nodes.within(element, nodes.focused());
    },
    /**
     * Puts the focus where a click on an element that takes none would: on a container, or else on the document.
     * @param {number} id
     */
    blur(id) {
      const container = nodes.live(id).closest("[tabindex]");
      if (container instanceof HTMLElement) container.focus({ preventScroll: true });
      if (container && container === nodes.focused()) return nodes.idOf(container);
      const focused = nodes.focused();
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
      window.focus();
      return nodes.idOf(document.documentElement);
    },
    /**
     * @param {number} id
     * @returns the field's type ("" for something that takes no text) and what it holds
     */
    read(id) {
      const element = nodes.live(id);
      if (isField(element) && element.type === "text" && up.use("names").secret(element)) {
        return { type: "password", value: element.value, locked: element.readOnly };
      }
      if (isField(element)) {
        return {
          type: NOT_TEXT.includes(element.type) ? "" : element.type,
          value: element.value,
          locked: element.readOnly,
        };
      }
      const editable = element instanceof HTMLElement && element.isContentEditable;
      // biome-ignore lint/performance/useDomNodeTextContent: what was typed includes its line breaks, which are elements.
      return { type: editable ? "editable" : "", value: editable ? element.innerText : "", locked: false };
    },
  };
});
