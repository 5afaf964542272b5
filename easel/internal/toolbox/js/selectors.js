// Selectors that outlive a reload, for profiles. Isolated world.
__underpaint.define("selectors", (up) => {
  const nodes = up.use("nodes");
  const NAMING = ["data-testid", "data-test", "data-tool", "data-action", "data-mode", "name"];
  const VALUED = ["data-color", "data-colour", "data-size", "data-width", "data-value"];
  const GENERATED = /\d{3}|[:«]|_r_|^(css|sc|jsx|svelte|ng|radix|headlessui|mui)-|[a-z]\d+[a-z]|[A-Z]{2}[a-z]*[A-Z\d]/;
  const STATE = /active|select|current|check|open|clos|focus|hover|press|disab|show|hid|visib|^(is|has)-|^(on|off)$/i;

  /**
   * @param {Element} element
   * @param {string} name
   */
  function attribute(element, name) {
    const value = element.getAttribute(name);
    return value && value.length <= 60 && !/["\\\n>]/.test(value) ? `[${name}="${value}"]` : "";
  }

  /**
   * @param {Element} element
   * @returns {string[]} ways to name the element without its ancestors, best first
   */
  function steps(element) {
    const tag = CSS.escape(element.localName);
    const id = element.getAttribute("id");
    // On one of a row, a value says which one it is. On a lone control it is the current setting.
    const row = [...(element.parentElement?.children ?? [])];
    const valued = VALUED.filter((name) => row.filter((other) => other.hasAttribute(name)).length > 2);
    const classes = [...element.classList]
      .filter((name) => /^[a-z][\w-]*$/i.test(name) && !GENERATED.test(name) && !STATE.test(name))
      .map((name) => `.${name}`);
    // A control that shows the current setting will come to have the value of each in turn.
    const mirrored = valued.some((name) => element.parentElement?.closest(`:has(> [${name}]):has(> * [${name}])`));
    const worded = ["aria-label", "title"].filter((name) => !/[:(]/.test(element.getAttribute(name) ?? ""));
    const tests = [
      element.matches("[type=radio][value]") ? attribute(element, "name") + attribute(element, "value") : "",
      ...NAMING.map((name) => attribute(element, name)),
      ...valued.map((name) => attribute(element, name).replace(/^(?=.)/, (mirrored && classes[0]) || "")),
      ...worded.map((name) => attribute(element, name)),
      ...classes,
    ];
    return [
      ...(id && !GENERATED.test(id) ? [`#${CSS.escape(id)}`] : []),
      ...tests.filter(Boolean).map((test) => tag + test),
      ...(element.matches("canvas, body, table, nav, aside, header, footer, main, form") ? [tag] : []),
    ];
  }

  /**
   * @param {Element} element
   * @returns {string} a selector within the element's own document or shadow root
   */
  function local(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    /** @param {string} selector */
    const unique = (selector) => root.querySelectorAll(selector).length === 1;
    const own = steps(element);
    const direct = own.find(unique);
    if (direct) return direct;
    const parent = element.parentElement;
    for (const wrapper of parent?.localName === "label" ? steps(parent) : []) {
      if (unique(`${wrapper} > ${element.localName}`)) return `${wrapper} > ${element.localName}`;
    }
    const tag = CSS.escape(element.localName);
    const place = [...(element.parentNode?.children ?? [])].filter((other) => other.localName === element.localName);
    const above = parent ? `${local(parent)} > ` : root instanceof ShadowRoot ? ":host > " : "";
    const nth = `${above}${tag}:nth-of-type(${place.indexOf(element) + 1})`;
    return [...own, tag].map((step) => above + step).find(unique) ?? nth;
  }

  /** @type {SelectorsModule} */
  const selectors = {
    of(element) {
      const root = element.getRootNode();
      const selector = local(element);
      if (root instanceof ShadowRoot) return `${selectors.of(root.host)} >>> ${selector}`;
      return selector;
    },
    match(selector) {
      const [first, ...rest] = selector.split(">>>");
      let found = [...document.querySelectorAll(first)];
      if (!found.length) found = nodes.all(first);
      for (const part of rest)
        found = found.flatMap((host) => [...(nodes.shadowOf(host)?.querySelectorAll(part) ?? [])]);
      return found;
    },
  };
  return selectors;
});
