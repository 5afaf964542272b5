// What Go asks of a document: its SVG drawings, once they have settled. Nothing here runs until it is asked.
__underpaint.define("svg", (up) => {
  const { grow, narrow } = up.use("tap.geometry");
  const patch = up.use("tap.patch");
  const scenes = up.use("tap.scene");
  const settle = up.use("tap.settle");
  const encode = up.use("tap.encode");
  const stacks = up.use("tap.stacks");
  const labels = up.use("tap.labels");
  const svgPaint = up.use("tap.svgpaint");
  /** The least sides of a drawing, in CSS pixels. Anything smaller is an icon. */
  const [LONG_SIDE, SHORT_SIDE] = [64, 32];
  /** Milliseconds without a change that count as settled, and the same just after the page has loaded. */
  const [QUIET, QUIET_AT_FIRST] = [100, 500];
  /** The frames that have to pass without a change, if the page asks for frames within so many milliseconds of one. */
  const [QUIET_FRAMES, LATELY] = [3, 2000];
  /** How far outside its box a drawing with visible overflow is read. */
  const OVERFLOW = 200;
  /** @type {WeakMap<Element, {changedAt: number, watched: boolean}>} */
  const watches = new WeakMap();

  /** @type {(root: Document | ShadowRoot) => SVGSVGElement[]} */
  const drawingsIn = (root) =>
    [...root.querySelectorAll(":not(svg *)")].flatMap((element) => {
      if (!(element instanceof SVGSVGElement)) return element.shadowRoot ? drawingsIn(element.shadowRoot) : [];
      const { width, height } = element.getBoundingClientRect();
      const large = Math.max(width, height) >= LONG_SIDE && Math.min(width, height) >= SHORT_SIDE;
      return large && element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ? [element] : [];
    });

  /** Milliseconds since a drawing last changed. It is watched only up to its next change, so an animation costs nothing between looks.
   * @param {SVGSVGElement} drawing */
  function stillFor(drawing) {
    const watch = watches.get(drawing) ?? { changedAt: 0, watched: false };
    if (!watch.watched) {
      watches.set(drawing, Object.assign(watch, { changedAt: patch.now(), watched: true }));
      new MutationObserver((changes, observer) => {
        const rewritten = (/** @type {MutationRecord} */ { target, attributeName, oldValue }) =>
          attributeName && /** @type {Element} */ (target).getAttribute(attributeName) === oldValue;
        if (changes.every(rewritten)) return;
        watch.watched = false;
        observer.disconnect();
      }).observe(drawing, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
    }
    const ends = (/** @type {Animation} */ animation) =>
      animation.playState === "running" && Number.isFinite(animation.effect?.getComputedTiming().endTime);
    if (drawing.getAnimations({ subtree: true }).some(ends)) watch.changedAt = patch.now();
    return patch.now() - watch.changedAt;
  }

  /** @param {SVGSVGElement} drawing */
  const changedLately = (drawing) => stillFor(drawing) < LATELY;

  /** @type {(layers: Tap.Layer[], drawings: Set<Node>, searched: Map<Node, Tap.Run[]> | null) => object} */
  function describe(layers, drawings, searched) {
    const [base] = layers;
    const [x, y, right, bottom] = base.box;
    const [scaleX, scaleY] = [base.width / (right - x), base.height / (bottom - y)];
    // A scene keeps nothing left of or above its origin, so it is painted with a margin and then moved back.
    const spills = layers.some(({ canvas }) => getComputedStyle(canvas).overflow === "visible");
    const margin = spills ? OVERFLOW : 0;
    let scene = scenes.create(base.width + 2 * margin, base.height + 2 * margin, false);
    for (const { canvas } of layers) {
      const fromScreen = [scaleX, 0, 0, scaleY, margin - x * scaleX, margin - y * scaleY];
      svgPaint.paint(scene, /** @type {Tap.Foreign} */ (canvas), fromScreen);
    }
    scene.compact();
    if (spills) {
      const picture = scene.picture();
      scene = scenes.create(base.width, base.height, false);
      scene.box = grow(scene.box, margin);
      scene.place(picture, [1, 0, 0, 1, -margin, -margin], narrow(null, [scene.box], null), 1, false, false);
    }
    return {
      id: up.idOf(base.canvas),
      ids: layers.map(({ canvas }) => up.idOf(canvas)),
      box: { x: x + scrollX, y: y + scrollY, width: right - x, height: bottom - y },
      width: base.width,
      height: base.height,
      pixel_ratio: 1,
      context: "svg",
      labels: searched ? labels.around(base, searched, drawings) : [],
      ...encode.picture(scene),
    };
  }

  return {
    /** @param {Tap.Request} request */
    async read({ only, settle: bound, labels: withLabels }) {
      const [deadline, quiet] = [patch.now() + bound, settle.justLoaded() ? QUIET_AT_FIRST : QUIET];
      const isMoving = (/** @type {Tap.Layer} */ { canvas }) =>
        bound > 0 && stillFor(/** @type {Tap.Foreign} */ (canvas)) < Math.min(quiet, bound / 2);
      for (let frames = 0; ; ) {
        const drawings = drawingsIn(document);
        const groups = stacks
          .group(/** @type {Tap.Foreign} */ (drawings))
          .filter((layers) => !only || layers.some(({ canvas }) => up.node(only)?.contains(canvas)));
        const moving = groups.filter((layers) => layers.filter(isMoving).length);
        frames = moving.length ? 0 : frames + 1;
        // On a busy machine an animation's frames come further apart than the quiet lasts.
        const mayMove = frames && frames <= QUIET_FRAMES && patch.now() < deadline && drawings.some(changedLately);
        const frame = mayMove && settle.pendingFrame();
        if (frame) {
          await frame;
          continue;
        }
        if (!moving.length || patch.now() >= deadline) {
          const [all, searched] = [new Set(drawings), withLabels ? new Map() : null];
          const described = groups.map((layers) => ({
            ...describe(layers, all, searched),
            unsettled: moving.includes(layers),
          }));
          return { canvases: described };
        }
        await settle.pause(25);
      }
    },
  };
});
