// The Babylon.js adapter. Babylon has no hook, so its engine is found by a search of the heap.
// Its matrix getters recompute and notify observers, so the cached matrices are read instead.
__underpaint.define("glBabylon", (up) => {
  const math = up.use("glMath");
  const gui = up.use("glBabylonGui");
  const clockwise = 0;
  const square = math.quad(-0.5, -0.5, 0.5, 0.5);
  /** @type {Record<number, GL.Item["mode"]>} */
  const modes = { 2: "points", 3: "points", 4: "segments", 5: "loop", 6: "strip" };
  /** When each scene last drew, as the frame's time and a running count. */
  /** @type {WeakMap<object, {frame: unknown, order: number}>} */
  const renders = new WeakMap();
  /** @type {WeakSet<object>} */
  const watched = new WeakSet();
  let renderCount = 0;

  /**
   * An engine keeps scenes that it no longer draws, so their render calls are noted.
   * @param {GL.Foreign} scene
   */
  function watch(scene) {
    let owner = scene;
    while (!Object.hasOwn(owner, "render")) owner = Object.getPrototypeOf(owner);
    if (watched.has(owner)) return;
    watched.add(owner);
    const { render } = owner;
    owner.render = function (/** @type {unknown[]} */ ...args) {
      renders.set(this, { frame: document.timeline.currentTime, order: ++renderCount });
      return render.apply(this, args);
    };
  }

  /**
   * @param {GL.Foreign[]} scenes
   * @returns {GL.Foreign[]}
   */
  function onScreen(scenes) {
    scenes.forEach(watch);
    const noted = scenes.filter((scene) => renders.has(scene));
    noted.sort((a, b) => (renders.get(a)?.order ?? 0) - (renders.get(b)?.order ?? 0));
    const latest = noted.filter((scene) => renders.get(scene)?.frame === renders.get(noted.at(-1))?.frame);
    const drawn = noted.length > 0 ? latest : scenes.filter((scene) => scene.getFrameId() > 0);
    const lastClear = drawn.findLastIndex((scene) => scene.autoClear);
    return drawn.slice(Math.max(0, lastClear));
  }

  /** @param {GL.Foreign} color */
  const hex = (color) => (color ? math.rgb(color.r, color.g, color.b) : -1);

  /** @param {GL.Foreign} mesh */
  function colorOf({ material, color }) {
    if (color || !material) return hex(color);
    const lit = material.disableLighting ? material.emissiveColor : material.diffuseColor;
    const found = hex(material.albedoColor?.toGammaSpace() ?? lit);
    return found === 0xffffff && (material.albedoTexture || material.diffuseTexture) ? -1 : found;
  }

  /**
   * @param {GL.Foreign} mesh
   * @param {GL.Foreign} camera
   */
  function absenceOf(mesh, camera) {
    if (!mesh.isEnabled() || !mesh.isVisible) return "it is switched off";
    return (mesh.layerMask & camera.layerMask) === 0 ? "it is outside the camera's layers" : "";
  }

  /**
   * Returns the mesh that the last frame drew in a mesh's place, or null.
   * @type {(mesh: GL.Foreign, camera: GL.Foreign) => GL.Foreign}
   */
  function levelOf(mesh, camera) {
    const chosen = mesh._internalAbstractMeshDataInfo?._currentLOD;
    const level = chosen instanceof Map ? chosen.get(camera)?.[0] : chosen;
    return (mesh.sourceMesh ?? mesh).hasLODLevels && level !== undefined ? level : mesh;
  }

  /**
   * Returns the shape and material of each part of a mesh.
   * @param {GL.Foreign} mesh
   * @returns {{shape: GL.Shape, material: GL.Foreign}[]}
   */
  function partsOf(mesh) {
    const deforms = mesh.skeleton || mesh.morphTargetManager;
    const positions = deforms ? mesh.getPositionData(true, true) : mesh.getVerticesData("position");
    if (!positions) return [];
    const index = mesh.isUnIndexed || !mesh.getIndices()?.length ? null : mesh.getIndices();
    return (mesh.subMeshes ?? []).map((/** @type {GL.Foreign} */ part) => ({
      shape: math.shape(
        positions,
        index,
        ...(index ? [part.indexStart, part.indexCount] : [part.verticesStart, part.verticesCount]),
      ),
      material: mesh.material?.subMaterials?.[part.materialIndex] ?? mesh.material ?? {},
    }));
  }

  /**
   * @typedef {object} Walk
   * @property {GL.Model} model
   * @property {GL.Foreign} camera
   * @property {Map<object, ReturnType<typeof partsOf>>} parts by source mesh, which instances share
   */

  /**
   * @param {Walk} walk
   * @param {GL.Node} node
   * @param {GL.Foreign} mesh
   * @param {GL.Matrix} matrix
   */
  function draw({ model, camera, parts }, node, mesh, matrix) {
    const level = levelOf(mesh, camera);
    if (!level) {
      node.reason = "its level of detail draws nothing at this distance";
      return;
    }
    const source = level.sourceMesh ?? level;
    if (!parts.has(source)) parts.set(source, partsOf(source));
    for (const { shape, material } of parts.get(source) ?? []) {
      const opacity = mesh.visibility * (material.alpha ?? 1);
      const absence = absenceOf(mesh, camera) || (opacity <= 0.01 ? "its opacity is 0" : "");
      if (absence) node.reason = absence;
      else node.drawn = true;
      if (absence && !model.wantsUndrawn) continue;
      const item = model.draw(node, shape, matrix);
      item.mode = "intersectionThreshold" in source ? "segments" : (modes[material.fillMode] ?? "triangles");
      item.size = item.mode === "triangles" ? 0 : item.mode === "points" ? material.pointSize : 3;
      const isTranslucent = opacity < 0.5 || material.wireframe || (item.size > 0 && item.mode !== "points");
      item.coverage = absence ? "undrawn" : isTranslucent ? "translucent" : "solid";
      item.rank = mesh.renderingGroupId;
      item.order = absence ? 2 : isTranslucent ? 1 : 0;
      if (material.backFaceCulling === false || item.mode !== "triangles") continue;
      const orientation = material.sideOrientation ?? source.sideOrientation ?? source.overrideMaterialSideOrientation;
      const front = (orientation === clockwise) === (material.cullBackFaces === false) ? 1 : -1;
      item.facing = front * math.handedness(matrix);
      // Babylon's own picking also meets the faces that it does not draw.
      if (!model.wantsUndrawn) continue;
      Object.assign(model.draw(node, shape, matrix), item, { facing: -item.facing, coverage: "undrawn", order: 2 });
    }
  }

  /**
   * @param {Walk} walk
   * @param {GL.Branch} branch
   */
  function addMesh(walk, branch) {
    const { model } = walk;
    const mesh = /** @type {GL.Foreign} */ (branch.source);
    const node = model.add(branch);
    const matrix = mesh.worldMatrixFromCache.m;
    node.color = colorOf(mesh);
    const thin = mesh.hasThinInstances && mesh._thinInstanceDataStorage?.matrixData;
    if (!thin && model.wantsItems) draw(walk, node, mesh, matrix);
    for (let instance = 0; thin && instance < mesh.thinInstanceCount; instance++) {
      const part = model.add({ source: mesh, parent: branch, name: "", type: node.type, instance });
      part.color = node.color;
      if (model.wantsItems)
        draw(walk, part, mesh, math.multiply(matrix, thin.slice(instance * 16, instance * 16 + 16)));
    }
  }

  /**
   * @param {Walk} walk
   * @param {GL.Foreign} object
   * @param {GL.Branch | null} parent
   */
  function visit(walk, object, parent) {
    // A level of detail is drawn only in its master's place.
    const isMesh = !object._masterMesh && object.getTotalVertices?.() > 0;
    const name = object.name === "__root__" ? "" : String(object.name ?? "");
    const type = !isMesh ? "group" : "intersectionThreshold" in object ? "line" : "mesh";
    const branch = isMesh || name ? { source: object, parent, name, type } : parent;
    if (isMesh && branch) addMesh(walk, branch);
    for (const child of object.getChildren()) visit(walk, child, branch);
  }

  /**
   * @param {Walk} walk
   * @param {GL.Foreign} manager
   */
  function addSprites({ model, camera }, manager) {
    const parent = { source: manager, parent: null, name: String(manager.name), type: "group" };
    for (const sprite of manager.sprites) {
      const node = model.add({ source: sprite, parent, name: String(sprite.name), type: "sprite" });
      node.drawn = sprite.isVisible && (manager.layerMask & camera.layerMask) !== 0;
      if (!node.drawn) node.reason = "it is switched off";
      if (!node.drawn || !model.wantsItems) continue;
      const { position, width, height, angle } = sprite;
      const placed = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, position.x, position.y, position.z, 1];
      const matrix = math.multiply(camera._computedViewMatrix.m, placed);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      matrix.set([cos * width, sin * width, 0, 0, -sin * height, cos * height, 0, 0]);
      Object.assign(model.draw(node, square, matrix), { inView: true, rank: manager.renderingGroupId });
    }
  }

  /**
   * @param {GL.Model} model
   * @param {GL.Foreign} scene
   * @param {GL.Foreign} camera
   */
  function addCamera(model, scene, camera) {
    const { x, y, width, height } = camera.viewport;
    /** @type {GL.Camera} */
    const setup = {
      view: camera._computedViewMatrix.m,
      projection: camera._projectionMatrix.m,
      forward: scene.useRightHandedSystem ? -1 : 1,
      near: camera.minZ,
      far: camera.maxZ || Infinity,
      viewport: {
        x: x * model.width,
        y: (1 - y - height) * model.height,
        width: width * model.width,
        height: height * model.height,
      },
      scissor: null,
      clearsDepth: true,
      clearsColor: false,
    };
    model.begin(scene, setup);
    const walk = { model, camera, parts: new Map() };
    for (const root of scene.rootNodes) visit(walk, root, null);
    for (const manager of scene.spriteManagers ?? []) addSprites(walk, manager);
    // Each rendering group starts with a clear depth buffer, so it is a pass of its own.
    const all = model.passes.pop()?.items.sort((a, b) => a.rank - b.rank || a.order - b.order) ?? [];
    for (const group of new Set([0, ...all.map((item) => item.rank)])) {
      const clearsDepth = group === 0 || scene.getAutoClearDepthStencilSetup(group)?.autoClear !== false;
      model.passes.push({ ...setup, clearsDepth, items: all.filter((item) => item.rank === group) });
    }
  }

  /** @type {GL.Adapter} */
  const adapter = {
    engine: "babylon",
    recognises: (candidate) => math.owns(candidate, "scenes", "_renderingCanvas"),
    follow(engine) {
      engine.scenes.forEach(watch);
      return {
        canvas: () => (engine.isDisposed ? undefined : engine.getRenderingCanvas()),
        describe(model) {
          for (const scene of onScreen(engine.scenes)) {
            const cameras = scene.activeCameras?.length > 0 ? scene.activeCameras : [scene.activeCamera];
            for (const camera of cameras.filter(Boolean)) addCamera(model, scene, camera);
            if (cameras.at(-1)) gui.add(model, scene, cameras.at(-1));
          }
          return "";
        },
      };
    },
  };
  return adapter;
});
