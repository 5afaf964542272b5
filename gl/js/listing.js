// Packs a model's nodes for the trip to Go, where listing.go unpacks them. As JSON objects,
// ten thousand nodes would take longer to send than to measure.
__underpaint.define("glListing", () => {
  const longestText = 500;
  /** @type {WeakMap<object, number>} */
  const ids = new WeakMap();
  let lastId = 0;

  /** @param {object} source */
  function idOf(source) {
    let id = ids.get(source);
    if (id === undefined) {
      id = ++lastId;
      ids.set(source, id);
    }
    return id;
  }

  /** @param {Uint8Array} bytes */
  function base64(bytes) {
    const native = /** @type {GL.Foreign} */ (bytes).toBase64?.();
    if (native !== undefined) return native;
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(text);
  }

  /**
   * Writes each node as a row of unsigned varints. A string is an index into a table.
   * @type {GL.Modules["glListing"]["pack"]}
   */
  function pack({ nodes, views }, sights) {
    const bytes = new Uint8Array(nodes.length * 20 * 5);
    let length = 0;
    const strings = new Map([["", 0]]);

    /** @param {number} value */
    function number(value) {
      let rest = value >>> 0;
      for (; rest > 127; rest >>>= 7) bytes[length++] = (rest & 127) | 128;
      bytes[length++] = rest;
    }
    /** @param {string} value */
    function string(value) {
      let at = value === "" ? 0 : strings.get(value);
      if (at === undefined) {
        at = strings.size;
        strings.set(value, at);
      }
      number(at);
    }

    nodes.forEach((node, at) => {
      number(idOf(node.source));
      number(node.instance + 1);
      number(node.parent?.label ?? 0);
      number(node.view);
      number(node.color + 1);
      string(node.name);
      string(node.alias);
      string(node.type);
      string(node.text);
      const sight = sights?.[at];
      if (!sight) return;
      string(sight.visibility);
      string(sight.reason);
      string(sight.obstacle);
      number(sight.by);
      number(sight.through);
      number(sight.x);
      number(sight.y);
      number(sight.box?.x ?? 0);
      number(sight.box?.y ?? 0);
      number(sight.box?.width ?? 0);
      number(sight.box?.height ?? 0);
    });
    return {
      views,
      count: nodes.length,
      measured: sights !== null,
      strings: Array.from(strings.keys(), (text) => text.slice(0, longestText)),
      rows: base64(bytes.subarray(0, length)),
    };
  }

  return { pack, idOf };
});
