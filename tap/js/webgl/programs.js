// Follows programs: their sources, their samplers and their blocks.
__underpaint.define("tap.webgl.programs", (up) => {
  const { indexOf, locate } = up.use("tap.webgl.uniforms");
  const GL = WebGL2RenderingContext;
  const targets = [GL.TEXTURE_2D, GL.TEXTURE_CUBE_MAP, GL.TEXTURE_3D, GL.TEXTURE_2D_ARRAY];
  /** The index in targets for each type of sampler. */
  const samplerTargets = new Map(
    ["2D", "CUBE", "3D", "2D_ARRAY"].flatMap((shape, target) =>
      [`SAMPLER_${shape}`, `SAMPLER_${shape}_SHADOW`, `INT_SAMPLER_${shape}`, `UNSIGNED_INT_SAMPLER_${shape}`].map(
        (type) => [Reflect.get(GL, type), target],
      ),
    ),
  );
  /** @type {WeakMap<object, WebGLTap.Program>} */
  const programs = new WeakMap();

  /** @type {WebGLTap.Note} */
  function link(state, [object]) {
    const { context } = state;
    const shaders = context.getAttachedShaders(object) ?? [];
    /** @param {number} type */
    const sourceOf = (type) => {
      const shader = shaders.find((one) => shaderTypes.get(one) === type);
      return (shader && context.getShaderSource(shader)) ?? "";
    };
    /** @type {WebGLTap.Program} */
    const program = {
      object,
      vertex: sourceOf(GL.VERTEX_SHADER),
      fragment: sourceOf(GL.FRAGMENT_SHADER),
      indices: new Map(),
      integers: [],
      integersShared: false,
      log: new Float32Array(32),
      logged: 0,
      latest: [],
      blockBindings: [],
      layout: null,
    };
    programs.set(object, program);
    if (state.program?.object === object) state.program = program;
  }
  /** @type {WeakMap<object, number>} */
  const shaderTypes = new WeakMap();

  /** @type {UnderpaintModules["tap.webgl.programs"]} */
  const module = {
    targets,

    // This is asked at the first draw, when the link has finished and the program is sure to exist.
    layoutOf({ context, isWebGL2 }, program) {
      const { object } = program;
      /** @type {<T>(count: number, get: (at: number) => T | null) => T[]} */
      const list = (count, get) =>
        Array.from({ length: context.getProgramParameter(object, count) }, (_, at) => get(at)).filter(
          (one) => one !== null,
        );
      const samplers = list(GL.ACTIVE_UNIFORMS, (at) => context.getActiveUniform(object, at)).flatMap((found) => {
        const target = samplerTargets.get(found.type);
        if (target === undefined) return [];
        return Array.from({ length: found.size }, (_, element) => {
          const name = found.name.replace(/\[0\]$/, `[${element}]`);
          const [uniform, array] = [indexOf(program, name), indexOf(program, found.name)];
          return { name, uniform, array, element, target, isPlain2D: found.type === GL.SAMPLER_2D };
        });
      });
      return {
        samplers,
        attributes: list(GL.ACTIVE_ATTRIBUTES, (at) => context.getActiveAttrib(object, at))
          .filter(({ name }) => !name.startsWith("gl_"))
          .map(({ name }) => [name, context.getAttribLocation(object, name)]),
        blocks: isWebGL2 ? list(GL.ACTIVE_UNIFORM_BLOCKS, (at) => context.getActiveUniformBlockName(object, at)) : [],
      };
    },

    unitOf({ integers }, { uniform, array, element }) {
      const own = integers[uniform]?.[1];
      return Number((typeof own === "object" ? own[0] : own) ?? integers[array]?.[1]?.[element] ?? 0);
    },

    watch(watch) {
      watch("createShader", (_state, [type], shader) => shader && shaderTypes.set(shader, type));
      watch("linkProgram", link);
      watch("useProgram", (state, [object]) => {
        state.program = programs.get(object) ?? null;
      });
      watch("getUniformLocation", (_state, [object, name], location) => {
        const program = programs.get(object);
        if (program && location) locate(location, program, String(name));
      });
      watch("uniformBlockBinding", (_state, [object, index, binding]) => {
        const program = programs.get(object);
        if (program && index < 256) program.blockBindings[index] = binding;
      });
    },
  };
  return module;
});
