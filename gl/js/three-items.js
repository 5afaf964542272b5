// Turns a Three.js object and its materials into items.
__underpaint.define("glThreeItems", (up) => {
  const math = up.use("glMath");
  const shapes = up.use("glThreeShapes");
  const { textComponentOf } = up.use("glThreeNames");
  const textures = up.use("glTexture");
  const [frontSide, backSide] = [0, 1];
  const additiveBlending = 2;
  const [repeatWrapping, mirroredWrapping] = [1000, 1002];
  /** A line is aimed at as if it were at least this wide. */
  const lineWidth = 3;

  /**
   * @param {GL.Foreign} material
   * @returns {string} why it draws nothing, or ""
   */
  function absenceOf(material) {
    if (!material?.visible || material.colorWrite === false) return "its material is not drawn";
    return material.transparent && material.opacity <= 0.01 ? "its opacity is 0" : "";
  }

  /** @param {GL.Foreign} material */
  const isTranslucent = (material) =>
    (material.transparent && material.opacity < 0.5) ||
    material.wireframe ||
    material.transmission > 0.5 ||
    material.blending === additiveBlending ||
    material.isShadowMaterial;

  /**
   * @param {number} value
   * @param {number} mode
   */
  function wrap(value, mode) {
    if (mode === repeatWrapping) return value - Math.floor(value);
    return mode === mirroredWrapping ? 1 - Math.abs(value - 2 * Math.floor(value / 2) - 1) : value;
  }

  /**
   * @param {GL.Foreign} geometry
   * @param {GL.Foreign} material
   * @returns {GL.Cutout | null}
   */
  function cutoutOf(geometry, material) {
    if (!material.transparent && !(material.alphaTest > 0)) return null;
    const texture = material.alphaMap ?? material.map;
    if (!texture || !geometry.attributes.uv) return null;
    const alpha = textures.alpha(texture.image, texture.version, material.alphaMap ? 1 : 3);
    if (!alpha) return null;
    const m = texture.matrix.elements;
    const threshold = material.alphaTest || 0.25;
    const flipped = texture.flipY && !(texture.image instanceof ImageBitmap);
    return {
      values: shapes.floats(geometry.attributes.uv, 2),
      size: 2,
      shows(u, v) {
        const down = wrap(m[1] * u + m[4] * v + m[7], texture.wrapT);
        return alpha(wrap(m[0] * u + m[3] * v + m[6], texture.wrapS), flipped ? 1 - down : down) >= threshold;
      },
    };
  }

  /**
   * Adds what clipping planes cut away to an item's cutout.
   * @param {GL.Item} item
   * @param {GL.Foreign} material
   * @param {GL.ThreePlacing} placing
   */
  function clip(item, material, { pass, matrix: m, clippers }) {
    const own = pass.clipsLocally && material.clippingPlanes?.length > 0;
    if ((!own && pass.planes.length + clippers.length === 0) || (material.isShaderMaterial && !material.clipping))
      return;
    /** @param {GL.Foreign} plane */
    const inObjectSpace = ({ normal, constant }) => {
      const [a, b, c, d] = [0, 4, 8, 12].map((at) => normal.x * m[at] + normal.y * m[at + 1] + normal.z * m[at + 2]);
      /** @type {GL.Cutout["shows"]} */
      const keeps = (x, y, z) => a * x + b * y + c * z + d + constant >= 0;
      return keeps;
    };
    const owners = own ? [...clippers, material] : clippers;
    /** @type {(intersects: boolean) => GL.Cutout["shows"][]} */
    const planes = (intersects) =>
      owners
        .flatMap((owner) => (Boolean(owner.clipIntersection) === intersects ? owner.clippingPlanes : []))
        .map(inObjectSpace);
    const [all, any] = [pass.planes.map(inObjectSpace).concat(planes(false)), planes(true)];
    item.cutout = {
      values: item.shape.positions,
      size: 3,
      shows: (x, y, z) =>
        all.every((keeps) => keeps(x, y, z)) && (any.length === 0 || any.some((keeps) => keeps(x, y, z))),
      also: item.cutout,
    };
  }

  /**
   * Returns the matrix that puts a sprite's square in view space, facing the camera.
   * @param {GL.Foreign} sprite
   * @param {GL.ThreePlacing} placing
   */
  function billboard({ material, center }, { pass, matrix: m }) {
    const [x, y, z] = math.multiply(pass.view, m).subarray(12);
    const growth = material.sizeAttenuation === false && pass.projection[11] !== 0 ? -z : 1;
    const width = Math.hypot(m[0], m[1], m[2]) * growth;
    const height = Math.hypot(m[4], m[5], m[6]) * growth;
    const [cos, sin] = [Math.cos(material.rotation ?? 0), Math.sin(material.rotation ?? 0)];
    const turned = [cos * width, sin * width, 0, 0, -sin * height, cos * height, 0, 0, 0, 0, 1, 0, x, y, z, 1];
    return math.multiply(turned, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5 - center.x, 0.5 - center.y, 0, 1]);
  }

  /**
   * Sets what kind of primitive an item is made of.
   * @param {GL.Model} model
   * @param {GL.Item} item
   * @param {GL.Foreign} object
   * @param {GL.Foreign} material
   * @param {GL.ThreePlacing} placing
   */
  function setForm(model, item, object, material, placing) {
    const { pass } = placing;
    if (object.isLineSegments2) {
      item.mode = "segments";
      item.shrinks = Boolean(material.worldUnits);
      const scale = item.shrinks ? (pass.projection[5] * pass.viewport.height * model.height) / 2 : 1;
      item.size = item.shrinks ? material.linewidth * scale : Math.max(material.linewidth, lineWidth);
    } else if (object.isMesh) {
      const side = material.side === frontSide ? 1 : material.side === backSide ? -1 : 0;
      item.facing = material.wireframe ? 0 : side * math.handedness(placing.matrix);
      item.cutout = cutoutOf(object.geometry, material);
      clip(item, material, placing);
    } else if (object.isSprite) {
      item.matrix = billboard(object, placing);
      item.inView = true;
      item.cutout = cutoutOf(object.geometry, material);
    } else if (object.isPoints) {
      item.mode = "points";
      item.shrinks = Boolean(material.sizeAttenuation) && pass.projection[11] !== 0;
      item.size = (material.size ?? lineWidth) * (item.shrinks ? model.height / 2 : 1);
    } else {
      item.mode = object.isLineSegments ? "segments" : object.isLineLoop ? "loop" : "strip";
      item.size = lineWidth;
      if (item.coverage === "solid") item.coverage = "translucent";
    }
  }

  /**
   * @param {GL.Model} model
   * @param {GL.Node} node
   * @param {GL.Foreign} object
   * @param {GL.Foreign} material
   * @param {GL.ThreePlacing} placing
   * @param {{start: number, count: number}} range
   */
  function drawRange(model, node, object, material, placing, { start, count }) {
    const absence = placing.absence || absenceOf(material);
    if (absence) node.reason = absence;
    else node.drawn = true;
    if (!material || (absence && !model.wantsUndrawn)) return;
    const { matrix, pass } = placing;
    const item = model.draw(node, shapes.shape(object, start, count), matrix);
    item.coverage = absence ? "undrawn" : isTranslucent(material) ? "translucent" : "solid";
    item.testsDepth = material.depthTest || Boolean(absence);
    item.writesDepth = material.depthWrite || material.transparent;
    setForm(model, item, object, material, placing);
    item.rank = absence ? 2 : material.transparent || (item.coverage === "translucent" && item.testsDepth) ? 1 : 0;
    item.order = placing.groupOrder * 1e6 + object.renderOrder;
    if (item.rank === 1)
      item.distance = -(pass.view[2] * matrix[12] + pass.view[6] * matrix[13] + pass.view[10] * matrix[14]);
  }

  /**
   * A text whose shader cuts out its glyphs counts as its box, which hides nothing.
   * @type {(model: GL.Model, node: GL.Node, shape: GL.Shape, placing: GL.ThreePlacing) => void}
   */
  function drawText(model, node, { bounds: [x, y, , across, down] }, { matrix, absence }) {
    Object.assign(node, { drawn: !absence, reason: absence });
    if (absence) return;
    const item = model.draw(node, math.quad(x - across, y - down, x + across, y + down), matrix);
    Object.assign(item, { coverage: "translucent", rank: 1 });
  }

  /** @type {GL.Modules["glThreeItems"]["draw"]} */
  function draw(model, node, object, placing) {
    const { geometry, material } = object;
    const placedByShader = geometry.isInstancedBufferGeometry && !object.isLineSegments2 && !object.isInstancedMesh;
    const block = object.textRenderInfo?.blockBounds;
    if (block || textComponentOf(object)) {
      drawText(
        model,
        node,
        block ? math.quad(block[0], block[1], block[2], block[3]) : shapes.shape(object, 0, Infinity),
        placing,
      );
    } else if (placedByShader || !geometry.attributes?.position?.array || geometry.index?.array === null) {
      node.unknown = !placing.absence;
      node.reason = placing.absence || "only the GPU knows its vertices";
    } else if (!Array.isArray(material)) {
      drawRange(model, node, object, material, placing, placing.range ?? geometry.drawRange);
    } else {
      const { drawRange: limit } = geometry;
      for (const group of geometry.groups) {
        const start = Math.max(group.start, limit.start);
        const count = Math.min(group.start + group.count, limit.start + limit.count) - start;
        drawRange(model, node, object, material[group.materialIndex], placing, { start, count });
      }
    }
  }

  return { draw };
});
