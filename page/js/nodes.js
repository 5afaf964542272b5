// Node ids, and DOM queries that see through shadow roots. Isolated world.
__underpaint.define("nodes", (up) => {
  /** @type {WeakMap<Node, number>} */
  const ids = new WeakMap();
  /** @type {Map<number, WeakRef<Node>>} */
  const known = new Map();
  const collected = new FinalizationRegistry((/** @type {number} */ id) => known.delete(id));
  /** @type {WeakMap<Element, ShadowRoot>} */
  const closedRoots = new WeakMap();
  let lastId = 0;

  /**
   * @param {Document | ShadowRoot} root
   * @param {string} selector
   * @param {Element[]} found
   */
  function collect(root, selector, found) {
    for (const element of root.querySelectorAll("*")) {
      if (element.matches(selector)) found.push(element);
      const shadow = nodes.shadowOf(element);
      if (shadow) collect(shadow, selector, found);
    }
    return found;
  }

  /**
   * @param {Element} element
   * @returns {number} the z-index of the nearest ancestor that has one
   */
  function layer(element) {
    const z = Number.parseInt(getComputedStyle(element).zIndex, 10);
    const parent = nodes.parentOf(element);
    return Number.isNaN(z) ? (parent ? layer(parent) : 0) : z;
  }

  /** @type {NodesModule & {addClosedRoot(root: ShadowRoot): void}} */
  const nodes = {
    idOf(node) {
      let id = ids.get(node);
      if (!id) {
        id = ++lastId;
        ids.set(node, id);
        known.set(id, new WeakRef(node));
        collected.register(node, id);
      }
      return id;
    },
    node: (id) => /** @type {Element | undefined} */ (known.get(id)?.deref()) ?? null,
    live(id) {
      const element = nodes.node(id);
      if (!element?.isConnected) throw new Error("underpaint: detached");
      return element;
    },
    addClosedRoot(root) {
      closedRoots.set(root.host, root);
    },
    shadowOf: (element) => element.shadowRoot ?? closedRoots.get(element) ?? null,
    parentOf(element) {
      const parent = element.assignedSlot ?? element.parentNode;
      if (parent instanceof ShadowRoot) return parent.host;
      return parent instanceof Element ? parent : null;
    },
    within(outer, inner) {
      let element = inner;
      while (element && element !== outer) element = nodes.parentOf(element);
      return element !== null;
    },
    all: (selector) => collect(document, selector, []),
    at(x, y) {
      let element = document.elementFromPoint(x, y);
      while (element) {
        const inner = nodes.shadowOf(element)?.elementFromPoint(x, y);
        if (!inner || inner === element || inner.getRootNode() !== nodes.shadowOf(element)) break;
        element = inner;
      }
      return element;
    },
    focused() {
      let element = document.activeElement;
      for (let inner = element; inner; inner = nodes.shadowOf(inner)?.activeElement ?? null) element = inner;
      return element;
    },
    shown(element) {
      const box = element.getBoundingClientRect();
      return box.width + box.height > 0 && element.checkVisibility({ visibilityProperty: true });
    },
    stack(canvas) {
      const box = canvas.getBoundingClientRect();
      const sides = /** @type {const} */ (["left", "top", "right", "bottom"]);
      const layers = nodes.all("canvas").filter((other) => {
        const place = other.getBoundingClientRect();
        return sides.every((side) => Math.abs(place[side] - box[side]) <= 2) && nodes.shown(other);
      });
      return /** @type {HTMLCanvasElement[]} */ (layers.sort((a, b) => layer(a) - layer(b)));
    },
    contentSize(element) {
      const style = getComputedStyle(element);
      /** @param {string[]} properties */
      const sum = (...properties) =>
        properties.reduce((total, name) => total + (Number.parseFloat(style.getPropertyValue(name)) || 0), 0);
      /**
       * @param {string} size
       * @param {number} client the padding box less any scroll bar, rounded
       * @param {string} near
       * @param {string} far
       */
      const extent = (size, client, near, far) => {
        const padding = sum(`padding-${near}`, `padding-${far}`);
        const frame =
          style.boxSizing === "border-box" ? padding + sum(`border-${near}-width`, `border-${far}-width`) : 0;
        const exact = sum(size) - frame;
        const scrolls = client > 0 && element !== document.documentElement && exact - (client - padding) > 1;
        return scrolls ? client - padding : exact;
      };
      if (element instanceof SVGGraphicsElement && element.ownerSVGElement) return { width: 0, height: 0 };
      return {
        width: extent("width", element.clientWidth, "left", "right"),
        height: extent("height", element.clientHeight, "top", "bottom"),
      };
    },
    notify(topic, data) {
      Reflect.get(globalThis, "__underpaintNotify")?.(JSON.stringify({ topic, data }));
    },
  };

  up.idOf = nodes.idOf;
  up.node = nodes.node;
  up.use("bridge").serve("isolated", (method) => ["nodes.idOf", "nodes.node", "nodes.addClosedRoot"].includes(method));
  return nodes;
});
