// What the tap knows about the page's objects. All of it goes when they do.
__underpaint.define("tap.store", () => {
  // Frames of one origin hand canvases, paths and gradients to one another, so they share a store.
  try {
    const shared = globalThis.document && parent !== window && Reflect.get(parent, "__underpaint")?.use("tap.store");
    if (shared) return shared;
  } catch {
    // The parent is of another origin.
  }

  /** The operations of a log, and how many numbers follow each one's code. */
  const operands = {
    // Those before beginPath extend the path.
    moveTo: 2,
    lineTo: 2,
    bezierCurveTo: 6,
    quadraticCurveTo: 4,
    arc: 6,
    arcTo: 5,
    ellipse: 8,
    rect: 4,
    roundRect: 5,
    closePath: 0,
    beginPath: 0,
    // Those from here to clip draw.
    plainFill: 0,
    plainStroke: 0,
    fill: 2,
    stroke: 1,
    fillRect: 4,
    strokeRect: 4,
    clearRect: 4,
    text: 5,
    image: 9,
    pixels: 7,
    clip: 2,
    // The rest change the state.
    save: 0,
    restore: 0,
    translate: 2,
    scale: 2,
    rotate: 1,
    transform: 6,
    setTransform: 6,
    fillStyle: 1,
    strokeStyle: 1,
    lineWidth: 1,
    globalAlpha: 1,
    property: 2,
  };

  /** Lets a subclass add its private field to another's object. */
  class Existing {
    /** @param {object} object */
    constructor(object) {
      // biome-ignore lint/correctness/noConstructorReturn: that is its purpose.
      return object;
    }
  }

  /** A page may make thousands of paths a second. A private field, which it cannot see, leaves less garbage than a WeakMap. */
  class PathField extends Existing {
    /** @type {Tap.Path | string | undefined} */
    #path;

    /** @type {Tap.Store["paths"]} */
    static map = {
      get: (native) => (#path in native ? native.#path : undefined),
      set(native, path) {
        (#path in native ? native : new PathField(native)).#path = path;
      },
    };
  }

  /** @type {Tap.Store} */
  const store = {
    elements: new Set(),
    records: new WeakMap(),
    bitmaps: new WeakMap(),
    files: new WeakMap(),
    objectFiles: new Map(),
    paths: PathField.map,
    gradients: new WeakMap(),
    pathCalls: Object.keys(operands).slice(0, Object.keys(operands).indexOf("roundRect")),
    // Starting from a copy keeps the object in the engine's fast form.
    ops: Object.assign({ ...operands }, Object.fromEntries(Object.keys(operands).map((name, code) => [name, code]))),
    sizes: Uint8Array.from(Object.values(operands), (count) => count + 1),
  };
  return store;
});
