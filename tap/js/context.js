// Patches the 2D contexts. Every patch calls the native first, so a call that throws is not recorded.
__underpaint.define("tap.context", (up) => {
  const { ops, sizes, gradients, pathCalls } = up.use("tap.store");
  const { holds } = up.use("tap.geometry");
  const paints = up.use("tap.paint");
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  const scenes = up.use("tap.scene");
  const sources = up.use("tap.sources");
  const path2d = up.use("tap.path2d");
  const { installFastPaths, open, setStyle } = up.use("tap.hot");
  /** The most characters that are kept of one text. */
  const LONGEST_TEXT = 2000;
  const NUMERIC = [...pathCalls, "fillRect", "strokeRect", "clearRect", "translate", "scale", "rotate", "transform"];
  const PROPERTIES = [
    "textAlign",
    "textBaseline",
    "letterSpacing",
    "wordSpacing",
    "globalCompositeOperation",
    "filter",
    "shadowColor",
  ];

  /** @type {(record: Tap.Record, op: number, values: any[]) => void} */
  function write(record, op, values) {
    if (record.length >= record.limit) recorder.makeRoom(record);
    const { log, length } = record;
    if (op > ops.clip) record.changes.push(length);
    log[length] = op;
    for (let i = 1; i < sizes[op]; i++) log[length + i] = values[i - 1];
    record.length += sizes[op];
  }

  /** @type {(context: Tap.Context, name: string, value: unknown) => void} */
  function setProperty(context, name, value) {
    const record = open(context);
    const at = recorder.refer(record, value, 64);
    write(record, ops.property, [record.refs.push(name) - 1, at]);
  }

  /** @type {(context: Tap.Context, op: number, args: any[]) => void} */
  function usePath(context, op, args) {
    const record = open(context);
    const copy = typeof args[0] === "object" ? path2d.copy(args[0]) : null;
    write(record, op, [copy ? recorder.refer(record, copy, 64 + 12 * copy.end) : -1, args[copy ? 1 : 0] === "evenodd"]);
    if (op === ops.clip) record.clipDepth = Math.min(record.clipDepth, record.depth);
  }

  /** @param {any} prototype */
  function patchGeometry(prototype) {
    for (const name of NUMERIC) {
      const [op, count] = [ops[name], prototype[name].length];
      const wiping = op === ops.clearRect || op === ops.fillRect;
      patch.around(prototype, name, (native, self, args) => {
        patch.forward(native, self, args, 0, count);
        const record = open(self);
        if (wiping) recorder.beforeRectangle(record, self, args, op === ops.fillRect);
        if (count + 1 < sizes[op]) args[count] = Boolean(args[count]);
        write(record, op, args);
      });
    }
    patch.around(prototype, "roundRect", (native, self, args) => {
      patch.forward(native, self, args, 0, 4);
      const record = open(self);
      write(record, ops.roundRect, [...args.slice(0, 4), recorder.refer(record, path2d.radii(args[4]), 96)]);
    });
    for (const name of /** @type {const} */ (["fill", "stroke", "clip"]))
      patch.after(prototype, name, (self, args) => usePath(self, ops[name], args));
    patch.around(prototype, "setTransform", (native, self, args) => {
      patch.forward(native, self, args, 0, args.length >= 6 ? 6 : 0);
      write(open(self), ops.setTransform, args.length >= 6 ? args : path2d.matrix(args[0]));
    });
    patch.after(prototype, "closePath", (self) => write(open(self), ops.closePath, []));
    patch.after(prototype, "beginPath", (self) => {
      const record = open(self);
      record.pathStart = record.length;
      write(record, ops.beginPath, []);
    });
    patch.after(prototype, "resetTransform", (self) => write(open(self), ops.setTransform, [1, 0, 0, 1, 0, 0]));
  }

  /** @param {any} prototype */
  function patchState(prototype) {
    patch.after(prototype, "save", (self) => {
      const record = open(self);
      write(record, ops.save, []);
      record.depth++;
    });
    patch.after(prototype, "restore", (self) => {
      const record = open(self);
      if (!record.depth) return;
      write(record, ops.restore, []);
      if (--record.depth < record.clipDepth) record.clipDepth = Infinity;
      record.fillStyle = record.strokeStyle = null;
      record.lineWidth = Number.NaN;
    });
    patch.after(prototype, "reset", (self) => recorder.reset(open(self), self.canvas.width, self.canvas.height));
    for (const name of /** @type {const} */ (["fillStyle", "strokeStyle", "lineWidth"])) {
      patch.afterSet(prototype, name, (self, value) => setStyle(self, name, value));
    }
    // Reading a font back is slow, and only a size that is not in pixels needs it.
    patch.afterSet(prototype, "font", (self, value) => {
      setProperty(
        self,
        "font",
        typeof value === "string" && value.length < 500 && value.includes("px ") ? value : self.font,
      );
    });
    // Reading a value back leaves its validation to the browser.
    for (const name of PROPERTIES) {
      const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
      patch.afterSet(prototype, name, (self) => setProperty(self, name, get?.call(self)));
    }
    const { getLineDash } = prototype;
    patch.after(prototype, "setLineDash", (self, [dash]) => {
      setProperty(self, "lineDash", Array.isArray(dash) && !dash.length ? [] : getLineDash.call(self).slice(0, 32));
    });
    patch.afterSet(prototype, "globalAlpha", (self, value) =>
      write(open(self), ops.globalAlpha, [typeof value === "number" ? value : self.globalAlpha]),
    );
    for (const name of ["createLinearGradient", "createRadialGradient", "createConicGradient"]) {
      patch.after(prototype, name, (_self, [x0, y0, x1, y1], gradient) => {
        const linear = name === "createLinearGradient" && [x0, y0, x1, y1].every((n) => typeof n === "number");
        gradients.set(gradient, { stops: [], paint: null, direction: linear ? [x1 - x0, y1 - y0] : undefined });
      });
    }
  }

  /** @param {any} prototype */
  function patchText(prototype) {
    const { measureText } = prototype;
    /** Whether a text runs from right to left. A direction that is inherited shows only in where the text would lie.
     * @type {(record: Tap.Record, context: Tap.Context) => boolean} */
    function isRightToLeft(record, context) {
      const { direction, textAlign } = context;
      if (direction !== "inherit" || (textAlign !== "start" && textAlign !== "end")) return direction === "rtl";
      const moment = Math.floor(patch.now() / 100) * 2 + Number(/** @type {any} */ (context.canvas).isConnected ?? 0);
      if (record.inherited?.moment !== moment) {
        const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = measureText.call(context, "MM");
        record.inherited = { moment, rightToLeft: left > right === (textAlign === "start") };
      }
      return record.inherited.rightToLeft;
    }

    for (const name of ["fillText", "strokeText"]) {
      patch.around(prototype, name, (native, self, args) => {
        patch.forward(native, self, args, 0, 4);
        args[0] = String(args[0]);
        const record = open(self);
        // Joining makes a string of its own, where a slice would keep the whole original alive.
        const text = args[0].length > LONGEST_TEXT ? [...args[0].slice(0, LONGEST_TEXT), "…"].join("") : args[0];
        const maxWidth = args[3] === undefined ? 1e30 : args[3];
        write(record, ops.text, [
          recorder.refer(record, text, 2 * text.length),
          args[1],
          args[2],
          maxWidth,
          Number(name === "strokeText") + 2 * Number(isRightToLeft(record, self)),
        ]);
      });
    }
  }

  /** @param {any} prototype */
  function patchImages(prototype) {
    patch.after(prototype, "createPattern", (_self, [source, repetition], pattern) => {
      if (!pattern || (repetition && repetition !== "repeat")) return;
      const { opaque, items, width, height } = sources.picture(source);
      const fills = (/** @type {Tap.Item} */ item) =>
        item.hiding === 1 && item.covers?.some((box) => holds(box, [0, 0, width, height]));
      if (opaque || (items.some(fills) && !items.some((item) => item.erases)))
        gradients.set(pattern, { stops: [], paint: { ...paints.of(pattern), opaque: true } });
    });
    patch.around(prototype, "drawImage", (native, self, args) => {
      patch.forward(native, self, args, 1, 9);
      const picture = sources.picture(args[0]);
      const record = open(self);
      const at = recorder.refer(record, picture, picture === record.lastPicture ? 0 : 1000 + picture.weight);
      record.lastPicture = picture;
      const { width, height } = picture;
      if (args.length >= 9) write(record, ops.image, [at, ...args.slice(1)]);
      else write(record, ops.image, [at, 0, 0, width, height, args[1], args[2], args[3] ?? width, args[4] ?? height]);
    });
    patch.around(prototype, "putImageData", (native, self, args) => {
      patch.forward(native, self, args, 1, 7);
      const [x, y, dirtyX = 0, dirtyY = 0, width = args[0].width, height = args[0].height] = args
        .slice(1)
        .map((value) => value | 0);
      const [left, right] = [
        Math.max(Math.min(dirtyX, dirtyX + width), 0),
        Math.min(Math.max(dirtyX, dirtyX + width), args[0].width),
      ];
      const [top, bottom] = [
        Math.max(Math.min(dirtyY, dirtyY + height), 0),
        Math.min(Math.max(dirtyY, dirtyY + height), args[0].height),
      ];
      if (left >= right || top >= bottom) return;
      const record = open(self);
      const picture =
        sources.readBack(args[0]) ?? scenes.ofImage(args[0].width, args[0].height, "pixels", "", true, null);
      const at = recorder.refer(record, picture, 1000);
      write(record, ops.pixels, [x + left, y + top, right - left, bottom - top, x, y, at]);
    });
    patch.around(prototype, "getImageData", (native, self, args) => {
      const pixels = native.apply(self, args);
      const isSimple = args.slice(0, 4).every((value) => typeof value === "number") && args[2] > 0 && args[3] > 0;
      if (isSimple && up.use("tap.webgl.contexts").isInUse()) sources.noteRead(self, args[0] | 0, args[1] | 0, pixels);
      return pixels;
    });
  }

  const types = [globalThis.CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D].filter(Boolean);
  for (const type of types) {
    const natives = Object.getOwnPropertyDescriptors(type.prototype);
    for (const install of [patchGeometry, patchState, patchText, patchImages]) install(type.prototype);
    // The engine specialises a function only while it has one instance, so one type of context gets the fast patches.
    if (type === types[0]) installFastPaths(type.prototype, natives);
  }
  return {};
});
