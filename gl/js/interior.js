// Finds the point deepest inside each label's area, with a two-pass chamfer distance transform.
__underpaint.define("glInterior", () => {
  const straight = 3;
  const diagonal = 4;

  /**
   * Returns a sample's distance from its area's edge, judged by the four neighbours already swept.
   * @param {Int32Array} labels
   * @param {Uint16Array} distances
   * @param {number} at
   * @param {number} beside the offset of the neighbour in the same row
   * @param {number} across the offset of the neighbour in the row before
   */
  function swept(labels, distances, at, beside, across) {
    const label = labels[at];
    const over = at + across;
    if (labels[at + beside] !== label || labels[over] !== label) return straight;
    if (labels[over - 1] !== label || labels[over + 1] !== label) return straight;
    return Math.min(
      Math.min(distances[at + beside], distances[over]) + straight,
      Math.min(distances[over - 1], distances[over + 1]) + diagonal,
    );
  }

  /**
   * Sweeps down the grid, and sums each area's size and coordinates.
   * @param {Int32Array} labels
   * @param {number} columns
   * @param {Uint16Array} distances
   * @param {Int32Array} area
   * @param {Float64Array} sums
   */
  function sweepDown(labels, columns, distances, area, sums) {
    const rows = labels.length / columns;
    for (let row = 0, at = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, at++) {
        const label = labels[at];
        if (label <= 0) continue;
        const rim = row === 0 || column === 0 || row === rows - 1 || column === columns - 1;
        distances[at] = rim ? straight : swept(labels, distances, at, -1, -columns);
        area[label]++;
        sums[label * 2] += column;
        sums[label * 2 + 1] += row;
      }
    }
  }

  /**
   * Of equally deep points, the one nearest the area's centroid wins.
   * @type {GL.Modules["glInterior"]["find"]}
   */
  function find(labels, columns, count) {
    const distances = new Uint16Array(labels.length);
    const area = new Int32Array(count);
    const sums = new Float64Array(count * 2);
    sweepDown(labels, columns, distances, area, sums);

    const sample = new Int32Array(count);
    const clearance = new Int32Array(count);
    const offCentre = new Float64Array(count);
    for (let at = labels.length - 1, row = labels.length / columns - 1; row >= 0; row--) {
      for (let column = columns - 1; column >= 0; column--, at--) {
        let distance = distances[at];
        if (distance === 0) continue;
        if (distance > straight) distance = Math.min(distance, swept(labels, distances, at, 1, columns));
        distances[at] = distance;
        const label = labels[at];
        if (distance < clearance[label]) continue;
        const dx = column - sums[label * 2] / area[label];
        const dy = row - sums[label * 2 + 1] / area[label];
        if (distance === clearance[label] && dx * dx + dy * dy >= offCentre[label]) continue;
        sample[label] = at;
        clearance[label] = distance;
        offCentre[label] = dx * dx + dy * dy;
      }
    }
    return { area, sample, clearance };
  }

  return { find };
});
