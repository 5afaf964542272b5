// The vertices of Three.js objects as they are drawn: unpacked, morphed and skinned.
__underpaint.define("glThreeShapes", (up) => {
  const math = up.use("glMath");
  const getters = ["getX", "getY", "getZ", "getW"];
  /** @type {WeakMap<object, {version: number, values: Float32Array}>} */
  const unpacked = new WeakMap();
  /** @type {WeakMap<object, {positions: unknown, index: unknown, version: number, shapes: Map<number, GL.Shape>}>} */
  const rigid = new WeakMap();

  /** @param {GL.Foreign} attribute */
  const versionOf = (attribute) => attribute?.version ?? attribute?.data?.version ?? 0;

  /**
   * Returns an attribute as a plain array with size numbers for each vertex.
   * @type {GL.Modules["glThreeShapes"]["floats"]}
   */
  function floats(attribute, size) {
    const { array, itemSize, count } = attribute;
    if (array instanceof Float32Array && itemSize === size && !attribute.isInterleavedBufferAttribute) return array;
    const known = unpacked.get(attribute);
    if (known && known.version === versionOf(attribute)) return known.values;
    const values = new Float32Array(count * size);
    for (let axis = 0; axis < Math.min(size, itemSize); axis++) {
      const get = attribute[getters[axis]];
      for (let vertex = 0; vertex < count; vertex++) values[vertex * size + axis] = get.call(attribute, vertex);
    }
    unpacked.set(attribute, { version: versionOf(attribute), values });
    return values;
  }

  /**
   * @param {GL.Foreign} object
   * @param {ArrayLike<number>} base
   */
  function morphed({ geometry, morphTargetInfluences }, base) {
    const positions = Float32Array.from(base);
    geometry.morphAttributes.position.forEach((/** @type {GL.Foreign} */ target, /** @type {number} */ which) => {
      const influence = morphTargetInfluences[which];
      if (!influence) return;
      const goal = floats(target, 3);
      const baseShare = geometry.morphTargetsRelative ? 0 : 1;
      for (let at = 0; at < positions.length; at++) positions[at] += influence * (goal[at] - baseShare * base[at]);
    });
    return positions;
  }

  /**
   * @param {GL.Foreign} object
   * @param {ArrayLike<number>} base
   */
  function skinned({ geometry, skeleton, bindMatrix, bindMatrixInverse }, base) {
    /** @type {GL.Matrix[]} */
    const joints = skeleton.bones.map((/** @type {GL.Foreign} */ bone, /** @type {number} */ at) =>
      [bone?.matrixWorld.elements ?? math.identity, skeleton.boneInverses[at].elements, bindMatrix.elements].reduce(
        (product, factor) => math.multiply(product, factor),
        bindMatrixInverse.elements,
      ),
    );
    const indices = floats(geometry.attributes.skinIndex, 4);
    const weights = floats(geometry.attributes.skinWeight, 4);
    return math.skin(base, joints, indices, weights);
  }

  /**
   * Returns the shape of a run of a geometry that does not deform, which is kept until it changes.
   * @param {GL.Foreign} geometry
   * @param {number} start
   * @param {number} count
   */
  function rigidShape(geometry, start, count) {
    const { index } = geometry;
    const positions = geometry.attributes.position;
    const version = versionOf(positions) + versionOf(index);
    let known = rigid.get(geometry);
    if (!known || known.positions !== positions || known.index !== index || known.version !== version) {
      known = { positions, index, version, shapes: new Map() };
      rigid.set(geometry, known);
    }
    const end = Math.min(start + count, (index ?? positions).count);
    let shape = known.shapes.get(start);
    if (shape?.end !== end) {
      shape = math.shape(floats(positions, 3), index?.array ?? null, start, count);
      known.shapes.set(start, shape);
    }
    return shape;
  }

  /**
   * Returns the ends of a wide line's segments, which it keeps in two instanced attributes.
   * @param {GL.Foreign} geometry
   */
  function wideLine({ attributes, instanceCount }) {
    const starts = floats(attributes.instanceStart, 3);
    const ends = floats(attributes.instanceEnd, 3);
    const positions = Float32Array.from({ length: starts.length * 2 }, (_, at) => {
      return (at % 6 < 3 ? starts : ends)[Math.floor(at / 6) * 3 + (at % 3)];
    });
    return math.shape(positions, null, 0, (instanceCount ?? Infinity) * 2);
  }

  /** @type {GL.Modules["glThreeShapes"]["shape"]} */
  function shape(object, start, count) {
    const { geometry } = object;
    if (geometry.isInstancedBufferGeometry && geometry.attributes.instanceStart) return wideLine(geometry);
    const morphs = object.morphTargetInfluences?.some(Boolean) && geometry.morphAttributes.position;
    const skins = object.isSkinnedMesh && object.skeleton && geometry.attributes.skinWeight;
    if (!morphs && !skins) return rigidShape(geometry, start, count);
    let positions = floats(geometry.attributes.position, 3);
    if (morphs) positions = morphed(object, positions);
    if (skins) positions = skinned(object, positions);
    return math.shape(positions, geometry.index?.array ?? null, start, count);
  }

  return { floats, shape };
});
