// The calls that a page makes once for each point. Each is written out, with no allocation, so that the
// engine can inline it. Anything but plain numbers goes to the general patch that it replaces.
// biome-ignore-all lint/complexity/noArguments: rest parameters would allocate on every call.
__underpaint.define("tap.hot", (up) => {
  "use strict"; // Otherwise `arguments` aliases the parameters, which is slow.
  const { ops } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  const resolved = Promise.resolve();
  /** The context in use, and the records drawn on since the page last yielded. */
  const now = {
    context: /** @type {unknown} */ (null),
    record: /** @type {Tap.Record} */ (/** @type {unknown} */ (null)),
  };
  /** @type {Set<Tap.Record>} */
  const busy = new Set();

  function stamp() {
    const time = patch.now();
    for (const record of busy) record.drawnAt = time;
    busy.clear();
    Object.assign(now, { context: null, record: null });
  }

  /** @param {Tap.Context} context */
  function turnTo(context) {
    now.record = recorder.ofContext(context);
    now.context = context;
    if (!busy.size) resolved.then(stamp);
    busy.add(now.record);
  }

  /** Returns a context's record, with room for one more operation.
   * @param {Tap.Context} context */
  function open(context) {
    if (context !== now.context) turnTo(context);
    const record = now.record;
    if (record.length + 10 > record.log.length) recorder.makeRoom(record);
    return record;
  }

  /** @type {(record: Tap.Record, op: number, a: number, b: number) => void} */
  function writePair(record, op, a, b) {
    const { log, length } = record;
    log[length] = op;
    log[length + 1] = a;
    log[length + 2] = b;
    record.length = length + 3;
  }

  /** @type {(record: Tap.Record, op: number, value: number) => void} */
  function writeOne(record, op, value) {
    record.log[record.length] = op;
    record.log[record.length + 1] = value;
    record.length += 2;
  }

  /** @type {(record: Tap.Record, op: number, a: number, b: number, c: number, d: number, e: number, f: number) => void} */
  function writeSix(record, op, a, b, c, d, e, f) {
    const { log, length } = record;
    log[length] = op;
    log[length + 1] = a;
    log[length + 2] = b;
    log[length + 3] = c;
    log[length + 4] = d;
    log[length + 5] = e;
    log[length + 6] = f;
    record.length = length + 7;
  }

  /** @type {Tap.Hot["setStyle"]} */
  function setStyle(context, name, value) {
    const record = open(context);
    if (name === "lineWidth") {
      record.lineWidth = typeof value === "number" ? value : context.lineWidth;
    } else {
      // An object may be a colour by its toString, which is not ours to call again.
      record[name] = typeof value === "string" && value.length < 200 ? value : null;
    }
    const operand = name === "lineWidth" ? record.lineWidth : recorder.refer(record, record[name] ?? context[name], 32);
    record.changes.push(record.length);
    writeOne(record, ops[name], operand);
  }

  /** @type {Tap.Hot["hasten"]} */
  function hasten(prototype, natives) {
    const general = Object.fromEntries(
      ["moveTo", "lineTo", "bezierCurveTo", "arc", "fill", "stroke"].map((name) => [name, prototype[name]]),
    );
    const [moveTo, lineTo, bezierCurveTo, arc, beginPath, closePath, fill, stroke, fillStyle, strokeStyle, lineWidth] =
      [
        "moveTo",
        "lineTo",
        "bezierCurveTo",
        "arc",
        "beginPath",
        "closePath",
        "fill",
        "stroke",
        "fillStyle",
        "strokeStyle",
        "lineWidth",
      ].map((name) => natives[name].value ?? natives[name].set);

    /** @type {Tap.HotCalls & ThisType<Tap.Context>} */
    const calls = {
      moveTo(x, y) {
        if (typeof x !== "number" || typeof y !== "number") return general.moveTo.apply(this, arguments);
        moveTo.call(this, x, y);
        return writePair(open(this), ops.moveTo, x, y);
      },
      lineTo(x, y) {
        if (typeof x !== "number" || typeof y !== "number") return general.lineTo.apply(this, arguments);
        lineTo.call(this, x, y);
        return writePair(open(this), ops.lineTo, x, y);
      },
      bezierCurveTo(a, b, c, d, x, y) {
        const controls =
          typeof a === "number" && typeof b === "number" && typeof c === "number" && typeof d === "number";
        if (!controls || typeof x !== "number" || typeof y !== "number")
          return general.bezierCurveTo.apply(this, arguments);
        bezierCurveTo.call(this, a, b, c, d, x, y);
        return writeSix(open(this), ops.bezierCurveTo, a, b, c, d, x, y);
      },
      arc(x, y, radius, from, to, anticlockwise) {
        const circle = typeof x === "number" && typeof y === "number" && typeof radius === "number";
        if (!circle || typeof from !== "number" || typeof to !== "number") return general.arc.apply(this, arguments);
        arc.call(this, x, y, radius, from, to, !!anticlockwise);
        return writeSix(open(this), ops.arc, x, y, radius, from, to, anticlockwise ? 1 : 0);
      },
      beginPath() {
        beginPath.call(this);
        const record = open(this);
        record.pathStart = record.length;
        record.log[record.length++] = ops.beginPath;
      },
      closePath() {
        closePath.call(this);
        const record = open(this);
        record.log[record.length++] = ops.closePath;
      },
      fill() {
        if (arguments.length) return general.fill.apply(this, arguments);
        fill.call(this);
        return writePair(open(this), ops.fill, -1, 0);
      },
      stroke() {
        if (arguments.length) return general.stroke.apply(this, arguments);
        stroke.call(this);
        return writeOne(open(this), ops.stroke, -1);
      },
      /** @param {unknown} value */
      set fillStyle(value) {
        fillStyle.call(this, value);
        if (this !== now.context || now.record.fillStyle !== value || value === null)
          setStyle(this, "fillStyle", value);
      },
      /** @param {unknown} value */
      set strokeStyle(value) {
        strokeStyle.call(this, value);
        if (this !== now.context || now.record.strokeStyle !== value || value === null)
          setStyle(this, "strokeStyle", value);
      },
      /** @param {unknown} value */
      set lineWidth(value) {
        lineWidth.call(this, value);
        if (this !== now.context || now.record.lineWidth !== value) setStyle(this, "lineWidth", value);
      },
    };
    patch.replace(prototype, calls);
  }

  /** @type {Tap.Hot} */
  const hot = { hasten, open, setStyle };
  return hot;
});
