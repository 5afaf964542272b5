// What a control looks like: its colour, its mark, and whether it is the chosen one. Isolated world.
__underpaint.define("looks", (up) => {
  const nodes = up.use("nodes");
  const STATES = ["aria-pressed", "aria-checked", "aria-selected", "aria-current", "data-active", "data-selected"];
  const CHOSEN =
    /(^|[-_])(active|selected|current|checked|chosen|pressed)$|^(on|sel|(cur|current|active|selected)[-_]?tool)$/i;
  /** @type {Map<string, string>} */
  const converted = new Map();

  /** @param {string} css any colour that CSS knows, in any colour space */
  function convert(css) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!context || !CSS.supports("color", css) || /^(current|inherit|initial|unset|revert|var)/i.test(css)) return "";
    context.fillStyle = css;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
    return alpha < 128 ? "" : `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
  }

  /** @param {Element} element */
  function markOf(element) {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const size = Math.min(width, height);
    if (element instanceof SVGGeometryElement) {
      const fill = element instanceof SVGLineElement ? "" : looks.hex(style.fill);
      if (fill && size > 0) return { color: fill, size };
      return { color: looks.hex(style.stroke), size: Number.parseFloat(style.strokeWidth) };
    }
    if (size > 0 && looks.background(element)) return { color: looks.background(element), size };
    return glyphOf(element);
  }

  /** @param {Element} element */
  function glyphOf(element) {
    for (const pseudo of ["::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      const color = style.content === "none" ? "" : looks.hex(style.backgroundColor);
      if (color) return { color, size: Math.min(Number.parseFloat(style.width), Number.parseFloat(style.height)) || 0 };
    }
    const style = getComputedStyle(element);
    const dot = !element.childElementCount && /^[●•⬤■◼█]$/.test(element.textContent?.trim() ?? "");
    return dot ? { color: looks.hex(style.color), size: Number.parseFloat(style.fontSize) } : { color: "", size: 0 };
  }

  /** @type {LooksModule} */
  const looks = {
    hex(css) {
      if (!css || css.length > 80) return "";
      if (converted.size > 2000) converted.clear();
      if (!converted.has(css)) converted.set(css, convert(css));
      return converted.get(css) ?? "";
    },
    background: (element) => looks.hex(getComputedStyle(element).backgroundColor),
    mark(element) {
      const inner = [...element.querySelectorAll(":not(input)")].slice(0, 8).filter(nodes.shown).map(markOf);
      return [glyphOf(element), ...inner].findLast(({ color }) => color) ?? { color: "", size: 0 };
    },
    statedColor(element, name) {
      const values = ["data-color", "data-colour", "data-value", "color", "value"].map((key) =>
        element.getAttribute(key),
      );
      const code = name.match(/#([\da-f]{6}|[\da-f]{3})\b|rgb\([^)]*\)/i)?.[0];
      const word = name.replace(/\b(colou?r|pen|ink)\b|[\s:]/gi, "");
      return [...values, code, word].map(looks.hex).find(Boolean) ?? "";
    },
    shape(element) {
      const parts = [...element.querySelectorAll("path, use, img, i")].slice(0, 4).map((part) => {
        const drawn = ["d", "href", "xlink:href", "src"].map((name) => part.getAttribute(name)).find(Boolean);
        return drawn?.slice(-60) ?? getComputedStyle(part, "::before").content;
      });
      const { backgroundImage, maskImage } = getComputedStyle(element);
      const pictures = [backgroundImage, maskImage]
        .filter((image) => image.startsWith("url"))
        .map((url) => url.slice(-60));
      return [...parts, ...pictures].filter((part) => part !== "none").join(" ");
    },
    chosen(element) {
      const input = element instanceof HTMLLabelElement ? element.control : element;
      if (input instanceof HTMLInputElement && ["radio", "checkbox"].includes(input.type)) return input.checked;
      const stated = STATES.map((name) => element.getAttribute(name)).find((value) => value !== null);
      if (stated !== undefined) return stated !== "false";
      const state = element.getAttribute("data-state");
      return [...element.classList, state ?? ""].some((name) => CHOSEN.test(name)) || null;
    },
    visible(element) {
      const box = element.getBoundingClientRect();
      // A field is often made transparent and laid over a prettier face.
      const shown = element.checkVisibility({
        visibilityProperty: true,
        opacityProperty: !element.matches("input, select"),
      });
      if (!shown || Math.min(box.width, box.height) < 2 || box.right + scrollX <= 0 || box.bottom + scrollY <= 0)
        return false;
      for (let outer = nodes.parentOf(element); outer && outer !== document.body; outer = nodes.parentOf(outer)) {
        const { overflow, opacity, position } = getComputedStyle(outer);
        const frame = outer.getBoundingClientRect();
        if (opacity === "0" || (overflow !== "visible" && frame.width * frame.height === 0)) return false;
        if (position === "fixed") return frame.left < innerWidth && frame.top < innerHeight;
      }
      return true;
    },
  };
  return looks;
});
