// Matrices and vertex runs.
__underpaint.define("glMath", () => {
  /** @type {GL.Modules["glMath"]["multiply"]} */
  function multiply(a, b, out = new Float64Array(16)) {
    for (let column = 0; column < 16; column += 4) {
      const x = b[column];
      const y = b[column + 1];
      const z = b[column + 2];
      const w = b[column + 3];
      for (let row = 0; row < 4; row++) {
        out[column + row] = a[row] * x + a[row + 4] * y + a[row + 8] * z + a[row + 12] * w;
      }
    }
    return out;
  }

  /**
   * Returns -1 for a matrix that mirrors, and otherwise 1.
   * @param {GL.Matrix} m
   */
  function handedness(m) {
    const determinant =
      m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
    return determinant < 0 ? -1 : 1;
  }

  /**
   * @param {ArrayLike<number>} positions
   * @param {number} first
   * @param {number} last
   */
  function boundsOf(positions, first, last) {
    const bounds = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = first * 3 + axis; at <= last * 3 + axis; at += 3) {
        const value = positions[at];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      bounds[axis] = (low + high) / 2;
      bounds[axis + 3] = (high - low) / 2;
    }
    return bounds;
  }

  /** @type {GL.Modules["glMath"]["shape"]} */
  function shape(positions, index, start = 0, count = Infinity) {
    const vertices = Math.floor(positions.length / 3);
    const end = Math.min(start + count, index ? index.length : vertices);
    let first = index ? vertices : start;
    let last = index ? -1 : end - 1;
    for (let at = start; index && at < end; at++) {
      const vertex = index[at];
      if (vertex < first) first = vertex;
      if (vertex > last) last = vertex;
    }
    last = Math.min(last, vertices - 1);
    return { positions, index, start, end, first, last, bounds: boundsOf(positions, first, last) };
  }

  /** @type {GL.Modules["glMath"]["skin"]} */
  function skin(base, joints, indices, weights) {
    const positions = new Float32Array(base.length);
    for (let slot = 0; slot < weights.length; slot++) {
      const m = joints[indices[slot]];
      if (weights[slot] === 0 || !m) continue;
      const at = (slot >> 2) * 3;
      for (let row = 0; row < 3; row++) {
        const moved = m[row] * base[at] + m[row + 4] * base[at + 1] + m[row + 8] * base[at + 2] + m[row + 12];
        positions[at + row] += weights[slot] * moved;
      }
    }
    return positions;
  }

  const quadIndex = new Uint16Array([0, 1, 2, 0, 2, 3]);

  return {
    identity: new Float64Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
    multiply,
    handedness,
    shape,
    skin,
    /** @type {GL.Modules["glMath"]["rgb"]} */
    rgb: (...parts) => parts.reduce((sum, part) => sum * 256 + Math.round(Math.min(1, part) * 255), 0),
    /** @type {GL.Modules["glMath"]["quad"]} */
    quad: (left, top, right, bottom) =>
      shape(new Float32Array([left, top, 0, right, top, 0, right, bottom, 0, left, bottom, 0]), quadIndex),
    /** @type {GL.Modules["glMath"]["owns"]} */
    owns: (candidate, ...keys) => keys.every((key) => Object.hasOwn(candidate, key)),
  };
});
