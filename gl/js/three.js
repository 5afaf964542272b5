// The Three.js adapter. Bundlers rename classes and drop the Raycaster, so it relies only on
// property names and on the is… flags.
__underpaint.define("glThree", (up) => {
  const math = up.use("glMath");
  const items = up.use("glThreeItems");
  const { branchOf } = up.use("glThreeNames");
  const passes = up.use("glThreePasses");
  /** An instanced mesh with more instances is listed as one object. */
  const mostInstances = 20000;
  /** @type {WeakSet<object>} */
  const hooks = new WeakSet();
  /** @type {Map<object, number>} each material's colour, for the length of one reading */
  const colors = new Map();

  /** @type {GL.Adapter["recognises"]} */
  const recognises = (candidate) => math.owns(candidate, "shadowMap", "autoClear", "sortObjects");

  /**
   * A renderer announces itself to the devtools hook. One that is already there is joined, not replaced.
   * @param {(renderer: GL.Foreign) => void} found
   */
  function listen(found) {
    const scope = /** @type {GL.Foreign} */ (globalThis);
    if (scope.__THREE_DEVTOOLS__ === undefined) {
      Reflect.defineProperty(scope, "__THREE_DEVTOOLS__", {
        value: new EventTarget(),
        writable: true,
        configurable: true,
      });
    }
    const hook = scope.__THREE_DEVTOOLS__;
    if (typeof hook?.dispatchEvent !== "function" || hooks.has(hook)) return;
    hooks.add(hook);
    const { dispatchEvent } = hook;
    Reflect.set(hook, "dispatchEvent", (/** @type {CustomEvent} */ event) => {
      if (event?.type === "observe" && event.detail && recognises(event.detail)) found(event.detail);
      return dispatchEvent.call(hook, event);
    });
  }

  /**
   * Returns -1 where a texture or vertex colours, and not the material, give the colour.
   * @param {GL.Foreign} object
   * @param {number} instance
   */
  function colorOf(object, instance) {
    const material = Array.isArray(object.material) ? object.material[0] : object.material;
    if (!material?.color?.isColor) return -1;
    const own = instance >= 0 && (object.instanceColor?.array ?? object._colorsTexture?.image.data);
    if (own) {
      const at = instance * (object.instanceColor ? 3 : 4);
      return material.color.clone().fromArray(own, at).multiply(material.color).getHex();
    }
    let color = colors.get(material);
    if (color === undefined) {
      color = Number(material.color.getHex());
      colors.set(material, color);
    }
    return color === 0xffffff && (material.map || material.vertexColors) ? -1 : color;
  }

  /**
   * Calls visit with the index, matrix and vertex range of each instance of an instanced or batched mesh.
   * @param {GL.Foreign} object
   * @param {(instance: number, local: GL.Matrix, range: GL.ThreePlacing["range"], shown: boolean) => void} visit
   */
  function eachInstance(object, visit) {
    const batch = object._instanceInfo ?? object._drawInfo;
    const matrices = batch ? object._matricesTexture.image.data : object.instanceMatrix.array;
    const count = batch ? batch.length : Math.min(object.count, matrices.length / 16);
    for (let at = 0; at < count; at++) {
      if (batch && !batch[at].active) continue;
      const range = batch ? (object._geometryInfo ?? object._drawRanges)[batch[at].geometryIndex] : null;
      visit(at, matrices.subarray(at * 16, at * 16 + 16), range, !batch || batch[at].visible);
    }
  }

  /**
   * @param {GL.Model} model
   * @param {GL.Branch} branch
   * @param {GL.ThreePlacing} placing
   */
  function addDrawable(model, branch, placing) {
    const object = /** @type {GL.Foreign} */ (branch.source);
    const node = model.add(branch);
    node.color = colorOf(object, -1);
    if (!object.isInstancedMesh && !(object.isBatchedMesh && (object._instanceInfo ?? object._drawInfo))) {
      if (model.wantsItems) items.draw(model, node, object, placing);
      return;
    }
    const isSplit = !(object.count > mostInstances);
    eachInstance(object, (instance, local, range, shown) => {
      // Drei keeps an object for each instance, which has its name and its handlers.
      const proxy = object.userData?.instances?.[instance]?.current;
      const own = proxy?.isObject3D ? branchOf(proxy, branch) : { source: object, parent: branch, name: "", instance };
      const part = isSplit ? model.add({ ...own, type: node.type }) : node;
      if (isSplit) part.color = colorOf(object, instance);
      if (!model.wantsItems) return;
      const absence = shown ? placing.absence : "it is switched off";
      items.draw(model, part, object, { ...placing, matrix: math.multiply(placing.matrix, local), range, absence });
    });
  }

  /**
   * @param {GL.Model} model
   * @param {GL.ThreePass} pass
   * @param {GL.Foreign} object
   * @param {GL.Branch | null} parent
   * @param {boolean} switchedOn
   * @param {number} groupOrder
   * @param {GL.Foreign[]} clippers the clipping groups around it
   */
  function walk(model, pass, object, parent, switchedOn, groupOrder, clippers) {
    const visible = switchedOn && object.visible !== false;
    let branch = parent;
    if ((object.isMesh || object.isLine || object.isPoints || object.isSprite) && object.geometry) {
      const inLayers = (object.layers.mask & pass.layers) !== 0;
      const absence = !visible ? "it is switched off" : inLayers ? "" : "it is outside the camera's layers";
      branch = branchOf(object, parent);
      addDrawable(model, branch, {
        pass,
        matrix: object.matrixWorld.elements,
        absence,
        groupOrder,
        clippers,
        range: null,
      });
    } else if (object !== pass.scene && !object.isBone) {
      const group = branchOf(object, parent);
      if (group.name || group.interactive) branch = group;
    }
    const inner = object.isClippingGroup && object.enabled ? [...clippers, object] : clippers;
    const order = object.isGroup ? object.renderOrder : groupOrder;
    for (const child of object.children) walk(model, pass, child, branch, visible, order, inner);
  }

  /**
   * @param {GL.Model} model
   * @param {GL.ThreePass} pass
   */
  function addPass(model, pass) {
    /** @param {GL.Rect} part */
    const inPixels = ({ x, y, width, height }) => ({
      x: x * model.width,
      y: y * model.height,
      width: width * model.width,
      height: height * model.height,
    });
    model.begin(pass.scene, {
      ...pass,
      viewport: inPixels(pass.viewport),
      scissor: pass.scissor && inPixels(pass.scissor),
    });
    walk(model, pass, pass.scene, null, true, 0, []);
    model.passes.at(-1)?.items.sort((a, b) => a.rank - b.rank || a.order - b.order || b.distance - a.distance);
  }

  /** @type {(model: GL.Model, shown: GL.ThreePass[]) => string} */
  function describe(model, shown) {
    for (const pass of shown) addPass(model, pass);
    colors.clear();
    return shown[0]?.inferred ? "camera inferred: nothing was drawn since attaching" : "";
  }

  /** @type {GL.Adapter["follow"]} */
  function follow(renderer, heap) {
    const shown = passes.follow(renderer, heap);
    return {
      canvas: () => renderer.domElement,
      describe: (model) => describe(model, shown()),
      freeze(place) {
        const frozen = shown().map((pass) => ({
          ...pass,
          viewport: place(pass.viewport),
          scissor: pass.scissor && place(pass.scissor),
        }));
        return (model) => describe(model, frozen);
      },
    };
  }

  return { engine: "three", listen, recognises, follow };
});
