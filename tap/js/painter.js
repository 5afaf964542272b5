// Turns drawing operations into the items of a scene.
__underpaint.define("tap.painter", (up) => {
  const geometry = up.use("tap.geometry");
  const { grow, intersect, mapBox, multiply, narrow, overlap, scaleOf, upright } = geometry;
  const paths = up.use("tap.path");
  const outlines = up.use("tap.outline");
  const paints = up.use("tap.paint");
  const textMetrics = up.use("tap.metrics");
  const glyphs = up.use("tap.glyphs");
  /** Paint with a lower alpha than this, out of 255, cannot be seen. */
  const FAINTEST = 3;
  /** Coordinates beyond this are not reported. */
  const REACH = 1e8;
  /** The modes in which paint does not come out in its own colour. */
  const BLENDING = /^(?!source-|copy|destination-over|destination-atop)/;
  /** @type {number[]} */
  const SOLID = [];

  /** @type {(state: Tap.State, style: Tap.Style) => Tap.Paint | null} */
  function paintOf(state, style) {
    const paint = paints.fade(paints.of(style), state.globalAlpha);
    if ((paint.color & 255) < FAINTEST) return null;
    if (!paint.direction) return paint;
    const [[x, y], m] = [paint.direction, state.matrix];
    return { ...paint, direction: [m[0] * x + m[2] * y, m[1] * x + m[3] * y] };
  }

  /** Whether opaque paint replaces what is under it.
   * @param {Tap.State} state */
  const replaces = ({ globalCompositeOperation: mode, filter }) =>
    filter === "none" && (mode === "source-over" || mode === "copy" || mode === "destination-out");

  /** Erases what the compositing mode removes around a drawing, and reports whether the drawing adds anything.
   * @type {(scene: Tap.Scene, state: Tap.State, box: Tap.Box) => boolean} */
  function composite(scene, { globalCompositeOperation: mode, clip }, box) {
    if (mode === "source-over") return true;
    const region = clip ? clip.boxes : [scene.box];
    if (mode === "copy" || mode === "source-out") scene.erase(region);
    if (mode.endsWith("-in") || mode === "destination-atop") {
      const [, , right, bottom] = scene.box;
      scene.erase(
        overlap(region, [
          [0, 0, box[0], bottom],
          [box[2], 0, right, bottom],
          [0, 0, right, box[1]],
          [0, box[3], right, bottom],
        ]),
      );
    }
    return !mode.endsWith("-in");
  }

  /** @param {Tap.State} state */
  const goesBeneath = ({ globalCompositeOperation: mode }) =>
    mode === "destination-over" || mode === "destination-atop";

  /** @type {(clip: Tap.Clip | null, box: Tap.Box, shape: Tap.Shape | null, label: Tap.Label | null) => Tap.Item} */
  function itemOf(clip, box, shape, label) {
    const bounds = clip ? intersect(box, clip.box) : box;
    return {
      bounds,
      clip,
      window: clip ? clip.box : null,
      covers: null,
      hiding: 0,
      erases: false,
      shape,
      label,
      image: null,
    };
  }

  /** @type {(scene: Tap.Scene, state: Tap.State, item: Tap.Item) => void} */
  function addShape(scene, state, item) {
    item.erases = state.globalCompositeOperation === "destination-out";
    if (!item.erases || item.hiding) scene.add(item, goesBeneath(state));
  }

  /** @param {Tap.Box} box */
  const reachable = (box) => box[0] > -REACH && box[1] > -REACH && box[2] < REACH && box[3] < REACH && box[0] <= box[2];

  /** @type {(state: Tap.State, box: Tap.Box) => Tap.Outline} */
  function rectangle({ matrix }, box) {
    const path = paths.create();
    path.rect(matrix, box[0], box[1], box[2] - box[0], box[3] - box[1]);
    return { data: path.data, end: path.data.length, evenOdd: false };
  }

  /** @type {(clip: Tap.Clip | null, outline: Tap.Outline) => Tap.Clip} */
  function clipTo(clip, outline) {
    const boxes = outlines.boxes(outline);
    return boxes ? narrow(clip, boxes, null) : narrow(clip, [outlines.bounds(outline)], outline);
  }

  /** @type {Tap.Painter} */
  const painter = {
    rectangle,
    clipTo,

    fill(scene, state, outline) {
      const fill = paintOf(state, state.fillStyle);
      const box = outlines.bounds(outline);
      // In the modes that mask, paint that cannot be seen leaves nothing anywhere.
      if (!composite(scene, state, fill ? box : [0, 0, 0, 0]) || !fill) return;
      const boxes = replaces(state) && (!fill.pattern || fill.opaque) ? outlines.boxes(outline) : null;
      if (!reachable(box)) {
        // "Everything" is often written as a huge rectangle.
        if (boxes?.length === 1)
          painter.fill(scene, state, rectangle({ ...state, matrix: geometry.identity }, intersect(box, scene.box)));
        return;
      }
      const item = itemOf(state.clip, box, { outline, box, fill, stroke: null, width: 0, dash: SOLID }, null);
      if (boxes && (!state.clip || state.clip.exact))
        item.covers = state.clip ? overlap(boxes, state.clip.boxes) : boxes;
      if (fill.opaque && replaces(state)) item.hiding = 1;
      else if (boxes && !fill.stops) item.hiding = (fill.color & 255) / 255;
      addShape(scene, state, item);
    },

    stroke(scene, state, outline) {
      const stroke = paintOf(state, state.strokeStyle);
      if (!stroke) return;
      const last = scene.lastWith(outline.data);
      const before = last?.clip === state.clip && state.globalCompositeOperation === "source-over" ? last : null;
      const filled = before?.shape?.outline.end === outline.end && !before.shape.stroke ? before.shape : null;
      const box = filled ? filled.box : outlines.bounds(outline);
      const scale = scaleOf(state.matrix);
      const width = state.lineWidth * scale;
      if (!reachable(box) || !(width < REACH) || !composite(scene, state, grow(box, width / 2))) return;
      const dash = state.lineDash.length ? state.lineDash.map((length) => Math.min(length * scale, REACH)) : SOLID;
      const shape = { outline: filled?.outline ?? outline, box, fill: filled?.fill ?? null, stroke, width, dash };
      const item = itemOf(state.clip, grow(box, width / 2), shape, null);
      if (before && filled) {
        item.covers = before.covers;
        item.hiding = before.hiding;
      } else if (stroke.opaque && width >= 4 && !dash.length && replaces(state)) {
        item.hiding = 1;
      }
      // A path that grows and is stroked again, as in freehand drawing, is one shape.
      const regrown = before?.shape?.stroke === stroke && before.shape.width === width && !before.shape.fill;
      if (filled || regrown) scene.dropLast();
      addShape(scene, state, item);
    },

    clear(scene, state, outline) {
      const region = clipTo(state.clip, outline);
      if (region.exact) {
        scene.erase(region.boxes);
        return;
      }
      const shape = { outline, box: region.box, fill: paints.solid("#000"), stroke: null, width: 0, dash: SOLID };
      scene.add({ ...itemOf(state.clip, region.box, shape, null), hiding: 1, erases: true }, false);
    },

    text(scene, state, text, x, y, maxWidth, stroked) {
      const color = paintOf(state, stroked ? state.strokeStyle : state.fillStyle);
      if (!color || !text || !(maxWidth > 0)) return;
      const { font, textBaseline, letterSpacing, wordSpacing, textAlign, direction } = state;
      const face = { font, textBaseline, letterSpacing, wordSpacing };
      const [start, end] = direction === "rtl" ? ["right", "left"] : ["left", "right"];
      const align = textAlign === "start" ? start : textAlign === "end" ? end : textAlign;
      const extent = textMetrics.measure(text, face, align, maxWidth);
      const matrix = multiply(state.matrix, [1, 0, 0, 1, x, y]);
      const box = mapBox(matrix, extent);
      if (!reachable(box) || scaleOf(matrix) * (extent[3] - extent[1]) < 1 || !composite(scene, state, box)) return;
      const mode = state.globalCompositeOperation;
      // Text that erases shows as a hole, where there is something to make one in.
      if (mode === "destination-out" && !scene.hasPaintAt(box)) {
        scene.erase([box]);
        return;
      }
      const edged =
        stroked ||
        state.filter !== "none" ||
        BLENDING.test(mode) ||
        ((paints.solid(state.shadowColor)?.color ?? 0) & 255) > 0;
      const spelled = glyphs.spell(text, font);
      const label = { text, spelled, face, align, extent, matrix, color, stroked, edged, seen: null };
      scene.add(itemOf(state.clip, box, null, label), goesBeneath(state));
    },

    image(scene, state, picture, from, to) {
      const [scaleX, scaleY] = [(to[2] - to[0]) / (from[2] - from[0]), (to[3] - to[1]) / (from[3] - from[1])];
      const placing = [scaleX, 0, 0, scaleY, to[0] - from[0] * scaleX, to[1] - from[1] * scaleY];
      const shown = intersect(to, mapBox(placing, [0, 0, picture.width, picture.height]));
      const box = mapBox(state.matrix, shown);
      if (!geometry.area(shown) || !reachable(box) || !composite(scene, state, box)) return;
      if (state.globalAlpha * 255 < FAINTEST) return;
      const clip = narrow(state.clip, [box], upright(state.matrix) ? null : rectangle(state, shown));
      if (state.globalCompositeOperation === "destination-out") {
        scene.eraseWith(picture, multiply(state.matrix, placing), clip, state.globalAlpha);
        return;
      }
      scene.place(
        picture,
        multiply(state.matrix, placing),
        clip,
        state.globalAlpha,
        replaces(state),
        goesBeneath(state),
      );
    },
  };
  return painter;
});
