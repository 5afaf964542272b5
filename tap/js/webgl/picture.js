// What a WebGL canvas shows, as a picture like that of a 2D canvas. Nothing here runs until a canvas is read.
__underpaint.define("tap.webgl", (up) => {
  const { grow } = up.use("tap.geometry");
  const replay = up.use("tap.webgl.replay");
  const texts = up.use("tap.webgl.texts");
  const objects = up.use("tap.webgl.objects");
  /** @type {WeakMap<WebGLTap.Content, {length: number, listsObjects: boolean, picture: Tap.Picture}>} */
  const pictures = new WeakMap();

  /** @type {(state: WebGLTap.State, listsObjects: boolean, picture: Tap.Picture) => void} */
  function fill(state, listsObjects, picture) {
    const replays = [];
    if (state.screen.content.hasText) {
      replays.push(replay.run(state, "texts"));
      picture.items = texts.find(replays[0]);
    }
    if (listsObjects) {
      const found = replay.run(state, "objects");
      const boxes = picture.items.map(({ bounds }) => grow(bounds, 2));
      picture.items = objects.find(found, boxes).concat(picture.items);
      replays.push(found);
    }
    picture.truncated ||= replays.some(({ truncated }) => truncated);
    picture.unread = [...new Set(replays.flatMap(({ unread }) => [...unread]))].join("; ");
  }

  /** @type {UnderpaintModules["tap.webgl"]["picture"]} */
  function picture(state) {
    const { context, screen, fault } = state;
    const pass = screen.content;
    // An engine's adapter names the objects better, and leaves only the texts to find.
    const listsObjects = !up.use("gl")?.hasAdapter(context.canvas);
    const known = pictures.get(pass);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = context;
    /** @type {Tap.Picture} */
    const made = { items: [], width, height, opaque: false, truncated: pass.truncated, weight: 0, unread: "" };
    if (context.isContextLost()) return { ...made, unread: "the WebGL context was lost" };
    if (fault) return { ...made, unread: fault };
    if (pass.kind === "pixels") return { ...made, unread: "a copy to the screen could not be followed" };
    if (known?.length === pass.entries.length && known.listsObjects === listsObjects) return known.picture;
    try {
      if (pass.entries.some(({ program }) => program)) fill(state, listsObjects, made);
    } catch (error) {
      made.unread = error instanceof Error ? error.message : String(error);
    }
    pictures.set(pass, { length: pass.entries.length, listsObjects, picture: made });
    return made;
  }

  return { picture };
});
