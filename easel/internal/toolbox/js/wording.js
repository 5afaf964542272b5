// The words on and around a control, which are the evidence of what it does. Isolated world.
__underpaint.define("wording", (up) => {
  const nodes = up.use("nodes");
  const MAX_CAPTION = 48;
  const MAX_LEVELS = 6;
  // Classes of styling frameworks say how a thing looks, in words that would mislead: bg-white, text-sm, size-8.
  const UTILITY = new RegExp(
    [
      "[:[/]",
      "^(border|shadow|outline|ring|grid|clearfix|fill|order-.*|no-?print|d-print-.*|btn-.*|(has|is)-.*|material-.*)$",
      "^(bg|text|fill|stroke|border|shadow|size|opacity|outline|ring|font|select|cursor|grid|pointer|blur|scale|line)-" +
        "(?!colou?r|pick|swatch|palette|tool|size$|width|input|slider|range|btn|button|option|control)",
    ].join("|"),
  );
  const TOOLTIPS = `title data-tooltip data-tip data-title data-original-title data-bs-original-title
    data-tippy-content data-tooltip-content data-balloon data-hint tooltip tooltip-content mattooltip`.split(/\s+/);
  const STYLING = /^data-(v-|state|side|align|orientation|radix|prevent|bs-|toggle|slot|variant)/;

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").slice(0, 600).replace(/\s+/g, " ").trim();

  /**
   * The first line of a tooltip that is written in HTML. It is only cut up, and never parsed as markup.
   * @param {string} text
   */
  function firstLine(text) {
    if (!/<\/?[a-z][^>]*>/i.test(text)) return text;
    const lines = text.slice(0, 2000).split(/<\/?(?:br|div|p|li)\b[^>]*>/i);
    return lines.map((line) => tidy(line.replace(/<[^>]*>?/g, " "))).find(Boolean) ?? "";
  }

  /**
   * @param {Node} node
   * @returns {string}
   */
  function textOf(node) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches("select, textarea, script, style, canvas, [hidden]")) return "";
    if (getComputedStyle(node).display === "none") return "";
    const children = [...up.use("names").children(node)];
    return children.slice(0, 80).map(textOf).join(" ");
  }

  /** @param {Element} element */
  function handler(element) {
    const source = ["onclick", "onchange", "oninput"].map((name) => element.getAttribute(name) ?? "").join(" ");
    return source.match(/\w+(?=\()|(?<=\(['"])[\w-]+(?=['"])/g) ?? [];
  }

  /**
   * The text that comes before a node and stands alone, as a heading or a prompt does.
   * @param {Element} start
   * @param {(element: Element) => boolean} holdsControl
   */
  function heading(start, holdsControl) {
    // A prompt reaches along a row of like controls. Only a real heading reaches further.
    let near = true;
    for (let node = start.previousSibling; node; node = node.previousSibling) {
      if (node instanceof Element && holdsControl(node)) {
        near &&= node.localName === start.localName && (node.childElementCount <= 1 || !textOf(node).trim());
        continue;
      }
      if (node instanceof HTMLLabelElement && node.control && !start.contains(node.control)) {
        near &&= node.control.matches("[type=radio], [type=checkbox]");
        continue;
      }
      if (!near && !(node instanceof Element && node.matches("legend, h2, h3, h4, h5, h6"))) continue;
      const text = tidy(textOf(node));
      if (/\p{L}/u.test(text) && !/^[\d.\s]*px$/.test(text)) return text.length <= MAX_CAPTION ? text : "";
    }
    return "";
  }

  /** @type {WordingModule} */
  const wording = {
    name(element) {
      const tooltip = TOOLTIPS.map((name) => element.getAttribute(name)).find(Boolean);
      const label = up.use("names").label(element) || element.querySelector("svg > title")?.textContent || "";
      // A glyph or a shortcut key on the face says less than the tooltip.
      return tidy(firstLine(tooltip && (tooltip.includes("<") || !/\p{L}{2}|\d/u.test(label)) ? tooltip : label)).slice(
        0,
        120,
      );
    },
    code(element) {
      const data = [...element.attributes]
        .filter(({ name }) => name.startsWith("data-") && !STYLING.test(name))
        .map(({ name, value }) => `${name.slice(5)} ${firstLine(value).slice(0, 60)}`);
      const classes = [...element.classList].filter((name) => !UTILITY.test(name));
      const value = element.matches("button, [type=radio]") ? element.getAttribute("value") : "";
      const named = ["id", "name", "icon", "tool", "label", "title"].map((name) =>
        firstLine(element.getAttribute(name) ?? ""),
      );
      const custom = element.localName.includes("-") ? element.localName : "";
      // Icon sets end a name with its style, as in pencil-fill.
      const plain = classes.map((name) => name.replace(/(?<=\w)-(fill|line|outline|solid)$/, ""));
      return tidy([...named, custom, value, ...plain, ...data, ...handler(element)].join(" "));
    },
    icons(element) {
      const box = element.getBoundingClientRect();
      // Those of a pop-over that the control holds are not its own.
      const onFace = (/** @type {Element} */ icon) => {
        const holder = icon.parentElement?.closest("div, ul");
        if (!holder || holder === element || !element.contains(holder) || !element.checkVisibility()) return true;
        const { left, top, right, bottom } = holder.getBoundingClientRect();
        return holder.checkVisibility() && left < box.right && right > box.left && top < box.bottom && bottom > box.top;
      };
      const icons = [...element.querySelectorAll("i, svg, use, img, span, [icon]")].filter(onFace);
      const parts = icons.slice(0, 6).map((icon) => {
        const address = icon.getAttribute("href") ?? icon.getAttribute("xlink:href") ?? icon.getAttribute("src") ?? "";
        const file = address.startsWith("data:") ? "" : address.replace(/^.*[/#]|\.\w+(\?.*)?$/g, "");
        return `${wording.code(icon)} ${file}`;
      });
      return tidy(parts.join(" "));
    },
    text: (element) => tidy(textOf(element)),
    captions(cell, holdsControl, surface) {
      const captions = [];
      /** @type {Element | null} */
      let level = cell;
      for (let depth = 0; level && depth < MAX_LEVELS; depth++) {
        captions.push(heading(level, holdsControl));
        level = nodes.parentOf(level);
        if (!level || level === document.body || nodes.within(level, surface)) break;
        const labelled = level.matches("[aria-label], [aria-labelledby]") ? up.use("names").label(level) : "";
        captions.push(tidy(`${labelled} ${wording.code(level)}`));
      }
      return captions.filter(Boolean);
    },
  };
  return wording;
});
