// Stands in for a texture that holds text: white where a text is, black where something opaque is, and otherwise
// clear. Whole boxes, unlike thin strokes of ink, show how a text is placed and what part of it is covered.
__underpaint.define("tap.webgl.masks", (up) => {
  const { area, grow, intersect, invert, mapBox, multiply } = up.use("tap.geometry");
  const scratch = up.use("tap.scratch");
  const outlines = up.use("tap.outline");
  const metrics = up.use("tap.metrics");
  const { pictureOf } = up.use("tap.webgl.textures");
  /** The texels that the masks of one reading may have. */
  const MOST_TEXELS = 48 << 20;
  /** @type {WeakMap<WebGLTap.Content, WebGLTap.TextureLabel[]>} */
  const labels = new WeakMap();
  /** The masks of each context's last reading, by its screen, which a restored context replaces.
   * @type {WeakMap<WebGLTap.Surface, Map<WebGLTap.Content, WebGLTexture>>} */
  const kept = new WeakMap();

  /** An atlas packs its glyphs by their ink, so their advances may overlap.
   * @type {(label: Tap.Label, clip: Tap.Box) => WebGLTap.TextureLabel[]} */
  function describe(label, clip) {
    const isGlyph = /^.\p{M}*$/u.test(label.text);
    const extent = isGlyph ? grow(metrics.ink(label), 0.5) : label.extent;
    const bounds = intersect(mapBox(label.matrix, extent), clip);
    return label.text.trim() && area(bounds) > 0 ? [{ label, extent, bounds, isGlyph }] : [];
  }

  /** @param {WebGLTap.Content} content */
  function labelsOf(content) {
    const found =
      labels.get(content) ??
      pictureOf(content).items.flatMap(({ label, image, bounds }) => {
        if (label) return describe(label, [0, 0, content.width, content.height]);
        if (!image?.origin) return [];
        const { matrix } = image;
        return image.origin.flatMap((one) => describe({ ...one, matrix: multiply(matrix, one.matrix) }, bounds));
      });
    labels.set(content, found);
    return found;
  }

  /** @type {(pen: OffscreenCanvasRenderingContext2D, content: WebGLTap.Content) => void} */
  function paint(pen, content) {
    const { items, opaque, width, height } = pictureOf(content);
    Object.assign(pen.canvas, { width, height });
    /** @param {Tap.Box} box */
    const fill = (box) => pen.fillRect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    if (opaque) fill([0, 0, width, height]);
    for (const { hiding, erases, covers, shape } of items) {
      if (hiding < 0.9) continue;
      pen.globalCompositeOperation = erases ? "destination-out" : "source-over";
      if (covers) covers.forEach(fill);
      else if (shape?.fill) pen.fill(outlines.native(shape.outline), shape.outline.evenOdd ? "evenodd" : "nonzero");
    }
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = "#fff";
    for (const { label, extent, bounds } of labelsOf(content)) {
      const [a, b, c, d, e, f] = label.matrix;
      pen.setTransform(a, b, c, d, e, f);
      fill(intersect(extent, mapBox(invert(label.matrix), bounds)));
    }
  }

  /** @type {UnderpaintModules["tap.webgl.masks"]["create"]} */
  function create({ screen }, device) {
    const { gl } = device;
    const earlier = kept.get(screen) ?? new Map();
    /** @type {Map<WebGLTap.Content, WebGLTexture>} */
    const used = new Map();
    const pen = scratch.create(1);
    let texels = 0;
    kept.set(screen, used);
    device.defer(() => {
      for (const [content, texture] of earlier) if (!used.has(content)) gl.deleteTexture(texture);
    });
    return (content) => {
      if (used.has(content)) return used.get(content) ?? null;
      texels += content.width * content.height;
      if (texels > MOST_TEXELS) return null;
      const texture =
        earlier.get(content) ??
        device.createTexture(() => {
          paint(pen, content);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
        });
      used.set(content, texture);
      return texture;
    };
  }

  return { labelsOf, create };
});
