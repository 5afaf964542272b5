// File inputs: what they take, and what they were given.
__underpaint.define("files", (up) => {
  const nodes = up.use("nodes");
  /** How long the input event is waited for, in milliseconds. The same files as before fire none. */
  const PATIENCE = 1000;

  /** @type {Set<Element | null>} the last chooser's input, which the page may have let go of */
  const kept = new Set();
  /** @type {Promise<number[]> | undefined} */
  let sizes;

  return {
    /** @param {number} id */
    isInput: (id) => nodes.live(id).matches("input[type=file]"),
    /** @param {number} id */
    keep(id) {
      kept.clear();
      kept.add(nodes.node(id));
    },
    /**
     * Prepares to see an input's files before the page's handlers can take them away.
     * @param {number} id
     * @param {number} count
     * @returns why it cannot take that many, or ""
     */
    expect(id, count) {
      const input = /** @type {HTMLInputElement} */ (nodes.node(id) ?? nodes.live(id));
      if (input.webkitdirectory) return "the input takes a folder, which cannot be uploaded";
      if (count > 1 && !input.multiple) return "the input takes one file only";
      const stop = new AbortController();
      sizes = new Promise((resolve) => {
        const read = () => {
          stop.abort();
          resolve([...(input.files ?? [])].map((file) => file.size));
        };
        const options = { capture: true, signal: stop.signal };
        for (const type of ["input", "cancel"])
          input.getRootNode().addEventListener(type, (event) => event.target === input && read(), options);
        setTimeout(read, PATIENCE);
      });
      return "";
    },
    /** @returns the sizes of the files that it got */
    taken: () => sizes,
  };
});
