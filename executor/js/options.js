// The options of a select element, and how to get to them.
__underpaint.define("options", (up) => {
  const nodes = up.use("nodes");

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  /** @param {HTMLOptionElement} option */
  const usable = (option) => !option.matches(":disabled") && getComputedStyle(option).display !== "none";

  return {
    /**
     * @param {number} id
     * @returns the list as it is now, or null for any other element
     */
    read(id) {
      const select = nodes.live(id);
      if (!(select instanceof HTMLSelectElement)) return null;
      const options = [...select.options].map((option) => ({
        id: nodes.idOf(option),
        label: tidy(option.label),
        value: option.value,
        selected: option.selected,
        usable: usable(option),
      }));
      return {
        options,
        multiple: select.multiple,
        inline: select.multiple || select.size > 1,
        mac: navigator.platform.startsWith("Mac"),
      };
    },
  };
});
