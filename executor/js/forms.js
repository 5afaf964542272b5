// Foresees a submit that the browser would reject, without firing any event.
__underpaint.define("forms", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const SUBMITTERS = "button, input[type=submit], input[type=image]";

  /** @typedef {HTMLButtonElement | HTMLInputElement} Submitter */

  /**
   * A form's fields hide its own properties of the same name, so ask through the prototype.
   * @param {HTMLFormElement} form
   * @returns {HTMLInputElement[]}
   */
  const fieldsOf = (form) => [
    .../** @type {Iterable<HTMLInputElement>} */ (Reflect.get(HTMLFormElement.prototype, "elements", form)),
  ];

  /** @param {Submitter} button */
  const submits = (button) => button.type === "submit" || button.type === "image";

  /**
   * The form that a click on the element would validate and submit.
   * @param {Element | null} element
   */
  function formOfClick(element) {
    while (element && !element.matches(SUBMITTERS)) element = nodes.parentOf(element);
    const button = /** @type {Submitter | null} */ (element);
    return button && submits(button) && !button.formNoValidate ? button.form : null;
  }

  /**
   * The same for Enter, which goes to a form's first submit button, or submits a form of one field.
   * @param {Element} element
   */
  function formOfEnter(element) {
    if (element.matches(SUBMITTERS)) return formOfClick(element);
    // Enter in a field with suggestions picks one.
    if (
      !(element instanceof HTMLInputElement) ||
      !element.form ||
      element.matches("[type=button], [type=reset], [type=file], [role=combobox]")
    )
      return null;
    const fields = fieldsOf(element.form);
    const first = fields.find((field) => field.matches(SUBMITTERS) && submits(field));
    if (first) return first.disabled ? null : formOfClick(first);
    return fields.filter((field) => field.matches("input:not([type=hidden], [type=checkbox], [type=radio])")).length ===
      1
      ? element.form
      : null;
  }

  /** @param {HTMLInputElement} field */
  function messageOf(field) {
    const hint = field.validity.patternMismatch ? ` ${field.title || field.pattern}` : "";
    if (!names.secret(field) || !field.value) return field.validationMessage + hint;
    if (field.validity.tooShort) return `Use at least ${field.minLength} characters.`;
    return field.validationMessage.replaceAll(field.value, "…") + hint;
  }

  /** @param {HTMLFormElement} form */
  function invalidFields(form) {
    const invalid = fieldsOf(form).filter((field) => field.willValidate && !field.validity.valid);
    /** @param {HTMLInputElement} field */
    const leadsGroup = (field) =>
      invalid.find((other) => other.type === "radio" && other.name === field.name) === field;
    return invalid.filter((field) => field.type !== "radio" || leadsGroup(field));
  }

  return {
    /**
     * @param {number} id the target of a click, or the element that Enter goes to
     * @param {boolean} byEnter
     * @returns the fields that would stop the submit
     */
    violations(id, byEnter) {
      const form = (byEnter ? formOfEnter : formOfClick)(nodes.live(id));
      if (!form || Reflect.get(HTMLFormElement.prototype, "noValidate", form)) return [];
      // A click takes the focus from a field, and many pages only check their own rules then.
      const focused = nodes.focused();
      if (
        !byEnter &&
        focused instanceof HTMLInputElement &&
        invalidFields(form).some((field) => field.validity.customError)
      )
        focused.blur();
      return invalidFields(form).map((field) => {
        const face = [field, ...(field.labels ?? [])].find(nodes.shown);
        return { id: face ? nodes.idOf(face) : 0, name: names.label(field) || field.name, message: messageOf(field) };
      });
    },
  };
});
