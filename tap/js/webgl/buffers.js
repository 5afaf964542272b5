// Follows buffers and vertex arrays. Engines refill one buffer between the draws of a frame, so what
// is written to a buffer that changes is copied, as a chain of writes that earlier draws can point into.
__underpaint.define("tap.webgl.buffers", () => {
  const GL = WebGL2RenderingContext;
  /** The bytes that a context's copies may take, and the largest static buffer that is copied at all. */
  const [CAP, LARGEST_STATIC] = [32 << 20, 16 << 10];
  const OVERHEAD = 128;
  /** @type {WeakMap<object, WebGLTap.Buffer>} */
  const buffers = new WeakMap();
  /** @type {WeakMap<object, WebGLTap.VertexArray>} */
  const vertexArrays = new WeakMap();

  /** @returns {WebGLTap.VertexArray} */
  const createVertexArray = () => ({ attributes: [], index: null, snapshot: null, writes: 0 });

  /** @param {WebGLBuffer | null} object */
  function bufferOf(object) {
    if (!object) return null;
    let buffer = buffers.get(object);
    if (!buffer) {
      buffer = { object, last: null };
      buffers.set(object, buffer);
    }
    return buffer;
  }

  /** @type {(state: WebGLTap.State, target: number) => WebGLTap.Buffer | null | undefined} */
  const bound = (state, target) =>
    target === GL.ELEMENT_ARRAY_BUFFER ? state.vertexArray.index : state.buffers.get(target);

  /** @type {(data: Tap.Foreign, from?: number, count?: number) => Uint8Array} */
  function bytesOf(data, from = 0, count = 0) {
    if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
    const size = Reflect.get(data, "BYTES_PER_ELEMENT") ?? 1;
    return new Uint8Array(data.buffer, data.byteOffset + from * size, count * size || data.byteLength - from * size);
  }

  /** @type {(size: number, bytes: Uint8Array | null, isKept: boolean) => WebGLTap.Write} */
  const first = (size, bytes, isKept) => ({
    offset: 0,
    bytes,
    earlier: null,
    size,
    isKept,
    weight: bytes?.length ?? 0,
  });

  /** @type {(state: WebGLTap.State, buffer: WebGLTap.Buffer, write: WebGLTap.Write | null) => void} */
  function commit(state, buffer, write) {
    state.bufferBytes += (write?.weight ?? 0) - (buffer.last?.weight ?? 0);
    state.freshBytes += write?.bytes?.length ?? 0;
    state.writes++;
    buffer.last = write;
  }

  /** @param {WebGLTap.Write} last */
  function flatten(last) {
    const chain = [];
    for (let /** @type {WebGLTap.Write | null} */ write = last; write; write = write.earlier) chain.push(write);
    const all = new Uint8Array(last.size);
    for (const { bytes, offset } of chain.reverse()) if (bytes) all.set(bytes, offset);
    return first(last.size, all, true);
  }

  /** @type {WebGLTap.Note} */
  function bufferData(state, [target, data, usage, from, count]) {
    const buffer = bound(state, target);
    if (!buffer || data === null) return;
    if (typeof data !== "object") return commit(state, buffer, first(Number(data), null, true));
    const bytes = bytesOf(data, from, count);
    const mayChange = usage !== GL.STATIC_DRAW || buffer.last !== null || bytes.length <= LARGEST_STATIC;
    const isKept = mayChange && state.bufferBytes + bytes.length <= CAP;
    commit(state, buffer, first(bytes.length, isKept ? bytes.slice() : null, isKept));
  }

  /** @type {WebGLTap.Note} */
  function bufferSubData(state, [target, offset, data, from, count]) {
    const buffer = bound(state, target);
    let earlier = buffer?.last;
    const bytes = bytesOf(data, from, count);
    const end = offset + bytes.length;
    if (!buffer || !earlier || offset < 0 || end > earlier.size) return;
    const { size } = earlier;
    const isKept = (earlier.isKept || bytes.length === size) && state.bufferBytes + bytes.length <= CAP;
    if (!isKept || bytes.length === size)
      return commit(state, buffer, first(size, isKept ? bytes.slice() : null, isKept));
    while (earlier.earlier && earlier.offset >= offset && earlier.offset + (earlier.bytes?.length ?? 0) <= end)
      earlier = /** @type {WebGLTap.Write} */ (earlier.earlier);
    const weight = earlier.weight + bytes.length + OVERHEAD;
    const write = { offset, bytes: bytes.slice(), earlier, size, isKept, weight };
    commit(state, buffer, weight > 2 * size + 32 * OVERHEAD ? flatten(write) : write);
  }

  /** Returns an attribute that is about to change.
   * @type {(state: WebGLTap.State, index: number) => WebGLTap.Attribute} */
  function edit({ vertexArray }, index) {
    const attribute = vertexArray.attributes[index] ?? { isEnabled: false, buffer: null, pointer: null, divisor: 0 };
    if (index < 32) vertexArray.attributes[index] = attribute;
    vertexArray.snapshot = null;
    return attribute;
  }

  /** @type {UnderpaintModules["tap.webgl.buffers"]} */
  const module = {
    createVertexArray,

    snapshot({ vertexArray, writes }) {
      if (vertexArray.snapshot && vertexArray.writes === writes) return vertexArray.snapshot;
      const attributes = [];
      for (const attribute of vertexArray.attributes) {
        if (!attribute?.isEnabled || !attribute.buffer || !attribute.pointer) continue;
        const { buffer, pointer, divisor } = attribute;
        attributes.push({ buffer, write: buffer.last, pointer, divisor });
      }
      const { index } = vertexArray;
      vertexArray.writes = writes;
      vertexArray.snapshot = { attributes, index: index && { buffer: index, write: index.last } };
      return vertexArray.snapshot;
    },

    watch(watch) {
      watch("bindBuffer", (state, [target, object]) => {
        if (target !== GL.ELEMENT_ARRAY_BUFFER) return void state.buffers.set(target, bufferOf(object));
        state.vertexArray.index = bufferOf(object);
        state.vertexArray.snapshot = null;
      });
      watch(["bindBufferBase", "bindBufferRange"], (state, [target, index, object, ...range]) => {
        state.buffers.set(target, bufferOf(object));
        if (target === GL.UNIFORM_BUFFER && index < 256) state.blocks[index] = { buffer: bufferOf(object), range };
      });
      watch("bufferData", bufferData);
      watch("bufferSubData", bufferSubData);
      watch("copyBufferSubData", (state, [, target]) => {
        const buffer = bound(state, target);
        if (buffer?.last) commit(state, buffer, first(buffer.last.size, null, false));
      });
      watch("deleteBuffer", (state, [object]) => {
        const buffer = bufferOf(object);
        if (buffer) commit(state, buffer, null);
      });
      watch(["bindVertexArray", "bindVertexArrayOES"], (state, [object]) => {
        let found = object ? vertexArrays.get(object) : state.defaultVertexArray;
        if (!found) {
          found = createVertexArray();
          vertexArrays.set(object, found);
        }
        state.vertexArray = found;
      });
      watch(["deleteVertexArray", "deleteVertexArrayOES"], (state, [object]) => {
        if (vertexArrays.get(object) === state.vertexArray) state.vertexArray = state.defaultVertexArray;
      });
      for (const name of ["vertexAttribPointer", "vertexAttribIPointer"]) {
        watch(name, (state, args) => {
          const attribute = edit(state, args[0]);
          attribute.buffer = state.buffers.get(GL.ARRAY_BUFFER) ?? null;
          attribute.pointer = [name, ...args];
        });
      }
      for (const isEnabled of [true, false]) {
        watch(`${isEnabled ? "enable" : "disable"}VertexAttribArray`, (state, [index]) => {
          edit(state, index).isEnabled = isEnabled;
        });
      }
      watch(["vertexAttribDivisor", "vertexAttribDivisorANGLE"], (state, [index, divisor]) => {
        edit(state, index).divisor = divisor;
      });
    },
  };
  return module;
});
