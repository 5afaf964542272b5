// The module registry, first in every world. It holds on to the built-ins it needs,
// since in the main world and in workers the page may replace them later.
(() => {
  if ("__underpaint" in globalThis) return;
  const { apply } = Reflect;
  const { parse } = JSON;
  const { indexOf, slice } = String.prototype;
  /** @type {Record<string, Record<string, Function>>} */
  const modules = Object.create(null);

  /** A new document has no elements yet, except a blank one, which starts with an empty body. */
  function begun() {
    if (typeof document === "undefined" || !document.documentElement) return false;
    return document.URL !== "about:blank" || Boolean(document.body?.firstChild);
  }

  /** @type {Underpaint} */
  const up = {
    late: false,
    define(name, factory) {
      if (name in modules) return;
      up.late ||= begun();
      try {
        modules[name] = /** @type {Record<string, Function>} */ (factory(up));
      } catch (error) {
        // One broken module must neither stop the others nor show up as an error of the page.
        Reflect.defineProperty(modules, name, {
          get() {
            throw error;
          },
        });
      }
    },
    use: (/** @type {string} */ name) => /** @type {never} */ (modules[name]),
    call: (method, json) => up.invoke(method, parse(json)),
    invoke(method, args) {
      const dot = apply(indexOf, method, ["."]);
      const module = modules[apply(slice, method, [0, dot])];
      const target = module?.[apply(slice, method, [dot + 1])];
      if (!target) throw new Error(`${method} is not installed here`);
      return apply(target, module, args);
    },
    idOf: () => 0,
    node: () => null,
  };
  modules.kernel = {
    markLate() {
      up.late = true;
    },
  };
  Object.defineProperty(globalThis, "__underpaint", { value: up });
})();
