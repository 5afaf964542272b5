// Tests what wait and expect ask of a document.
__underpaint.define("conditions", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];

  /** @typedef {{id: number, selector: string, text: string, value: string | null, state: string}} Condition */

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  /** @param {string} text */
  const quote = (text) => JSON.stringify(text.length > 100 ? `${text.slice(0, 99)}…` : text);

  /** @param {Element} element */
  const fieldOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

  /**
   * The text that an element shows, through shadow roots.
   * @param {Element} element
   * @returns {string}
   */
  function shownText(element) {
    const style = getComputedStyle(element);
    if (element.matches("script, style, head, canvas") || (style.display !== "contents" && !element.checkVisibility()))
      return "";
    if (element.matches("input, textarea, select")) return names.secret(element) ? " " : ` ${valuesOf(element)[0]} `;
    const legible = style.visibility === "visible" && !element.matches("details:not([open])");
    let text = "";
    for (const child of names.children(element)) {
      text += child instanceof Element ? shownText(child) : child instanceof Text && legible ? child.data : "";
    }
    return /^(inline|contents)/.test(style.display) && element.localName !== "br" ? text : ` ${text} `;
  }

  /**
   * @param {Element} element
   * @returns {string[]} what it holds, the form that a person sees first
   */
  function valuesOf(element) {
    if (element instanceof HTMLSelectElement)
      return [[...element.selectedOptions].map((option) => option.label).join(", "), element.value];
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return [element.value];
    return [element.getAttribute("aria-valuenow") ?? tidy(shownText(element))];
  }

  /**
   * @param {Element} element
   * @param {Condition} condition
   * @returns {string} how the element falls short, or ""
   */
  function shortfall(element, { text, value, state }) {
    const field = fieldOf(element);
    const disabled = field.matches(":disabled, [aria-disabled=true]");
    const checked = field.matches(":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true]");
    if (/abled$/.test(state) && disabled !== (state === "disabled"))
      return disabled ? "it is disabled" : "it is enabled";
    if (/checked$/.test(state) && checked !== (state === "checked"))
      return checked ? "it is checked" : "it is unchecked";
    if (value !== null && !valuesOf(field).includes(value)) {
      return names.secret(field) ? "it holds something else" : `it holds ${quote(valuesOf(field)[0])}`;
    }
    const shown = text ? tidy(shownText(element)) : "";
    if (shown.includes(tidy(text))) return "";
    return element === document.documentElement ? "that text is not on the page" : `it reads ${quote(shown)}`;
  }

  return {
    /**
     * @param {string} selector
     * @returns the ids of the elements that match it and hold a canvas
     */
    elements(selector) {
      const canvases = nodes.all("canvas");
      const holders = nodes.all(selector).filter((element) => canvases.some((canvas) => nodes.within(element, canvas)));
      return holders.map((element) => nodes.idOf(element));
    },

    /**
     * @param {Condition} condition
     * @returns for each element that it is about and that is shown, how it falls short, or ""
     */
    test(condition) {
      const { id, selector } = condition;
      const elements = selector ? nodes.all(selector) : [id ? nodes.node(id) : document.documentElement];
      const isShown = (/** @type {Element} */ element) =>
        element === document.documentElement || (element.isConnected && nodes.shown(element));
      return elements.flatMap((element) => (element && isShown(element) ? [shortfall(element, condition)] : []));
    },
  };
});
