// Babylon's full-screen user interface, which lies over the scene and gets the pointer first.
__underpaint.define("glBabylonGui", (up) => {
  const math = up.use("glMath");
  const flat = up.use("glFlat");
  const textures = up.use("glTexture");
  const [left, right] = [0, 1];

  /** @param {GL.Foreign} control
   * @returns {string} */
  const textOf = (control) =>
    typeof control.text === "string"
      ? control.getClassName() === "InputPassword"
        ? ""
        : control.text
      : (control.children ?? []).map(textOf).filter(Boolean).join(" ");

  /** A text block is as large as its parent unless it is told otherwise, and its lines fill only a part.
   * @param {GL.Foreign} control */
  function linesOf({ _currentMeasure: box, lines, _fontOffset: font, textHorizontalAlignment, textVerticalAlignment }) {
    const width = Math.min(
      Math.max(0, ...(lines ?? []).map((/** @type {GL.Foreign} */ line) => line.width)),
      box.width,
    );
    const height = Math.min((lines?.length ?? 0) * (font?.height ?? 0), box.height);
    /** @param {number} alignment */
    const share = (alignment) => (alignment === left ? 0 : alignment === right ? 1 : 0.5);
    const x = box.left + (box.width - width) * share(textHorizontalAlignment);
    const y = box.top + (box.height - height) * share(textVerticalAlignment);
    return math.quad(x, y, x + width, y + height);
  }

  /**
   * @typedef {object} Context
   * @property {GL.Model} model
   * @property {GL.Matrix} toCanvas
   * @property {GL.Branch | null} branch
   * @property {string} absence
   * @property {number} alpha
   * @property {boolean} isEnabled
   * @property {((x: number, y: number) => boolean)[]} clips
   * @property {Map<GL.Node, (x: number, y: number) => boolean>} earlier the controls that are listed and take the pointer
   */

  /** @type {(context: Context, control: GL.Foreign, node: GL.Node, matrix: GL.Matrix, inside: Context["clips"][0]) => void} */
  function draw({ model, alpha, isEnabled, clips, earlier }, control, node, matrix, inside) {
    const { left: x, top: y, width, height } = control._currentMeasure;
    const whole = math.quad(x, y, x + width, y + height);
    const isText = node.type === "text block";
    const background = textures.color(control.background);
    const isDrawn = !control.children || node.type.endsWith("button") || background.alpha > 0;
    const takesEvents = isEnabled && control.isHitTestVisible;
    /** @type {Context["clips"][0]} */
    const clip = (px, py) => clips.every((test) => test(px, py));
    node.color = isText ? textures.color(control.color).rgb : background.rgb;
    // A control that does not block the scene still takes the pointer from the controls under it.
    const under = [...earlier.values()];
    if (takesEvents && (control.isPointerBlocker || under.length > 0)) {
      const area = Object.assign(model.draw(node, whole, matrix), {
        coverage: "undrawn",
        testsDepth: false,
        takesEvents,
      });
      area.clip = (px, py) => clip(px, py) && (control.isPointerBlocker || under.some((test) => test(px, py)));
    }
    if (!isDrawn) return;
    const opacity = isText ? Math.min(alpha, 0.4) : alpha * (background.alpha || 1);
    const item = flat.draw(model, node, isText ? linesOf(control) : whole, matrix, opacity);
    Object.assign(item, { clip, takesEvents: takesEvents && control.isPointerBlocker });
    if (item.takesEvents && (!control.children || node.type.endsWith("button"))) earlier.set(node, inside);
  }

  /** @type {(outer: Context, control: GL.Foreign) => void} */
  function visit(outer, control) {
    const isButton = "pointerDownAnimation" in control;
    const type = isButton
      ? "button"
      : control
          .getClassName()
          .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
          .toLowerCase();
    const text = isButton || !control.children ? textOf(control) : "";
    const branch = { source: control, parent: outer.branch, name: String(control.name ?? "") || text, type };
    const context = {
      ...outer,
      branch,
      absence: outer.absence || (control.isVisible && !control.notRenderable ? "" : "it is switched off"),
      alpha: outer.alpha * control.alpha,
      isEnabled: outer.isEnabled && control.isEnabled,
    };
    const node = Object.assign(outer.model.add(branch), { text, reason: context.absence });
    const { left: x, top: y, width, height } = control._currentMeasure;
    const [a, b, c, d, e, f] = control._transformMatrix.m;
    const matrix = math.multiply(outer.toCanvas, flat.matrix(a, b, c, d, e, f));
    const inside = flat.insideTest([flat.map(matrix, [x, y, x + width, y, x + width, y + height, x, y + height])]);
    if (outer.model.wantsItems && !context.absence) draw(context, control, node, matrix, inside);
    if (control.clipChildren) context.clips = [...outer.clips, inside];
    for (const child of isButton ? [] : (control.children ?? [])) visit(context, child);
  }

  return {
    /** @type {GL.Modules["glBabylonGui"]["add"]} */
    add(model, scene, camera) {
      for (const { texture, isBackground, isEnabled, layerMask } of scene.layers ?? []) {
        if (!texture?.rootContainer || isBackground || isEnabled === false || !(layerMask & camera.layerMask)) continue;
        const { width, height } = texture.getSize();
        const toCanvas = flat.matrix(model.width / width, 0, 0, model.height / height, 0, 0);
        const context = {
          model,
          toCanvas,
          branch: null,
          absence: "",
          alpha: 1,
          isEnabled: true,
          clips: [],
          earlier: new Map(),
        };
        flat.begin(model, texture);
        for (const control of texture.rootContainer.children) visit(context, control);
      }
    },
  };
});
