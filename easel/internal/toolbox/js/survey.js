// Lists a document's controls with the facts from which Go judges them. It changes nothing. Isolated world.
__underpaint.define("survey", (up) => {
  const nodes = up.use("nodes");
  const looks = up.use("looks");
  const wording = up.use("wording");
  const handleOf = up.use("handles").of;
  const MAX_CONTROLS = 1500;
  const FIELDS = "input:not([type=hidden]), select, [role=slider]";
  const ROLES = ["button", "radio", "option", "menuitem", "menuitemradio", "switch", "checkbox", "tab"];
  const BUTTONS = `button, summary, a[href], ${ROLES.map((role) => `[role=${role}]`).join(", ")}`;
  const OPENERS = `summary, [aria-expanded], [aria-haspopup]:not([aria-haspopup=false]), .has-dropdown, .dropdown-toggle,
    [data-toggle=dropdown], [data-bs-toggle=dropdown]`;
  const NOWHERE = /^(#|#!|javascript:\s*(void\s*\(?0\)?)?;?)$/;
  const PRESSES = ["click", "mousedown", "pointerdown"];

  /**
   * A radio button or a colour input is often hidden, and pressed through its label.
   * @param {Element} element
   */
  function faceOf(element) {
    if (!(element instanceof HTMLInputElement)) return element;
    const { width, height } = element.getBoundingClientRect();
    const unreachable =
      !looks.visible(element) || Math.min(width, height) < 6 || getComputedStyle(element).pointerEvents === "none";
    const faced = ["radio", "checkbox"].includes(element.type) || (element.type === "color" && unreachable);
    return (faced && [...(element.labels ?? [])].find(looks.visible)) || element;
  }

  /**
   * @param {Element} element
   * @param {Heard} heard
   */
  const pressed = (element, heard) => heard[nodes.idOf(element)]?.some((type) => PRESSES.includes(type)) ?? false;

  /**
   * Whether an element could be a field of colours to pick from, by its looks.
   * @param {Element} element
   */
  function isPicker(element) {
    const { width, height } = element.getBoundingClientRect();
    if (Math.max(width, height) < 80 || Math.max(width, height) > 400 || element.matches(`${FIELDS}, ${BUTTONS}`))
      return false;
    // The element that listens often only holds the one that shows the colours.
    const painted = [element, ...[...element.children].slice(0, 3)].some((part) => {
      const box = part.getBoundingClientRect();
      const strip = part instanceof HTMLImageElement && Math.max(width, height) >= 3 * Math.min(width, height);
      const colours =
        strip || part instanceof HTMLCanvasElement || getComputedStyle(part).backgroundImage.includes("gradient");
      return colours && box.width * box.height >= 0.9 * width * height;
    });
    return painted && !element.textContent?.trim() && !element.querySelector(`${FIELDS}, ${BUTTONS}`);
  }

  /**
   * Whether an element that is not a control by its markup behaves or looks like one.
   * @param {Element} element
   * @param {Heard} heard
   */
  function improvised(element, heard) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width > 260 || height > 90 || element.matches("label, option")) return false;
    // A button that holds fields is only their frame.
    if (element.closest(BUTTONS) && !element.closest(BUTTONS)?.querySelector(FIELDS)) return false;
    // A control may hold its own pop-over, which does not count while it is closed.
    const shows = (/** @type {Element} */ part) => faceOf(part).checkVisibility();
    const inner = [...element.querySelectorAll(`${FIELDS}, ${BUTTONS}`)];
    if (inner.some(shows) || nodes.shadowOf(element)?.querySelector(BUTTONS)) return false;
    const parent = nodes.parentOf(element);
    // A container may listen for the presses on all that it holds.
    const holds = (/** @type {Element} */ part) =>
      part instanceof HTMLElement && part.childElementCount > 2 && shows(part);
    const mixed = new Set([...element.children].map((child) => child.localName)).size > 1;
    const pressable = pressed(element, heard) || element.matches("[aria-disabled]");
    const pointed = (/** @type {Element} */ part) => getComputedStyle(part).cursor === "pointer";
    const named =
      (mixed || width <= 64) &&
      (pressable || pointed(element)) &&
      height <= 64 &&
      element.matches("[aria-label], [title]");
    if (!parent || [...(named ? [] : [element]), ...element.querySelectorAll("*")].some(holds)) return false;
    if (pressable) return true;
    if (pointed(element) && !pointed(parent)) return true;
    if (element.matches("[data-tool], [data-color], [data-colour], [data-size]")) return true;
    // A row of blank options that are each drawn on a small canvas.
    const drawn = element.childElementCount === 1 && element.firstElementChild instanceof HTMLCanvasElement;
    if (drawn && Math.max(width, height) <= 64 && parent.childElementCount > 2 && pressed(parent, heard)) return true;
    const chip = Math.max(width, height) <= 64 && !element.childElementCount && !element.textContent?.trim();
    if (!chip || parent.childElementCount <= 2 || looks.background(element) === "") return false;
    // The chequers under a colour are no control.
    const top = nodes.at(x + width / 2, y + height / 2);
    return top === element || top?.parentElement !== parent;
  }

  /**
   * @param {Heard} heard
   * @param {Element | null} surface
   */
  function gather(heard, surface) {
    /** @type {Set<Element>} */
    const found = new Set();
    /** @param {Element} element */
    const nested = (element) => {
      for (let outer = nodes.parentOf(element); outer; outer = nodes.parentOf(outer)) if (found.has(outer)) return true;
      return false;
    };
    /** @type {Element | null} */
    let slider = null;
    for (const element of nodes.all("body *, :host *")) {
      if (found.size >= MAX_CONTROLS) break;
      if (slider?.contains(element)) continue;
      if (handleOf(element) && looks.visible(element) && !nodes.within(surface ?? element, surface && element)) {
        slider = element;
        found.add(element);
      } else if (element.matches(`${FIELDS}, ${BUTTONS}`)) {
        if (element.matches(BUTTONS) && element.querySelector(FIELDS)) continue;
        if (looks.visible(faceOf(element))) found.add(faceOf(element));
      } else if (!nodes.within(surface ?? element, surface && element)) {
        if (!(pressed(element, heard) && isPicker(element)) && !improvised(element, heard)) continue;
        if (looks.visible(element) && !nested(element) && !element.closest("label")?.control) found.add(element);
      }
    }
    return [...found];
  }

  /** @param {Element} element */
  function kindOf(element) {
    if (element instanceof HTMLSelectElement) return "select";
    if (element instanceof HTMLInputElement) {
      return ["radio", "checkbox", "button", "submit", "reset", "image"].includes(element.type)
        ? "button"
        : element.type;
    }
    if (element.matches("[role=slider]")) return "range";
    return isPicker(element) ? "picker" : "button";
  }

  /**
   * Whether an anchor goes nowhere, or only names the canvas that it is a tool of.
   * @param {string} address
   */
  const staysPut = (address) =>
    NOWHERE.test(address) ||
    (address.startsWith("#") && document.getElementById(address.slice(1)) instanceof HTMLCanvasElement);

  /**
   * @param {Element} element
   * @returns {string} why pressing the element would do more than set a tool
   */
  function hazardOf(element) {
    for (let outer = /** @type {Element | null} */ (element); outer; outer = nodes.parentOf(outer)) {
      const address = outer.localName === "a" ? outer.getAttribute("href") : null;
      if (outer.matches("[role=link]") || (address !== null && !staysPut(address.trim()))) return "a link";
      const sender = outer instanceof HTMLLabelElement ? outer.control : outer;
      if (!(sender instanceof HTMLButtonElement || sender instanceof HTMLInputElement)) continue;
      if (sender.type === "file") return "a file chooser";
      if (sender.form && ["submit", "image", "reset"].includes(sender.type))
        return "a button that submits or resets a form";
    }
    return "";
  }

  /** @param {Element} element */
  function settingsOf(element) {
    /** @param {string} name */
    const limit = (name) => element.getAttribute(name) ?? element.getAttribute(`aria-value${name}`) ?? "";
    const field = element instanceof HTMLInputElement || element instanceof HTMLSelectElement ? element : null;
    const options = element instanceof HTMLSelectElement ? [...element.options].slice(0, 300) : [];
    // Only values that could be a colour or a size leave the page.
    const value = field?.value ?? limit("now");
    const plain = element instanceof HTMLSelectElement || /^(#?[\da-f]{3,8}|[\d.]+( ?px)?)$/i.test(value);
    return {
      value: field?.type !== "password" && plain ? value : value && "…",
      min: limit("min"),
      max: limit("max"),
      step: limit("step"),
      suggests: element.matches("[type=color][list]"),
      inForm: Boolean(field?.form),
      options: options
        .filter((option) => !option.disabled)
        .map((option) => ({ value: option.value, name: option.label, color: looks.statedColor(option, option.label) })),
    };
  }

  /** @param {Element} cell */
  function readoutOf({ nextElementSibling: next }) {
    const text = next && !next.matches(BUTTONS) ? wording.text(next) : "";
    if (!next || !/^[\d.]+ ?(px)?$/.test(text)) return { id: 0, words: "" };
    return { id: nodes.idOf(next), words: `${text} ${wording.code(next)}` };
  }

  /** @param {Element} track */
  function handleFacts(track) {
    const handle = handleOf(track);
    if (!handle) return null;
    const { x, width } = handle.getBoundingClientRect();
    return { id: nodes.idOf(handle), x: x + width / 2 - track.getBoundingClientRect().x - track.clientLeft };
  }

  /**
   * The panel that a control opens, where the markup says so.
   * @param {Element} element
   */
  function panelOf(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const named = root.getElementById(
      element.getAttribute("aria-controls") ?? element.getAttribute("popovertarget") ?? "",
    );
    const next = element.nextElementSibling;
    return named ?? (next && next.childElementCount > 1 && !looks.visible(next) ? next : null);
  }

  /**
   * @param {Element} element
   * @param {Element} cell the outermost element that holds this control and no other
   */
  function factsOf(element, cell) {
    const input = up.use("pickers").inputOf(element) ?? element;
    const parts = new Set([input, element]);
    for (let part = element; part !== cell; parts.add(part)) part = nodes.parentOf(part) ?? cell;
    const field = kindOf(input) !== "button";
    const around = wording.text(cell);
    const name = [...parts].map((part) => (field && part !== input ? "" : wording.name(part))).find(Boolean) ?? "";
    const { x, y, width, height } = element.getBoundingClientRect();
    const states = [...parts].map(looks.chosen);
    const mark = looks.mark(element);
    const panel = panelOf(element);
    const size = ["data-size", "data-width", "data-value", "value"].map((key) => input.getAttribute(key)).find(Boolean);
    return {
      id: nodes.idOf(element),
      kind: kindOf(input),
      // The code beside a colour field is its current value.
      name: name || (around.length <= 48 ? around.replace(field ? /#[\da-f]{3,8}\b/gi : /^$/, "").trim() : ""),
      nameless: !name,
      text: around.length <= 48 ? around : "",
      code: [...[...parts].map(wording.code), wording.icons(element)].join(" "),
      box: { x, y, width, height },
      visible: looks.visible(element),
      hazard: hazardOf(element),
      disabled: input.matches(":disabled, [aria-disabled=true], input[readonly]"),
      chosen: states.find((state) => state !== null) ?? null,
      opens: Boolean(panel) || element.matches(OPENERS),
      expanded: element.matches("[aria-expanded=true]"),
      panel: panel ? `${panel.getAttribute("aria-label") ?? ""} ${wording.code(panel)}` : "",
      cursor: getComputedStyle(element).cursor,
      handle: handleFacts(element),
      input: input === element || element instanceof HTMLLabelElement ? "" : up.use("selectors").of(input),
      drawn: element instanceof HTMLCanvasElement,
      hovered: element.matches(":hover"),
      background: looks.background(element),
      markColor: mark.color,
      markSize: mark.size,
      statedColor: field ? "" : ([...parts].map((part) => looks.statedColor(part, name)).find(Boolean) ?? ""),
      statedSize: Number.parseFloat(size ?? "") || 0,
      readout: readoutOf(cell),
      shape: looks.shape(element),
      ...settingsOf(input),
    };
  }

  /**
   * The words around a control, as far out as the survey may have taken its name from.
   * @param {Element} cell
   */
  function nearby(cell) {
    const alone = (/** @type {Element} */ outer) =>
      [...outer.querySelectorAll(FIELDS)].filter(looks.visible).length < 2;
    let reach = cell;
    for (let outer = nodes.parentOf(cell); outer && outer !== document.body; outer = nodes.parentOf(outer)) {
      if (!alone(outer) || wording.text(outer).length > 48) break;
      reach = outer;
    }
    return wording.text(reach);
  }

  /**
   * The container of a row of cells, or of all the rows when they make a grid.
   * @param {Element} cell
   */
  function familyOf(cell) {
    const row = nodes.parentOf(cell) ?? cell;
    const rows = [...(row.parentElement?.children ?? [])];
    /** @param {Element} other */
    const alike = (other) => other.localName === row.localName && wording.code(other) === wording.code(row);
    return rows.length > 1 && rows.every(alike) && row.parentElement ? row.parentElement : row;
  }

  return {
    /**
     * @param {Heard} heard
     * @param {number} surfaceID the surface or the iframe that shows it, or 0
     */
    controls(heard, surfaceID) {
      const surface = nodes.node(surfaceID);
      const controls = gather(heard, surface);
      /** @type {Map<Element, number>} */
      const held = new Map();
      for (const control of controls) {
        for (let outer = /** @type {Element | null} */ (control); outer; outer = nodes.parentOf(outer)) {
          held.set(outer, (held.get(outer) ?? 0) + 1);
        }
      }
      return controls.map((control) => {
        let cell = control;
        for (let outer = nodes.parentOf(cell); outer && held.get(outer) === 1; outer = nodes.parentOf(cell)) {
          if (outer === document.body || nodes.within(outer, surface)) break;
          cell = outer;
        }
        const captions = wording.captions(cell, (element) => held.has(element), surface);
        return { ...factsOf(control, cell), captions, family: nodes.idOf(familyOf(cell)) };
      });
    },
    /**
     * The id of the element at a point, or 0 if another document shows there. A drawing in an SVG stands for the SVG.
     * @param {number} x
     * @param {number} y
     */
    at(x, y) {
      let hit = nodes.at(x, y);
      while (hit instanceof SVGElement && hit.ownerSVGElement) hit = hit.ownerSVGElement;
      return hit && !hit.matches("iframe, frame") ? nodes.idOf(hit) : 0;
    },
    /** Whether the document has a colour input that only a script can open. */
    hidesColorInput: () =>
      nodes.all("input[type=color]:not([list], :disabled)").some((input) => !looks.visible(faceOf(input))),
    /** The id of the colour input whose picker is open, or 0. */
    openColorInput() {
      const [input] = CSS.supports("selector(:open)") ? nodes.all("input[type=color]:not([list]):open") : [];
      return input ? nodes.idOf(input) : 0;
    },
    /** @param {number[]} ids */
    selectors: (ids) => ids.map((id) => up.use("selectors").of(nodes.live(id))),
    /**
     * The facts of one control, found again by its selector if it has been replaced.
     * @param {number} id
     * @param {string} selector
     * @param {string} input the selector of the colour input that the control opens, or ""
     */
    locate(id, selector, input) {
      const known = nodes.node(id);
      let matches = known?.isConnected ? [known] : [];
      let opened;
      try {
        opened =
          input &&
          up
            .use("selectors")
            .match(input)
            .find((one) => one.matches("input[type=color]"));
        if (!matches.length) matches = up.use("selectors").match(selector).map(faceOf);
      } catch {
        return { matches: -1 };
      }
      if (matches.length > 1 && matches.some(looks.visible)) matches = matches.filter(looks.visible);
      if (matches.length !== 1) return { matches: matches.length };
      if (opened) up.use("pickers").pair(matches[0], opened);
      let cell = matches[0];
      for (let outer = nodes.parentOf(cell); outer?.childElementCount === 1; outer = nodes.parentOf(cell)) {
        if (outer === document.body) break;
        cell = outer;
      }
      const control = factsOf(matches[0], cell);
      return { matches: 1, control: { ...control, nearby: control.nameless ? nearby(cell) : "" } };
    },
  };
});
