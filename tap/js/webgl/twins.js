// Links the twin of a program: the app's vertex shader and attribute locations, with the rewritten fragment shader.
__underpaint.define("tap.webgl.twins", (up) => {
  const shader = up.use("tap.webgl.shader");
  /** Null for a program that cannot be followed.
   * @type {WeakMap<WebGLTap.Program, WebGLTap.Twin | null>} */
  const twins = new WeakMap();

  /** @type {UnderpaintModules["tap.webgl.twins"]["link"]} */
  function link(gl, vertex, { attributes, blocks }, fragment) {
    const object = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const stage = gl.createShader(type);
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(object, stage);
      gl.deleteShader(stage);
    }
    for (const [name, location] of attributes) gl.bindAttribLocation(object, location, name);
    gl.linkProgram(object);
    if (!gl.getProgramParameter(object, gl.LINK_STATUS)) return gl.deleteProgram(object) ?? null;
    blocks.forEach((name, binding) => {
      const index = gl.getUniformBlockIndex(object, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(object, index, binding);
    });
    return object;
  }

  /** @type {(gl: Tap.Foreign, program: WebGLTap.Program, layout: WebGLTap.Layout) => WebGLTap.Twin | null} */
  function build(gl, program, layout) {
    const names = layout.samplers.map(({ name, isPlain2D }) => (isPlain2D ? name : ""));
    const { vertex, sources, followed } = shader.rewrite(program.vertex, program.fragment, names);
    for (const source of sources) {
      const object = link(gl, vertex, layout, source);
      if (!object) continue;
      const [slots, draw] = ["up_slots", "up_draw"].map((name) => gl.getUniformLocation(object, name));
      const unfollowed = new Set([...names.keys()].filter((at) => !followed.has(at)));
      return { object, locations: [], integers: [], log: null, logged: 0, slots, draw, unfollowed };
    }
    return null;
  }

  /** @type {UnderpaintModules["tap.webgl.twins"]} */
  const module = {
    link,
    of(gl, program) {
      if (!twins.has(program)) twins.set(program, program.layout && build(gl, program, program.layout));
      const twin = twins.get(program) ?? null;
      if (twin && twin.locations.length < program.indices.size)
        twin.locations = Array.from(program.indices.keys(), (name) => gl.getUniformLocation(twin.object, name));
      return twin;
    },
  };
  return module;
});
