// Replays a log of raw calls: it keeps the context's state and path, and hands drawing to the painter.
__underpaint.define("tap.interpreter", (up) => {
  const { identity, multiply, narrow, scaleOf } = up.use("tap.geometry");
  const { ops, sizes } = up.use("tap.store");
  const paths = up.use("tap.path");
  const paints = up.use("tap.paint");
  const textMetrics = up.use("tap.metrics");
  const painter = up.use("tap.painter");
  /** A page that saves without restoring loses its oldest states past this depth. */
  const DEEPEST = 2048;
  const BLACK = { color: 255, stops: null, pattern: false, opaque: true };

  /** @type {(log: Float32Array, at: number) => Tap.Box} */
  const corners = (log, at) => [log[at], log[at + 1], log[at] + log[at + 2], log[at + 1] + log[at + 3]];

  /** @type {(log: Float32Array, at: number) => Tap.Box} */
  function boxAt(log, at) {
    const [x, y, farX, farY] = corners(log, at);
    return [Math.min(x, farX), Math.min(y, farY), Math.max(x, farX), Math.max(y, farY)];
  }

  /** @type {(path: Tap.Path, m: Tap.Matrix, v: ArrayLike<number>, i: number, refs: any[]) => void} */
  function extend(path, m, v, i, refs) {
    const op = v[i];
    if (op === ops.lineTo) path.lineTo(m, v[i + 1], v[i + 2]);
    else if (op === ops.moveTo) path.moveTo(m, v[i + 1], v[i + 2]);
    else if (op === ops.arc) path.arc(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4], v[i + 5], v[i + 6] > 0);
    else if (op === ops.closePath) path.closePath();
    else if (op === ops.rect) path.rect(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4]);
    else if (op === ops.bezierCurveTo)
      path.bezierCurveTo(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4], v[i + 5], v[i + 6]);
    else if (op === ops.quadraticCurveTo) path.quadraticCurveTo(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4]);
    else if (op === ops.arcTo) path.arcTo(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4], v[i + 5]);
    else if (op === ops.roundRect) path.roundRect(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4], refs[v[i + 5]]);
    else path.ellipse(m, v[i + 1], v[i + 2], v[i + 3], v[i + 4], v[i + 5], v[i + 6], v[i + 7], v[i + 8] > 0);
  }

  /** The canvas ignores a call with an infinite or missing number.
   * @type {(values: ArrayLike<number>, i: number) => boolean} */
  function finite(values, i) {
    let sum = 0;
    for (let at = i + sizes[values[i]] - 1; at > i; at--) sum += values[at];
    return Number.isFinite(sum);
  }

  /** The outline that a fill, stroke or clip refers to: a Path2D, or else the current path.
   * @type {(record: Tap.Record, ref: number, evenOdd: boolean) => Tap.Outline} */
  function outlineOf(record, ref, evenOdd) {
    const given = /** @type {Tap.PathCopy | undefined} */ (ref < 0 ? undefined : record.refs[ref]);
    const { matrix } = record.state;
    const path = given ? paths.create().append(matrix, given.data, given.end) : record.path;
    if (path.overflowed || given?.overflowed) record.scene.truncated = true;
    return { data: path.data, end: path.data.length, evenOdd };
  }

  /** @type {(record: Tap.Record, i: number) => void} */
  function draw(record, i) {
    const { log, refs, scene, state } = record;
    const op = log[i];
    if (op === ops.pixels) {
      const clip = narrow(null, [corners(log, i + 1)], null);
      scene.place(refs[log[i + 7]], [1, 0, 0, 1, log[i + 5], log[i + 6]], clip, 1, true, false);
    } else if (!(scaleOf(state.matrix) > 0)) return;
    else if (op === ops.plainFill) painter.fill(scene, state, outlineOf(record, -1, false));
    else if (op === ops.plainStroke) painter.stroke(scene, state, outlineOf(record, -1, false));
    else if (op === ops.fill) painter.fill(scene, state, outlineOf(record, log[i + 1], log[i + 2] > 0));
    else if (op === ops.stroke) painter.stroke(scene, state, outlineOf(record, log[i + 1], false));
    else if (op === ops.fillRect) painter.fill(scene, state, painter.rectangle(state, corners(log, i + 1)));
    else if (op === ops.strokeRect) painter.stroke(scene, state, painter.rectangle(state, corners(log, i + 1)));
    else if (op === ops.clearRect) painter.clear(scene, state, painter.rectangle(state, corners(log, i + 1)));
    else if (op === ops.image) painter.image(scene, state, refs[log[i + 1]], boxAt(log, i + 2), boxAt(log, i + 6));
    else {
      state.direction = log[i + 5] & 2 ? "rtl" : "ltr";
      painter.text(scene, state, refs[log[i + 1]], log[i + 2], log[i + 3], log[i + 4], (log[i + 5] & 1) > 0);
    }
  }

  /** @type {(style: any, previous: Tap.Style) => Tap.Style} */
  const styleOf = (style, previous) => (typeof style === "string" ? (paints.solid(style) ?? previous) : style);

  /** @type {(record: Tap.Record, i: number) => void} */
  function change(record, i) {
    const { log, refs, state, stack } = record;
    const op = log[i];
    const value = log[i + 1];
    if (op === ops.fillStyle) state.fillStyle = styleOf(refs[value], state.fillStyle);
    else if (op === ops.strokeStyle) state.strokeStyle = styleOf(refs[value], state.strokeStyle);
    else if (op === ops.lineWidth) state.lineWidth = value > 0 ? value : state.lineWidth;
    else if (op === ops.globalAlpha) state.globalAlpha = value >= 0 && value <= 1 ? value : state.globalAlpha;
    else if (op === ops.property && refs[value] === "font")
      state.font = textMetrics.font(refs[log[i + 2]]) || state.font;
    else if (op === ops.property) /** @type {any} */ (state)[refs[value]] = refs[log[i + 2]];
    else if (op === ops.restore) record.state = stack.pop() ?? state;
    else if (op === ops.save) {
      if (stack.push({ ...state }) > DEEPEST) stack.splice(0, DEEPEST / 2);
    } else if (op === ops.clip) state.clip = painter.clipTo(state.clip, outlineOf(record, value, log[i + 2] > 0));
    else if (op === ops.translate) state.matrix = multiply(state.matrix, [1, 0, 0, 1, value, log[i + 2]]);
    else if (op === ops.scale) state.matrix = multiply(state.matrix, [value, 0, 0, log[i + 2], 0, 0]);
    else if (op === ops.rotate) {
      state.matrix = multiply(state.matrix, [
        Math.cos(value),
        Math.sin(value),
        -Math.sin(value),
        Math.cos(value),
        0,
        0,
      ]);
    } else {
      const matrix = [value, log[i + 2], log[i + 3], log[i + 4], log[i + 5], log[i + 6]];
      state.matrix = op === ops.transform ? multiply(state.matrix, matrix) : matrix;
    }
  }

  /** The changes of state from before the current path, without those that a restore has undone by then.
   * @param {Tap.Record} record */
  function lastingChanges({ log, changes, pathStart }) {
    const [lasting, saves] = /** @type {number[][]} */ ([[], []]);
    let count = 0;
    for (let k = 0; k < changes.length && changes[k] < pathStart; k++) {
      const op = log[changes[k]];
      if (op === ops.save) saves.push(count);
      const saved = op === ops.restore ? saves.pop() : undefined;
      if (saved === undefined) lasting[count++] = changes[k];
      else count = saved;
    }
    return lasting.slice(0, count);
  }

  /** @type {Tap.Interpreter} */
  const interpreter = {
    initialState: () => ({
      matrix: identity,
      clip: null,
      fillStyle: BLACK,
      strokeStyle: BLACK,
      lineWidth: 1,
      lineDash: [],
      globalAlpha: 1,
      globalCompositeOperation: "source-over",
      filter: "none",
      shadowColor: "#0000",
      font: "10px sans-serif",
      textAlign: "start",
      textBaseline: "alphabetic",
      direction: "ltr",
      letterSpacing: "0px",
      wordSpacing: "0px",
    }),

    extend(path, values, refs) {
      if (finite(values, 0)) extend(path, identity, values, 0, refs);
    },

    replay(record) {
      const { log, refs, length } = record;
      for (let i = 0; i < length; i += sizes[log[i]]) {
        const op = log[i];
        if (!finite(log, i)) continue;
        if (op < ops.beginPath) extend(record.path, record.state.matrix, log, i, refs);
        else if (op === ops.beginPath) record.path = paths.create();
        else if (op < ops.clip) draw(record, i);
        else change(record, i);
      }
    },

    skim(record) {
      const { log, refs, length, pathStart } = record;
      if (pathStart >= 0) record.path = paths.create();
      for (const i of lastingChanges(record)) if (finite(log, i)) change(record, i);
      for (let i = Math.max(pathStart, 0); i < length; i += sizes[log[i]]) {
        if (!finite(log, i)) continue;
        if (log[i] > ops.clip) change(record, i);
        else if (log[i] < ops.beginPath) extend(record.path, record.state.matrix, log, i, refs);
      }
    },
  };
  return interpreter;
});
