// Remembers how a target was when it was aimed at, and says what has changed since.
__underpaint.define("targets", (up) => {
  const nodes = up.use("nodes");
  const names = up.use("names");
  const CONTROLS =
    "a[href], button, input, select, textarea, [role=button], [role=link], [role=menuitem], [role=dialog], dialog";
  const SURFACES = "canvas, svg, iframe, html, body";
  /** @type {WeakMap<Element, Watch>} */
  const watches = new WeakMap();

  /** @param {number} value */
  const rounded = (value) => Math.round(value * 10) / 10;

  /** @param {Element} element */
  const sourceOfName = (element) =>
    element.matches(SURFACES)
      ? element.ariaLabel
      : `${element.ariaLabel} ${element.getAttribute("value")} ${element.getAttribute("title")} ${element.textContent}`;

  function lockHolder() {
    let holder = document.pointerLockElement;
    for (let inner = holder; inner; inner = nodes.shadowOf(inner)?.pointerLockElement ?? null) holder = inner;
    return holder;
  }

  /** @returns {Refusal} */
  const lockRefusal = () => ({
    change: "disabled",
    message: `the pointer is locked to ${names.describe(lockHolder())}: turn it with hover and "by", or press Escape`,
  });

  /** @param {Element} element */
  function layout(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const backing = element instanceof HTMLCanvasElement ? `${element.width}x${element.height}` : "";
    return { left, top, width, height, backing };
  }

  /**
   * A surface's own content changes as it is drawn on, so only a label given to it counts.
   * @param {Element} element
   * @param {boolean} fixed
   */
  const labelOf = (element, fixed) =>
    fixed || element.matches(SURFACES) || (!element.matches(CONTROLS) && element.querySelector("canvas"))
      ? (element.getAttribute("aria-label") ?? element.getAttribute("title") ?? "")
      : names.label(element);

  /**
   * @param {ReturnType<typeof layout>} was
   * @param {ReturnType<typeof layout>} now
   * @param {string} name
   * @returns {Refusal | null}
   */
  function displaced(was, now, name) {
    if (now.width + now.height === 0) return { change: "hidden", message: `${name} was hidden` };
    if (Math.abs(now.width - was.width) > 0.25 || Math.abs(now.height - was.height) > 0.25) {
      const [from, to] = [was, now].map((box) => `${rounded(box.width)}x${rounded(box.height)}`);
      return { change: "resized", message: `${name} was resized from ${from} to ${to}` };
    }
    if (now.backing !== was.backing) {
      return { change: "resized", message: `${name} was resized from ${was.backing} to ${now.backing} pixels` };
    }
    const [dx, dy] = [now.left - was.left, now.top - was.top];
    if (Math.hypot(dx, dy) > 0.25)
      return { change: "moved", message: `${name} moved by ${rounded(dx)},${rounded(dy)}` };
    return null;
  }

  /**
   * @param {Element} element
   * @param {boolean} byRef
   * @returns {Refusal | null}
   */
  function staleness(element, byRef) {
    const stale = byRef ? names.stale(element) : "";
    return stale ? { change: "relabelled", message: `the ref means something else now: ${stale}` } : null;
  }

  /**
   * A bar that stays put while the page scrolls under it.
   * @param {Element} hit
   */
  function isPinnedBar(hit) {
    for (let element = /** @type {Element | null} */ (hit); element; element = nodes.parentOf(element)) {
      if (/fixed|sticky/.test(getComputedStyle(element).position))
        return element.getBoundingClientRect().height < innerHeight / 2;
    }
    return false;
  }

  /**
   * Whether a client position lies outside a scroll container that holds the element.
   * @param {Element} element
   * @param {number} x
   * @param {number} y
   * @returns {boolean}
   */
  function isClipped(element, x, y) {
    const outer = nodes.parentOf(element);
    if (!outer || outer.matches("html, body") || getComputedStyle(element).position === "fixed") return false;
    const { left, top, right, bottom } = outer.getBoundingClientRect();
    const outside = x < left || x > right || y < top || y > bottom;
    return (outside && /auto|scroll/.test(getComputedStyle(outer).overflow)) || isClipped(outer, x, y);
  }

  /**
   * @param {Element} element
   * @param {boolean} byRef
   * @returns {Watch}
   */
  function observe(element, byRef) {
    const name = names.describe(element);
    const was = layout(element);
    const labels = [labelOf(element, false), labelOf(element, true)];
    const [title, source] = [element.getAttribute("title"), sourceOfName(element)];
    /**
     * Under the pointer a tooltip library takes a title away, and a style sheet shows a hint beside the name.
     * @param {string} before
     * @param {string} now
     */
    const isHoverEffect = (before, now) =>
      now === ""
        ? before === title
        : now.includes(before) &&
          element.matches(":hover") &&
          !element.matches("input, [aria-labelledby]") &&
          !element.shadowRoot &&
          sourceOfName(element) === source;
    const layers = element instanceof HTMLCanvasElement ? nodes.stack(element) : [];
    // Some apps listen on a wrapper and let the pointer fall through the canvas.
    const inert = getComputedStyle(element).pointerEvents === "none" && element.matches("canvas, svg");

    /** @type {Watch} */
    const watch = {
      element,
      name,
      changed(fixed) {
        if (!element.isConnected) return { change: "replaced", message: `${name} was replaced or removed` };
        const [before, now] = [labels[Number(fixed)], labelOf(element, fixed)];
        if (now !== before && (fixed || !isHoverEffect(before, now))) {
          return {
            change: "relabelled",
            message: `${name} was relabelled from ${JSON.stringify(before)} to ${JSON.stringify(now)}`,
          };
        }
        return fixed ? displaced(was, layout(element), name) : staleness(element, byRef && now === before);
      },
      receives(hit, fixed) {
        // A locked pointer is nowhere, and its events go to the element that holds the lock.
        const lock = lockHolder();
        if (lock)
          return nodes.within(lock, element) || nodes.within(element, lock) || layers.some((layer) => layer === lock);
        if (!hit) return false;
        if (hit === element || layers.some((layer) => layer === hit)) return true;
        if (nodes.within(element, hit)) {
          const control = fixed ? hit.closest(CONTROLS) : null;
          return !(hit instanceof HTMLIFrameElement) && (!control || nodes.within(control, element));
        }
        if (layers.length > 0 && up.use("overlays").passes(element, hit)) return true;
        if (inert) return nodes.within(hit, element);
        // A styled checkbox hides behind its own label.
        const label = hit.closest("label");
        return !fixed && label?.control === element && !hit.closest("a[href], button");
      },
      obstacle(x, y, fixed) {
        const hit = nodes.at(x, y);
        if (watch.receives(hit, fixed)) return null;
        if (lockHolder()) return lockRefusal();
        if (!nodes.shown(element)) return { change: "hidden", message: `${name} is hidden` };
        if (!hit) return { change: "hidden", message: `${name} is out of view`, scrollable: true };
        const moved = displaced(was, layout(element), name);
        if (moved) return moved;
        if (isClipped(element, x, y))
          return { change: "hidden", message: `${name} is scrolled out of view`, scrollable: true };
        if (nodes.within(hit, element)) {
          return {
            change: "covered",
            message: `${name} is cut off or covered by ${names.describe(hit)}`,
            scrollable: true,
          };
        }
        return {
          change: "covered",
          message: `${name} is covered by ${names.describe(hit)}`,
          scrollable: isPinnedBar(hit),
          overlay: layers.length > 0 ? up.use("overlays").candidate(element, x, y) : undefined,
        };
      },
    };
    return watch;
  }

  return {
    lockHolder,
    lockRefusal,
    /**
     * Starts watching an element. One named by a ref must still mean what it meant when it was last shown.
     * @param {number} id
     * @param {boolean} byRef
     * @returns {Refusal | null}
     */
    watch(id, byRef) {
      const element = nodes.live(id);
      const stale = staleness(element, byRef);
      if (stale) return stale;
      watches.set(element, observe(element, byRef));
      return null;
    },
    /** @param {number} id */
    of(id) {
      const watch = watches.get(nodes.node(id) ?? nodes.live(id));
      if (!watch) throw new Error("the element is not being watched");
      return watch;
    },
  };
});
