// Waits until a document stops changing. Isolated world.
__underpaint.define("settle", (up) => {
  const nodes = up.use("nodes");

  /** @returns {(Document | ShadowRoot)[]} */
  const roots = () => [document, ...nodes.all("*").flatMap((element) => nodes.shadowOf(element) ?? [])];

  /**
   * Whether an animation is running and will end in time. Spinners and countdowns are not worth waiting for.
   * @param {Animation} animation
   * @param {number} within milliseconds
   */
  function endsSoon(animation, within) {
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    if (animation.playState !== "running" || typeof endTime !== "number" || typeof localTime !== "number") return false;
    return (animation.playbackRate < 0 ? localTime : endTime - localTime) / Math.abs(animation.playbackRate) < within;
  }

  /** A hidden document draws no frames, hence the timer. */
  const nextFrame = () =>
    new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 50);
    });

  /** The nodes that were still being changed when a wait ran out, such as a frame counter, and have been in each wait since.
   * @type {WeakSet<Node>} */
  let endless = new WeakSet();
  /** How often a node has to change within one wait to count as such. */
  const REPEATS = 5;

  return {
    /**
     * Resolves once there has been no mutation, scrolling or finite animation for a while and for two frames.
     * Nodes that never stop changing are not waited for twice.
     * @param {number} period milliseconds without a change
     * @param {number} bound milliseconds
     * @returns whether all was still
     */
    async quiet(period, bound) {
      const start = performance.now();
      let [last, frames] = [start, 0];
      const restart = () => {
        [last, frames] = [performance.now(), 0];
      };
      /** @type {Map<Node, {count: number, at: number}>} */
      const changes = new Map();
      const mutations = new MutationObserver((records) => {
        const nodes = new Set(records.map(({ target }) => (target instanceof Text && target.parentNode) || target));
        for (const node of nodes) {
          changes.set(node, { count: (changes.get(node)?.count ?? 0) + 1, at: performance.now() });
          if (!endless.has(node)) restart();
        }
      });
      const [watched, done] = [roots(), new AbortController()];
      for (const root of watched) {
        mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
        root.addEventListener("scroll", restart, { capture: true, passive: true, signal: done.signal });
      }
      const settled = () => frames >= 2 && performance.now() - last >= period;
      while (!settled() && performance.now() - start < bound) {
        await nextFrame();
        frames++;
        const left = bound - (performance.now() - start);
        if (watched.some((root) => root.getAnimations().some((animation) => endsSoon(animation, left)))) restart();
      }
      mutations.disconnect();
      done.abort();
      const going = [...changes].filter(
        ([node, { count, at }]) =>
          endless.has(node) || (!settled() && count >= REPEATS && performance.now() - at < 2 * period),
      );
      endless = new WeakSet(going.map(([node]) => node));
      return settled() && !going.length;
    },
  };
});
