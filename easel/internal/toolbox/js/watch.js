// Waits for a page to react to a control. Isolated world.
__underpaint.define("watch", (up) => {
  const nodes = up.use("nodes");
  const looks = up.use("looks");

  /** @param {number} ms */
  const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /**
   * @param {() => boolean} condition
   * @param {number} patience milliseconds
   */
  async function until(condition, patience) {
    const end = performance.now() + patience;
    // Counting the tries too gives a page that was busy all that time its turn.
    for (let tries = 0; !condition(); tries++) {
      if (performance.now() >= end && tries >= patience / 100) return false;
      await delay(4);
    }
    return true;
  }

  /**
   * The effects that are playing on what holds an element, and will end.
   * @param {Element} element
   */
  const animations = (element) =>
    document.getAnimations().flatMap(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return [];
      const around = effect.target !== element && nodes.within(effect.target, element);
      return around && effect.getTiming().iterations !== Infinity ? [effect] : [];
    });

  /** @param {Element} element */
  const moving = (element) =>
    animations(element)
      .flatMap((effect) => effect.getKeyframes().flatMap(Object.keys))
      .some((property) => /^(transform|scale|translate|top|left|height|width|max)/.test(property));

  /**
   * @param {string} selector
   * @param {number} [opener] which does not count: it may take on the attributes of the swatch that was chosen
   */
  const showing = (selector, opener = 0) =>
    up
      .use("selectors")
      .match(selector)
      .find((element) => element !== nodes.node(opener) && looks.visible(element));

  /** @param {Element} element */
  const state = (element) =>
    looks.chosen(element) ??
    (element.parentElement?.childElementCount === 1 ? looks.chosen(element.parentElement) : null);

  return {
    /**
     * Resolves once the document has stopped changing and its transitions have ended.
     * @param {number} calm milliseconds without a change
     * @param {number} patience milliseconds
     */
    async quiet(calm, patience) {
      let changed = performance.now();
      const observer = new MutationObserver(() => {
        changed = performance.now();
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      await up.use("queries").frames(2);
      // An animation that outlasts the wait is no transition.
      const brief = (/** @type {Animation} */ one) => Number(one.effect?.getComputedTiming().endTime) <= patience;
      const animated = () => document.getAnimations().some((one) => one.playState === "running" && brief(one));
      await until(() => performance.now() - changed >= calm && !animated(), patience);
      observer.disconnect();
    },
    /**
     * Resolves once a control shows and has come to rest, or has gone.
     * @param {string} selector
     * @param {boolean} wanted
     * @param {number} patience milliseconds
     * @param {number} opener
     */
    async shown(selector, wanted, patience, opener) {
      // One that is fading out is already closing.
      const leaving = wanted ? undefined : showing(selector, opener);
      if (leaving) await until(() => !animations(leaving).length, 600);
      let place = "";
      return until(() => {
        const element = showing(selector, opener);
        if (!element || !wanted) return Boolean(element) === wanted;
        const before = place;
        place = JSON.stringify(element.getBoundingClientRect());
        return place === before && !moving(element);
      }, patience);
    },
    /**
     * Says whether a pressed control became the chosen one of its kind.
     * @param {number} id
     * @param {string} selector
     * @param {number[]} others the ids of the other choices
     * @param {number} patience milliseconds
     * @returns {Promise<{refused: boolean, replaced: boolean}>} refused only where the page marks its choice
     */
    async chosen(id, selector, others, patience) {
      const refused = () => {
        const known = nodes.node(id);
        const element = known?.isConnected ? known : showing(selector);
        if (!element) return false;
        const marked = state(element);
        if (marked !== null) return !marked;
        return others.map(nodes.node).some((other) => other?.isConnected && state(other));
      };
      return { refused: !(await until(() => !refused(), patience)), replaced: !nodes.node(id)?.isConnected };
    },
    /**
     * The buttons in the pop-over of a control: all that holds it and not its opener.
     * @param {string} selector
     * @param {number} opener
     */
    beside(selector, opener) {
      let panel = showing(selector);
      if (!panel) return [];
      for (let outer = nodes.parentOf(panel); outer; outer = nodes.parentOf(outer)) {
        if (nodes.within(outer, nodes.node(opener))) break;
        panel = outer;
      }
      return [...panel.querySelectorAll("*")].filter(looks.visible).map(nodes.idOf);
    },
    edited: () => document.queryCommandEnabled("undo"),
    typing: () =>
      nodes.focused()?.matches(":read-write:not([type=color], [type=range], [type=radio], [type=checkbox])") ?? false,
    pickerOpen: () => CSS.supports("selector(:open)") && nodes.all("input:open").length > 0,
  };
});
