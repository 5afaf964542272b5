// Keeps a log of raw calls for each canvas. A log is interpreted only when it is read or full,
// and one whose drawing is about to be wiped out is merely skimmed for changes of state.
__underpaint.define("tap.recorder", (up) => {
  const { holds, mapBox, upright } = up.use("tap.geometry");
  const { records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const paths = up.use("tap.path");
  const paints = up.use("tap.paint");
  const scenes = up.use("tap.scene");
  const interpreter = up.use("tap.interpreter");
  /** The most numbers in a log, and the most bytes that it may hold on to by reference. */
  const [LONGEST, HEAVIEST] = [1 << 20, 8 << 20];
  const WIDEST = Math.max(...up.use("tap.store").sizes);
  const EMPTY = new Float32Array(0);

  /** @param {Tap.Record} record */
  function empty(record) {
    record.length = 0;
    record.refs = [];
    record.changes = [];
    record.weight = 0;
    record.pathStart = -1;
    record.lastPicture = null;
  }

  /** @param {Tap.Record} record */
  function flush(record) {
    try {
      interpreter.replay(record);
    } catch {
      // A fault of the tap must never surface in the page's own call.
      record.scene.truncated = true;
    }
    empty(record);
  }

  /** Starts from the state of a context that was in use before the tap arrived.
   * @type {(record: Tap.Record, context: Tap.Context) => void} */
  function adopt({ state }, context) {
    const { a, b, c, d, e, f } = context.getTransform();
    for (const name of Object.keys(state)) {
      const value = /** @type {any} */ (context)[name];
      if (value !== undefined)
        Object.assign(state, {
          [name]: name.endsWith("Style") && typeof value === "string" ? paints.solid(value) : value,
        });
    }
    Object.assign(state, { matrix: [a, b, c, d, e, f], clip: null, lineDash: context.getLineDash() });
  }

  /** Whether a rectangle replaces every pixel of the canvas.
   * @type {(record: Tap.Record, context: Tap.Context, box: Tap.Box, filling: boolean) => boolean} */
  function wipes(record, context, box, filling) {
    const { a, b, c, d, e, f } = context.getTransform();
    const matrix = [a, b, c, d, e, f];
    if (!upright(matrix) || !holds(mapBox(matrix, box), record.scene.box)) return false;
    if (!filling || context.globalCompositeOperation === "copy") return true;
    const replaces =
      context.globalAlpha === 1 && context.globalCompositeOperation === "source-over" && context.filter === "none";
    return replaces && typeof context.fillStyle === "string" && context.fillStyle[0] === "#";
  }

  /** @type {Tap.Recorder} */
  const recorder = {
    of(canvas) {
      let record = records.get(canvas);
      if (!record) {
        record = {
          log: EMPTY,
          length: 0,
          limit: 0,
          refs: [],
          changes: [],
          weight: 0,
          pathStart: -1,
          lastPicture: null,
          fillStyle: null,
          strokeStyle: null,
          lineWidth: Number.NaN,
          depth: 0,
          clipDepth: Infinity,
          state: interpreter.initialState(),
          stack: [],
          path: paths.create(),
          scene: scenes.create(canvas.width, canvas.height, false),
          context: "",
          webgl: null,
          ticket: null,
          drawnAt: patch.now(),
          inherited: null,
          steady: 0,
          longestUnsettled: 0,
        };
        records.set(canvas, record);
      }
      return record;
    },

    ofContext(context) {
      let record = records.get(context);
      if (!record) {
        record = recorder.of(context.canvas);
        record.context = "2d";
        record.scene.opaque = "getContextAttributes" in context && context.getContextAttributes().alpha === false;
        adopt(record, context);
        records.set(context, record);
      }
      return record;
    },

    makeRoom(record) {
      if (record.log.length >= LONGEST) {
        flush(record);
        return;
      }
      const log = new Float32Array(Math.max(record.log.length * 2, 64));
      log.set(record.log);
      record.log = log;
      record.limit = log.length - WIDEST;
    },

    refer(record, value, weight) {
      if (record.weight > HEAVIEST) flush(record);
      if (record.length >= record.limit) recorder.makeRoom(record);
      record.weight += weight + 16;
      return record.refs.push(value) - 1;
    },

    beforeRectangle(record, context, [x, y, width, height], filling) {
      const [, , canvasWidth, canvasHeight] = record.scene.box;
      const likely = record.length > 64 && (!filling || Math.abs(width * height) * 16 >= canvasWidth * canvasHeight);
      if (
        !likely ||
        record.clipDepth <= record.depth ||
        !wipes(record, context, [x, y, x + width, y + height], filling)
      )
        return;
      recorder.wipe(record);
    },

    wipe(record) {
      if (record.clipDepth <= record.depth) flush(record);
      interpreter.skim(record);
      empty(record);
      record.scene.clear();
    },

    reset(record, width, height) {
      empty(record);
      record.fillStyle = record.strokeStyle = null;
      record.lineWidth = Number.NaN;
      record.depth = 0;
      record.clipDepth = Infinity;
      record.state = interpreter.initialState();
      record.stack = [];
      record.path = paths.create();
      record.scene = scenes.create(width, height, record.scene.opaque);
      record.drawnAt = patch.now();
    },

    picture(record) {
      const [, , width, height] = record.scene.box;
      if (record.ticket) return scenes.ofImage(width, height, "canvas", "", false, record.ticket);
      if (record.webgl) return record.webgl();
      if (record.length) flush(record);
      return record.scene.picture();
    },
  };
  return recorder;
});
