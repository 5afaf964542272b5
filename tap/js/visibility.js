// Drops what can no longer be seen, by walking a scene from the top down and noting what lies above.
__underpaint.define("tap.visibility", (up) => {
  const { area, grow, holds, holdsPoint, intersect, mapBox, touches } = up.use("tap.geometry");
  const outlines = up.use("tap.outline");
  const textMetrics = up.use("tap.metrics");
  const masks = up.use("tap.mask");
  /** What shows through less than this is gone. */
  const FAINT = 0.03;
  /** The most overlays, nearest the top, that a shape or a text is tested against. */
  const [MOST_FOR_SHAPES, MOST_FOR_TEXTS] = [64, 4096];

  /** @type {(clip: Tap.Clip | null, x: number, y: number) => boolean} */
  const passes = (clip, x, y) =>
    !clip ||
    (clip.boxes.some((box) => holdsPoint(box, x, y)) &&
      clip.outlines.every((outline) => outlines.fills(outline, x, y)));

  /** Whether an overlay paints a point.
   * @type {(item: Tap.Item, x: number, y: number) => boolean} */
  function paints({ bounds, clip, shape }, x, y) {
    if (!shape || !holdsPoint(bounds, x, y) || !passes(clip, x, y)) return false;
    if (shape.fill && outlines.fills(shape.outline, x, y)) return true;
    return shape.stroke !== null && outlines.strokes(shape.outline, shape.width, x, y);
  }

  /** @type {(overlay: Tap.Item, box: Tap.Box) => boolean} */
  function coversBox(overlay, box) {
    if (!holds(overlay.bounds, box)) return false;
    for (let i = 0; i < 25; i++) {
      const x = box[0] + ((box[2] - box[0]) * (i % 5)) / 4;
      if (!paints(overlay, x, box[1] + ((box[3] - box[1]) * Math.floor(i / 5)) / 4)) return false;
    }
    return true;
  }

  /** Everything that lies above the item being looked at. */
  class Above {
    /** Shapes that hide or dim what is under them, but are not plain opaque boxes.
     * @type {Tap.Item[]} */
    overlays = [];
    /** @type {Tap.Item[]} */
    large = [];
    /** How much shows through the translucent fills of the whole canvas. */
    showing = 1;

    /** @param {Tap.Box} canvas */
    constructor(canvas) {
      this.canvas = canvas;
      this.mask = masks.create(canvas[2], canvas[3]);
    }

    /** @param {Tap.Item} item */
    add(item) {
      if (item.covers && item.hiding === 1) {
        for (const box of item.covers) this.mask.add(box);
      } else if (item.hiding && item.covers?.length === 1 && holds(item.covers[0], this.canvas)) {
        this.showing *= 1 - item.hiding;
      } else if (item.hiding && item.shape) {
        if (this.overlays.length < MOST_FOR_TEXTS) this.overlays.push(item);
        if (item.hiding === 1 && this.large.length < MOST_FOR_SHAPES && area(item.bounds) > 900) this.large.push(item);
      }
    }

    /** @param {Tap.Item} item */
    hides({ bounds, clip, shape }) {
      // A sliver between two neighbours, like a tiny part of a stacked bar, goes only with its surroundings.
      const sliver = shape?.fill && Math.min(bounds[2] - bounds[0], bounds[3] - bounds[1]) < 1;
      const box = sliver ? grow(bounds, 1) : bounds;
      if (this.mask.hides(box)) return true;
      if (clip && clip.boxes.length > 1) {
        if (clip.boxes.every((part) => !touches(part, box) || this.mask.hides(intersect(part, box)))) return true;
      }
      return this.large.some((overlay) => coversBox(overlay, box));
    }

    /** Which sample points of a text still show, or null when all do.
     * @type {(item: Tap.Item, label: Tap.Label, box: Tap.Box) => number[] | null} */
    seen({ bounds, clip }, label, box) {
      const near = this.overlays.filter((overlay) => touches(overlay.bounds, box));
      const unclipped = holds(bounds, box) && (!clip || (clip.exact && clip.boxes.length === 1));
      if (unclipped && !near.length && !this.mask.touches(box)) return label.seen;
      return textMetrics.sample(label, (x, y) => {
        if (!holdsPoint(bounds, x, y) || this.mask.hidesPoint(x, y) || !passes(clip, x, y)) return false;
        let showing = this.showing;
        for (let i = 0; i < near.length && showing >= FAINT; i++)
          if (paints(near[i], x, y)) showing *= 1 - near[i].hiding;
        return showing >= FAINT;
      });
    }
  }

  /** Returns a copy of a text that knows what of it shows, or null. A text that was drawn again in the
   * same place, as an outline or by a partial redraw, is merged into the copy in `duplicates`.
   * @type {(item: Tap.Item, label: Tap.Label, above: Above, duplicates: Map<string, Tap.Label>) => Tap.Item | null} */
  function reviewText(item, label, above, duplicates) {
    if (above.mask.hides(item.bounds)) return null;
    const box = mapBox(label.matrix, label.extent);
    const seen = above.seen(item, label, box);
    if (seen && !seen.some(Boolean)) return null;
    const key = `${box.map((edge) => Math.round(edge * 2 + 0.123))}${label.text}`;
    const duplicate = duplicates.get(key);
    if (!duplicate) {
      const copy = { ...label, seen };
      duplicates.set(key, copy);
      return { ...item, bounds: intersect(box, above.canvas), clip: null, label: copy };
    }
    duplicate.seen = seen && duplicate.seen ? duplicate.seen.map((rows, i) => rows | seen[i]) : null;
    if (duplicate.stroked && !label.stroked) duplicate.color = label.color;
    duplicate.edged ||= label.edged;
    duplicate.stroked &&= label.stroked;
    return null;
  }

  /** @type {Tap.Visibility} */
  const visibility = {
    paints,

    cull(items, width, height) {
      const above = new Above([0, 0, width, height]);
      const duplicates = new Map();
      const kept = [];
      let lowestDrawing = 0;
      for (let i = items.length - 1; i >= 0 && above.showing >= FAINT; i--) {
        const item = items[i];
        if (item.label) {
          const shown = reviewText(item, item.label, above, duplicates);
          if (shown) kept.push(shown);
        } else if (!above.hides(item)) {
          above.add(item);
          kept.push(item);
          if (!item.erases) lowestDrawing = kept.length;
        }
      }
      // Texts remember what was erased of them, so an eraser matters only above a shape or an image.
      return kept.filter((item, i) => !item.erases || i < lowestDrawing).reverse();
    },
  };
  return visibility;
});
