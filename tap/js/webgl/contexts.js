// Patches WebGL, once a page asks for it. Every patch calls the native first and changes nothing.
__underpaint.define("tap.webgl.contexts", (up) => {
  "use strict"; // So that `this` reaches the native as the page gave it.
  const patch = up.use("tap.patch");
  const settings = up.use("tap.webgl.settings");
  const buffers = up.use("tap.webgl.buffers");
  const uniforms = up.use("tap.webgl.uniforms");
  const textures = up.use("tap.webgl.textures");
  const passes = up.use("tap.webgl.passes");
  const hot = up.use("tap.webgl.hot");
  const watchers = [settings, buffers, uniforms, up.use("tap.webgl.programs"), textures, passes];
  /** Where each draw call has its number of vertices, or 0. */
  const DRAWS = { drawArrays: 2, drawElements: 1, drawRangeElements: 3, multiDrawArrays: 0, multiDrawElements: 0 };
  /** By canvas, by context and by extension.
   * @type {WeakMap<object, WebGLTap.State>} */
  const states = new WeakMap();
  /** The methods of each patched prototype, as they were.
   * @type {WeakMap<object, PropertyDescriptorMap>} */
  const natives = new WeakMap();
  /** @type {WeakMap<object, Tap.Foreign>} */
  const facades = new WeakMap();
  let isInUse = false;

  /** @type {(prototype: Tap.Foreign, name: string, note: (state: WebGLTap.State, args: Tap.Foreign[], result: unknown, self: object) => void) => void} */
  function watchOne(prototype, name, note) {
    const native = prototype[name];
    if (!native) return;
    patch.replace(prototype, {
      /** @param {unknown[]} args */
      [name](...args) {
        const result = native.apply(this, args);
        const state = states.get(this);
        try {
          if (state) note(state, args, result, this);
        } catch {
          // A fault of the tap must never surface in the page's own call.
          if (state) state.fault = `a call of ${name} could not be followed`;
        }
        return result;
      },
    });
  }

  /** Patches the prototype of a context or an extension.
   * @param {Tap.Foreign} prototype */
  function install(prototype) {
    if (natives.has(prototype)) return;
    natives.set(prototype, Object.getOwnPropertyDescriptors(prototype));
    for (const { watch } of watchers) {
      watch((names, note) => {
        for (const name of [names].flat()) watchOne(prototype, name, note);
      });
    }
    for (const name of Object.keys(prototype)) {
      const countAt = Object.entries(DRAWS).find(([stem]) => name.startsWith(stem))?.[1];
      if (countAt === undefined) continue;
      const native = prototype[name];
      const isSingle = countAt > 0 && !name.includes("Instanced");
      watchOne(prototype, name, (state, args, _result, self) => {
        const kept = countAt ? args : args.map((value) => value.slice?.() ?? value);
        passes.draw(state, native, self, kept, isSingle ? args[countAt] : Infinity);
      });
    }
    if (prototype.drawArrays) hot.install(prototype, natives.get(prototype) ?? {}, states);
    watchOne(prototype, "getExtension", (state, _args, extension) => {
      if (!extension || typeof extension !== "object") return;
      states.set(extension, state);
      install(Object.getPrototypeOf(extension));
    });
    patch.around(prototype, "getError", (native, self) => states.get(self)?.errors.shift() ?? native.call(self));
  }

  /** @param {Tap.Foreign} context */
  function unpatched(context) {
    if (facades.has(context)) return facades.get(context);
    const prototype = Object.getPrototypeOf(context);
    const entries = Object.entries(natives.get(prototype) ?? Object.getOwnPropertyDescriptors(prototype));
    const facade = Object.fromEntries(entries.map(([name, { value }]) => [name, value?.bind?.(context) ?? value]));
    facades.set(context, facade);
    return facade;
  }

  /** @param {Tap.Foreign} context
   * @returns {WebGLTap.State} */
  function initialState(context) {
    const gl = unpatched(context);
    const screen = { object: null, content: textures.content(0, 0, "empty"), repeats: false, isDeleted: false };
    const vertexArray = buffers.createVertexArray();
    const hasBegun = gl.getParameter(gl.CURRENT_PROGRAM) !== null;
    return {
      context,
      isWebGL2: "createVertexArray" in gl,
      keepsPicture: Boolean(gl.getContextAttributes()?.preserveDrawingBuffer),
      settings: settings.query(gl),
      settingsShared: false,
      program: null,
      buffers: new Map(),
      blocks: [],
      vertexArray,
      defaultVertexArray: vertexArray,
      unit: 0,
      textures: [],
      samplers: [],
      unpack: { flipY: false, skipPixels: 0, skipRows: 0 },
      screen,
      drawFramebuffer: { color: screen },
      readFramebuffer: { color: screen },
      renderbuffer: null,
      writes: 0,
      bufferBytes: 0,
      passBytes: 0,
      freshBytes: 0,
      errors: [],
      fault: hasBegun ? "its shaders and textures were loaded before attaching" : "",
    };
  }

  /** @type {UnderpaintModules["tap.webgl.contexts"]} */
  const contexts = {
    unpatched,
    isInUse: () => isInUse,
    stateOf: (canvas) => states.get(canvas),
    hasDrawn: (canvas) => states.get(canvas)?.screen.content.entries.some(({ program }) => program) ?? true,

    resized(canvas) {
      const state = states.get(canvas);
      const { width = 0, height = 0 } = state?.screen.content ?? {};
      if (state && (canvas.width !== width || canvas.height !== height))
        textures.replace(state, state.screen, textures.content(0, 0, "empty"));
    },

    follow(canvas, context) {
      install(Object.getPrototypeOf(context));
      const state = initialState(context);
      states.set(canvas, state).set(context, state);
      canvas.addEventListener("webglcontextrestored", () => Object.assign(state, initialState(context)));
      isInUse = true;
      return state;
    },
  };
  return contexts;
});
