// Follows programs: their sources, and the last value of each uniform.
__underpaint.define("tap.webgl.programs", () => {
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
  /** @type {WeakMap<object, {program: WebGLTap.Program, index: number}>} */
  const locations = new WeakMap();

  /** @type {(program: WebGLTap.Program, name: string) => number} */
  function indexOf({ indices }, name) {
    const key = name.replace(/\[0\]$/, "");
    if (!indices.has(key)) indices.set(key, indices.size);
    return indices.get(key) ?? 0;
  }

  /** A short list is copied into a plain array, which is much the faster to make.
   * @type {(values: Tap.Foreign, from?: number, count?: number) => ArrayLike<number>} */
  function copy(values, from = 0, count = 0) {
    const length = count || values.length - from;
    if (!(length <= 16)) return (values.slice ? values : [...values]).slice(from, from + length || undefined);
    const copied = new Array(length);
    for (let at = 0; at < length; at++) copied[at] = values[from + at];
    return copied;
  }

  /** @type {(name: string, listAt: number) => WebGLTap.Note} */
  const uniform = (name, listAt) => (_state, args) => {
    const location = locations.get(args[0]);
    if (!location) return;
    const { program, index } = location;
    if (program.uniformsShared) program.uniforms = program.uniforms.slice();
    program.uniformsShared = false;
    if (listAt) {
      args[listAt] = copy(args[listAt], args[listAt + 1], args[listAt + 2]);
      if (args.length > listAt + 1) args.length = listAt + 1;
    }
    args[0] = name;
    program.uniforms[index] = args;
  };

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
      uniforms: [],
      uniformsShared: false,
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

    unitOf({ uniforms }, { uniform, array, element }) {
      const own = uniforms[uniform]?.[1];
      return Number((typeof own === "object" ? own[0] : own) ?? uniforms[array]?.[1]?.[element] ?? 0);
    },

    watch(watch) {
      watch("createShader", (_state, [type], shader) => shader && shaderTypes.set(shader, type));
      watch("linkProgram", link);
      watch("useProgram", (state, [object]) => {
        state.program = programs.get(object) ?? null;
      });
      watch("getUniformLocation", (_state, [object, name], location) => {
        const program = programs.get(object);
        if (program && location) locations.set(location, { program, index: indexOf(program, String(name)) });
      });
      watch("uniformBlockBinding", (_state, [object, index, binding]) => {
        const program = programs.get(object);
        if (program && index < 256) program.blockBindings[index] = binding;
      });
      for (const name of Object.getOwnPropertyNames(GL.prototype)) {
        if (!/^uniform(Matrix)?\d/.test(name)) continue;
        watch(name, uniform(name, name.includes("Matrix") ? 2 : name.endsWith("v") ? 1 : 0));
      }
    },
  };
  return module;
});
