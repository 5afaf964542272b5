// Reads how opaque a texture is, from a small copy of its image.
__underpaint.define("glTexture", () => {
  const longestSide = 512;
  /** @typedef {((u: number, v: number) => number) | null} Sampler */
  /** @type {WeakMap<object, {version: number, channel: number, sampler: Sampler}>} */
  const cache = new WeakMap();

  /**
   * @param {GL.Foreign} image
   * @returns {{data: ArrayLike<number>, width: number, height: number} | null}
   */
  function texels(image) {
    if (image.data) {
      const isBytes = image.data.BYTES_PER_ELEMENT === 1 && image.data.length === image.width * image.height * 4;
      return isBytes ? image : null;
    }
    const width = Math.min(image.naturalWidth || image.width, longestSide);
    const height = Math.min(image.naturalHeight || image.height, longestSide);
    try {
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      context?.drawImage(image, 0, 0, width, height);
      return context?.getImageData(0, 0, width, height) ?? null;
    } catch {
      return null; // Compressed, closed or held only by the GPU: it counts as opaque.
    }
  }

  /**
   * @param {GL.Foreign} image
   * @param {number} channel
   * @returns {Sampler}
   */
  function samplerOf(image, channel) {
    const copy = texels(image);
    if (!copy) return null;
    const { data, width, height } = copy;
    const alpha = new Uint8Array(width * height);
    for (let at = 0; at < alpha.length; at++) alpha[at] = data[at * 4 + channel];
    if (alpha.every((value) => value === 255)) return null;
    return (u, v) => {
      const column = Math.max(0, Math.min(width - 1, Math.floor(u * width)));
      const row = Math.max(0, Math.min(height - 1, Math.floor(v * height)));
      return alpha[row * width + column] / 255;
    };
  }

  /** @type {Map<string, {rgb: number, alpha: number}>} */
  const colors = new Map();

  return {
    /** @type {GL.Modules["glTexture"]["color"]} */
    color(style) {
      if (!style || typeof style !== "string") return { rgb: -1, alpha: 0 };
      let color = colors.get(style);
      if (color) return color;
      const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      Object.assign(context ?? {}, { fillStyle: style });
      context?.fillRect(0, 0, 1, 1);
      const [red, green, blue, alpha] = context?.getImageData(0, 0, 1, 1).data ?? [];
      color = { rgb: alpha ? (red << 16) | (green << 8) | blue : -1, alpha: alpha / 255 };
      if (colors.size >= 4096) colors.clear();
      colors.set(style, color);
      return color;
    },

    /**
     * Returns a function from a place in the image (0 to 1, from the top left) to its opacity,
     * or null for an image that is opaque all over.
     * @type {GL.Modules["glTexture"]["alpha"]}
     */
    alpha(image, version, channel = 3) {
      if (!image?.width || image instanceof HTMLVideoElement) return null;
      let known = cache.get(image);
      if (known?.version !== version || known.channel !== channel) {
        known = { version, channel, sampler: samplerOf(image, channel) };
        cache.set(image, known);
      }
      return known.sampler;
    },
  };
});
