// Aims at one object, and confirms it as the press arrives.
__underpaint.define("glTarget", (up) => {
  const { canvasOf, describe } = up.use("gl");
  const visibility = up.use("glVisibility");
  const covers = up.use("glCovers");
  const { idOf } = up.use("glListing");
  /** When the last aim was taken, and how long the press after an aim last took to arrive. */
  let aimedAt = 0;
  let delay = 0;

  /** @typedef {{canvas: number, key: {id: number, instance: number}}} Target */

  /**
   * Describes the target's canvas, with the target's nodes: one for each viewport that shows it.
   * @param {Target} target
   */
  function locate({ canvas, key }) {
    const { model, status } = describe(canvasOf(canvas), "all");
    const nodes = model.nodes.filter((node) => node.instance === key.instance && idOf(node.source) === key.id);
    return { model, status, nodes };
  }

  /** @param {Target} target */
  function look(target) {
    const { model, status, nodes } = locate(target);
    const over = covers.find(canvasOf(target.canvas), model.width, model.height);
    const appearances = nodes.map((node) => visibility.aim(model, over, node));
    const best = appearances.sort((a, b) => b.clearance - a.clearance || Number(!a.box) - Number(!b.box)).at(0);
    return { model, status, best };
  }

  /**
   * Looks once the app has drawn its next frame. A hidden page draws none.
   * @param {Target} target
   */
  async function lookAtNextFrame(target) {
    /** @type {number} */
    const time = await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(() => resolve(performance.now()), 1000);
    });
    return { ...look(target), time };
  }

  /** @param {ReturnType<typeof look>} view */
  function answer({ model, status, best }) {
    /** @param {number} label */
    const keyOf = (label) => {
      const node = model.nodes[label - 1];
      return node && { id: idOf(node.source), instance: node.instance };
    };
    return { status, ...best, by: keyOf(best?.by ?? 0), through: keyOf(best?.through ?? 0) };
  }

  return {
    /**
     * Finds the best point at which to press now.
     * @param {Target} target
     */
    aim(target) {
      aimedAt = performance.now();
      return answer(look(target));
    },

    /**
     * Watches two frames, and moves the point on by the way that the object will go before a press arrives.
     * @param {Target} target
     */
    async aimAhead(target) {
      const [before, now] = [await lookAtNextFrame(target), await lookAtNextFrame(target)];
      const [from, to] = [before.best?.box, now.best?.box];
      aimedAt = now.time;
      if (now.best && from && to) {
        // A press meets the last frame drawn, which is half a frame old on average.
        const frames = Math.max(0, delay / Math.max(now.time - before.time, 1) - 0.5);
        const x = now.best.x + Math.round(frames * (to.x - from.x + (to.width - from.width) / 2));
        const y = now.best.y + Math.round(frames * (to.y - from.y + (to.height - from.height) / 2));
        if (x >= 0 && y >= 0 && x < now.model.width && y < now.model.height) Object.assign(now.best, { x, y });
      }
      return answer(now);
    },

    /**
     * Tells whether the object's box changes within a few frames.
     * @param {Target} target
     */
    async moves(target) {
      const first = JSON.stringify(look(target).best?.box);
      for (let frame = 0; first !== "null" && frame < 3; frame++) {
        if (JSON.stringify((await lookAtNextFrame(target)).best?.box) !== first) return true;
      }
      return false;
    },

    /**
     * The guard calls this as a press arrives. It returns "" if the object is under the pointer,
     * and otherwise says what is.
     * @param {Target & {x: number, y: number, strict: boolean}} press
     * @param {number} clientX
     * @param {number} clientY
     */
    confirm(press, clientX, clientY) {
      delay = performance.now() - aimedAt;
      const { model, status, nodes } = locate(press);
      if (status === "context lost") return "the WebGL context was lost";
      if (nodes.length === 0) return "the object left the scene";
      // Mouse events round the position down and pointer events do not. The app may read either.
      const [dx, dy] = [clientX, clientY].map((client) => client - Math.floor(client));
      for (const share of dx + dy > 0.01 ? [0, 1] : [0]) {
        const [x, y] = [press.x - share * dx, press.y - share * dy];
        const blockers = nodes.map((node) => visibility.blocker(model, node, x, y, press.strict));
        if (!blockers.includes("")) return `${blockers[0]} was under the pointer`;
      }
      return "";
    },
  };
});
