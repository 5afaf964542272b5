// Private contexts and paths for measuring, whose calls bypass the tap's own patches.
__underpaint.define("tap.scratch", () => {
  /** @param {object} prototype */
  const unpatched = (prototype) => Object.create(null, Object.getOwnPropertyDescriptors(prototype));
  const [Canvas, NativePath] = [OffscreenCanvas, Path2D];
  const canvasMethods = unpatched(Canvas.prototype);
  const contextMethods = unpatched(OffscreenCanvasRenderingContext2D.prototype);
  const pathMethods = unpatched(NativePath.prototype);
  /** @type {OffscreenCanvasRenderingContext2D | undefined} */
  let shared;

  /** @type {Tap.Scratch} */
  const scratch = {
    create(size) {
      const canvas = Object.setPrototypeOf(new Canvas(size, size), canvasMethods);
      return Object.setPrototypeOf(canvas.getContext("2d", { willReadFrequently: true }), contextMethods);
    },
    context() {
      shared ??= scratch.create(1);
      return shared;
    },
    path: () => Object.setPrototypeOf(new NativePath(), pathMethods),
  };
  return scratch;
});
