// The PlayCanvas adapter. PlayCanvas has no hook, so its application is found by a search.
__underpaint.define("glPlayCanvas", (up) => {
  const math = up.use("glMath");
  const flat = up.use("glFlat");
  const [noBlending, cullsBack, cullsFront] = [3, 1, 2];
  /** @type {Record<number, GL.Item["mode"]>} */
  const modes = { 0: "points", 1: "segments", 2: "loop", 3: "strip", 4: "triangles" };
  const quadIndex = [0, 1, 2, 0, 2, 3];

  /**
   * @typedef {object} Walk
   * @property {GL.Model} model
   * @property {GL.Foreign} camera
   * @property {Map<object, GL.Shape>} shapes by mesh, which entities share
   * @property {[GL.Node, GL.Foreign][]} overlay the elements of 2D screens, which are drawn last
   */

  /** @param {GL.Foreign} color */
  const hex = (color) => (color ? math.rgb(color.r, color.g, color.b) : -1);

  /** @param {GL.Foreign} material */
  function colorOf({ diffuse, emissive, diffuseMap, useLighting }) {
    const color = hex(useLighting === false || hex(diffuse) === 0 ? emissive : diffuse);
    return color === 0xffffff && diffuseMap ? -1 : color;
  }

  /** @type {(walk: Walk, instance: GL.Foreign) => GL.Shape} */
  function shapeOf({ shapes }, { mesh, skinInstance }) {
    /** @param {string} semantic */
    const stream = (semantic) => {
      const values = /** @type {number[]} */ ([]);
      if (semantic) mesh.getVertexStream(semantic, values);
      else mesh.getIndices(values);
      return values;
    };
    const { base, count, indexed } = mesh.primitive[0];
    const rigid = shapes.get(mesh) ?? math.shape(stream("POSITION"), indexed ? stream("") : null, base, count);
    shapes.set(mesh, rigid);
    if (!skinInstance) return rigid;
    const joints = skinInstance.matrices.map((/** @type {GL.Foreign} */ matrix) => matrix.data);
    const weights = stream("BLENDWEIGHT");
    const whole = weights[0] + weights[1] + weights[2] + weights[3];
    const positions = math.skin(
      rigid.positions,
      joints,
      stream("BLENDINDICES"),
      weights.map((weight) => weight / whole),
    );
    return math.shape(positions, rigid.index, base, count);
  }

  /** @type {(walk: Walk, node: GL.Node, instance: GL.Foreign, absence: string) => void} */
  function draw(walk, node, instance, absence) {
    const { material, mesh } = instance;
    const opacity = material.blendType === noBlending ? 1 : (material.opacity ?? 1);
    const reason = absence || (!instance.visible ? "it is switched off" : opacity <= 0.01 ? "its opacity is 0" : "");
    const mode = modes[mesh.primitive[0].type];
    if (reason) node.reason = reason;
    else if (instance.instancingData || !mode)
      Object.assign(node, { unknown: true, reason: "only the GPU knows its vertices" });
    if (reason || node.unknown) return;
    node.drawn = true;
    const matrix = instance.node.worldTransform.data;
    const item = walk.model.draw(node, shapeOf(walk, instance), matrix);
    const side = material.cull === cullsBack ? 1 : material.cull === cullsFront ? -1 : 0;
    Object.assign(item, { mode, size: mode === "triangles" ? 0 : 3, facing: side * math.handedness(matrix) });
    item.testsDepth = material.depthTest;
    item.coverage = opacity < 0.5 || item.size > 0 ? "translucent" : "solid";
    item.rank = item.coverage === "solid" && item.testsDepth ? 0 : 1;
  }

  /** @type {(item: GL.Item, element: GL.Foreign) => void} */
  function setElement(item, element) {
    const alpha =
      element.type === "image" ? element.opacity : element.type === "text" ? Math.min(element.opacity, 0.4) : 0;
    item.coverage = alpha <= 0.01 ? "undrawn" : alpha < 0.5 ? "translucent" : "solid";
    item.takesEvents = element.useInput;
    item.node.drawn = item.coverage !== "undrawn";
  }

  /** @type {(walk: Walk, node: GL.Node, element: GL.Foreign) => void} */
  function drawElement({ model, overlay }, node, element) {
    if (element.screen?.screen.screenSpace) return void overlay.push([node, element]);
    const positions = element.worldCorners.flatMap((/** @type {GL.Foreign} */ { x, y, z }) => [x, y, z]);
    const item = model.draw(node, math.shape(positions, quadIndex), math.identity);
    Object.assign(item, { rank: 2, writesDepth: false });
    setElement(item, element);
  }

  /** @type {(walk: Walk, entity: GL.Foreign, parent: GL.Branch | null) => void} */
  function visit(walk, entity, parent) {
    const { model, camera } = walk;
    const { element } = entity;
    const component = entity.render ?? entity.model ?? element;
    const text = element?.type === "text" ? String(element.text ?? "") : "";
    const name = entity.name && entity.name !== "Untitled" ? String(entity.name) : text;
    const type = entity.button ? "button" : !component ? "group" : component.type === "asset" ? "mesh" : component.type;
    const branch = component || name ? { source: entity, parent, name, type } : parent;
    if (component && branch) {
      const node = model.add(branch);
      const instances = element ? [] : (component.meshInstances ?? []);
      const isSeen = component.layers.some((/** @type {number} */ layer) => camera.layers.includes(layer));
      const absence =
        !entity.enabled || !component.enabled
          ? "it is switched off"
          : isSeen
            ? ""
            : "it is outside the camera's layers";
      node.color = instances.length > 0 ? colorOf(instances[0].material) : hex(element?.color);
      Object.assign(node, { text, interactive: Boolean(element?.useInput), reason: absence });
      for (const instance of model.wantsItems ? instances : []) draw(walk, node, instance, absence);
      if (model.wantsItems && element && !absence) drawElement(walk, node, element);
    }
    for (const child of entity.children) visit(walk, child, branch);
  }

  /** @type {(model: GL.Model, app: GL.Foreign) => string} */
  function describe(model, app) {
    for (const camera of app.frame > 0 ? app.systems.camera.cameras : []) {
      if (camera.renderTarget && !camera.postEffects?.enabled) continue;
      const { x, y, z: width, w: height } = camera.rect;
      const viewport = {
        x: x * model.width,
        y: (1 - y - height) * model.height,
        width: width * model.width,
        height: height * model.height,
      };
      model.begin(app.root, {
        view: camera.viewMatrix.data,
        projection: camera.projectionMatrix.data,
        forward: -1,
        near: camera.nearClip,
        far: camera.farClip,
        viewport,
        scissor: null,
        clearsDepth: camera.clearDepthBuffer,
        clearsColor: camera.clearColorBuffer,
      });
      /** @type {Walk} */
      const walk = { model, camera, shapes: new Map(), overlay: [] };
      for (const entity of app.root.children) visit(walk, entity, null);
      model.passes.at(-1)?.items.sort((a, b) => a.rank - b.rank);
      flat.begin(model, app, viewport);
      const { width: columns, height: rows } = app.graphicsDevice;
      const toCanvas = flat.matrix(
        viewport.width / columns,
        0,
        0,
        -viewport.height / rows,
        viewport.x,
        viewport.y + viewport.height,
      );
      for (const [node, element] of walk.overlay) {
        const points = element.screenCorners.flatMap((/** @type {GL.Foreign} */ corner) => [corner.x, corner.y]);
        setElement(flat.draw(model, node, flat.shape(points, quadIndex), toCanvas, 1), element);
      }
    }
    return "";
  }

  /** @type {GL.Adapter} */
  const adapter = {
    engine: "playcanvas",
    recognises: (candidate) => math.owns(candidate, "graphicsDevice", "root", "systems"),
    follow: (app) => ({ canvas: () => app.graphicsDevice?.canvas, describe: (model) => describe(model, app) }),
  };
  return adapter;
});
