// Borrows the page's context for a replay, and gives it back with its state and its errors as they were.
__underpaint.define("tap.webgl.device", (up) => {
  const settings = up.use("tap.webgl.settings");
  const { unpatched } = up.use("tap.webgl.contexts");
  const BINDINGS = ["TEXTURE_BINDING_2D", "TEXTURE_BINDING_CUBE_MAP", "TEXTURE_BINDING_3D", "TEXTURE_BINDING_2D_ARRAY"];
  const { targets } = up.use("tap.webgl.programs");
  /** The state that a replay needs at zero. */
  const SWITCHES = ["DITHER", "SAMPLE_COVERAGE", "SAMPLE_ALPHA_TO_COVERAGE"];
  const PACKING = ["UNPACK_FLIP_Y_WEBGL", "UNPACK_PREMULTIPLY_ALPHA_WEBGL"].concat(
    ["ROW_LENGTH", "SKIP_PIXELS", "SKIP_ROWS"].flatMap((name) => [`PACK_${name}`, `UNPACK_${name}`]),
  );

  /** Returns the context with float targets on, and with what WebGL 1 keeps in extensions under WebGL 2's names.
   * @param {WebGLTap.State} state */
  function prepare({ context, isWebGL2 }) {
    const gl = unpatched(context);
    /** @param {string} name */
    const need = (name) => {
      const extension = gl.getExtension(name);
      if (!extension) throw new Error(`the browser lacks ${name}`);
      return unpatched(extension);
    };
    for (const name of isWebGL2 ? ["EXT_color_buffer_float"] : ["OES_texture_float", "WEBGL_color_buffer_float"])
      need(name);
    if (isWebGL2) return gl;
    const arrays = need("OES_vertex_array_object");
    return Object.assign(Object.create(gl), {
      createVertexArray: arrays.createVertexArrayOES,
      bindVertexArray: arrays.bindVertexArrayOES,
      deleteVertexArray: arrays.deleteVertexArrayOES,
      vertexAttribDivisor: need("ANGLE_instanced_arrays").vertexAttribDivisorANGLE,
      VERTEX_ARRAY_BINDING: arrays.VERTEX_ARRAY_BINDING_OES,
      RGBA32F: gl.RGBA,
    });
  }

  /** Notes the bindings and clears what would disturb a replay.
   * @type {(gl: Tap.Foreign, defer: (work: () => void) => void) => void} */
  function saveBindings(gl, defer) {
    /** @type {(method: string, parameter: string, ...leading: string[]) => void} */
    const save = (method, parameter, ...leading) => {
      if (gl[parameter] === undefined) return;
      const value = gl.getParameter(gl[parameter]);
      defer(() => gl[method](...leading.map((name) => gl[name]), value));
    };
    save("useProgram", "CURRENT_PROGRAM");
    save("activeTexture", "ACTIVE_TEXTURE");
    save("bindVertexArray", "VERTEX_ARRAY_BINDING");
    save("bindRenderbuffer", "RENDERBUFFER_BINDING", "RENDERBUFFER");
    save("bindFramebuffer", "READ_FRAMEBUFFER_BINDING", "READ_FRAMEBUFFER");
    save("bindFramebuffer", "FRAMEBUFFER_BINDING", "FRAMEBUFFER");
    for (const kind of ["ARRAY", "UNIFORM", "PIXEL_PACK", "PIXEL_UNPACK"]) {
      save("bindBuffer", `${kind}_BUFFER_BINDING`, `${kind}_BUFFER`);
      if (gl[`${kind}_BUFFER`]) gl.bindBuffer(gl[`${kind}_BUFFER`], null);
    }
    for (const name of PACKING.filter((one) => gl[one] && gl.getParameter(gl[one]))) {
      save("pixelStorei", name, name);
      gl.pixelStorei(gl[name], 0);
    }
    for (const name of SWITCHES.filter((one) => gl.isEnabled(gl[one]))) {
      defer(() => gl.enable(gl[name]));
      gl.disable(gl[name]);
    }
  }

  /** @param {Tap.Foreign} gl */
  function takeErrors(gl) {
    const errors = [];
    for (let error = gl.getError(); error && errors.length < 8; error = gl.getError()) errors.push(error);
    return errors;
  }

  /** @type {UnderpaintModules["tap.webgl.device"]["open"]} */
  function open(state) {
    const gl = prepare(state);
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    // Either would not survive a change of program.
    if (program && gl.getProgramParameter(program, gl.DELETE_STATUS)) throw new Error("its program has been deleted");
    if (state.isWebGL2 && gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE))
      throw new Error("transform feedback is active");
    state.errors = [...new Set([...state.errors, ...takeErrors(gl)])];

    /** @type {(() => void)[]} */
    const deferred = [];
    const current = settings.query(gl);
    const original = Object.assign(state.settings.slice(), current);
    saveBindings(gl, (work) => deferred.push(work));
    /** What is bound now, by unit and target. */
    const bound = new Map();

    /** @type {WebGLTap.Device} */
    const device = {
      gl,
      defer: (work) => void deferred.push(work),

      set(wanted) {
        wanted.forEach((call, slot) => {
          if (current[slot] !== call) gl[call[0]](...call.slice(1));
          current[slot] = call;
        });
      },

      bindTexture(unit, index, texture, sampler) {
        const known = bound.get(unit * 4 + index);
        if (known?.texture === texture && known.sampler === sampler) return;
        gl.activeTexture(gl.TEXTURE0 + unit);
        /** @type {(one: WebGLTexture | null, other: WebGLSampler | null) => void} */
        const bind = (one, other) => {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(targets[index], one);
          gl.bindSampler?.(unit, other);
        };
        if (!known) {
          const before = gl.getParameter(gl[BINDINGS[index]]);
          const samplerBefore = state.isWebGL2 ? gl.getParameter(gl.SAMPLER_BINDING) : null;
          deferred.push(() => bind(before, samplerBefore));
        }
        bind(texture, sampler);
        bound.set(unit * 4 + index, { texture, sampler });
      },

      createTexture(fill) {
        const texture = gl.createTexture();
        device.bindTexture(0, 0, texture, null);
        for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
          gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
        for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
          gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
        fill();
        return texture;
      },

      restore() {
        device.set(original);
        for (const work of deferred.reverse()) work();
        takeErrors(gl);
      },
    };
    return device;
  }

  return { open };
});
