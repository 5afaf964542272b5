// What elements are called, and what kind of thing each is. Isolated world.
__underpaint.define("names", (up) => {
  const nodes = up.use("nodes");
  const longestName = 200;
  /** @type {Record<string, string>} */
  const inputRoles = {
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    text: "textbox",
    search: "searchbox",
  };
  /** @type {Record<string, string>} */
  const tagRoles = { button: "button", summary: "button", select: "select", textarea: "textbox", iframe: "frame" };
  /** @type {WeakSet<Element>} */
  const secrets = new WeakSet();

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").slice(0, 2000).replace(/\s+/g, " ").trim().slice(0, longestName);

  /**
   * The words that an element shows, through shadow roots and slots, without those in fields.
   * @param {Element} element
   * @returns {string}
   */
  function words(element) {
    let text = "";
    for (const child of names.children(element)) {
      if (text.trim().length > longestName) break;
      if (child instanceof Text) text += child.data;
      if (!(child instanceof Element) || child.matches("input, select, textarea, script, style, desc")) continue;
      const { display, visibility } = getComputedStyle(child);
      if ((display === "none" && child.localName !== "title") || visibility === "hidden") continue;
      const inner = words(child);
      const own = inner.trim() ? inner : ` ${child.getAttribute("aria-label") ?? child.getAttribute("alt") ?? inner} `;
      text += display === "inline" || display === "contents" ? own : ` ${own} `;
    }
    return text;
  }

  /** @param {Element} element */
  function referenced(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    return ids.map((id) => root.getElementById?.(id)?.textContent ?? "").join(" ");
  }

  /** @param {Element} element */
  function content(element) {
    if (element instanceof HTMLInputElement && inputRoles[element.type] === "button") {
      return element.value || element.alt || (element.type === "button" ? "" : element.type);
    }
    if (element.matches("input, textarea, select, progress, meter")) {
      const field = /** @type {HTMLInputElement} */ (element);
      const labels = [...(field.labels ?? [])];
      return (
        tidy(labels.map(words).join(" ")) ||
        element.getAttribute("placeholder") ||
        (field.title ? "" : labels[0]?.title)
      );
    }
    if (element instanceof SVGSVGElement) return element.querySelector(":scope > title")?.textContent;
    if (element instanceof HTMLElement && element.isContentEditable) return "";
    return element.matches("canvas, iframe, html, body, form, dialog, [role=textbox]") ? "" : words(element);
  }

  /** @type {NamesModule} */
  const names = {
    children(element) {
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      return assigned.length ? assigned : (nodes.shadowOf(element) ?? element).childNodes;
    },
    label: (element) =>
      tidy(referenced(element)) ||
      tidy(element.getAttribute("aria-label")) ||
      tidy(content(element)) ||
      tidy(element.getAttribute("alt") ?? element.getAttribute("title")),
    words: (element) => tidy(words(element)),
    role(element) {
      const declared = element.getAttribute("role")?.trim().split(/\s+/)[0].toLowerCase();
      if (declared && declared !== "none" && declared !== "presentation") return declared;
      if (element instanceof HTMLInputElement) return inputRoles[element.type] ?? element.type;
      if (element.matches("a[*|href], area[href]")) return "link";
      if (element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable)
        return "textbox";
      return Object.hasOwn(tagRoles, element.localName) ? tagRoles[element.localName] : "";
    },
    secret(element) {
      const masked = getComputedStyle(element).getPropertyValue("-webkit-text-security");
      if (element.matches("input[type=password], input[autocomplete*=password]") || (masked && masked !== "none"))
        secrets.add(element);
      return secrets.has(element);
    },
    stale: (element) => up.use("meanings").stale(element),
    describe(element) {
      if (!element) return "nothing";
      const id = element.getAttribute("id");
      const suffix = id ? `#${id}` : element.classList.length ? `.${element.classList[0]}` : "";
      const label = names.label(element);
      const quoted = label ? ` ${JSON.stringify(label.length > 40 ? `${label.slice(0, 39)}…` : label)}` : "";
      return `${element.localName}${suffix.slice(0, 40).replace(/[^\w#.-]/g, "_")}${quoted}`;
    },
  };

  // A field stays secret after a "show password" button has changed its type.
  new MutationObserver((records) => {
    for (const { target, oldValue } of records)
      if (oldValue === "password") secrets.add(/** @type {Element} */ (target));
  }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  return names;
});
