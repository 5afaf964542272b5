// Looks for letters among the regions of textures whose text is not known, such as bitmap fonts and distance fields.
// They stand in rows, each from its own part of the texture. Letters that touch are one region, across which the
// texels jump again and again.
__underpaint.define("tap.webgl.letters", (up) => {
  const { area } = up.use("tap.geometry");

  /** How far apart, in texels, a texture is sampled at two pixels.
   * @type {(replay: WebGLTap.Replay, id: number, x: number, y: number, otherX: number, otherY: number) => number} */
  function apart({ sources, pixels, width, height }, id, x, y, otherX, otherY) {
    const [at, other] = [((height - 1 - y) * width + x) * 4, ((height - 1 - otherY) * width + otherX) * 4];
    const { width: columns = 1, height: rows = 1 } = sources[id].content ?? {};
    return Math.hypot((pixels[at + 2] - pixels[other + 2]) * columns, (pixels[at + 3] - pixels[other + 3]) * rows);
  }

  /** @type {(replay: WebGLTap.Replay, region: WebGLTap.Region) => boolean} */
  function isWord(replay, { id, box, runs }) {
    const steps = [];
    for (let at = 0; at < runs.length; at += 3) {
      for (let x = runs[at + 1] + 1; x < runs[at + 2]; x++) steps.push(apart(replay, id, x - 1, runs[at], x, runs[at]));
    }
    const usual = steps.toSorted((a, b) => a - b)[steps.length >> 1];
    return steps.filter((step) => step > 4 * usual + 4).length > box[3] - box[1];
  }

  /** @type {UnderpaintModules["tap.webgl.letters"]["find"]} */
  function find(regions, replay) {
    const candidates = regions.filter(({ id, box, area: size }) => {
      const { content } = replay.sources[id];
      const tall = box[3] - box[1];
      return content && content.kind !== "drawing" && tall >= 5 && tall <= 120 && size < 0.95 * area(box);
    });
    const letters = new Set();
    for (const [id, group] of Map.groupBy(candidates, (region) => region.id)) {
      group.forEach((region, at) => {
        const [left, top, right, bottom] = region.box;
        /** @param {WebGLTap.Region} other */
        const isBeside = ({ box, runs }) =>
          Math.abs(box[3] - bottom) < 0.35 * (bottom - top) &&
          Math.max(box[0] - right, left - box[2]) < 0.5 * (bottom - top) &&
          apart(replay, id, region.runs[1], region.runs[0], runs[1], runs[0]) > 3;
        for (const other of group.slice(at + 1, at + 200).filter(isBeside)) letters.add(region).add(other);
      });
    }
    const wide = candidates.filter(({ box }) => box[2] - box[0] > 2 * (box[3] - box[1]));
    for (const region of wide.slice(0, 200)) if (!letters.has(region) && isWord(replay, region)) letters.add(region);
    return letters;
  }

  return { find, reason: "it may show text from a font image" };
});
