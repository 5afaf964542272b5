// What the tap knows about the page's objects. All of it goes when they do.
__underpaint.define("tap.store", () => {
  // Frames of one origin hand canvases, paths and gradients to one another, so they share a store.
  try {
    const shared = globalThis.document && parent !== window && Reflect.get(parent, "__underpaint")?.use("tap.store");
    if (shared) return shared;
  } catch {
    // The parent is of another origin.
  }

  /** @type {Tap.Store} */
  const store = {
    elements: new Set(),
    records: new WeakMap(),
    bitmaps: new WeakMap(),
    paths: new WeakMap(),
    gradients: new WeakMap(),
    ops: {
      moveTo: 0,
      lineTo: 1,
      bezierCurveTo: 2,
      quadraticCurveTo: 3,
      arc: 4,
      arcTo: 5,
      ellipse: 6,
      rect: 7,
      roundRect: 8,
      closePath: 9,
      beginPath: 10,
      fill: 11,
      stroke: 12,
      fillRect: 13,
      strokeRect: 14,
      clearRect: 15,
      text: 16,
      image: 17,
      pixels: 18,
      clip: 19,
      save: 20,
      restore: 21,
      translate: 22,
      scale: 23,
      rotate: 24,
      transform: 25,
      setTransform: 26,
      fillStyle: 27,
      strokeStyle: 28,
      lineWidth: 29,
      globalAlpha: 30,
      property: 31,
    },
    // How many numbers each operation takes in a log, its own code included.
    sizes: Uint8Array.of(
      3,
      3,
      7,
      5,
      7,
      6,
      9,
      5,
      6,
      1,
      1,
      3,
      2,
      5,
      5,
      5,
      6,
      10,
      5,
      3,
      1,
      1,
      3,
      3,
      2,
      7,
      7,
      2,
      2,
      2,
      2,
      3,
    ),
  };
  return store;
});
