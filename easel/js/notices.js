// Reads what an app announces about itself. Isolated world.
__underpaint.define("notices", (up) => ({
  /** @returns {string[]} the words of each live region that shows */
  showing: () =>
    up
      .use("nodes")
      .all("[role=status], [role=alert], [aria-live]:not([aria-live=off])")
      .filter((element) => element instanceof HTMLElement && up.use("looks").visible(element))
      // biome-ignore lint/performance/useDomNodeTextContent: a region often keeps old words in hidden parts
      .map((element) => /** @type {HTMLElement} */ (element).innerText.trim().slice(0, 200)),
}));
