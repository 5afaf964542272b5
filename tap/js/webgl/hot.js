// The calls that an engine makes once for each object. Each is written out, so that it has one native to call and
// nothing to allocate but its record. Any other use of them goes to the general patch that it replaces.
// biome-ignore-all lint/complexity/noArguments: rest parameters would allocate on every call.
__underpaint.define("tap.webgl.hot", (up) => {
  "use strict"; // Otherwise `arguments` aliases the parameters, which is slow.
  const patch = up.use("tap.patch");
  const passes = up.use("tap.webgl.passes");
  const uniforms = up.use("tap.webgl.uniforms");
  const MATRIX = uniforms.codeOf("uniformMatrix4fv");

  /** @type {UnderpaintModules["tap.webgl.hot"]["install"]} */
  function install(prototype, natives, states) {
    const names = ["uniformMatrix4fv", "drawElements", "drawArrays"];
    const general = Object.fromEntries(names.map((name) => [name, prototype[name]]));
    const [uniformMatrix4fv, drawElements, drawArrays] = names.map((name) => natives[name].value);

    /** @type {(state: WebGLTap.State, native: Function, self: object, args: unknown[], count: number) => void} */
    function draw(state, native, self, args, count) {
      try {
        passes.draw(state, native, self, args, count);
      } catch {
        state.fault = `a call of ${native.name} could not be followed`;
      }
    }

    /** @type {Record<string, (this: object, ...args: Tap.Foreign[]) => void>} */
    const calls = {
      uniformMatrix4fv(location, isTransposed, values) {
        const state = states.get(this);
        if (!state || arguments.length !== 3 || !(values instanceof Float32Array))
          return general.uniformMatrix4fv.apply(this, arguments);
        uniformMatrix4fv.call(this, location, isTransposed, values);
        return uniforms.write(state, location, MATRIX, isTransposed, values, 0, values.length);
      },
      drawElements(mode, count, type, offset) {
        const state = states.get(this);
        if (!state || arguments.length !== 4) return general.drawElements.apply(this, arguments);
        drawElements.call(this, mode, count, type, offset);
        return draw(state, drawElements, this, [mode, count, type, offset], count);
      },
      drawArrays(mode, first, count) {
        const state = states.get(this);
        if (!state || arguments.length !== 3) return general.drawArrays.apply(this, arguments);
        drawArrays.call(this, mode, first, count);
        return draw(state, drawArrays, this, [mode, first, count], count);
      },
    };
    patch.replace(prototype, calls);
  }

  return { install };
});
