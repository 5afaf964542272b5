// Brings into view what may draw only once it is seen, and puts the scroll positions back. Main world, after the tap.
__underpaint.define("scrolling", (up) => {
  const patch = up.use("tap.patch");
  const settle = up.use("tap.settle");
  const recorder = up.use("tap.recorder");
  const { records } = up.use("tap.store");
  const { parentOf } = up.use("tap.stacks");
  const loading = up.use("loading");
  /** How many milliseconds a page has to react to a scroll, since handlers are often throttled. */
  const REACTION = 250;
  /** @type {WeakSet<Element>} */
  const observed = new WeakSet();
  /** What was in view to no effect. */
  const inert = new WeakSet();
  /** What has been in view since the positions were saved. */
  let seen = new WeakSet();
  /** @type {{element: Element, left: number, top: number}[]} */
  let saved = [];

  patch.after(IntersectionObserver.prototype, "observe", (_self, [target]) => observed.add(target));
  patch.after(IntersectionObserver.prototype, "unobserve", (_self, [target]) => observed.delete(target));

  /** Whether a good part of an element lies in the viewport and in each scroll container around it.
   * @param {Element} element */
  function inView(element) {
    const box = element.getBoundingClientRect();
    let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
    for (let outer = parentOf(element); outer && outer !== document.documentElement; outer = parentOf(outer)) {
      if (outer === document.body || !/auto|scroll/.test(getComputedStyle(outer).overflow)) continue;
      const frame = outer.getBoundingClientRect();
      [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
      [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
    }
    const shown = Math.min(box.bottom, bottom) - Math.max(box.top, top);
    return box.right >= left && box.left <= right && bottom > top && shown >= 0.9 * Math.min(box.height, bottom - top);
  }

  /** @param {Element} element */
  function isBlankCanvas(element) {
    if (!(element instanceof HTMLCanvasElement) || element.clientWidth < 100 || element.clientHeight < 50) return false;
    const record = records.get(element);
    return !record || (record.context === "2d" && !recorder.picture(record).items.length);
  }

  /** @param {Element} element */
  const mayDraw = (element) =>
    (observed.has(element) &&
      !element.matches("a, img, picture, video") &&
      !element.querySelector("canvas, svg text")) ||
    element.matches('iframe[loading="lazy"]') ||
    isBlankCanvas(element) ||
    loading.awaitsContent(element);

  /** @param {Element} element */
  const isDue = (element) => !inert.has(element) && !seen.has(element) && mayDraw(element) && element.checkVisibility();

  /** @type {ScrollingModule} */
  const scrolling = {
    lazy: (element) => isDue(element) && !inView(element),

    save() {
      saved = loading
        .elements()
        .filter((element) => element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth)
        .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
    },

    restore() {
      for (const { element, left, top } of saved) element.scrollTo({ left, top, behavior: "instant" });
      [saved, seen] = [[], new WeakSet()];
    },

    async next() {
      const due = loading.elements().filter(isDue);
      const target = due.find((element) => !inView(element));
      if (!target) return null;
      const inner = saved.filter(({ element }) => element !== document.scrollingElement);
      const offsets = () => String(inner.map(({ element }) => [element.scrollLeft, element.scrollTop]));
      const [offsetsBefore, startedBefore] = [offsets(), loading.started()];
      let mutated = false;
      const mutations = new MutationObserver(() => {
        mutated = true;
      });
      mutations.observe(document, { subtree: true, childList: true });
      const before = due.filter(inView);
      loading.expect();
      target.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      const shown = [target, ...due.filter(inView)];
      const reacted = () =>
        mutated ||
        loading.started() !== startedBefore ||
        shown.some((element) => element.localName === "iframe" || !mayDraw(element));
      for (const deadline = patch.now() + REACTION; !reacted() && patch.now() < deadline; ) await settle.pause(16);
      mutations.disconnect();
      for (const element of [...before, ...shown]) seen.add(element);
      if (!reacted()) for (const element of shown) inert.add(element);
      return { reacted: reacted(), inner: offsets() !== offsetsBefore };
    },
  };
  return scrolling;
});
