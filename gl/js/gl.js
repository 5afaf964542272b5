// The scene reader's entry points. It learns which canvases have a 3D context and which renderer
// draws on each, and does no other work until Go asks.
__underpaint.define("gl", (up) => {
  const adapters = [
    up.use("glThree"),
    up.use("glBabylon"),
    up.use("glPixi"),
    up.use("glPhaser"),
    up.use("glPlayCanvas"),
    up.use("glMapLibre"),
  ];
  const models = up.use("glModel");
  const visibility = up.use("glVisibility");
  const covers = up.use("glCovers");
  const listing = up.use("glListing");
  /** @type {WeakMap<object, GL.Foreign>} */
  const contexts = new WeakMap();
  /** @type {WeakMap<object, {engine: string, source: GL.Source}[]>} */
  const sources = new WeakMap();
  /** The renderers that are followed, and the canvases for whose renderer the heap was searched. */
  const followed = new WeakSet();
  const searched = new WeakSet();
  let contextsSearched = false;

  /**
   * @param {GL.Adapter} adapter
   * @param {GL.Foreign} renderer
   * @param {object[]} heap
   */
  function follow(adapter, renderer, heap) {
    if (followed.has(renderer)) return;
    followed.add(renderer);
    try {
      const source = adapter.follow(renderer, heap);
      const canvas = source.canvas();
      if (source.freeze) followCopies();
      if (canvas) sources.set(canvas, [{ engine: adapter.engine, source }, ...sourcesOf(canvas).slice(0, 3)]);
    } catch {
      // It only looked like a renderer. The page must not see the error.
    }
  }

  let followsCopies = false;

  /** A viewer may draw off the page, and copy the result to a 2D canvas. That canvas then shows the scene. */
  function followCopies() {
    if (followsCopies) return;
    followsCopies = true;
    const { prototype } = CanvasRenderingContext2D;
    prototype.drawImage = new Proxy(prototype.drawImage, {
      apply(drawImage, context, args) {
        Reflect.apply(drawImage, context, args);
        if (sources.has(args[0]) && args.slice(1).every(Number.isFinite)) noteCopy(context, args[0], args.slice(1));
      },
    });
  }

  /** @type {(context: CanvasRenderingContext2D, from: HTMLCanvasElement, numbers: number[]) => void} */
  function noteCopy(context, from, numbers) {
    const [{ canvas }, { a, d, e, f, b, c }] = [context, context.getTransform()];
    const whole = [0, 0, from.width, from.height];
    const [sx, sy, sw, sh, x, y, w = sw, h = sh] = numbers.length === 8 ? numbers : [...whole, ...numbers];
    const { engine, source } = sourcesOf(from)[0] ?? {};
    // A small copy is a thumbnail in a drawing of the canvas's own.
    if (!engine || !source?.freeze || b || c || a <= 0 || d <= 0 || a * w * d * h < 0.2 * canvas.width * canvas.height)
      return;
    const [scaleX, scaleY] = [(a * w) / sw / canvas.width, (d * h) / sh / canvas.height];
    const describe = source.freeze((part) => ({
      x: (a * x + e) / canvas.width + (part.x * from.width - sx) * scaleX,
      y: (d * y + f) / canvas.height + (part.y * from.height - sy) * scaleY,
      width: part.width * from.width * scaleX,
      height: part.height * from.height * scaleY,
    }));
    contexts.set(canvas, context);
    sources.set(canvas, [{ engine, source: { canvas: () => canvas, describe } }]);
  }

  /** @param {object} canvas */
  const sourcesOf = (canvas) => (sources.get(canvas) ?? []).filter(({ source }) => source.canvas() === canvas);

  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply(getContext, canvas, args) {
      const context = Reflect.apply(getContext, canvas, args);
      if (!context || !/webg[lp]/.test(args[0])) return context;
      contexts.set(canvas, context);
      if (sources.has(canvas)) searched.delete(canvas);
      listen(canvas);
      return context;
    },
  });
  // Three's WebGPURenderer announces itself before it asks for a context. This is as late as
  // can be for module scripts, so that a hook of the page's own gets there first.
  document.addEventListener("readystatechange", () => listen(), { once: true });

  /** @param {HTMLCanvasElement} [canvas] one that has just been given a context */
  function listen(canvas) {
    for (const adapter of adapters) adapter.listen?.((renderer) => follow(adapter, renderer, []), canvas);
  }

  /** @param {number} id */
  function canvasOf(id) {
    const canvas = up.node(id);
    if (!canvas?.isConnected) throw new Error("underpaint: detached");
    return /** @type {HTMLCanvasElement} */ (canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  function contentSize(canvas) {
    const style = getComputedStyle(canvas);
    /** @param {string[]} sides */
    const inset = (...sides) =>
      sides
        .flatMap((side) => [`padding-${side}`, `border-${side}-width`])
        .reduce((sum, name) => sum + Number.parseFloat(style.getPropertyValue(name)), 0);
    const outer = style.boxSizing === "border-box" ? 1 : 0;
    return {
      width: Number.parseFloat(style.width) - outer * inset("left", "right") || 0,
      height: Number.parseFloat(style.height) - outer * inset("top", "bottom") || 0,
    };
  }

  /**
   * Describes a canvas by the newest of its renderers that has drawn something.
   * @param {HTMLCanvasElement} canvas
   * @param {"names" | "drawn" | "all"} detail
   */
  function describe(canvas, detail) {
    const { width, height } = contentSize(canvas);
    const model = models.create(width, height, detail);
    const candidates = sourcesOf(canvas);
    const engine = candidates[0]?.engine ?? "unknown";
    if (contexts.get(canvas)?.isContextLost?.()) return { model, engine, status: "context lost", note: "" };
    for (const { engine, source } of candidates) {
      try {
        const note = source.describe(model);
        if (model.passes.length > 0) return { model, engine, status: "ready", note };
      } catch (error) {
        const note = `unreadable as ${engine}: ${error}`;
        return { model: models.create(width, height, detail), engine: "unknown", status: "unknown engine", note };
      }
    }
    const note = candidates.length > 0 ? "" : (canvas.dataset.engine ?? "");
    return { model, engine, status: candidates.length > 0 ? "idle" : "unknown engine", note };
  }

  return {
    canvasOf,
    describe,
    /** @param {object} canvas */
    hasAdapter: (canvas) => sourcesOf(canvas).length > 0,

    /** Returns the texts of a canvas's objects that show, or may. As for drawn text, no element counts as a cover.
     * @type {(canvas: HTMLCanvasElement) => GL.Texts} */
    texts(canvas) {
      const { model, engine, note } = describe(canvas, "drawn");
      /** @param {GL.Node} node */
      const isText = (node) => node.text || node.type === "text";
      const appearances = model.nodes.some(isText) ? visibility.survey(model, []) : [];
      /** @type {GL.Texts} */
      const found = { width: model.width, height: model.height, texts: [], unread: engine === "unknown" ? note : "" };
      for (const { text, label } of model.nodes.filter(isText)) {
        const { x, y, box, clearance, visibility: shows } = appearances[label - 1];
        if (text && (clearance > 0 || shows === "unknown"))
          found.texts.push({ text, box, point: [x, y], unplaced: shows === "unknown" });
        // Three.js keeps the outlines of a TextGeometry, and not its words.
        else if (clearance > 0 && engine === "three") found.unread = "it shows text as geometry";
      }
      return found;
    },

    /** Returns the milliseconds since the document loaded, or since it began if it has not. */
    age() {
      const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      return timing ? performance.now() - timing.loadEventEnd : Number.MAX_SAFE_INTEGER;
    },

    /**
     * Tells whether the page's objects must be searched before a canvas can be read.
     * @param {number} id
     */
    wanted(id) {
      const canvas = canvasOf(id);
      if (sourcesOf(canvas).length > 0 || searched.has(canvas)) return false;
      if (!contexts.has(canvas) && (!up.late || contextsSearched)) return false;
      searched.add(canvas);
      contextsSearched = true;
      return true;
    },

    /**
     * Takes the result of a search of the heap, and tells whether it held a renderer.
     * @param {GL.Foreign[]} found
     */
    adopt(found) {
      for (const name of up.late ? ["WebGL2RenderingContext", "WebGLRenderingContext", "GPUCanvasContext"] : []) {
        const type = Reflect.get(globalThis, name)?.prototype;
        for (const context of found) if (Object.getPrototypeOf(context) === type) contexts.set(context.canvas, context);
      }
      const renderers = adapters.map((adapter) => found.filter(adapter.recognises));
      adapters.forEach((adapter, at) => {
        for (const renderer of renderers[at]) follow(adapter, renderer, found);
      });
      return renderers.flat().length > 0;
    },

    /**
     * Lists a canvas's objects, or returns null if it has no 3D context.
     * @param {number} id
     * @param {{measured: boolean, name: string}} request whether to work out where they are, and
     *   a name by which to thin out the list
     */
    read(id, { measured, name }) {
      const canvas = canvasOf(id);
      if (!contexts.has(canvas)) return null;
      const { model, ...facts } = describe(canvas, measured ? "drawn" : "names");
      const { width, height } = model;
      if (name) model.narrow(name);
      const isWorthIt = measured && model.nodes.length > 0;
      const appearances = isWorthIt ? visibility.survey(model, covers.find(canvas, width, height)) : null;
      return { ...facts, width, height, ...listing.pack(model, appearances) };
    },
  };
});
