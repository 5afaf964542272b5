// What fill and select need to know of the fields that are not typed into: colours, sliders, lists, dates and times.
__underpaint.define("pickers", (up) => {
  const nodes = up.use("nodes");
  const DATED = ["date", "time", "datetime-local", "month", "week"];
  /** How long a change event is waited for, in milliseconds. A page can keep it from its field. */
  const CHANGE_PATIENCE = 1000;

  /**
   * @param {string | null} text
   * @param {number} otherwise
   */
  const numeric = (text, otherwise) =>
    Number.isFinite(Number.parseFloat(text ?? "")) ? Number.parseFloat(text ?? "") : otherwise;

  /**
   * The parts of a date or time input, in the order in which the browser's language shows them.
   * @param {HTMLInputElement} input
   */
  function partsOf({ type, step, value }) {
    if (type === "week") return ["week", "year"];
    /** @param {Intl.DateTimeFormatOptions} options */
    const order = (options) => new Intl.DateTimeFormat(undefined, options).formatToParts(0).map((part) => part.type);
    const seconds = numeric(step, 60) % 60 !== 0 || /:\d\d:\d\d/.test(value);
    const date = order({ year: "numeric", month: "numeric", day: type === "month" ? undefined : "numeric" });
    const time = order({ hour: "numeric", minute: "numeric", second: seconds ? "numeric" : undefined });
    const parts = type === "time" ? time : type === "datetime-local" ? [...date, ...time] : date;
    return parts.filter((part) => part !== "literal");
  }

  /** @param {Element} element */
  function slider(element) {
    const native = element instanceof HTMLInputElement;
    /** @param {string} name */
    const stated = (name) => element.getAttribute(native ? name : `aria-value${name}`);
    const [min, max] = [numeric(stated("min"), 0), numeric(stated("max"), 100)];
    const step = native && element.step !== "any" ? numeric(element.step, 1) : 0;
    return { type: native ? "range" : "slider", value: native ? element.value : (stated("now") ?? ""), min, max, step };
  }

  /** @type {WeakMap<Element, Element>} the colour inputs that buttons are known to open */
  const opened = new WeakMap();

  /** @param {Element} face */
  const inputOf = (face) => opened.get(face) ?? (face instanceof HTMLLabelElement ? face.control : null);

  /** @param {number} id a field, or the label of a colour input */
  function fieldOf(id) {
    const named = nodes.live(id);
    const input = inputOf(named);
    const labelled = input?.matches("input[type=color]");
    return { labelled, element: (labelled && input) || named };
  }

  /** @type {Promise<unknown> | undefined} */
  let change;

  return {
    inputOf,
    /**
     * Makes a button count as the label of the colour input that it opens.
     * @param {Element} button
     * @param {Element} input
     */
    pair: (button, input) => void opened.set(button, input),
    /** @param {number} id a field whose next change event is to be awaited */
    expectChange(id) {
      const options = { once: true, signal: AbortSignal.timeout(CHANGE_PATIENCE) };
      change = new Promise((resolve) => {
        fieldOf(id).element.addEventListener("change", resolve, options);
        options.signal.onabort = resolve;
      });
    },
    /** Waits for that event, and for what the page's handlers put off. */
    async changed() {
      await change;
      await up.use("queries").frames(0);
    },
    /**
     * @param {number} id
     * @returns the options of a select element, or null for any other element
     */
    list(id) {
      const select = nodes.live(id);
      if (!(select instanceof HTMLSelectElement)) return null;
      const options = [...select.options].map((option) => ({
        id: nodes.idOf(option),
        label: option.label.replace(/\s+/g, " ").trim(),
        value: option.value,
        selected: option.selected,
        usable: !option.matches(":disabled") && getComputedStyle(option).display !== "none",
      }));
      const { multiple, size } = select;
      return { options, multiple, inline: multiple || size > 1, mac: navigator.platform.startsWith("Mac") };
    },
    /** @param {number} id */
    read(id) {
      const { labelled, element } = fieldOf(id);
      const open = CSS.supports("selector(:open)") ? element.matches(":open") : null;
      if (element instanceof HTMLSelectElement && !element.multiple) return { type: "select", open };
      if (element.matches("input[type=range], [role=slider]:not(input)")) return slider(element);
      if (!(element instanceof HTMLInputElement)) return { type: "" };
      const { type, value } = element;
      if (type === "color") return { type, value, open, labelled, listed: Boolean(element.list?.options.length) };
      return DATED.includes(type) ? { type: "date", value, format: type, parts: partsOf(element) } : { type: "" };
    },
  };
});
