// Packs a model's nodes for the trip to Go, where listing.go unpacks them. As JSON objects,
// ten thousand nodes would take longer to send than to measure.
__underpaint.define("glListing", (up) => {
  const { base64 } = up.use("main");
  const longestText = 500;
  const fields = 20;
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

  /**
   * Names travel joined by bars, so a name's own bars travel as NUL.
   * @param {string} name
   */
  const clean = (name) => (name.includes("|") ? name.replaceAll("|", "\0") : name).slice(0, longestText);

  /**
   * Writes rows of numbers. Each row starts with a mask of the fields that differ from the row
   * before, and goes on with just those fields. All are unsigned varints.
   */
  class Rows {
    length = 0;
    row = new Int32Array(fields);
    previous = new Int32Array(fields);

    /** @param {number} count */
    constructor(count) {
      this.bytes = new Uint8Array(count * (fields + 1) * 5);
    }

    /** @param {number} value */
    put(value) {
      let rest = value;
      for (; rest > 127; rest >>= 7) this.bytes[this.length++] = (rest & 127) | 128;
      this.bytes[this.length++] = rest;
    }

    /** Writes this.row. */
    flush() {
      const { row, previous } = this;
      let mask = 0;
      for (let field = 0; field < fields; field++) if (row[field] !== previous[field]) mask |= 1 << field;
      this.put(mask);
      for (let field = 0; mask >> field !== 0; field++) {
        if (mask & (1 << field)) this.put(row[field]);
        previous[field] = row[field];
      }
    }
  }

  /** Gives each distinct word or colour an index. */
  class Table {
    /** @type {Map<string | number, number>} */
    indices = new Map([["", 0]]);

    /** @param {string | number} value */
    indexOf(value) {
      if (value === "") return 0;
      const known = this.indices.get(value);
      if (known !== undefined) return known;
      return this.indices.set(value, this.indices.size).size - 1;
    }
  }

  /**
   * Sets a row's fields that say how a node appears. The click point is relative to the box.
   * @param {Int32Array} row
   * @param {GL.Appearance} appearance
   * @param {Table} words
   */
  function setAppearance(row, { box, x, y, clearance, by, through, visibility, reason, obstacle }, words) {
    row[0] = box?.x ?? 0;
    row[1] = box?.y ?? 0;
    row[2] = box?.width ?? 0;
    row[3] = box?.height ?? 0;
    row[4] = clearance > 0 ? x - row[0] : 0;
    row[5] = clearance > 0 ? y - row[1] : 0;
    row[6] = by;
    row[7] = words.indexOf(visibility);
    row[8] = through;
    row[9] = words.indexOf(reason);
    row[10] = words.indexOf(obstacle);
  }

  /** @type {GL.Modules["glListing"]["pack"]} */
  function pack({ nodes, views }, appearances) {
    const rows = new Rows(nodes.length);
    const { row } = rows;
    const words = new Table();
    let lastSeen = 0;
    nodes.forEach((node, at) => {
      if (appearances) setAppearance(row, appearances[at], words);
      const step = idOf(node.source) - lastSeen;
      lastSeen += step;
      row[11] = words.indexOf(node.color < 0 ? "" : node.color);
      row[12] = words.indexOf(node.type);
      row[13] = node.parent?.label ?? 0;
      row[14] = (step << 1) ^ (step >> 31);
      row[15] = node.instance + 1;
      row[16] = node.view;
      row[17] = words.indexOf(node.alias);
      row[18] = words.indexOf(node.text);
      row[19] = Number(node.interactive);
      rows.flush();
    });
    return {
      views,
      count: nodes.length,
      names: nodes.map((node) => clean(node.name)).join("|"),
      words: Array.from(words.indices.keys(), (word) =>
        typeof word === "number" ? `#${word.toString(16).padStart(6, "0")}` : word.slice(0, longestText),
      ),
      rows: base64(rows.bytes.subarray(0, rows.length)),
    };
  }

  return { pack, idOf };
});
