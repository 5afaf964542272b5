// Follows canvases and bitmaps: their contexts, their sizes, and pictures handed from one to another.
__underpaint.define("tap.surfaces", (up) => {
  const { identity, narrow } = up.use("tap.geometry");
  const { bitmaps, elements, records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const scenes = up.use("tap.scene");
  const recorder = up.use("tap.recorder");
  const sources = up.use("tap.sources");
  const element = globalThis.HTMLCanvasElement?.prototype;
  const collected = new FinalizationRegistry((/** @type {WeakRef<HTMLCanvasElement>} */ ref) => elements.delete(ref));

  /** @param {HTMLCanvasElement} canvas */
  function remember(canvas) {
    const ref = new WeakRef(canvas);
    elements.add(ref);
    collected.register(canvas, ref);
  }

  /** @param {Tap.Canvas} canvas */
  function resized(canvas) {
    const record = records.get(canvas);
    if (record?.webgl) up.use("tap.webgl.contexts").resized(canvas);
    if (record && !record.ticket && record.context !== "bitmaprenderer")
      recorder.reset(record, canvas.width, canvas.height);
  }

  for (const prototype of [element, OffscreenCanvas.prototype]) {
    patch.afterSet(prototype, "width", resized);
    patch.afterSet(prototype, "height", resized);
    patch.after(prototype, "getContext", (canvas, [kind], context) => {
      if (!context || records.get(canvas)?.context) return;
      if (prototype === element) remember(canvas);
      if (kind === "2d") recorder.ofContext(context);
      else recorder.of(canvas).context = typeof kind === "string" ? kind.replace("experimental-", "") : "";
      if (!recorder.of(canvas).context.startsWith("webgl")) return;
      const state = up.use("tap.webgl.contexts").follow(canvas, context);
      recorder.of(canvas).webgl = () => up.use("tap.webgl").picture(state);
    });
  }
  for (const name of ["setAttribute", "removeAttribute"]) {
    // These are inherited, so patching them here leaves other elements alone.
    patch.after(element, name, (canvas, [attribute]) => {
      if (typeof attribute === "string" && /^(width|height)$/i.test(attribute)) resized(canvas);
    });
  }
  patch.after(element, "transferControlToOffscreen", (canvas, _args, offscreen) => {
    remember(canvas);
    records.set(canvas, recorder.of(offscreen));
  });

  patch.after(OffscreenCanvas.prototype, "transferToImageBitmap", (canvas, _args, bitmap) => {
    const picture = sources.streamed(canvas);
    if (!picture) return;
    bitmaps.set(bitmap, picture);
    recorder.wipe(recorder.of(canvas));
  });

  patch.around(ImageBitmapRenderingContext.prototype, "transferFromImageBitmap", (native, context, args) => {
    const picture = args[0] instanceof ImageBitmap ? sources.picture(args[0]) : null;
    native.apply(context, args);
    const record = recorder.of(context.canvas);
    const { width, height } = picture ?? context.canvas;
    recorder.reset(record, width, height);
    if (picture) record.scene.place(picture, identity, narrow(null, [record.scene.box], null), 1, true, false);
  });

  /** The part of a picture that createImageBitmap took, at the bitmap's size.
   * @type {(picture: Tap.Picture, args: any[], bitmap: ImageBitmap) => Tap.Picture} */
  function crop(picture, args, bitmap) {
    const [x, y, width, height] =
      args.length >= 5 ? args.slice(1, 5).map(Number) : [0, 0, picture.width, picture.height];
    const [scaleX, scaleY] = [bitmap.width / Math.abs(width), bitmap.height / Math.abs(height)];
    const [left, top] = [Math.min(x, x + width) * scaleX, Math.min(y, y + height) * scaleY];
    const flipped = args[args.length >= 5 ? 5 : 1]?.imageOrientation === "flipY";
    const matrix = flipped ? [scaleX, 0, 0, -scaleY, -left, bitmap.height + top] : [scaleX, 0, 0, scaleY, -left, -top];
    const scene = scenes.create(bitmap.width, bitmap.height, picture.opaque);
    scene.place(picture, matrix, narrow(null, [scene.box], null), 1, true, false);
    return scene.picture();
  }

  patch.around(globalThis, "createImageBitmap", (native, self, args) => {
    const promise = native.apply(self, args);
    const picture = sources.streamed(args[0]);
    if (!picture) return promise;
    return promise.then((/** @type {ImageBitmap} */ bitmap) => {
      bitmaps.set(bitmap, crop(picture, args, bitmap));
      return bitmap;
    });
  });
  return {};
});
