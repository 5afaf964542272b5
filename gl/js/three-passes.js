// Follows a Three.js renderer's render calls, and works out which of them make up the picture.
// This is all that runs on a page that nobody reads: a small record for each call.
__underpaint.define("glThreePasses", (up) => {
  const late = up.use("glThreeLate");
  const mostPasses = 256;
  const wholeCanvas = { x: 0, y: 0, width: 1, height: 1 };
  /** Stands in for a Vector4, which the bundle does not export. */
  const receiver = { copy: (/** @type {GL.Foreign} */ vector) => vector };

  /**
   * @param {GL.Foreign} box a Vector4 whose y is from the bottom, unless flipped
   * @param {number} width
   * @param {number} height
   * @param {boolean} [flipped]
   */
  const fraction = (box, width, height, flipped) => ({
    x: box.x / width,
    y: flipped ? box.y / height : 1 - (box.y + box.height) / height,
    width: box.width / width,
    height: box.height / height,
  });

  /**
   * Copies a camera's state, because apps move one camera between calls.
   * @param {GL.Foreign} renderer
   * @param {GL.Foreign} scene
   * @param {GL.Foreign} camera
   * @param {GL.Foreign} target
   * @returns {GL.ThreePass}
   */
  function snapshot(renderer, scene, camera, target) {
    const { width, height } = renderer.domElement;
    const ratio = renderer.getPixelRatio();
    /** @param {GL.Foreign} box */
    const onScreen = (box) => fraction(box, width / ratio, height / ratio, renderer.isWebGPURenderer);
    // WebGLRenderer takes a camera's viewport in device pixels, and the node renderer as it takes its own.
    const isInPixels = camera.viewport && !renderer.isWebGPURenderer;
    const viewport = isInPixels
      ? fraction(camera.viewport, width, height)
      : onScreen(camera.viewport ?? renderer.getViewport(receiver));
    return {
      scene,
      camera,
      layers: camera.layers.mask,
      view: camera.matrixWorldInverse.elements.slice(),
      projection: camera.projectionMatrix.elements.slice(),
      forward: -1,
      near: camera.near ?? 0,
      far: camera.far ?? Infinity,
      viewport: target ? wholeCanvas : viewport,
      scissor: !target && renderer.getScissorTest() ? onScreen(renderer.getScissor(receiver)) : null,
      clearsDepth: renderer.autoClear && renderer.autoClearDepth,
      clearsColor: (renderer.autoClear && renderer.autoClearColor) || Boolean(scene.background),
      inferred: false,
      planes: renderer.clippingPlanes ?? [],
      clipsLocally: Boolean(renderer.localClippingEnabled),
    };
  }

  /**
   * Tells whether a call only spreads a shader or an earlier result over its target.
   * @param {GL.ThreePass} pass
   */
  function isQuad({ scene, camera }) {
    if (camera.isPerspectiveCamera || scene.children.length > 2) return false;
    const parts = scene.isMesh ? [scene] : scene.children.filter((/** @type {GL.Foreign} */ child) => !child.isCamera);
    const { geometry, material } = parts[0] ?? {};
    if (parts.length !== 1 || !(geometry?.attributes?.position?.count <= 6)) return false;
    return Boolean(scene.isMesh || material.isShaderMaterial || material.map?.isRenderTargetTexture);
  }

  /**
   * @param {GL.Rect} outer
   * @param {GL.Rect} inner
   */
  const holds = (outer, inner) =>
    outer.x <= inner.x + 0.002 &&
    outer.y <= inner.y + 0.002 &&
    outer.x + outer.width >= inner.x + inner.width - 0.002 &&
    outer.y + outer.height >= inner.y + inner.height - 0.002;

  /**
   * Returns the passes on screen once one more is drawn.
   * @param {GL.ThreePass[]} shown
   * @param {GL.ThreePass} pass
   */
  function overdraw(shown, pass) {
    /** @param {GL.ThreePass} old */
    const isErased = (old) => pass.clearsColor && holds(pass.scissor ?? wholeCanvas, old.scissor ?? old.viewport);
    /** @param {GL.ThreePass} old */
    const isRepeated = (old) =>
      old.scene === pass.scene &&
      old.camera === pass.camera &&
      old.layers === pass.layers &&
      holds(old.viewport, pass.viewport) &&
      holds(pass.viewport, old.viewport);
    return [...shown.filter((old) => !isErased(old) && !isRepeated(old)), pass].slice(-mostPasses);
  }

  /**
   * Picks, from the calls into render targets, the ones that post-processing brings to the screen.
   * @param {Call[]} calls
   * @param {number} aspect of the area that the result fills
   */
  function sources(calls, aspect) {
    const scenes = calls.filter((call) => call.target && !call.target.isWebGLCubeRenderTarget && !isQuad(call.pass));
    const fitting = scenes.filter(({ target }) => Math.abs(target.width / target.height / aspect - 1) < 0.05);
    const likely = fitting.length > 0 ? fitting : scenes.filter(({ target }) => target.width > 16);
    const shaded = likely.filter((call) => !call.overridden);
    const chosen = shaded.length > 0 ? shaded : likely;
    // A target that is cleared again, or that the last scene never reaches, held a texture or a mask.
    const base = chosen.findLast((call) => call.pass.clearsColor) ?? chosen[0];
    return chosen.filter((call, at) => at >= chosen.indexOf(base) || call.pass.scene === base.pass.scene);
  }

  /** @typedef {{pass: GL.ThreePass, target: GL.Foreign, overridden: boolean}} Call */

  /**
   * Runs bookkeeping that must never break the app's frame, whatever its version of the library.
   * @param {() => void} work
   */
  function quietly(work) {
    try {
      work();
    } catch {
      // The canvas then reads as having drawn nothing.
    }
  }

  class Follower {
    /** @type {GL.ThreePass[]} */ shown = [];
    /** @type {Call[]} */ calls = [];
    /** @type {Call[]} */ offscreen = [];
    /** @type {unknown} */ frame = null;
    nesting = 0;
    /** @type {{target: unknown, color: boolean, depth: boolean} | null} since the last call */
    cleared = null;

    /** @param {GL.Foreign} renderer */
    constructor(renderer) {
      this.renderer = renderer;
      this.keepsPicture =
        !renderer.isWebGPURenderer && renderer.getContext().getContextAttributes()?.preserveDrawingBuffer;
      const { render, clear } = renderer;
      const follower = this;
      renderer.clear = function (/** @type {GL.Foreign[]} */ ...args) {
        if (follower.nesting === 0) follower.noteClear(args[0] ?? true, args[1] ?? true);
        return clear.apply(this, args);
      };
      renderer.render = function (/** @type {GL.Foreign[]} */ ...args) {
        follower.nesting++;
        try {
          return render.apply(this, args);
        } finally {
          follower.nesting--;
          quietly(() => follower.record(args[0], args[1]));
        }
      };
    }

    /**
     * @param {boolean} color
     * @param {boolean} depth
     */
    noteClear(color, depth) {
      const target = this.renderer.getRenderTarget();
      const earlier = this.cleared?.target === target ? this.cleared : null;
      this.cleared = { target, color: earlier?.color || color, depth: earlier?.depth || depth };
    }

    /**
     * @param {GL.Foreign} scene
     * @param {GL.Foreign} camera
     */
    record(scene, camera) {
      // Mirrors and shadow maps render from inside another call. So does node-based post-processing.
      const isWanted = this.nesting === 0 || (this.renderer.isWebGPURenderer && !scene?.overrideMaterial);
      if (!isWanted || !scene?.isObject3D || !camera?.isCamera || this.calls.length >= mostPasses) return;
      if (this.calls.length === 0) queueMicrotask(() => quietly(() => this.settle()));
      const target = this.renderer.getRenderTarget();
      const cleared = this.cleared?.target === target ? this.cleared : null;
      (camera.isArrayCamera ? camera.cameras : [camera]).forEach((/** @type {GL.Foreign} */ eye, at = 0) => {
        const pass = snapshot(this.renderer, scene, eye, target);
        pass.clearsColor = at === 0 && (pass.clearsColor || Boolean(cleared?.color));
        pass.clearsDepth ||= Boolean(cleared?.depth);
        this.calls.push({ pass, target, overridden: Boolean(scene.overrideMaterial) });
      });
      this.cleared = null;
    }

    /** Folds the calls of one task into what is on screen. */
    settle() {
      const calls = this.calls.splice(0);
      const direct = calls.filter((call) => !call.target && !isQuad(call.pass)).map((call) => call.pass.scene);
      let composed = false;
      for (const [at, { pass, target }] of calls.entries()) {
        if (target) continue;
        if (!isQuad(pass)) this.show(pass);
        else if (!composed)
          composed = this.compose(pass, calls.slice(0, at), direct) && holds(pass.viewport, wholeCanvas);
      }
    }

    /**
     * Shows the scenes that a quad brings to the screen, and tells whether there were any.
     * @param {GL.ThreePass} quad
     * @param {Call[]} earlier the calls before it
     * @param {object[]} direct the scenes that are drawn straight to the screen as well
     */
    compose(quad, earlier, direct) {
      const { viewport, scissor } = quad;
      const { width, height } = this.renderer.domElement;
      const found = sources(earlier, (viewport.width * width) / (viewport.height * height));
      // An effect that only refines its last result still shows the scenes of an earlier frame.
      if (found.length > 0 || direct.length > 0) this.offscreen = found;
      if (this.offscreen.length === 0 && direct.length === 0) this.show(quad);
      this.offscreen
        .filter(({ pass }) => !direct.includes(pass.scene))
        .forEach(({ pass }, at) => {
          this.show({ ...pass, viewport, scissor, clearsColor: at === 0 && quad.clearsColor });
        });
      return this.offscreen.length > 0;
    }

    /** @param {GL.ThreePass} pass */
    show(pass) {
      const frame = document.timeline.currentTime;
      if (frame !== this.frame && !this.keepsPicture) this.shown = [];
      this.frame = frame;
      this.shown = overdraw(this.shown, pass);
    }
  }

  /** @type {GL.Modules["glThreePasses"]["follow"]} */
  function follow(renderer, heap) {
    const follower = new Follower(renderer);
    /** @type {GL.Foreign[]} */
    const parts = heap.filter((candidate) => Object.hasOwn(candidate, "matrixWorld"));
    let scenes = parts.filter((part) => part.isScene);
    let cameras = parts.filter((part) => part.isCamera);
    /** @type {GL.ThreePass[]} */
    let inferred = [];
    parts.length = 0;
    return () => {
      follower.settle();
      if (follower.shown.length > 0) {
        scenes = cameras = inferred = [];
        return follower.shown;
      }
      const passes = late
        .infer(renderer, scenes, cameras)
        .map(([scene, camera]) => ({ ...snapshot(renderer, scene, camera, null), clearsDepth: true, inferred: true }))
        .filter((pass) => !isQuad(pass));
      if (passes.length > 0) inferred = passes;
      return inferred;
    };
  }

  return { follow };
});
