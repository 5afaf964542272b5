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

  return {
    /**
     * Resolves once there has been no mutation, scrolling or finite animation for a while and for two frames.
     * @param {number} period milliseconds without a change
     * @param {number} bound milliseconds
     * @returns whether that came before the bound
     */
    async quiet(period, bound) {
      const start = performance.now();
      let [last, frames] = [start, 0];
      const restart = () => {
        [last, frames] = [performance.now(), 0];
      };
      const [watched, mutations, done] = [roots(), new MutationObserver(restart), new AbortController()];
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
      return settled();
    },
  };
});
