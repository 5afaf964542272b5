// Gives a twin the vertices, uniforms and uniform blocks that a draw had.
__underpaint.define("tap.webgl.inputs", (up) => {
  const uniforms = up.use("tap.webgl.uniforms");

  /** @type {UnderpaintModules["tap.webgl.inputs"]["create"]} */
  function create(state, { gl, defer }, unread) {
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    defer(() => gl.deleteVertexArray(vertexArray));
    /** Stand-ins for the buffers that have been written since a draw.
     * @type {Map<WebGLTap.Buffer, {object: WebGLBuffer, write: WebGLTap.Write | null}>} */
    const copies = new Map();
    /** @type {WebGLTap.Vertices | null} */
    let vertices = null;
    /** @type {WebGLTap.Twin | null} */
    let current = null;
    let savedBlocks = 0;

    /** Binds a buffer that holds what this one held, and returns it.
     * @type {(target: number, use: WebGLTap.BufferUse) => WebGLBuffer | null} */
    function bind(target, { buffer, write }) {
      if (write === buffer.last || !write?.isKept) {
        if (write !== buffer.last) unread.add("a buffer has changed since it was drawn");
        const object = buffer.last && buffer.object;
        gl.bindBuffer(target, object);
        return object;
      }
      const copy = copies.get(buffer) ?? { object: gl.createBuffer(), write: null };
      if (!copies.has(buffer)) defer(() => gl.deleteBuffer(copy.object));
      copies.set(buffer, copy);
      gl.bindBuffer(target, copy.object);
      const missing = [];
      for (let /** @type {WebGLTap.Write | null} */ next = write; next && next !== copy.write; next = next.earlier)
        missing.push(next);
      for (const { earlier, offset, bytes, size } of missing.reverse()) {
        if (earlier) gl.bufferSubData(target, offset, bytes);
        else gl.bufferData(target, bytes ?? size, gl.DYNAMIC_DRAW);
      }
      copy.write = write;
      return copy.object;
    }

    /** @param {WebGLTap.Vertices} next */
    function setVertices(next) {
      for (const { pointer } of vertices?.attributes ?? []) gl.disableVertexAttribArray(pointer[1]);
      for (const attribute of next.attributes) {
        const [method, index, ...format] = attribute.pointer;
        bind(gl.ARRAY_BUFFER, attribute);
        gl[method](index, ...format);
        gl.vertexAttribDivisor(index, attribute.divisor);
        gl.enableVertexAttribArray(index);
      }
      if (next.index) bind(gl.ELEMENT_ARRAY_BUFFER, next.index);
      vertices = next;
    }

    /** @type {(binding: number, object: WebGLBuffer | null, range: number[]) => void} */
    const bindBlock = (binding, object, range) =>
      gl[object && range.length ? "bindBufferRange" : "bindBufferBase"](gl.UNIFORM_BUFFER, binding, object, ...range);

    /** @param {number} binding */
    function saveBlock(binding) {
      const object = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, binding);
      const range = state.blocks[binding]?.range ?? [];
      defer(() => bindBlock(binding, object, range));
    }

    return (draw, twin) => {
      if (twin !== current) gl.useProgram(twin.object);
      current = twin;
      if (draw.vertices !== vertices) setVertices(draw.vertices);
      uniforms.apply(gl, twin, draw);
      while (savedBlocks < draw.blocks.length) saveBlock(savedBlocks++);
      draw.blocks.forEach((block, binding) => {
        if (block) bindBlock(binding, bind(gl.UNIFORM_BUFFER, block), block.range);
      });
    };
  }

  return { create };
});
