// Tells whether a document is still waiting for what it will draw. Main world, after the tap.
__underpaint.define("loading", (up) => {
  const patch = up.use("tap.patch");
  const settle = up.use("tap.settle");
  /** Timers count if they are set within this many milliseconds of loading, or of a scroll to something lazy. */
  const WINDOW = 1000;
  /** The delays, in milliseconds, of timers that may stand for loading. */
  const [SHORTEST, LONGEST] = [50, 10_000];
  const BUSY = '[aria-busy="true"], progress:indeterminate, [role="progressbar"]:not([aria-valuenow])';
  const LOADING = /^\W*(loading|fetching|please wait)\b.{0,30}$/i;
  const { finally: always } = Promise.prototype;
  /** @type {Set<{since: number}>} */
  const requests = new Set();
  /** @type {Map<number, {due: number, delay: number}>} */
  const timers = new Map();
  let answered = 0;
  let loadedAt = up.late ? Number.NEGATIVE_INFINITY : patch.now();
  let expectedAt = loadedAt;
  document.addEventListener("readystatechange", () => {
    loadedAt = expectedAt = patch.now();
  });

  /** Notes a request, and returns what ends it. */
  function begin() {
    const request = { since: patch.now() };
    requests.add(request);
    return () => {
      answered += Number(requests.delete(request));
    };
  }

  /** @type {(owner: object, name: string) => void} */
  const followPromise = (owner, name) =>
    patch.around(owner, name, (native, self, args) => always.call(native.apply(self, args), begin()));
  followPromise(globalThis, "fetch");
  for (const name of ["json", "text", "arrayBuffer", "blob"]) followPromise(Response.prototype, name);
  patch.after(XMLHttpRequest.prototype, "send", (request) => {
    if (request.readyState !== XMLHttpRequest.OPENED) return;
    const end = begin();
    // Opening it again drops a request with no event but a change of state.
    request.addEventListener("readystatechange", () => request.readyState % 3 === 1 && end());
  });
  patch.after(globalThis, "setTimeout", (_self, [, delay], id) => {
    if (typeof delay !== "number" || delay < SHORTEST || delay > LONGEST || timers.size >= 1000) return;
    if (document.readyState !== "complete" || patch.now() - expectedAt < WINDOW)
      timers.set(id, { due: patch.now() + delay, delay });
  });
  patch.after(globalThis, "clearTimeout", (_self, [id]) => timers.delete(id));

  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const elementsIn = (root) =>
    [...root.querySelectorAll(":not(svg *)")].flatMap((element) =>
      element.shadowRoot ? [element, ...elementsIn(element.shadowRoot)] : element,
    );

  /** @param {Element} element */
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    element.getBoundingClientRect().height > 0;

  /** @param {Element} element */
  const isIndicator = (element) =>
    (element.matches(BUSY) || (!element.firstElementChild && LOADING.test(element.textContent.trim()))) &&
    isShown(element);

  /** Whether an element keeps room for a chart, and holds nothing.
   * @param {Element} element */
  function isPlaceholder(element) {
    if (element.firstElementChild || element.shadowRoot || !element.matches("div, section, figure, svg")) return false;
    const { width, height } = element.getBoundingClientRect();
    if (width < 150 || height < 80 || element.textContent.trim() || !isShown(element)) return false;
    const { position, backgroundImage } = getComputedStyle(element);
    return position !== "absolute" && position !== "fixed" && !backgroundImage.includes("url(");
  }

  /** Whether code may still be on its way. A module can import more with no sign in the document. */
  const mayFetchCode = () =>
    document.readyState !== "complete" ||
    [...document.scripts].some(({ type, src, text }) =>
      src
        ? type === "module" || !performance.getEntriesByName(src).length
        : type === "module" || /\bimport\s*\(/.test(text),
    );

  /** @type {LoadingModule} */
  const loading = {
    elements: () => elementsIn(document),
    awaitsContent: (element) => isPlaceholder(element) || isIndicator(element),
    expect() {
      expectedAt = patch.now();
    },
    started: () => answered + requests.size + timers.size,

    state() {
      const now = patch.now();
      for (const [id, { due }] of timers) answered += Number(due < now - SHORTEST && timers.delete(id));
      const elements = loading.elements();
      const { lazy } = up.use("scrolling");
      const code = mayFetchCode();
      const indicator = elements.some((element) => isIndicator(element) && !lazy(element));
      const placeholder = elements.some(isPlaceholder);
      // The tap is slow to trust a new page because it cannot tell what that is waiting for.
      if (!code && !requests.size && !timers.size && !indicator && !placeholder) settle.loaded();
      return {
        code,
        age: Math.min(now - loadedAt, 1e9),
        answered,
        requests: [...requests].map(({ since }) => now - since),
        timers: [...timers.values()].map(({ delay }) => delay),
        indicator,
        placeholder,
        lazy: elements.some(lazy),
      };
    },
  };
  return loading;
});
