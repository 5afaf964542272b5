// Replaces native methods, accessors and constructors with ones of the same name, length and attributes.
__underpaint.define("tap.patch", () => {
  "use strict"; // So that `this` reaches the native as the page gave it.
  /** @type {(replacement: Function, native: Function) => any} */
  const withSignature = (replacement, native) =>
    Object.defineProperties(replacement, { name: { value: native.name }, length: { value: native.length } });

  const [origin, sinceOrigin] = [performance.timeOrigin, performance.now.bind(performance)];

  /** @type {Tap.Patch} */
  const patch = {
    now: () => origin + sinceOrigin(),

    replace(owner, replacements) {
      for (const [name, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(replacements))) {
        const native = Object.getOwnPropertyDescriptor(owner, name);
        if (set && native?.set) Object.defineProperty(owner, name, { set: withSignature(set, native.set) });
        else if (value && owner[name]) owner[name] = withSignature(value, owner[name]);
      }
    },

    around(owner, name, call) {
      const native = owner?.[name];
      if (!native) return;
      patch.replace(owner, {
        /** @param {any[]} args */
        [name](...args) {
          return call(native, this, args);
        },
      });
    },

    after(owner, name, note) {
      patch.around(owner, name, (native, self, args) => {
        const result = native.apply(self, args);
        note(self, args, result);
        return result;
      });
    },

    afterSet(owner, name, note) {
      const native = owner && Object.getOwnPropertyDescriptor(owner, name)?.set;
      if (!native) return;
      patch.replace(owner, {
        /** @param {any} value */
        set [name](value) {
          native.call(this, value);
          note(this, value);
        },
      });
    },

    afterNew(name, note) {
      const scope = /** @type {any} */ (globalThis);
      if (!scope[name]) return;
      scope[name] = new Proxy(scope[name], {
        construct(native, args, target) {
          const made = Reflect.construct(native, args, target);
          note(made, args);
          return made;
        },
      });
      scope[name].prototype.constructor = scope[name];
    },

    forward(native, self, args, from, to) {
      let passed = args;
      for (let i = from; i < to && i < args.length; i++) {
        const value = args[i];
        if (value === null || (typeof value !== "object" && typeof value !== "function")) continue;
        if (passed === args) passed = args.slice();
        passed[i] = {
          /** @param {string} hint */
          [Symbol.toPrimitive](hint) {
            args[i] = hint === "string" ? `${value}` : +value;
            return args[i];
          },
        };
      }
      native.apply(self, passed);
    },
  };
  return patch;
});
