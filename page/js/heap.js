// Collects the objects that the page can reach, without running its getters. Main world.
// Closures are closed to scripts, so Go opens those of the functions that turn up, and passes their scopes back.
__underpaint.define("heap", (up) => {
  const { apply, getOwnPropertyDescriptor, ownKeys } = Reflect;
  const { isView } = ArrayBuffer;
  const { isArray } = Array;
  const isInChainOf = Object.prototype.isPrototypeOf;
  const [NativeMap, NativeSet] = [Map, Set];
  const [eachOfMap, eachOfSet] = [Map.prototype.forEach, Set.prototype.forEach];
  const { add, has } = Set.prototype;
  /** The most objects that one pass visits, and the most members that it takes of one list. */
  const [MOST_OBJECTS, MOST_MEMBERS] = [150_000, 20_000];

  /** @typedef {{seen: Set<object>, objects: object[], visited: number, functions: Function[]}} Search */

  /** @type {(search: Search, value: any) => void} */
  function reach({ seen, objects, functions }, value) {
    if (!value || (typeof value !== "object" && typeof value !== "function")) return;
    if (isView(value) || apply(has, seen, [value])) return;
    apply(add, seen, [value]);
    objects[objects.length] = value;
    if (typeof value === "function") functions[functions.length] = value;
  }

  /** @type {(search: Search, object: object) => void} */
  function visit(search, object) {
    if (isArray(object)) {
      // Vertex data is the bulk of a scene, and holds no objects.
      if (typeof getOwnPropertyDescriptor(object, 0)?.value === "number") return;
      for (let i = 0; i < object.length && i < MOST_MEMBERS; i++)
        reach(search, getOwnPropertyDescriptor(object, i)?.value);
      return;
    }
    const keys = ownKeys(object);
    for (let i = 0; i < keys.length; i++) {
      if (keys[i] !== "prototype") reach(search, getOwnPropertyDescriptor(object, keys[i])?.value);
    }
    /** @type {(value: unknown, key: unknown) => void} */
    const entry = (value, key) => {
      reach(search, key);
      reach(search, value);
    };
    if (object instanceof NativeMap) apply(eachOfMap, object, [entry]);
    else if (object instanceof NativeSet) apply(eachOfSet, object, [entry]);
  }

  return {
    /**
     * Starts a search from the globals and the elements, on which frameworks keep their state.
     * @param {number[]} canvases their ids
     * @returns the search, and then what may have listeners that lead to a renderer, likeliest first
     */
    start(canvases) {
      /** @type {Search} */
      const search = { seen: new NativeSet(), objects: [], visited: 0, functions: [] };
      const targets = [...canvases.map(up.node).filter(Boolean), window, document];
      for (const root of [...targets, ...document.querySelectorAll("*")]) reach(search, root);
      return [search, ...targets];
    },

    /**
     * Visits what is new, and returns some functions whose closures have not been opened.
     * @param {Search} search
     * @param {number} count how many functions
     * @param {unknown[]} found listeners, lists of scopes, and what bound functions hold
     */
    advance(search, count, ...found) {
      // What was just found goes before whatever the last pass had no room for.
      const [rest, unopened] = [search.objects.splice(search.visited), search.functions.splice(0)];
      for (const value of found) reach(search, value);
      for (const object of rest) search.objects[search.objects.length] = object;
      const end = search.visited + MOST_OBJECTS;
      while (search.visited < search.objects.length && search.visited < end) {
        try {
          visit(search, search.objects[search.visited++]);
        } catch {
          // A window of another origin, or a revoked proxy.
        }
      }
      // The browser's own functions have no closure, unless they are bound.
      const all = search.functions.concat(unopened).filter((candidate) => {
        try {
          return (
            !/\{ \[native code\] \}$/.test(apply(Function.prototype.toString, candidate, []).slice(-20)) ||
            /^bound /.test(getOwnPropertyDescriptor(candidate, "name")?.value ?? "")
          );
        } catch {
          return false;
        }
      });
      search.functions = all.slice(count);
      return all.slice(0, count);
    },

    /**
     * Passes the instances of a global constructor to a module's method.
     * @type {(search: Search, kind: string, method: string) => unknown}
     */
    finish(search, kind, method) {
      const { prototype } = Reflect.get(globalThis, kind);
      const instances = search.objects.filter((object) => {
        try {
          return apply(isInChainOf, prototype, [object]);
        } catch {
          return false;
        }
      });
      return up.invoke(method, [instances, kind]);
    },
  };
});
