// The calls that a page makes once for each point. Each is written out, with no allocation, so that the
// engine can inline it. Anything but plain numbers goes to the general patch that it replaces.
// biome-ignore-all lint/complexity/noArguments: rest parameters would allocate on every call.
__underpaint.define("tap.hot", (up) => {
  "use strict"; // Otherwise `arguments` aliases the parameters, which is slow.
  const { ops } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  const { moveTo: MOVE_TO, lineTo: LINE_TO, bezierCurveTo: CURVE_TO, arc: ARC } = ops;
  const { beginPath: BEGIN_PATH, closePath: CLOSE_PATH, plainFill: FILL, plainStroke: STROKE } = ops;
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
    for (const record of busy) {
      record.drawnAt = time;
      up.use("rhythm").drawn(record, time);
    }
    busy.clear();
    Object.assign(now, { context: null, record: null });
  }

  /** @param {Tap.Context} context */
  function select(context) {
    const record = recorder.ofContext(context);
    if (record.length >= record.limit) recorder.makeRoom(record);
    if (!busy.size) resolved.then(stamp);
    busy.add(record);
    now.context = context;
    now.record = record;
    return record;
  }

  /** Returns a context's record, with room for one more operation.
   * @param {Tap.Context} context */
  function open(context) {
    return context === now.context && now.record.length < now.record.limit ? now.record : select(context);
  }

  /** @type {(context: Tap.Context, op: number) => void} */
  function write(context, op) {
    const record = open(context);
    if (op === BEGIN_PATH) record.pathStart = record.length;
    record.log[record.length++] = op;
  }

  /** @type {(context: Tap.Context, op: number, a: number, b: number) => void} */
  function writeTwo(context, op, a, b) {
    const record = open(context);
    const { log, length } = record;
    log[length] = op;
    log[length + 1] = a;
    log[length + 2] = b;
    record.length = length + 3;
  }

  /** @type {(context: Tap.Context, op: number, a: number, b: number, c: number, d: number, e: number, f: number) => void} */
  function writeSix(context, op, a, b, c, d, e, f) {
    const record = open(context);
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
      const isColor = typeof value === "string" && value.length < 200;
      // Only the context knows what "currentColor" stands for, alone or in a color-mix().
      record[name] = isColor && !((value.charCodeAt(0) | 32) === 99 && /currentcolor/i.test(value)) ? value : null;
    }
    const operand = name === "lineWidth" ? record.lineWidth : recorder.refer(record, record[name] ?? context[name], 32);
    record.changes.push(record.length);
    record.log[record.length++] = ops[name];
    record.log[record.length++] = operand;
  }

  /** @type {Tap.Hot["installFastPaths"]} */
  function installFastPaths(prototype, natives) {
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
        return writeTwo(this, MOVE_TO, x, y);
      },
      lineTo(x, y) {
        if (typeof x !== "number" || typeof y !== "number") return general.lineTo.apply(this, arguments);
        lineTo.call(this, x, y);
        return writeTwo(this, LINE_TO, x, y);
      },
      bezierCurveTo(a, b, c, d, x, y) {
        const controls =
          typeof a === "number" && typeof b === "number" && typeof c === "number" && typeof d === "number";
        if (!controls || typeof x !== "number" || typeof y !== "number")
          return general.bezierCurveTo.apply(this, arguments);
        bezierCurveTo.call(this, a, b, c, d, x, y);
        return writeSix(this, CURVE_TO, a, b, c, d, x, y);
      },
      arc(x, y, radius, from, to, anticlockwise) {
        const circle = typeof x === "number" && typeof y === "number" && typeof radius === "number";
        if (!circle || typeof from !== "number" || typeof to !== "number") return general.arc.apply(this, arguments);
        arc.call(this, x, y, radius, from, to, !!anticlockwise);
        return writeSix(this, ARC, x, y, radius, from, to, anticlockwise ? 1 : 0);
      },
      beginPath() {
        beginPath.call(this);
        write(this, BEGIN_PATH);
      },
      closePath() {
        closePath.call(this);
        write(this, CLOSE_PATH);
      },
      fill() {
        if (arguments.length) return general.fill.apply(this, arguments);
        fill.call(this);
        return write(this, FILL);
      },
      stroke() {
        if (arguments.length) return general.stroke.apply(this, arguments);
        stroke.call(this);
        return write(this, STROKE);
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
  const hot = { installFastPaths, open, setStyle };
  return hot;
});
