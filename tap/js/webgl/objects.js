// Turns the regions of a replayed picture into the shapes and images of a display list.
__underpaint.define("tap.webgl.objects", (up) => {
  const { area, grow, holds, identity } = up.use("tap.geometry");
  const paths = up.use("tap.path");
  const letters = up.use("tap.webgl.letters");
  const { find: findRegions, trace } = up.use("tap.webgl.regions");
  /** The fewest pixels of an object or a hole, and the most objects. */
  const [SMALLEST, MOST] = [12, 5000];
  /** How far an outline may stray from the pixels, how wide a line may be, and how long one in a texture is. */
  const [TOLERANCE, WIDEST_LINE, SHORTEST_LINE] = [1.5, 6, 40];

  /** Drops the corners of a closed outline that change it by less than the tolerance.
   * @param {number[]} points */
  function simplify(points) {
    const count = points.length / 2;
    /** @type {number[]} */
    const simple = [];
    /** @type {(from: number, to: number) => void} */
    function between(from, to) {
      const x = points[from * 2];
      const y = points[from * 2 + 1];
      const dx = points[(to % count) * 2] - x;
      const dy = points[(to % count) * 2 + 1] - y;
      const length = Math.sqrt(dx * dx + dy * dy);
      let farthest = -1;
      let most = TOLERANCE;
      for (let at = from + 1; at < to; at++) {
        const px = points[at * 2] - x;
        const py = points[at * 2 + 1] - y;
        const distance = length ? Math.abs(px * dy - py * dx) / length : Math.sqrt(px * px + py * py);
        if (distance <= most) continue;
        farthest = at;
        most = distance;
      }
      if (farthest < 0) return void simple.push(x, y);
      between(from, farthest);
      between(farthest, to);
    }
    between(0, count);
    return simple.length >= 6 ? simple : points;
  }

  /** Adds a traced loop to a path, as a rectangle or a circle if it is one.
   * @type {(path: Tap.Path, loop: {points: number[], area: number}) => void} */
  function addLoop(path, { points, area: inside }) {
    const [xs, ys] = [0, 1].map((axis) => points.filter((_, i) => i % 2 === axis));
    const [left, top] = [xs, ys].map((values) => values.reduce((a, b) => Math.min(a, b)));
    const [right, bottom] = [xs, ys].map((values) => values.reduce((a, b) => Math.max(a, b)));
    const [x, y, radius] = [(left + right) / 2, (top + bottom) / 2, Math.sqrt(inside / Math.PI)];
    const share = inside / area([left, top, right, bottom]);
    if (share > 0.93) return path.rect(identity, left, top, right - left, bottom - top);
    if (xs.every((_, i) => Math.abs(Math.hypot(xs[i] - x, ys[i] - y) - radius) <= 1 + 0.04 * radius)) {
      path.moveTo(identity, x + radius, y);
      path.arc(identity, x, y, radius, 0, 2 * Math.PI, false);
    } else {
      const corners = simplify(points);
      for (let at = 0; at < corners.length; at += 2)
        path[at ? "lineTo" : "moveTo"](identity, corners[at], corners[at + 1]);
    }
    path.closePath();
  }

  /** Returns the ends and the width of a region that is a thin straight line.
   * @param {WebGLTap.Region} region */
  function lineOf({ box, area: pixels, runs }) {
    const length = Math.hypot(box[2] - box[0], box[3] - box[1]);
    const width = pixels / length;
    if (width > WIDEST_LINE || length < 6 * Math.max(width, 2)) return null;
    const isFalling = runs[1] - box[0] <= box[2] - runs[2];
    const [x, farX] = isFalling ? [box[0], box[2]] : [box[2], box[0]];
    const ends = [x, box[1], farX, box[3]];
    for (let at = 0; at < runs.length; at += 3) {
      const [px, py] = [(runs[at + 1] + runs[at + 2]) / 2 - x, runs[at] + 0.5 - box[1]];
      if (Math.abs(px * (box[3] - box[1]) - py * (farX - x)) / length > width + 1) return null;
    }
    if (box[3] - box[1] <= width + 1) ends[1] = ends[3] = (box[1] + box[3]) / 2;
    if (box[2] - box[0] <= width + 1) ends[0] = ends[2] = (box[0] + box[2]) / 2;
    return { ends, width };
  }

  /** An image is clicked in the middle of its box, so one that does not show there gives the box of a part that does.
   * @type {(region: WebGLTap.Region, owners: Int32Array, width: number) => Tap.Box} */
  function imageBox({ box, number, runs }, owners, width) {
    const middle = owners[((box[1] + box[3]) >> 1) * width + ((box[0] + box[2]) >> 1)];
    if (middle === number || middle < 0 || area(box) > owners.length / 4) return box;
    let best = [0, 0, 0, 0];
    for (let at = 0; at < runs.length; at += 3 * Math.ceil(runs.length / 96)) {
      const [y, from, to] = runs.slice(at, at + 3);
      let end = y;
      while (owners[end * width + ((from + to) >> 1)] === number) end++;
      if (area([from, y, to, end]) > area(best)) best = [from, y, to, end];
    }
    return best;
  }

  /** @type {(bounds: Tap.Box, shape: Tap.Shape | null, image: Tap.Image | null) => Tap.Item} */
  const itemOf = (bounds, shape, image) => ({
    bounds,
    clip: null,
    window: null,
    covers: null,
    hiding: 0,
    erases: false,
    shape,
    label: null,
    image,
  });

  /** @type {UnderpaintModules["tap.webgl.objects"]["find"]} */
  function find(replay, texts) {
    const { sources, width } = replay;
    const { regions, owners } = findRegions(replay, texts);
    const glyphs = letters.find(regions, replay);
    if (glyphs.size) replay.unread.add(letters.reason);
    /** @param {WebGLTap.Region} region */
    function edgesAnother({ id, number, runs }) {
      for (let at = 0; at < runs.length; at += 3) {
        const [first, last] = [runs[at] * width + runs[at + 1], runs[at] * width + runs[at + 2] - 1];
        for (const beside of [first - 1, last + 1, first - width, last + width])
          if (owners[beside] !== number && regions[owners[beside] - 1]?.id === id) return true;
      }
      return false;
    }
    // Filtering leaves slivers of mixed colour along the edges in a texture. A long one that stands alone is a line.
    /** @param {WebGLTap.Region} region */
    function isSliver(region) {
      const span = region.box[2] - region.box[0] + region.box[3] - region.box[1];
      return sources[region.id].content && region.area < 2.2 * span && (span < SHORTEST_LINE || edgesAnother(region));
    }
    // A text's shadow and outline reach a little past its box.
    /** @param {WebGLTap.Region} region */
    const isFringe = ({ id, box, area: size }) =>
      sources[id].content?.hasText &&
      texts.some((text) => size < (text[3] - text[1]) ** 2 / 4 && holds(grow(text, (text[3] - text[1]) / 4), box));
    const large = regions.filter(
      (region) =>
        region.area >= SMALLEST &&
        (!glyphs.has(region) || Boolean(sources[region.id].content?.name)) &&
        !isSliver(region) &&
        !isFringe(region),
    );
    large.sort((a, b) => area(b.box) - area(a.box));
    replay.truncated ||= large.length > MOST;
    const listed = large.slice(0, MOST);
    // What lies within a larger region of the same draw and look is that region again, seen through a hole.
    const backdrops = listed.slice(0, 16);
    /** @param {WebGLTap.Region} region */
    const isSeenThrough = (region) =>
      backdrops.some(
        (other) =>
          other !== region &&
          other.id === region.id &&
          holds(other.box, grow(region.box, 1)) &&
          other.color === region.color,
      );

    return listed.flatMap((region) => {
      const { box, color } = region;
      const { content } = sources[region.id];
      if (isSeenThrough(region)) return [];
      if (content && (content.name || (["pixels", "video"].includes(content.kind) && region.area > 96 * 96))) {
        const shown = imageBox(region, owners, width);
        const matrix = [shown[2] - shown[0], 0, 0, shown[3] - shown[1], shown[0], shown[1]];
        return itemOf(shown, null, {
          kind: content.kind,
          name: content.name,
          alpha: 1,
          matrix,
          ticket: null,
          serial: 0,
        });
      }
      const paint = { color: color * 256 + 255, stops: null, pattern: false, opaque: true };
      const path = paths.create();
      const line = lineOf(region);
      if (line) {
        path.moveTo(identity, line.ends[0], line.ends[1]);
        path.lineTo(identity, line.ends[2], line.ends[3]);
      } else {
        const [outer, ...inner] = trace(region, owners, width);
        const holes = inner.filter(
          ({ area: size, beyond }) =>
            size >= SMALLEST && (beyond === 0 || (beyond > 0 && isSeenThrough(regions[beyond - 1]))),
        );
        for (const loop of [outer, ...holes]) addLoop(path, loop);
      }
      const outline = { data: path.data, end: path.data.length, evenOdd: true };
      return itemOf(
        box,
        { outline, box, fill: line ? null : paint, stroke: line && paint, width: line?.width ?? 0, dash: [] },
        null,
      );
    });
  }

  return { find };
});
