// Reads what any app shows of its own state, for a comparison before and after painting. Isolated world.
__underpaint.define("holdings", (up) => {
  const nodes = up.use("nodes");

  /** The number of named rows, by node, in each element that is said to hold layers. */
  function layers() {
    const lists = nodes.all("[id*=layers i], [class*=layers i], [aria-label*=layers i]");
    const rows = (/** @type {Element} */ list) =>
      [...list.children].filter((row, _, [first]) => row.tagName === first.tagName && row.textContent?.trim()).length;
    return Object.fromEntries(lists.map((list) => [nodes.idOf(list), rows(list)]));
  }

  /** A hash of what the page keeps in the browser. The values stay in the page. */
  function storage() {
    let hash = 0;
    try {
      const text = document.cookie + JSON.stringify(Object.entries(localStorage).sort());
      for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    } catch {
      // A sandboxed document has no storage.
    }
    return hash;
  }

  return { read: () => ({ layers: layers(), storage: storage() }) };
});
