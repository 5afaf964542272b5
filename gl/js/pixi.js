// The PixiJS 8 adapter. A stage is drawn as flat items in painter's order, with no depth test.
__underpaint.define("glPixi", (up) => {
  const math = up.use("glMath");
  const flat = up.use("glFlat");
  const textures = up.use("glTexture");
  /** The labels that Pixi gives to objects that have none. */
  const stockLabels = new Set(["Sprite", "Graphics", "Mesh", "TilingSprite", "NineSliceSprite", "ParticleContainer"]);
  /** @type {WeakSet<object>} */
  const hooks = new WeakSet();

  /** @typedef {(x: number, y: number) => boolean} Region a test of a point in stage coordinates */

  /**
   * What an object inherits from its ancestors.
   * @typedef {object} Context
   * @property {GL.Model} model
   * @property {GL.Foreign} renderer
   * @property {GL.Branch | null} branch
   * @property {string} absence
   * @property {number} alpha
   * @property {boolean} listens whether Pixi gives it pointer events
   * @property {boolean} muted whether an ancestor keeps them from it
   * @property {Region[]} masks
   * @property {Region[]} areas the hit areas around it
   * @property {GL.Foreign} layer the render layer that it is drawn in, if any
   * @property {Map<GL.Item, object>} layered the items of the whole stage that have a layer
   * @property {Map<object, number>} places how many items come before each layer
   */

  /** @param {(renderer: GL.Foreign) => void} found */
  function listen(found) {
    const earlier = /** @type {GL.Foreign} */ (globalThis).__PIXI_RENDERER_INIT__;
    if (hooks.has(earlier)) return;
    const hook = (/** @type {unknown[]} */ ...args) => {
      found(args[0]);
      return earlier?.(...args);
    };
    hooks.add(hook);
    Reflect.set(globalThis, "__PIXI_RENDERER_INIT__", hook);
  }

  /** @param {GL.Foreign} transform */
  const matrixOf = ({ a, b, c, d, tx, ty }) => flat.matrix(a, b, c, d, tx, ty);

  /**
   * @param {GL.Foreign} object
   * @param {(point: {x: number, y: number}) => boolean} contains a test in the object's coordinates
   * @returns {Region}
   */
  function regionOf(object, contains) {
    const transform = object.worldTransform;
    const point = { x: 0, y: 0 };
    return (x, y) => contains(transform.applyInverse({ x, y }, point));
  }

  /**
   * @param {GL.Foreign} mask
   * @returns {Region}
   */
  function maskRegion(mask) {
    /** @type {Region[]} */
    const parts = mask.children.map(maskRegion);
    if (mask.containsPoint) parts.push(regionOf(mask, (point) => mask.containsPoint(point)));
    return (x, y) => parts.some((part) => part(x, y));
  }

  /**
   * @param {Context} context
   * @param {GL.Node} node
   * @param {GL.Shape} shape
   * @param {number} alpha
   */
  function draw({ model, renderer, masks, areas, listens, layer, layered }, node, shape, alpha, isPlaced = false) {
    const [scaleX, scaleY] = [renderer.screen.width / model.width, renderer.screen.height / model.height];
    const matrix = isPlaced ? math.identity : matrixOf(/** @type {GL.Foreign} */ (node.source).worldTransform);
    const toCanvas = math.multiply(flat.matrix(1 / scaleX, 0, 0, 1 / scaleY, 0, 0), matrix);
    const item = flat.draw(model, node, shape, toCanvas, alpha);
    // A hit area narrows where to press, but hides nothing: what lies wholly outside it shows, and takes no events.
    const isReached = areas.length === 0 || alpha === 0 || touches(shape, matrix, areas);
    const regions = isReached ? [...masks, ...areas] : masks;
    item.takesEvents = listens && isReached;
    if (regions.length > 0) item.clip = (x, y) => regions.every((inside) => inside(x * scaleX, y * scaleY));
    if (layer) layered.set(item, layer);
    return item;
  }

  /** @type {(shape: GL.Shape, matrix: GL.Matrix, regions: Region[]) => boolean} */
  function touches({ bounds: [x, y, , across, down] }, matrix, regions) {
    const steps = Array.from({ length: 16 }, (_, step) => (step - 7.5) / 8);
    return steps.some((u) =>
      steps.some((v) => {
        const [px, py] = flat.map(matrix, [x + u * across, y + v * down]);
        return regions.every((inside) => inside(px, py));
      }),
    );
  }

  /**
   * Draws the triangles that Pixi made from the paths.
   * @param {Context} context
   * @param {GL.Node} node
   * @param {GL.Foreign} graphics
   */
  function drawGraphics(context, node, graphics) {
    const { renderer } = context;
    const built =
      graphics.context._gpuData?.[renderer.uid] ?? renderer.graphicsContext?._gpuContextHash?.[graphics.context.uid];
    if (!built?.batches?.length) {
      node.reason = "it has drawn nothing";
      return;
    }
    const { positions } = flat.shape(built.geometryData.vertices);
    for (const batch of built.batches) {
      const shape = math.shape(positions, built.geometryData.indices, batch.indexOffset, batch.indexSize);
      const item = draw(context, node, shape, context.alpha * batch.alpha);
      if (batch.topology === "line-list") Object.assign(item, { mode: "segments", size: 1 });
    }
  }

  /**
   * @param {Context} context
   * @param {GL.Node} node
   * @param {GL.Foreign} object
   */
  function drawView(context, node, object) {
    if (node.type === "graphics") return drawGraphics(context, node, object);
    if (node.type === "particle" || node.type === "dom") {
      Object.assign(node, { unknown: true, reason: "its parts are not followed" });
      return;
    }
    if (node.type === "mesh") {
      draw(context, node, flat.shape(object.geometry.positions, object.geometry.indices), context.alpha);
      return;
    }
    const { minX, minY, maxX, maxY } = (node.type === "sprite" && object.visualBounds) || object.bounds;
    const item = draw(context, node, math.quad(minX, minY, maxX, maxY), context.alpha);
    const source = object.renderPipeId === "sprite" && object.texture.source;
    const alpha = source && textures.alpha(source.resource, source._resourceId);
    if (!alpha) return;
    const { x0, y0, x1, y1, x2, y2, x3, y3 } = object.texture.uvs;
    item.cutout = { values: [x0, y0, x1, y1, x2, y2, x3, y3], size: 2, shows: (u, v) => alpha(u, v) >= 0.25 };
  }

  /**
   * A hit area takes events where nothing may show.
   * @param {Context} context
   * @param {GL.Node} node
   * @param {GL.Foreign} area
   */
  function drawHitArea(context, node, area) {
    const { x, y, width, height } = area.getBounds?.() ?? context.renderer.screen;
    const { reason } = node;
    draw(context, node, math.quad(x, y, x + width, y + height), 0, !area.getBounds);
    node.reason = reason;
  }

  /** @param {GL.Foreign} object */
  function typeOf(object) {
    if (!object.renderPipeId) return "group";
    if (typeof object.text === "string") return "text";
    return String(object.renderPipeId).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  }

  /** @param {GL.Foreign} object */
  function colorOf(object) {
    const tint = object.tint ?? 0xffffff;
    const paint = object.context?.instructions?.[0]?.data.style ?? object.style?._fill;
    const base = paint && !paint.fill ? (paint.color ?? 0xffffff) : 0xffffff;
    if (!paint && tint === 0xffffff) return -1;
    /** @param {number} shift */
    const channel = (shift) => Math.round((((base >> shift) & 255) * ((tint >> shift) & 255)) / 255) << shift;
    return channel(16) | channel(8) | channel(0);
  }

  /**
   * @param {Context} outer
   * @param {GL.Foreign} object
   * @returns {Context}
   */
  function enter(outer, object) {
    const muted = outer.muted || object.eventMode === "none";
    const masks = [...outer.masks];
    if (object.mask?.children) {
      const inside = maskRegion(object.mask);
      masks.push(object._maskOptions?.inverse ? (x, y) => !inside(x, y) : inside);
    }
    const areas = [...outer.areas];
    if (object.hitArea && object.parent && !muted)
      areas.push(regionOf(object, ({ x, y }) => object.hitArea.contains(x, y)));
    const ownAbsence = !object.visible || !object.renderable ? "it is switched off" : "";
    return {
      ...outer,
      absence: outer.absence || ownAbsence || (object.includeInBuild === false ? "it is a mask" : ""),
      alpha: outer.alpha * object.alpha,
      listens: !muted && (outer.listens || object.eventMode === "static" || object.eventMode === "dynamic"),
      muted: muted || object.interactiveChildren === false,
      masks,
      areas,
      layer: object.parentRenderLayer ?? outer.layer,
    };
  }

  /**
   * @param {Context} outer
   * @param {GL.Foreign} object
   */
  function visit(outer, object) {
    const context = enter(outer, object);
    const { model } = context;
    const type = typeOf(object);
    const text = type === "text" ? object.text : "";
    const name = object.label && !stockLabels.has(object.label) ? String(object.label) : text;
    const hasArea = object.parent && context.listens && object.hitArea;
    if (object.renderLayerChildren) context.places.set(object, model.passes[0].items.length);
    if (type !== "group" || hasArea || (name && object.parent)) {
      context.branch = { source: object, parent: outer.branch, name, type };
    }
    if (context.branch && (type !== "group" || hasArea)) {
      const node = model.add(context.branch);
      node.text = text;
      node.reason = context.absence;
      if (type !== "group") node.color = colorOf(object);
      if (model.wantsItems && !context.absence && hasArea) drawHitArea(context, node, object.hitArea);
      if (model.wantsItems && !context.absence && type !== "group") drawView(context, node, object);
    }
    for (const child of object.children) visit(context, child);
  }

  /**
   * Moves items to the places of their layers. Events still go by the graph, so one that takes them stays under
   * the later ones that take them too.
   * @type {(items: GL.Item[], context: Context) => void}
   */
  function reorder(items, { layered, places }) {
    const lastListener = items.findLastIndex((item) => item.takesEvents && !layered.has(item));
    items.forEach((item, at) => {
      const place = places.get(layered.get(item) ?? item);
      item.rank = place === undefined || (item.takesEvents && at < lastListener) ? at : place - 0.5;
    });
    items.sort((a, b) => a.rank - b.rank);
  }

  /**
   * @param {GL.Model} model
   * @param {GL.Foreign} renderer
   */
  function describe(model, renderer) {
    const stage = renderer.lastObjectRendered;
    if (!stage || stage.destroyed) return "";
    flat.begin(model, stage);
    const inherited = {
      branch: null,
      absence: "",
      alpha: 1,
      listens: false,
      muted: false,
      masks: [],
      areas: [],
      layer: null,
    };
    const context = { model, renderer, ...inherited, layered: new Map(), places: new Map() };
    visit(context, stage);
    if (context.layered.size > 0) reorder(model.passes[0].items, context);
    return "";
  }

  /** @type {GL.Adapter} */
  const adapter = {
    engine: "pixi",
    listen,
    recognises: (candidate) => math.owns(candidate, "renderPipes", "runners"),
    follow: (renderer) => ({ canvas: () => renderer.view?.canvas, describe: (model) => describe(model, renderer) }),
  };
  return adapter;
});
