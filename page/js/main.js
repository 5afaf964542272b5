// The main world's side of node ids, which the isolated world keeps.
__underpaint.define("main", (up) => {
  const { apply } = Reflect;
  const { serve, ask } = up.use("bridge");
  serve("main", () => true);
  up.idOf = (node) => /** @type {number} */ (ask("nodes.idOf", [node]) ?? 0);
  up.node = (id) => /** @type {Element | null} */ (ask("nodes.node", [id]) ?? null);

  // A closed shadow root is only ever handed to its creator, so catch it there.
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attachShadow, host, args) {
      const root = apply(attachShadow, host, args);
      if (root.mode === "closed") ask("nodes.addClosedRoot", [root]);
      return root;
    },
  });
  return {
    /** @param {Uint8Array} bytes */
    base64(bytes) {
      if (bytes.toBase64) return bytes.toBase64();
      let binary = "";
      for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
      return btoa(binary);
    },
  };
});
