// The value, state and rules of one control. Isolated world.
// States and rules are our own words: any text of the page inside one goes through `quote`.
__underpaint.define("controls", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const interactive = new Set(
    `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem slider spinbutton
    combobox textbox searchbox select`.split(/\s+/),
  );
  const longestValue = 5000;
  const faults = /** @type {const} */ ([
    ["typeMismatch", "wrong format"],
    ["badInput", "unreadable"],
    ["patternMismatch", "does not match the pattern"],
    ["tooShort", "too short"],
    ["tooLong", "too long"],
    ["rangeUnderflow", "below min"],
    ["rangeOverflow", "above max"],
    ["stepMismatch", "off step"],
  ]);

  /** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

  /** @param {string} text */
  const quote = (text) => JSON.stringify(text.length > 200 ? `${text.slice(0, 199)}…` : text);

  /**
   * @param {Element} element
   * @returns {element is Field}
   */
  const isField = (element) => element.matches("input, textarea, select");

  /**
   * @param {Element} element
   * @param {string} role
   */
  function heldBy(element, role) {
    if (element instanceof HTMLSelectElement)
      return [...element.selectedOptions].map((option) => option.label).join(", ");
    if (element instanceof HTMLInputElement && element.files)
      return [...element.files].map((file) => file.name).join(", ");
    if (isField(element))
      return element.matches("[type=checkbox], [type=radio]") || role === "button" ? "" : element.value;
    if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
      return `${element.value} of ${element.max}`;
    // biome-ignore lint/performance/useDomNodeTextContent: the line breaks of an editor are part of its value
    if (role === "textbox" && element instanceof HTMLElement) return element.innerText.trimEnd();
    const shown = role === "combobox" && names.words(element) !== names.label(element) ? names.words(element) : "";
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? shown;
  }

  /** @param {Element} element */
  function statesOf(element) {
    /** @param {string} name */
    const aria = (name) => element.getAttribute(`aria-${name}`);
    const details = element.localName === "summary" ? element.closest("details") : null;
    const expanded = details ? String(details.open) : aria("expanded");
    const states = {
      checked: element.matches("input:checked") || aria("checked") === "true",
      mixed: element.matches("[type=checkbox]:indeterminate") || aria("checked") === "mixed",
      pressed: aria("pressed") === "true",
      selected: aria("selected") === "true",
      current: ![null, "", "false"].includes(aria("current")),
      expanded: expanded === "true",
      collapsed: expanded === "false",
      disabled: element.matches(":disabled") || aria("disabled") === "true",
      readonly: element.matches("input[readonly], textarea[readonly]") || aria("readonly") === "true",
    };
    return Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : []));
  }

  /**
   * Why a field is invalid. An empty required one needs no words beyond its rule.
   * @param {Element} element
   */
  function faultOf(element) {
    if (isField(element) && element.willValidate) {
      if (element.validity.customError) {
        const secret = names.secret(element) && element.value;
        return `invalid(${quote(secret ? element.validationMessage.replaceAll(secret, "…") : element.validationMessage)})`;
      }
      const found = faults.filter(([flag]) => element.validity[flag]).map(([, words]) => words);
      if (found.length) return `invalid(${found.join(", ")})`;
    }
    return element.getAttribute("aria-invalid") === "true" ? "invalid" : "";
  }

  /** @param {Element} element */
  function rulesOf(element) {
    const rules = element.matches(":required, [aria-required=true]") ? ["required"] : [];
    if (element.matches("select[multiple], input[multiple]")) rules.push("multiple");
    for (const rule of ["minlength", "maxlength", "min", "max", "step", "pattern", "accept"]) {
      const limit = (isField(element) ? element.getAttribute(rule) : null) ?? element.getAttribute(`aria-value${rule}`);
      if (limit) rules.push(`${rule}=${/^[\d.:TW-]{1,30}$/.test(limit) ? limit : quote(limit)}`);
    }
    // A tooltip says what a pattern wants, or what a symbol means.
    const tooltip = names.tooltip(element);
    const hint = tooltip && (element.hasAttribute("pattern") || !/[\p{L}\p{N}]/u.test(names.label(element))) && tooltip;
    return hint ? [...rules, `hint=${quote(hint)}`] : rules;
  }

  /**
   * @param {number} offset
   * @param {number} size
   * @param {number} total
   * @param {string[]} words for the two ends and the two directions
   */
  function axis(offset, size, total, [start, end, back, forth]) {
    if (total - size < 2 || size === 0) return "";
    /** @param {number} pixels */
    const screens = (pixels) => Math.max(0.1, Math.round((pixels / size) * 10) / 10);
    // Right-to-left and bottom-up containers count down from zero.
    const before = offset < 0 ? total - size + offset : offset;
    const after = total - size - before;
    if (before < 1) return `at ${start}, ${screens(after)} screens ${forth}`;
    return after < 1
      ? `at ${end}, ${screens(before)} screens ${back}`
      : `${screens(before)} screens ${back}, ${screens(after)} ${forth}`;
  }

  /** @type {UnderpaintModules["controls"]} */
  const controls = {
    roleOf(element, style, inPointer) {
      const role = names.role(element);
      if (interactive.has(role) || element instanceof HTMLInputElement)
        return /^[a-z-]{1,20}$/.test(role) ? role : "textbox";
      if (element.matches("button, a[href], select, textarea"))
        return element.localName === "a" ? "link" : element.localName;
      if (element.matches("progress, meter, [role=progressbar], [role=meter]")) return "meter";
      if (element.closest("label")?.control) return "";
      if (element === document.body || element === document.documentElement) return "";
      if (element.getAttribute("draggable") === "true") return "draggable";
      const clickable = element.matches("[onclick], [tabindex='0']") || (style.cursor === "pointer" && !inPointer);
      return clickable || names.isIcon(element) ? "clickable" : "";
    },
    hiddenField(element) {
      const field = element instanceof HTMLLabelElement ? element.control : null;
      if (!(field instanceof HTMLInputElement) || !["checkbox", "radio", "file"].includes(field.type)) return null;
      return !nodes.shown(field) || field.offsetWidth <= 1 ? field : null;
    },
    read(element, role) {
      const [value, states, fault] = [
        heldBy(element, role).slice(0, longestValue),
        statesOf(element),
        faultOf(element),
      ];
      const secret = value !== "" && names.secret(element);
      const name = names.label(element) || (isField(element) && element.name) || "";
      // A bare icon has only its markup to tell what it is for.
      const clue = name ? "" : element.id || element.getAttribute("data-testid");
      return {
        role,
        name,
        value: secret ? "" : value,
        states: [...(secret ? ["filled"] : []), ...states, ...(fault ? [fault] : [])],
        rules: [...(clue ? [`id=${quote(clue.slice(0, 40))}`] : []), ...rulesOf(element)],
        options:
          element instanceof HTMLSelectElement ? [...element.options].map((option) => option.label.slice(0, 200)) : [],
      };
    },
    readForm(form) {
      // A form's fields hide its own properties of the same name, so ask through the prototype.
      const fields = [...Reflect.get(HTMLFormElement.prototype, "elements", form)].filter(isField);
      const checked = !Reflect.get(HTMLFormElement.prototype, "noValidate", form);
      const invalid = fields.filter((field) => checked && field.willValidate && !field.validity.valid);
      /** @param {Field} field */
      const face = (field) =>
        [...(field.labels ?? [])].find((label) => controls.hiddenField(label) && nodes.shown(label)) ?? field;
      const unseen = invalid.filter((field) => !nodes.shown(face(field)));
      return {
        role: "form",
        name: names.label(form),
        blockers: invalid.map(face).filter(nodes.shown).map(nodes.idOf),
        states: unseen.slice(0, 5).map((field) => `blocked by hidden field ${quote(names.label(field) || field.name)}`),
      };
    },
    position(element) {
      const down = axis(element.scrollTop, element.clientHeight, element.scrollHeight, [
        "top",
        "bottom",
        "above",
        "below",
      ]);
      const across = axis(element.scrollLeft, element.clientWidth, element.scrollWidth, [
        "left",
        "right",
        "left",
        "right",
      ]);
      return [down, across].filter(Boolean).join("; ");
    },
  };
  return controls;
});
