// The fixed-function state that decides where a draw lands, as one call for each slot.
__underpaint.define("tap.webgl.settings", () => {
  const GL = WebGL2RenderingContext;
  const CAPABILITIES = ["BLEND", "CULL_FACE", "DEPTH_TEST", "POLYGON_OFFSET_FILL", "SCISSOR_TEST", "STENCIL_TEST"];
  /** Each method, and the parameters that give its arguments. */
  const SETTERS = {
    viewport: ["VIEWPORT"],
    scissor: ["SCISSOR_BOX"],
    colorMask: ["COLOR_WRITEMASK"],
    cullFace: ["CULL_FACE_MODE"],
    frontFace: ["FRONT_FACE"],
    depthFunc: ["DEPTH_FUNC"],
    depthMask: ["DEPTH_WRITEMASK"],
    depthRange: ["DEPTH_RANGE"],
    lineWidth: ["LINE_WIDTH"],
    polygonOffset: ["POLYGON_OFFSET_FACTOR", "POLYGON_OFFSET_UNITS"],
    clearColor: ["COLOR_CLEAR_VALUE"],
    clearDepth: ["DEPTH_CLEAR_VALUE"],
    clearStencil: ["STENCIL_CLEAR_VALUE"],
    blendFuncSeparate: ["BLEND_SRC_RGB", "BLEND_DST_RGB", "BLEND_SRC_ALPHA", "BLEND_DST_ALPHA"],
  };
  /** These have a slot for front faces, and the next one for back faces. */
  const STENCILS = {
    stencilFunc: ["FUNC", "REF", "VALUE_MASK"],
    stencilOp: ["FAIL", "PASS_DEPTH_FAIL", "PASS_DEPTH_PASS"],
    stencilMask: ["WRITEMASK"],
  };
  const names = [
    ...CAPABILITIES,
    ...Object.keys(SETTERS),
    ...Object.keys(STENCILS).flatMap((name) => [name, `${name}Back`]),
    // The constant values of attributes follow, and are empty until the page sets them.
    "RASTERIZER_DISCARD",
    "constants",
  ];
  const slots = Object.fromEntries(names.map((name, slot) => [name, slot]));
  const switches = new Map([...CAPABILITIES, "RASTERIZER_DISCARD"].map((name) => [Reflect.get(GL, name), slots[name]]));

  /** @type {(state: WebGLTap.State, slot: number, call: WebGLTap.Call) => void} */
  function set(state, slot, call) {
    if (state.settingsShared) state.settings = state.settings.slice();
    state.settingsShared = false;
    state.settings[slot] = call;
  }

  /** @type {(state: WebGLTap.State, name: string, face: number, args: unknown[]) => void} */
  function setStencil(state, name, face, args) {
    if (face !== GL.BACK) set(state, slots[name], [`${name}Separate`, GL.FRONT, ...args]);
    if (face !== GL.FRONT) set(state, slots[name] + 1, [`${name}Separate`, GL.BACK, ...args]);
  }

  /** @type {UnderpaintModules["tap.webgl.settings"]} */
  const settings = {
    slots,

    query(gl) {
      /** @param {string} name */
      const values = (name) => {
        const value = gl.getParameter(gl[name]);
        return typeof value === "object" && value ? [...value] : [value];
      };
      /** @param {string} name */
      const toggle = (name) => [gl.isEnabled(gl[name]) ? "enable" : "disable", gl[name]];
      return [
        ...CAPABILITIES.map(toggle),
        ...Object.entries(SETTERS).map(([name, parameters]) => [name, ...parameters.flatMap(values)]),
        ...Object.entries(STENCILS).flatMap(([name, parts]) => [
          [`${name}Separate`, GL.FRONT, ...parts.flatMap((part) => values(`STENCIL_${part}`))],
          [`${name}Separate`, GL.BACK, ...parts.flatMap((part) => values(`STENCIL_BACK_${part}`))],
        ]),
        ...(gl.RASTERIZER_DISCARD ? [toggle("RASTERIZER_DISCARD")] : []),
      ];
    },

    watch(watch) {
      for (const name of ["enable", "disable"]) {
        watch(name, (state, [capability]) => {
          const slot = switches.get(capability);
          if (slot !== undefined && state.settings[slot]?.[0] !== name) set(state, slot, [name, capability]);
        });
      }
      for (const name of Object.keys(SETTERS)) watch(name, (state, args) => set(state, slots[name], [name, ...args]));
      watch("blendFunc", (state, [from, to]) =>
        set(state, slots.blendFuncSeparate, ["blendFuncSeparate", from, to, from, to]),
      );
      for (const name of Object.keys(STENCILS)) {
        watch(name, (state, args) => setStencil(state, name, GL.FRONT_AND_BACK, args));
        watch(`${name}Separate`, (state, [face, ...args]) => setStencil(state, name, face, args));
      }
      for (const name of ["1f", "2f", "3f", "4f", "I4i", "I4ui"].map((type) => `vertexAttrib${type}`)) {
        /** @type {(state: WebGLTap.State, index: number, values: Iterable<number>) => void} */
        const setConstant = (state, index, values) => {
          if (index < 32) set(state, slots.constants + index, [name, index, ...values]);
        };
        watch(name, (state, [index, ...values]) => setConstant(state, index, values));
        watch(`${name}v`, (state, [index, values]) => setConstant(state, index, values));
      }
    },
  };
  return settings;
});
