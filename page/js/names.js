// What elements are called. Isolated world.
__underpaint.define("names", () => {
  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").slice(0, 2000).replace(/\s+/g, " ").trim().slice(0, 200);

  /** @param {Element} element */
  function referenced(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    return ids.map((id) => root.getElementById?.(id)?.textContent ?? "").join(" ");
  }

  /** @param {Element} element */
  function content(element) {
    if (element instanceof HTMLInputElement && ["button", "submit", "reset"].includes(element.type)) return element.value;
    if (element.matches("input, textarea, select")) {
      const labels = [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
      const words = labels.flatMap((label) => [...label.childNodes].filter((child) => !child.contains(element)));
      return tidy(words.map((child) => child.textContent).join(" ")) || element.getAttribute("placeholder");
    }
    if (!(element instanceof HTMLElement)) return element.querySelector(":scope > title")?.textContent;
    if (element.isContentEditable || element.matches("canvas, iframe, html, body")) return "";
    const picture = element.querySelector("img[alt], [aria-label]");
    return tidy(element.innerText) || picture?.getAttribute("alt") || picture?.getAttribute("aria-label");
  }

  /** @type {NamesModule} */
  const names = {
    label: (element) =>
      tidy(referenced(element)) ||
      tidy(element.getAttribute("aria-label")) ||
      tidy(content(element)) ||
      tidy(element.getAttribute("alt") ?? element.getAttribute("title")),
    describe(element) {
      if (!element) return "nothing";
      const id = element.getAttribute("id");
      const suffix = id ? `#${id}` : element.classList.length ? `.${element.classList[0]}` : "";
      const label = names.label(element);
      const quoted = label ? ` ${JSON.stringify(label.length > 40 ? `${label.slice(0, 39)}…` : label)}` : "";
      return `${element.localName}${suffix.slice(0, 40)}${quoted}`;
    },
  };
  return names;
});
