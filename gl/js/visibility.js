// Turns rasters into each object's visibility and click point.
__underpaint.define("glVisibility", (up) => {
  const { render, reach } = up.use("glRaster");
  const interior = up.use("glInterior");
  /** A larger area is sampled more coarsely. */
  const mostSamples = 4e6;
  /** The share of an object that must show for it to count as wholly visible. */
  const whole = 0.97;
  /** The clearance of a sample whose eight neighbours are all the same object. */
  const wideClearance = 6;
  /** How many translucent nodes behind others get a closer look in one listing. */
  const mostCloseLooks = 32;

  /**
   * Samples lie on whole CSS pixels, where pointer events and mouse events, which round down, agree.
   * @param {GL.Rect} rect
   * @param {number} finest the smallest step
   * @returns {GL.Grid}
   */
  function gridOver({ x, y, width, height }, finest = 1) {
    const step = Math.max(finest, Math.ceil(Math.sqrt(Math.max(0, width * height) / mostSamples)));
    return { x, y, step, columns: Math.max(1, Math.ceil(width / step)), rows: Math.max(1, Math.ceil(height / step)) };
  }

  /**
   * @param {GL.Appearance["visibility"]} visibility
   * @param {string} reason
   * @returns {GL.Appearance}
   */
  const withoutPoint = (visibility, reason) => ({
    visibility,
    reason,
    x: 0,
    y: 0,
    clearance: 0,
    box: null,
    by: 0,
    through: 0,
    obstacle: "",
  });

  /**
   * Returns the labels that are in front of everything, translucent ones included.
   * @param {GL.Raster} raster
   */
  function frontmost({ solid, translucent }) {
    const front = solid.slice();
    for (let at = 0; at < translucent.length; at++) if (translucent[at] !== 0) front[at] = translucent[at];
    return front;
  }

  /**
   * @typedef {object} Reading
   * @property {GL.Model} model
   * @property {GL.Raster} raster
   * @property {GL.Interiors} solid where each node is the frontmost solid
   * @property {GL.Interiors} clear where nothing, even translucent, is in front of it
   */

  /**
   * @param {GL.Model} model
   * @param {GL.Raster} raster
   * @returns {Reading}
   */
  function read(model, raster) {
    const count = model.nodes.length + 1;
    const solid = interior.find(raster.solid, raster.columns, count);
    const clear = raster.translucent.length > 0 ? interior.find(frontmost(raster), raster.columns, count) : solid;
    return { model, raster, solid, clear };
  }

  /**
   * @param {Reading} reading
   * @param {GL.Appearance} appearance
   * @param {number} label
   */
  function nameObstacle({ model, raster }, appearance, label) {
    let by = Math.abs(raster.solid[raster.middle[label]]);
    if ((by === label || by === 0) && raster.lost[label] >= 0) by = Math.abs(raster.solid[raster.lost[label]]);
    if (by > model.nodes.length) appearance.obstacle = raster.obstacles[by - model.nodes.length - 1];
    else if (by !== label) appearance.by = by;
  }

  /**
   * Describes what a node draws itself.
   * @param {Reading} reading
   * @param {GL.Node} node
   */
  function ownAppearance(reading, { label, drawn, reason, unknown }) {
    const { raster, solid, clear } = reading;
    if (!drawn) return withoutPoint(unknown ? "unknown" : "invisible", reason);
    if (raster.covered[label] === 0) {
      if (raster.faces[label] === 0) return withoutPoint("off screen", "");
      return withoutPoint("invisible", raster.faces[label] === 2 ? "it faces away" : "it covers no pixel");
    }
    const appearance = withoutPoint("hidden", "");
    const { extent, step } = raster;
    const left = extent[label * 4];
    const top = extent[label * 4 + 1];
    const width = (extent[label * 4 + 2] - left) * step;
    const height = (extent[label * 4 + 3] - top) * step;
    appearance.box = { x: raster.x + left * step, y: raster.y + top * step, width, height };
    const shown = Math.max(solid.area[label], clear.area[label]);
    if (shown > 0) {
      const best = clear.clearance[label] >= Math.min(wideClearance, solid.clearance[label]) ? clear : solid;
      const at = best.sample[label];
      appearance.x = raster.x + (at % raster.columns) * step;
      appearance.y = raster.y + Math.floor(at / raster.columns) * step;
      appearance.clearance = best.clearance[label];
      appearance.through = best === clear ? 0 : Math.abs(raster.translucent[at]);
      appearance.visibility = shown >= raster.covered[label] * whole ? "visible" : "partly hidden";
    }
    if (appearance.visibility !== "visible") nameObstacle(reading, appearance, label);
    return appearance;
  }

  /**
   * @param {GL.Rect | null} a
   * @param {GL.Rect | null} b
   */
  function union(a, b) {
    if (!a || !b) return a ?? b;
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    const width = Math.max(a.x + a.width, b.x + b.width) - x;
    return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
  }

  const precedence = { visible: 4, "partly hidden": 4, hidden: 3, unknown: 2, "off screen": 1, invisible: 0 };

  /**
   * @param {GL.Node | null} node
   * @param {GL.Node} ancestor
   */
  function isWithin(node, ancestor) {
    while (node && node !== ancestor) node = node.parent;
    return node !== null;
  }

  /**
   * Returns the nodes that a click on a node may hit: itself if it draws anything, else its parts.
   * @param {GL.Model} model
   * @param {GL.Node} node
   */
  function partsOf({ nodes }, node) {
    let end = node.label;
    while (!node.drawn && end < nodes.length && isWithin(nodes[end], node)) end++;
    return nodes.slice(node.label - 1, end);
  }

  /**
   * Describes a group by its parts. One part hiding another does not hide the group.
   * @param {GL.Node[]} parts the group, then its descendants
   * @param {(part: GL.Node) => GL.Appearance} appearanceOf
   */
  function groupAppearance(parts, appearanceOf) {
    /** @param {number} label */
    const isForeign = (label) => label > 0 && (label < parts[0].label || label >= parts[0].label + parts.length);
    /** @param {GL.Appearance} appearance */
    const merit = (appearance) =>
      precedence[appearance.visibility] * 1e6 +
      (isForeign(appearance.through) && appearance.clearance > 0 ? 0 : 1e5) +
      appearance.clearance;
    const appearances = parts.filter((part) => part.drawn || part.reason).map(appearanceOf);
    if (appearances.length === 0) return withoutPoint("invisible", "it is empty");
    const group = {
      ...appearances.reduce((best, appearance) => (merit(appearance) > merit(best) ? appearance : best)),
    };
    const blocked = appearances.find((appearance) => appearance.obstacle || isForeign(appearance.by));
    group.box = appearances.reduce((/** @type {GL.Rect | null} */ box, appearance) => union(box, appearance.box), null);
    group.by = blocked?.by ?? 0;
    group.obstacle = blocked?.obstacle ?? "";
    if (!isForeign(group.through)) group.through = 0;
    if (group.clearance > 0) group.visibility = blocked ? "partly hidden" : "visible";
    return group;
  }

  /** @type {GL.Modules["glVisibility"]["aim"]} */
  function aim(model, covers, node) {
    const parts = partsOf(model, node);
    const targets = new Set(parts);
    const reading = read(model, render(model, gridOver(reach(model, targets)), covers, targets));
    return node.drawn ? ownAppearance(reading, node) : groupAppearance(parts, (part) => ownAppearance(reading, part));
  }

  /**
   * A heavy scene is listed from every other pixel, which still meets every 3x3 patch.
   * @param {GL.Model} model
   */
  function isHeavy({ nodes, passes }) {
    let corners = 0;
    for (const { items } of passes) for (const { shape } of items) corners += shape.end - shape.start;
    return nodes.length > 2000 || corners > 3 * 200000;
  }

  /** @type {GL.Modules["glVisibility"]["survey"]} */
  function survey(model, covers) {
    const grid = gridOver({ x: 0, y: 0, width: model.width, height: model.height }, isHeavy(model) ? 2 : 1);
    const reading = read(model, render(model, grid, covers, null));
    const { translucent, middle } = reading.raster;
    let closeLooks = 0;
    const own = model.nodes.map((node) => {
      const appearance = ownAppearance(reading, node);
      // The raster keeps one translucent node for each sample, so it loses one that is behind another.
      const isBehindTranslucent =
        appearance.box && appearance.visibility !== "visible" && translucent[middle[node.label]] > 0;
      if (!isBehindTranslucent || reading.solid.area[node.label] > 0) return appearance;
      return closeLooks++ < mostCloseLooks ? aim(model, covers, node) : appearance;
    });
    return model.nodes.map((node, at) =>
      node.drawn ? own[at] : groupAppearance(partsOf(model, node), (part) => own[part.label - 1]),
    );
  }

  /**
   * Names what is at a point in place of a node, or returns "". If strict, a translucent node is in the way too.
   * @type {GL.Modules["glVisibility"]["blocker"]}
   */
  function blocker(model, node, x, y, strict) {
    const targets = new Set(partsOf(model, node));
    const { solid, translucent, obstacles } = render(model, { x, y, columns: 1, rows: 1, step: 1 }, [], targets);
    const isBehindTranslucent =
      strict &&
      translucent.length > 0 &&
      translucent[0] !== 0 &&
      !targets.has(model.nodes[Math.abs(translucent[0]) - 1]);
    const label = isBehindTranslucent ? translucent[0] : solid[0];
    if (label > 0 && targets.has(model.nodes[label - 1])) return "";
    const other = model.nodes[Math.abs(label) - 1];
    if (other && !targets.has(other)) return other.name ? JSON.stringify(other.name) : `a ${other.type}`;
    return -label > model.nodes.length ? obstacles[0] : "empty space";
  }

  return { survey, aim, blocker };
});
