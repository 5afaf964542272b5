// The refs that observations have shown, kept for the next connection to the same document. Main world.
//
// Each connection gets a new isolated world, so this is the only place where a ref can outlive one.
__underpaint.define("refs", (up) => {
  /** @type {Map<number, {element: WeakRef<Element>, meaning: unknown}>} */
  const refs = new Map();
  let last = 0;

  return {
    /**
     * @param {{id: number, ref: number, meaning: unknown}[]} entries
     * @param {number} highest the number of the last ref given out in the tab
     */
    write(entries, highest) {
      last = highest;
      for (const { id, ref, meaning } of entries) {
        const element = up.node(id);
        if (element) refs.set(ref, { element: new WeakRef(element), meaning });
      }
      for (const [ref, { element }] of refs) if (!element.deref()) refs.delete(ref);
    },
    read() {
      const entries = [...refs].flatMap(([ref, { element, meaning }]) => {
        const node = element.deref();
        return node ? [{ id: up.idOf(node), ref, meaning }] : [];
      });
      return { entries, last };
    },
  };
});
