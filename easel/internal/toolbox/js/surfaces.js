// Lists what could be a drawing surface, and what lies over one. It changes nothing. Isolated world.
__underpaint.define("surfaces", (up) => {
  const nodes = up.use("nodes");
  const looks = up.use("looks");
  const wording = up.use("wording");
  const [MIN_WIDTH, MIN_HEIGHT] = [64, 48];
  const CONTROLS = "button, input, select, textarea, a[href], [role=button], [role=toolbar]";

  /**
   * Points spread over the part of a box that the viewport shows.
   * @param {{left: number, top: number, right: number, bottom: number}} box
   * @param {number[]} fractions
   */
  function spread(box, fractions) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) return [];
    return fractions.flatMap((across) => fractions.map((down) => [left + across * width, top + down * height]));
  }

  /**
   * @param {DOMRect} a
   * @param {DOMRect} b
   */
  function overlap(a, b) {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [width, height] = [Math.min(a.right, b.right) - left, Math.min(a.bottom, b.bottom) - top];
    return new DOMRect(left, top, Math.max(width, 0), Math.max(height, 0));
  }

  /** @param {DOMRect} box */
  const area = (box) => box.width * box.height;

  /**
   * The element that takes the pointer for a surface: itself, or a clear layer of the same size around or over it.
   * @param {Element} element
   * @returns {Element | null} null when something else covers it
   */
  function receiver(element) {
    const box = element.getBoundingClientRect();
    const hits = spread(box, [0.15, 0.5, 0.85]).map(([x, y]) => nodes.at(x, y));
    if (!hits.some(Boolean) || hits.some((hit) => nodes.within(element, hit))) return element;
    const layer = hits.find((hit) => {
      if (!hit || hit === document.body || hit === document.documentElement) return false;
      const other = hit.getBoundingClientRect();
      const clear =
        hit instanceof HTMLCanvasElement ||
        nodes.within(hit, element) ||
        getComputedStyle(hit).backgroundColor === "rgba(0, 0, 0, 0)";
      return clear && area(overlap(box, other)) > 0.9 * Math.max(area(box), area(other));
    });
    return layer ?? null;
  }

  /**
   * @param {Element} element
   * @param {Heard} heard
   */
  function factsOf(element, heard) {
    const target = receiver(element);
    const taker = target ?? element;
    const box = element.getBoundingClientRect();
    const style = getComputedStyle(taker);
    const events = [...(heard[nodes.idOf(taker)] ?? [])];
    const drawn = element.matches("canvas, svg");
    // A library often listens on its own wrapper.
    for (let outer = nodes.parentOf(taker); drawn && outer; outer = nodes.parentOf(outer)) {
      if (area(outer.getBoundingClientRect()) > 1.3 * area(box) || outer === document.body) break;
      events.push(...(heard[nodes.idOf(outer)] ?? []));
    }
    return {
      id: nodes.idOf(taker),
      kind: drawn ? element.localName : "area",
      description: up
        .use("names")
        .describe(drawn ? taker : element)
        .replace(drawn ? /^$/ : / ".*/, ""),
      code: `${element.getAttribute("aria-label") ?? ""} ${wording.code(element)}`,
      box: { x: box.x, y: box.y, width: box.width, height: box.height },
      covered: !target,
      cursor: style.cursor,
      holdsTouch: style.touchAction === "none",
      controls: drawn ? 0 : element.querySelectorAll(CONTROLS).length,
      events,
    };
  }

  /**
   * Whether an element paints anything of its own.
   * @param {Element} element
   */
  const painted = (element) =>
    looks.background(element) !== "" ||
    element.matches("img") ||
    [...element.childNodes].some((child) => child instanceof Text && child.data.trim());

  /**
   * A control inside a surface is in the way together with the panel that it sits on.
   * @param {Element} control
   * @param {Element} surface
   */
  function panelOf(control, surface) {
    const limit = area(surface.getBoundingClientRect()) / 2;
    let panel = control;
    for (let outer = nodes.parentOf(control); outer && outer !== surface; outer = nodes.parentOf(outer)) {
      if (area(outer.getBoundingClientRect()) < limit && painted(outer)) panel = outer;
    }
    return panel;
  }

  /** @param {DOMRect} box */
  const plain = ({ x, y, width, height }) => ({ x, y, width, height });

  return {
    /** @param {number} id */
    receiver: (id) => nodes.idOf(receiver(nodes.live(id)) ?? nodes.live(id)),
    /** @param {Heard} heard */
    candidates(heard) {
      const large = nodes.all("canvas, svg, div, section, main, table, article").filter((element) => {
        const { width, height } = element.getBoundingClientRect();
        if (element instanceof SVGSVGElement && element.ownerSVGElement) return false;
        return (
          width >= MIN_WIDTH && height >= MIN_HEIGHT && nodes.shown(element) && !element.closest("button, a[href]")
        );
      });
      /** @param {Element} element */
      const promising = (element) => {
        const { cursor, touchAction } = getComputedStyle(element);
        return (
          element.matches("canvas, svg") || heard[nodes.idOf(element)] || touchAction === "none" || cursor !== "auto"
        );
      };
      return large
        .filter(promising)
        .slice(0, 200)
        .map((element) => factsOf(element, heard));
    },
    /**
     * What lies over an element, in client coordinates: blocks take the pointer, veils only hide the view.
     * @param {number} id
     */
    obstacles(id) {
      const surface = nodes.live(id);
      const whole = surface.getBoundingClientRect();
      const [blocks, veils] = [/** @type {DOMRect[]} */ ([]), /** @type {DOMRect[]} */ ([])];
      let cover = "";
      for (const element of nodes.all("body *, :host *")) {
        const box = overlap(element.getBoundingClientRect(), whole);
        if (box.width < 1 || box.height < 1 || nodes.within(element, surface)) continue;
        if (blocks.some((block) => area(overlap(block, box)) >= area(box))) continue;
        if (nodes.within(surface, element)) {
          if (element.matches(CONTROLS) && looks.visible(element))
            blocks.push(panelOf(element, surface).getBoundingClientRect());
        } else if (spread(box, [0.05, 0.5, 0.95]).some(([x, y]) => nodes.at(x, y) === element)) {
          // The layers of a stack take turns at being on top.
          if (element instanceof HTMLCanvasElement && nodes.stack(element).some((layer) => layer === surface)) continue;
          blocks.push(box);
          if (area(box) > area(whole) / 2) cover ||= up.use("names").describe(element);
        } else if (getComputedStyle(element).pointerEvents === "none" && painted(element) && looks.visible(element)) {
          if (area(box) < area(whole) / 4) veils.push(box);
        }
      }
      return { blocks: blocks.map(plain), veils: veils.map(plain), cover, clip: up.use("queries").clip(id) };
    },
  };
});
