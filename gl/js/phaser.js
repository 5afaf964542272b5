// The Phaser adapter. Phaser has no hook, so its game is found by a search. Each camera of each scene is a flat pass.
__underpaint.define("glPhaser", (up) => {
  const math = up.use("glMath");
  const flat = up.use("glFlat");
  const textures = up.use("glTexture");
  const [loading, sleeping] = [3, 7];
  /** The commands of a Graphics object by their codes, and how many numbers follow each. */
  const commands = Object.entries({
    arc: [0, 7],
    begin: [1, 0],
    close: [2, 0],
    fillRect: [3, 4],
    lineTo: [4, 2],
    moveTo: [5, 2],
    lineStyle: [6, 3],
    fillStyle: [7, 2],
    fill: [8, 0],
    stroke: [9, 0],
    fillTriangle: [10, 6],
    strokeTriangle: [11, 6],
    save: [14, 0],
    restore: [15, 0],
    translate: [16, 2],
    scale: [17, 2],
    rotate: [18, 1],
    gradientFill: [21, 8],
    gradientLine: [22, 6],
  }).reduce((all, [name, [code, count]]) => all.set(code, { name, count }), new Map());

  /** @typedef {{rings: number[][], color: number, alpha: number, width: number}} Figure a fill, or with a width a stroke */
  /** @typedef {(x: number, y: number) => boolean} Region */
  /**
   * @typedef {object} Context
   * @property {GL.Model} model
   * @property {GL.Foreign} camera
   * @property {GL.Matrix} toCanvas from the camera's plane, before scrolling
   * @property {GL.Branch | null} branch
   * @property {number[] | null} scrolling a container's scroll factors, which its children share
   * @property {string} absence
   * @property {number} alpha
   * @property {boolean} listens
   * @property {Region[]} masks
   */

  /** @param {number} angle */
  const turn = (angle) => flat.matrix(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  /** @type {(x: number, y: number) => GL.Matrix} */
  const shift = (x, y) => flat.matrix(1, 0, 0, 1, x, y);
  /** @param {GL.Matrix[]} factors */
  const product = (...factors) => factors.reduce((a, b) => math.multiply(a, b));
  /** @type {(x: number, y: number, width: number, height: number) => number[]} */
  const corners = (x, y, width, height) => [x, y, x + width, y, x + width, y + height, x, y + height];

  /** Returns what a Graphics object's commands paint, in canvas pixels.
   * @type {(buffer: number[], start: GL.Matrix) => Figure[]} */
  function figuresOf(buffer, start) {
    /** @type {Figure[]} */
    const figures = [];
    const stack = [start];
    let [path, fill, line] = [
      /** @type {number[][]} */ ([]),
      { color: 0, alpha: 1, width: 0 },
      { color: 0, alpha: 1, width: 1 },
    ];
    for (let at = 0; commands.has(buffer[at]); at += 1 + commands.get(buffer[at]).count) {
      const { name, count } = commands.get(buffer[at]);
      const v = buffer.slice(at + 1, at + 1 + count);
      const m = stack[stack.length - 1];
      /** @param {number[]} points */
      const extend = (points) => (path.at(-1) ?? path[path.push([]) - 1]).push(...flat.map(m, points));
      if (name === "begin") path = [];
      else if (name === "moveTo") path.push(flat.map(m, v));
      else if (name === "lineTo") extend(v);
      else if (name === "close") path.at(-1)?.push(...(path.at(-1) ?? []).slice(0, 2));
      else if (name === "arc") {
        const sweep = (v[5] ? -1 : 1) * (v[4] - v[3]);
        extend(
          flat.arc(
            v[0],
            v[1],
            v[2],
            v[3],
            (v[5] ? -1 : 1) * Math.min(sweep < 0 ? (sweep % (2 * Math.PI)) + 2 * Math.PI : sweep, 2 * Math.PI),
          ),
        );
      } else if (name === "fillStyle") fill = { color: v[0], alpha: v[1], width: 0 };
      else if (name === "gradientFill") fill = { color: v[4], alpha: v[0], width: 0 };
      else if (name === "lineStyle") line = { color: v[1], alpha: v[2], width: v[0] * Math.hypot(m[0], m[1]) || 1 };
      else if (name === "fill") figures.push(...path.map((ring) => ({ rings: [ring.slice()], ...fill })));
      else if (name === "stroke") figures.push({ rings: path.map((ring) => ring.slice()), ...line });
      else if (name === "fillRect") figures.push({ rings: [flat.map(m, corners(v[0], v[1], v[2], v[3]))], ...fill });
      else if (name === "fillTriangle") figures.push({ rings: [flat.map(m, v)], ...fill });
      else if (name === "strokeTriangle") figures.push({ rings: [flat.map(m, [...v, v[0], v[1]])], ...line });
      else if (name === "save") stack.push(m);
      else if (name === "restore" && stack.length > 1) stack.pop();
      else if (name === "translate") stack[stack.length - 1] = product(m, shift(v[0], v[1]));
      else if (name === "scale") stack[stack.length - 1] = product(m, flat.matrix(v[0], 0, 0, v[1], 0, 0));
      else if (name === "rotate") stack[stack.length - 1] = product(m, turn(v[0]));
    }
    return figures;
  }

  /** Returns the matrix from an object's top left corner to the canvas.
   * @type {(context: Context, object: GL.Foreign) => GL.Matrix} */
  function matrixOf({ camera, toCanvas, scrolling }, object) {
    const { a, b, c, d, e, f } = object.getWorldTransformMatrix();
    const [x, y] = scrolling ?? [object.scrollFactorX ?? 1, object.scrollFactorY ?? 1];
    const placed = flat.matrix(a, b, c, d, e - camera.scrollX * x, f - camera.scrollY * y);
    return product(toCanvas, placed, shift(-(object.displayOriginX ?? 0), -(object.displayOriginY ?? 0)));
  }

  /** @type {(object: GL.Foreign, matrix: GL.Matrix) => Figure[]} */
  function shapeFigures(object, matrix) {
    if (object.commandBuffer) return figuresOf(object.commandBuffer, matrix);
    const { pathData, geom, width, height } = object;
    const points =
      pathData.length > 3
        ? pathData
        : "x1" in (geom ?? {})
          ? [geom.x1, geom.y1, geom.x2, geom.y2]
          : corners(0, 0, width, height);
    const rings = [flat.map(matrix, points)];
    return [
      ...(object.isFilled ? [{ rings, color: object.fillColor, alpha: object.fillAlpha, width: 0 }] : []),
      ...(object.isStroked
        ? [{ rings, color: object.strokeColor, alpha: object.strokeAlpha, width: object.lineWidth || 1 }]
        : []),
    ];
  }

  /** @type {(context: Context, node: GL.Node, object: GL.Foreign, matrix: GL.Matrix) => GL.Item[]} */
  function drawBody({ model, alpha }, node, object, matrix) {
    if (object.commandBuffer || object.pathData) {
      return shapeFigures(object, matrix).flatMap(({ rings, width, alpha: own }) =>
        width
          ? rings.map((ring) => flat.stroke(model, node, ring, width, alpha * own))
          : flat.fill(model, node, rings, alpha * own),
      );
    }
    if (object.list || object.type === "Zone") return [];
    if (!(object.width > 0) || /Particle|Mesh|Rope|Blitter|Tilemap/.test(object.type)) {
      Object.assign(node, { unknown: true, reason: "its parts are not followed" });
      return [];
    }
    const isClear = node.type === "text" && !object.style?.backgroundColor;
    const item = flat.draw(
      model,
      node,
      math.quad(0, 0, object.width, object.height),
      matrix,
      isClear ? Math.min(alpha, 0.4) : alpha,
    );
    const { frame } = object;
    const opacity = /^(Image|Sprite)$/.test(object.type) && textures.alpha(frame.source.image, 0);
    if (opacity) {
      const [width, height] = [frame.source.width, frame.source.height];
      item.cutout = {
        values: corners(0, 0, object.width, object.height),
        size: 2,
        shows(across, down) {
          const x = (object.flipX ? object.width - across : across) - frame.x;
          const y = (object.flipY ? object.height - down : down) - frame.y;
          const isInside = x >= 0 && y >= 0 && x < frame.cutWidth && y < frame.cutHeight;
          return isInside && opacity((frame.cutX + x) / width, (frame.cutY + y) / height) >= 0.25;
        },
      };
    }
    return [item];
  }

  /** @type {(area: GL.Foreign) => number[] | null} */
  function outlineOf(area) {
    if (area?.radius) return flat.arc(area.x, area.y, area.radius);
    if (area?.points) return area.points.flatMap((/** @type {GL.Foreign} */ { x, y }) => [x, y]);
    if (area && "x3" in area) return [area.x1, area.y1, area.x2, area.y2, area.x3, area.y3];
    return area?.width ? corners(area.left, area.top, area.width, area.height) : null;
  }

  /** @type {(context: Context, node: GL.Node, object: GL.Foreign) => void} */
  function draw(context, node, object) {
    const matrix = matrixOf(context, object);
    const outline = node.interactive && outlineOf(object.input.hitArea);
    const area = outline && flat.map(matrix, outline);
    const masks = area ? [...context.masks, flat.insideTest([area])] : context.masks;
    // A hit area is where the object is pressed, whether or not it draws there. A zone is nothing else.
    const isBare = object.list || object.type === "Zone";
    const items = area ? [flat.fill(context.model, node, [area], object.type === "Zone" ? 0.4 : 0)] : [];
    if (isBare && !node.drawn) node.reason = "";
    for (const item of [...items, ...drawBody(context, node, object, matrix)]) {
      const tests = item.clip ? [item.clip, ...masks] : masks;
      item.takesEvents = context.listens;
      if (tests.length > 0) item.clip = (x, y) => tests.every((inside) => inside(x, y));
    }
  }

  /** @param {GL.Foreign} object */
  function colorOf(object) {
    if (object.commandBuffer) return figuresOf(object.commandBuffer, math.identity)[0]?.color ?? -1;
    if (object.pathData) return object.isFilled ? object.fillColor : object.strokeColor;
    if (object.isTinted) return object.tintTopLeft;
    return textures.color(object.style?.color).rgb;
  }

  /** @param {GL.Foreign} object */
  function typeOf({ type, list, text, startAngle, endAngle }) {
    if (list) return "group";
    if (typeof text === "string") return "text";
    return type === "Arc" && endAngle - startAngle >= 360
      ? "circle"
      : String(type)
          .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
          .toLowerCase();
  }

  /** @type {(outer: Context, object: GL.Foreign) => void} */
  function visit(outer, object) {
    const { model, camera } = outer;
    const type = typeOf(object);
    const text = type === "text" ? object.text : "";
    const key = /^(Image|Sprite|TileSprite|NineSlice)$/.test(object.type)
      ? (object.displayTexture ?? object.texture).key
      : "";
    const frame =
      object.type === "Image" &&
      typeof object.frame.name === "string" &&
      object.frame.name !== "__BASE" &&
      object.frame.name;
    const name = String(object.name || text || frame || (key?.startsWith("__") ? "" : (key ?? "")));
    const isSeen = !(object.cameraFilter & camera.id);
    const isInteractive = Boolean(object.input?.enabled);
    const context = {
      ...outer,
      absence:
        outer.absence ||
        (object.visible === false ? "it is switched off" : isSeen ? "" : "it is outside the camera's layers"),
      alpha: outer.alpha * (object.alpha ?? 1),
      listens: outer.listens || isInteractive,
    };
    const stencil = object.mask?.geometryMask;
    if (stencil?.commandBuffer) {
      const tests = figuresOf(stencil.commandBuffer, matrixOf({ ...outer, scrolling: null }, stencil)).map(
        ({ rings }) => flat.insideTest(rings),
      );
      context.masks = [
        ...outer.masks,
        (x, y) => tests.some((inside) => inside(x, y)) !== Boolean(object.mask.invertAlpha),
      ];
    }
    if (type !== "group" || name || isInteractive)
      context.branch = { source: object, parent: outer.branch, name, type };
    if (context.branch && (type !== "group" || isInteractive)) {
      const node = model.add(context.branch);
      Object.assign(node, { text, interactive: isInteractive, color: colorOf(object) ?? -1 });
      if (context.absence) node.reason = context.absence;
      else if (model.wantsItems && object.getWorldTransformMatrix) draw(context, node, object);
    }
    if (object.type === "Container") context.scrolling ??= [object.scrollFactorX, object.scrollFactorY];
    for (const child of object.list ?? []) visit(context, child);
  }

  /** @type {(model: GL.Model, game: GL.Foreign) => string} */
  function describe(model, game) {
    const [scaleX, scaleY] = [model.width / game.canvas.width, model.height / game.canvas.height];
    for (const { sys } of game.scene.scenes) {
      const { visible, status } = sys.settings;
      for (const camera of visible && status >= loading && status < sleeping ? sys.cameras.cameras : []) {
        if (!camera.visible || camera.alpha <= 0) continue;
        const { x, y, width, height, originX, originY, zoomX, zoomY, rotation } = camera;
        const toCanvas = product(
          flat.matrix(scaleX, 0, 0, scaleY, 0, 0),
          shift(x + width * originX, y + height * originY),
          turn(rotation),
          flat.matrix(zoomX ?? camera.zoom, 0, 0, zoomY ?? camera.zoom, 0, 0),
          shift(-width * originX, -height * originY),
        );
        flat.begin(model, sys, { x: x * scaleX, y: y * scaleY, width: width * scaleX, height: height * scaleY });
        model.passes[model.passes.length - 1].clearsColor = camera.backgroundColor.alphaGL >= 0.5;
        const context = {
          model,
          camera,
          toCanvas,
          branch: null,
          scrolling: null,
          absence: "",
          alpha: camera.alpha,
          listens: false,
          masks: [],
        };
        for (const object of sys.displayList.list) visit(context, object);
      }
    }
    return "";
  }

  /** @type {GL.Adapter} */
  const adapter = {
    engine: "phaser",
    recognises: (candidate) => math.owns(candidate, "scene", "canvas", "loop", "isBooted", "textures"),
    follow: (game) => ({ canvas: () => game.canvas, describe: (model) => describe(model, game) }),
  };
  return adapter;
});
