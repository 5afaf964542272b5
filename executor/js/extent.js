// Asks the judge how far interrupted strokes got. No picture from before them is left, so a plain ground stands in for it.
__underpaint.define("extent", (up) => {
  const lines = up.use("lines");

  /** @typedef {{line: XY[], color: Ink, width: number}} OpaqueStroke */

  /**
   * @param {Patch} picture
   * @param {Ink} ground
   * @param {OpaqueStroke[]} strokes in the order of their sending: a later one may hide an earlier one's ink
   * @returns {(number | null)[]} for each, the length from its start that is drawn; null for all of it
   */
  function of(picture, ground, strokes) {
    const before = { ...picture, data: picture.data.map((_, at) => ground[at % 4]) };
    const comparisons = strokes.map(({ color }) => up.use("patches").compare(before, picture, color, true, 3.5));
    /** @type {(index: number, x: number, y: number) => boolean} */
    const shows = (index, x, y) => up.use("judge").inkedAt(comparisons[index], x, y, strokes[index].width);
    return strokes.map(({ line, width }, index) => {
      const stations = lines.stations(line, 1, 4000);
      const gap = stations.findIndex(
        ([x, y]) =>
          !shows(index, x, y) &&
          !strokes.some(
            (over, i) => i > index && lines.distance(over.line, x, y) <= over.width / 2 + 1 && shows(i, x, y),
          ),
      );
      // The ink's cap, and the judge's look around a point, reach past where the pointer stopped.
      return gap < 0 ? null : Math.max((lines.length(line) * gap) / stations.length - width / 2 - 3, 0);
    });
  }

  return {
    of,
    /**
     * @param {string} png base64
     * @param {Ink} ground
     * @param {OpaqueStroke[]} strokes in the picture's pixels
     */
    async inPicture(png, ground, strokes) {
      const reader = await up.use("readers").screen(png, [1, 0, 0, 0, 1, 0, 0, 0, 1]);
      const picture = reader.read(0, 0, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
      return picture ? of(picture, ground, strokes) : strokes.map(() => 0);
    },
  };
});
