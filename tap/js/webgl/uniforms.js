// Follows the values of uniforms. Floats change with every draw, so they go into a log that allocates nothing for a
// call, and a draw only notes how long the log was. Integers, which choose textures, are kept as calls.
__underpaint.define("tap.webgl.uniforms", () => {
  const METHODS = Object.getOwnPropertyNames(WebGL2RenderingContext.prototype).filter((name) =>
    /^uniform(Matrix)?\d/.test(name),
  );
  /** A record is the uniform's index, the method's, how many values it has and whether they are transposed. */
  const HEADER = 4;
  /** Logs double in length up to this many numbers, unless the program's uniforms need more. */
  const LONGEST = 1 << 14;
  /** @type {WeakMap<object, {program: WebGLTap.Program, index: number}>} */
  const locations = new WeakMap();

  /** @type {UnderpaintModules["tap.webgl.uniforms"]["indexOf"]} */
  function indexOf({ indices, latest }, name) {
    const key = name.replace(/\[0\]$/, "");
    if (!indices.has(key)) indices.set(key, latest.push(-1) - 1);
    return indices.get(key) ?? 0;
  }

  /** Starts a new log with the latest record of each uniform, and room for some more numbers.
   * @type {(state: WebGLTap.State, program: WebGLTap.Program, room: number) => void} */
  function renew(state, program, room) {
    const { log: old, latest } = program;
    const live = latest.reduce((sum, at) => (at < 0 ? sum : sum + HEADER + old[at + 2]), room);
    program.log = new Float32Array(Math.max(4 * live, Math.min(2 * old.length, LONGEST)));
    program.logged = 0;
    state.freshBytes += program.log.byteLength;
    latest.forEach((at, index) => {
      if (at < 0) return;
      const record = old.subarray(at, at + HEADER + old[at + 2]);
      program.log.set(record, program.logged);
      latest[index] = program.logged;
      program.logged += record.length;
    });
  }

  /** @type {UnderpaintModules["tap.webgl.uniforms"]["write"]} */
  function write(state, location, method, isTransposed, values, from, count) {
    const found = locations.get(location);
    if (found === undefined || !(count > 0)) return;
    const { program, index } = found;
    if (program.logged + HEADER + count > program.log.length) renew(state, program, HEADER + count);
    const { log, logged: at } = program;
    log[at] = index;
    log[at + 1] = method;
    log[at + 2] = count;
    log[at + 3] = isTransposed ? 1 : 0;
    if (count >= 16 && count === values.length) log.set(values, at + HEADER);
    else for (let i = 0; i < count; i++) log[at + HEADER + i] = values[from + i];
    program.latest[index] = at;
    program.logged = at + HEADER + count;
  }

  /** Returns a list as something with a length, and the start and length of the part that a call gives.
   * @type {(args: Tap.Foreign[], listAt: number) => [ArrayLike<number>, number, number]} */
  function partOf(args, listAt) {
    const [given, from = 0, count = 0] = args.slice(listAt);
    const values = given.length === undefined ? [...given] : given;
    return [values, from, Math.min(count || values.length, values.length - from)];
  }

  /** @type {(name: string, method: number) => WebGLTap.Note} */
  function noteOf(name, method) {
    const listAt = name.includes("Matrix") ? 2 : name.endsWith("v") ? 1 : 0;
    if (name.endsWith("f")) return (state, args) => write(state, args[0], method, false, args, 1, Number(name[7]));
    if (name.endsWith("fv")) {
      return (state, args) => {
        const [isTransposed, values] = [listAt === 2 && args[1], args[listAt]];
        if (args.length === listAt + 1 && values.length)
          write(state, args[0], method, isTransposed, values, 0, values.length);
        else write(state, args[0], method, isTransposed, ...partOf(args, listAt));
      };
    }
    return (_state, args) => {
      const found = locations.get(args[0]);
      if (!found) return;
      const { program, index } = found;
      if (program.integersShared) program.integers = program.integers.slice();
      program.integersShared = false;
      if (listAt) {
        const [values, from, count] = partOf(args, listAt);
        program.integers[index] = [name, Array.prototype.slice.call(values, from, from + count)];
      } else program.integers[index] = [name, ...args.slice(1)];
    };
  }

  /** @type {UnderpaintModules["tap.webgl.uniforms"]} */
  const uniforms = {
    indexOf,
    write,
    codeOf: (name) => METHODS.indexOf(name),
    locate: (location, program, name) => void locations.set(location, { program, index: indexOf(program, name) }),

    apply(gl, twin, { integers, log, logged }) {
      integers.forEach((call, index) => {
        if (twin.integers[index] !== call) gl[call[0]](twin.locations[index], ...call.slice(1));
        twin.integers[index] = call;
      });
      /** @type {number[]} */
      const latest = [];
      for (
        let at = twin.log === log && twin.logged <= logged ? twin.logged : 0;
        at < logged;
        at += HEADER + log[at + 2]
      )
        latest[log[at]] = at;
      latest.forEach((at, index) => {
        const [name, values] = [METHODS[log[at + 1]], log.subarray(at + HEADER, at + HEADER + log[at + 2])];
        if (name.includes("Matrix")) gl[name](twin.locations[index], log[at + 3] === 1, values);
        else gl[name.replace(/f$/, "fv")](twin.locations[index], values);
      });
      Object.assign(twin, { log, logged });
    },

    watch(watch) {
      METHODS.forEach((name, method) => void watch(name, noteOf(name, method)));
    },
  };
  return uniforms;
});
