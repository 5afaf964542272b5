// Splits a replayed picture into regions, and traces their edges.
__underpaint.define("tap.webgl.regions", (up) => {
  const { scale } = up.use("tap.webgl.shader");
  /** How far apart, over all three channels, two neighbours of one colour may be. */
  const ALIKE = 24;
  /** Each picture's owners take the place of the last one's, since fresh memory of this size is slow.
   * @type {WeakRef<Int32Array> | undefined} */
  let lastOwners;

  /** @type {(a: number, b: number, isShaded: boolean) => boolean} */
  function isAlike(a, b, isShaded) {
    const [r, g, bl, R, G, B] = [a >> 16, (a >> 8) & 255, a & 255, b >> 16, (b >> 8) & 255, b & 255];
    // The faces of a lit solid differ in brightness only.
    const gain = isShaded ? (Math.max(r, g, bl) + 1) / (Math.max(R, G, B) + 1) : 1;
    return Math.abs(r - R * gain) + Math.abs(g - G * gain) + Math.abs(bl - B * gain) <= ALIKE * (isShaded ? 2 : 1);
  }

  /** Returns a test of whether two neighbours with one id, given by their offsets, show one thing.
   * @param {WebGLTap.Replay} replay */
  const joiner =
    ({ pixels, sources }) =>
    (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ id) => {
      const { content, testsDepth } = sources[id];
      // With no texture, the third number is the instance.
      if (!content && pixels[a + 2] !== pixels[b + 2]) return false;
      if (!content || content.kind === "drawing")
        return pixels[a] === pixels[b] || isAlike(pixels[a] * scale, pixels[b] * scale, testsDepth);
      return testsDepth || Math.abs(pixels[a + 2] - pixels[b + 2]) + Math.abs(pixels[a + 3] - pixels[b + 3]) < 0.2;
    };

  /** Takes the ink of the texts out of the picture, so that letters are not shapes too.
   * @type {(replay: WebGLTap.Replay, box: Tap.Box) => void} */
  function eraseInk({ pixels, sources, width, height }, box) {
    const [left, top, right, bottom] = box.map((edge, i) =>
      Math.min(Math.max(Math.round(edge), 0), i % 2 ? height : width),
    );
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = ((height - 1 - y) * width + x) * 4 + 1; x < right; x++, at += 4) {
        if (sources[(pixels[at] * scale) >> 5]?.content?.hasText) pixels[at] = -1;
      }
    }
  }

  /** Returns the first column of a row, after a given one, that has another tag. Most of a picture is passed over here.
   * @type {(pixels: Float32Array, origin: number, x: number, width: number) => number} */
  function endOfAlike(pixels, origin, x, width) {
    const end = origin + width * 4;
    let at = origin + x * 4 + 1;
    const tag = pixels[at];
    do at += 4;
    while (at < end && pixels[at] === tag);
    return (at - origin) >> 2;
  }

  /** Returns the row, first column, end column and id of each run of pixels, and each run's first connected run.
   * @param {WebGLTap.Replay} replay */
  function connectRuns(replay) {
    const { pixels, width, height, sources } = replay;
    const joins = joiner(replay);
    const [runs, parents] = /** @type {number[][]} */ ([[], []]);
    /** @param {number} run */
    function rootOf(run) {
      while (parents[run] !== run) run = parents[run] = parents[parents[run]];
      return run;
    }
    for (let y = 0, above = 0; y < height; y++) {
      const [origin, rowStart] = [(height - 1 - y) * width * 4, parents.length];
      for (let x = 0; x < width; ) {
        const from = x;
        const id = (pixels[origin + x * 4 + 1] * scale) >> 5;
        if (id <= 0 || id >= sources.length) {
          x = endOfAlike(pixels, origin, x, width);
          continue;
        }
        for (let at = origin + ++x * 4; x < width && (pixels[at + 1] * scale) >> 5 === id; x++, at += 4) {
          if (!joins(at - 4, at, id)) break;
        }
        const run = parents.push(parents.length) - 1;
        runs.push(y, from, x, id);
        while (above < rowStart && runs[above * 4 + 2] < from) above++;
        for (let other = above; other < rowStart && runs[other * 4 + 1] <= x; other++) {
          if (runs[other * 4 + 3] !== id) continue;
          const own = Math.min(Math.max(from, runs[other * 4 + 1]), x - 1);
          const theirs = Math.min(Math.max(own, runs[other * 4 + 1]), runs[other * 4 + 2] - 1);
          if (!joins(origin + own * 4, origin + (width + theirs) * 4, id)) continue;
          const [a, b] = [rootOf(run), rootOf(other)];
          parents[Math.max(a, b)] = Math.min(a, b);
        }
      }
      above = rowStart;
    }
    return { runs, roots: parents.map((_, run) => rootOf(run)) };
  }

  /** Owners holds a region's number for each pixel from the top row down: 0 for the background, and -1 for text.
   * @type {UnderpaintModules["tap.webgl.regions"]["find"]} */
  function find(replay, texts) {
    const { pixels, width, height } = replay;
    const kept = lastOwners?.deref();
    const owners = kept?.length === width * height ? kept.fill(0) : new Int32Array(width * height);
    lastOwners = new WeakRef(owners);
    for (const box of texts) {
      eraseInk(replay, box);
      const [left, right] = [Math.max(Math.round(box[0]), 0), Math.min(Math.round(box[2]), width)];
      for (let y = Math.max(Math.round(box[1]), 0); y < Math.min(box[3], height) && left < right; y++)
        owners.fill(-1, y * width + left, y * width + right);
    }
    const { runs, roots } = connectRuns(replay);
    /** @type {Map<number, WebGLTap.Region & {sums: number[]}>} */
    const regions = new Map();
    roots.forEach((root, run) => {
      const y = runs[run * 4];
      const from = runs[run * 4 + 1];
      const to = runs[run * 4 + 2];
      const id = runs[run * 4 + 3];
      let region = regions.get(root);
      if (!region) {
        region = { number: regions.size + 1, id, box: [from, y, to, y], area: 0, color: 0, runs: [], sums: [0, 0, 0] };
        regions.set(root, region);
      }
      const { box, sums } = region;
      box[0] = Math.min(box[0], from);
      box[2] = Math.max(box[2], to);
      box[3] = y + 1;
      region.area += to - from;
      region.runs.push(y, from, to);
      const color = pixels[((height - 1 - y) * width + ((from + to) >> 1)) * 4] * scale;
      for (let channel = 0; channel < 3; channel++)
        sums[channel] += ((color >> (16 - 8 * channel)) & 255) * (to - from);
      owners.fill(region.number, y * width + from, y * width + to);
    });
    for (const region of regions.values())
      region.color = region.sums.reduce((color, sum) => color * 256 + Math.round(sum / region.area), 0);
    return { regions: [...regions.values()], owners };
  }

  /** Returns a region's outer edge and then its holes, each with its corners, its area, and the owner beyond it.
   * @type {UnderpaintModules["tap.webgl.regions"]["trace"]} */
  function trace({ number, runs }, owners, width) {
    /** @type {(x: number, y: number) => boolean} */
    const isInside = (x, y) => x >= 0 && x < width && owners[y * width + x] === number;
    /** The left edges of runs that have been walked. */
    const walked = new Set();
    const loops = [];
    for (let run = 0; run < runs.length; run += 3) {
      const [startX, startY] = [runs[run + 1], runs[run] + 1];
      if (walked.has(startY * (width + 1) + startX) || isInside(startX - 1, startY - 1)) continue;
      const points = [];
      // The walk goes along the cracks between pixels, with the region on its right.
      let [x, y, dx, dy, area] = [startX, startY, 0, -1, 0];
      do {
        if (dy < 0) walked.add(y * (width + 1) + x);
        area += x * dy;
        x += dx;
        y += dy;
        const isLeft = isInside(x + ((dx + dy - 1) >> 1), y + ((dy - dx - 1) >> 1));
        if (!isLeft && isInside(x + ((dx - dy - 1) >> 1), y + ((dy + dx - 1) >> 1))) continue;
        points.push(x, y);
        const turned = isLeft ? dy : -dy;
        dy = isLeft ? -dx : dx;
        dx = turned;
      } while (x !== startX || y !== startY || dy !== -1);
      loops.push({ points, area: Math.abs(area), beyond: startX > 0 ? owners[(startY - 1) * width + startX - 1] : 0 });
    }
    return loops;
  }

  return { find, trace };
});
