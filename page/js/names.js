// What elements are called, and what kind of thing each is. Isolated world.
__underpaint.define("names", (up) => {
  const nodes = up.use("nodes");
  const longestName = 200;
  const largestIcon = 96;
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
  const fields = "input, textarea, select, progress, meter";
  /** The attributes from which browsers and the common tooltip libraries take their text. */
  const tooltips = `title data-tooltip data-tooltip-content data-tip data-tippy-content data-title data-original-title
    data-bs-title data-bs-original-title data-balloon data-hint mattooltip uk-tooltip tooltip`.split(/\s+/);
  /** @type {WeakSet<Element>} */
  const secrets = new WeakSet();
  /** @type {Map<Element, string> | null} the names found so far in one reading of the document */
  let known = null;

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

  /**
   * The text of a ::before or ::after, or its alternative text. The glyphs of icon fonts are left out.
   * @param {Element} element
   * @param {"::before" | "::after"} part
   */
  function generated(element, part) {
    // Each property of a part that is not there costs a resolution of its style.
    const style = getComputedStyle(element, part);
    const { content } = style;
    const display = content.includes('"') ? style.display : "none";
    if (display === "none") return "";
    /** @type {string[]} */
    const tokens = content.match(/url\("(\\.|[^"])*"\)|"(\\.|[^"])*"|\//g) ?? [];
    const alternative = tokens.lastIndexOf("/");
    const text = tokens
      .slice(alternative + 1)
      .map((token) => (token[0] === '"' ? token.slice(1, -1) : ""))
      .join("")
      .replace(/\\([\da-f]{1,6} ?)|\\(.)/gi, (_, control, letter) => (control ? " " : letter))
      .replace(/\p{Co}/gu, "");
    return display === "inline" && alternative < 0 ? text : ` ${text} `;
  }

  /** @typedef {{root: Element, referenced: boolean, hidden: boolean}} Walk hidden: a hidden label counts whole */

  /** @type {(element: Element, walk: Walk) => string} */
  function fromContent(element, walk) {
    let text = generated(element, "::before");
    for (const child of names.children(element)) {
      if (text.trim().length > longestName) break;
      if (child instanceof Text) text += child.data.replace(/\p{Co}/gu, "");
      // A field inside a label would give its value, which may be secret and changes as it is filled in.
      if (!(child instanceof Element) || child.matches("input, select, textarea, script, style, desc, title")) continue;
      const { display, visibility } = getComputedStyle(child);
      const unseen = display === "none" || visibility === "hidden" || child.getAttribute("aria-hidden") === "true";
      if (child === walk.root || (unseen && !walk.hidden)) continue;
      const given = givenName(child, walk);
      const own = given || fromContent(child, walk);
      const flows = !given && child.localName !== "br" && (display === "inline" || display === "contents");
      text +=
        own.trim() || !child.hasAttribute("title") ? (flows ? own : ` ${own} `) : ` ${child.getAttribute("title")} `;
    }
    return text + generated(element, "::after");
  }

  /**
   * The name that an element's attributes or its own markup give it.
   * @type {(element: Element, walk: Walk) => string}
   */
  function givenName(element, walk) {
    const labels = walk.referenced ? [] : (element.ariaLabelledByElements ?? []);
    const referenced = labels.map((label) => {
      const hidden =
        !label.checkVisibility({ visibilityProperty: true }) || label.closest("[aria-hidden=true]") !== null;
      const inner = { ...walk, referenced: true, hidden };
      return givenName(label, inner) || tidy(fromContent(label, inner)) || label.getAttribute("title");
    });
    return tidy(referenced.join(" ")) || tidy(element.getAttribute("aria-label")) || tidy(nativeName(element, walk));
  }

  /** @type {(element: Element, walk: Walk) => string | null | undefined} */
  function nativeName(element, walk) {
    const field = /** @type {HTMLInputElement} */ (element);
    const labels = element === walk.root ? [...(field.labels ?? [])] : [];
    const labelled = tidy(labels.map((label) => label.ariaLabel || fromContent(label, walk)).join(" "));
    if (labelled) return labelled;
    if (element instanceof HTMLInputElement && inputRoles[element.type] === "button")
      return element.alt || element.value || (element.type === "button" || element.title ? "" : element.type);
    if (element instanceof SVGElement) return element.querySelector(":scope > title")?.textContent;
    return element.getAttribute("alt");
  }

  /**
   * The accessible name, by the steps of the W3C's computation. Where that finds none, what a person sees on hovering.
   * @param {Element} element
   */
  function label(element) {
    const walk = { root: element, referenced: false, hidden: false };
    const contentless =
      element.matches(`${fields}, canvas, iframe, html, body, form, dialog, [role=textbox], [role=searchbox]`) ||
      (element instanceof HTMLElement && element.isContentEditable);
    return (
      givenName(element, walk) ||
      (contentless ? "" : tidy(fromContent(element, walk))) ||
      tidy(element.getAttribute("title")) ||
      tidy(element.getAttribute("placeholder") ?? element.getAttribute("aria-placeholder")) ||
      tidy(/** @type {HTMLInputElement} */ (element).labels?.[0]?.title) ||
      names.tooltip(element)
    );
  }

  /** @type {(element: Element, name: string) => string} */
  function remember(element, name) {
    known?.set(element, name);
    return name;
  }

  /** @type {NamesModule} */
  const names = {
    children(element) {
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      return assigned.length ? assigned : (nodes.shadowOf(element) ?? element).childNodes;
    },
    label: (element) => known?.get(element) ?? remember(element, label(element)),
    during(reading) {
      known = new Map();
      try {
        return reading();
      } finally {
        known = null;
      }
    },
    tooltip: (element) => tidy(tooltips.map((name) => element.getAttribute(name)).find(Boolean)),
    isIcon(element) {
      if (!element.hasAttributes() || !(names.tooltip(element) || element.ariaLabel)) return false;
      const { width, height } = element.getBoundingClientRect();
      return (
        Math.max(width, height) <= largestIcon &&
        !element.matches(
          "img[alt]:not([alt='']), [role=img], canvas, iframe, :has(a, button, input, canvas, [title])",
        ) &&
        !element.parentElement?.closest("a[href], button, label, [role=button], [onclick]:not(:has(> * + *))") &&
        !/[\p{L}\p{N}]/u.test(element.textContent ?? "")
      );
    },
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
