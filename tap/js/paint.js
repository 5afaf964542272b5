// Turns fill and stroke styles into colours packed as 0xRRGGBBAA.
__underpaint.define("tap.paint", (up) => {
  const scratch = up.use("tap.scratch");
  const { gradients } = up.use("tap.store");
  const GREY = 0x808080ff;
  /** @type {Map<string, Tap.Paint | null>} */
  const parsed = new Map();

  /** @param {string} style */
  function parse(style) {
    const context = scratch.context();
    const [first, second] = ["#000", "#fff"].map((fallback) => {
      context.fillStyle = fallback;
      context.fillStyle = style;
      return String(context.fillStyle);
    });
    if (first !== second) return null;
    if (first[0] === "#") return Number.parseInt(`${first.slice(1)}ff`, 16);
    let channels = /^rgba\((\d+), (\d+), (\d+), ([\d.]+)\)$/.exec(first)?.slice(1).map(Number);
    if (channels) {
      channels[3] = Math.round(channels[3] * 255);
    } else {
      // Other colour spaces are converted by painting with them.
      context.clearRect(0, 0, 1, 1);
      context.fillRect(0, 0, 1, 1);
      channels = [...context.getImageData(0, 0, 1, 1).data];
    }
    return channels.reduce((packed, channel) => packed * 256 + channel);
  }

  /** @type {(color: number, alpha: number) => number} */
  const fadeColor = (color, alpha) => color - (color & 255) + Math.round((color & 255) * alpha);

  /** @type {Tap.Paints} */
  const paints = {
    solid(style) {
      let paint = parsed.get(style);
      if (paint === undefined) {
        const color = parse(style);
        paint = color === null ? null : { color, stops: null, pattern: false, opaque: (color & 255) === 255 };
        if (parsed.size >= 4096) parsed.clear();
        if (style.length < 200) parsed.set(style, paint);
      }
      return paint;
    },

    of(style) {
      if ("opaque" in style) return style;
      const gradient = gradients.get(style);
      if (!gradient) return { color: GREY, stops: null, pattern: true, opaque: false };
      if (gradient.paint) return gradient.paint;
      const stops = gradient.stops.map(([offset, color]) => [offset, paints.solid(color)?.color ?? 0]);
      stops.sort((a, b) => a[0] - b[0]);
      const color = stops.reduce((best, stop) => ((stop[1] & 255) > (best & 255) ? stop[1] : best), 0);
      const opaque = stops.length > 0 && stops.every((stop) => (stop[1] & 255) === 255);
      gradient.paint = { color, stops, pattern: false, opaque, direction: gradient.direction };
      return gradient.paint;
    },

    fade(paint, alpha) {
      if (alpha === 1) return paint;
      const stops = paint.stops?.map(([offset, color]) => [offset, fadeColor(color, alpha)]) ?? null;
      return { ...paint, color: fadeColor(paint.color, alpha), stops, opaque: false };
    },

    hex: (color) => `#${color.toString(16).padStart(8, "0")}`,
  };
  return paints;
});
