// What a WebGL canvas shows, as a picture like that of a 2D canvas. Nothing here runs until a canvas is read.
__underpaint.define("tap.webgl", (up) => {
  const { grow, touches } = up.use("tap.geometry");
  const replay = up.use("tap.webgl.replay");
  const texts = up.use("tap.webgl.texts");
  const regions = up.use("tap.webgl.regions");
  const letters = up.use("tap.webgl.letters");
  const objects = up.use("tap.webgl.objects");
  /** @type {WeakMap<WebGLTap.Content, {length: number, listsObjects: boolean, picture: Tap.Picture}>} */
  const pictures = new WeakMap();

  /** @param {unknown} error */
  const messageOf = (error) => (error instanceof Error ? error.message : String(error));

  /** @type {(run: WebGLTap.Run, hasText: boolean, listsObjects: boolean, picture: Tap.Picture) => void} */
  function fill(run, hasText, listsObjects, picture) {
    const replays = [];
    if (hasText) {
      replays.push(run("texts"));
      picture.items = texts.find(replays[0]);
    }
    if (listsObjects) {
      const found = run("objects");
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
      if ((pass.hasText || listsObjects) && pass.entries.some(({ program }) => program))
        replay.borrow(state, (run) => fill(run, pass.hasText, listsObjects, made));
    } catch (error) {
      made.unread = messageOf(error);
    }
    pictures.set(pass, { length: pass.entries.length, listsObjects, picture: made });
    return made;
  }

  /** Whether a pass, or one that it samples, draws with a texture that could be a font.
   * @type {(pass: WebGLTap.Content, seen?: Set<WebGLTap.Content>) => boolean} */
  function samplesImages(pass, seen = new Set()) {
    if (seen.has(pass)) return false;
    seen.add(pass);
    /** @param {WebGLTap.TextureUse} use */
    const isImage = ({ content }) =>
      content?.kind === "pass"
        ? samplesImages(content, seen)
        : content && !["empty", "drawing"].includes(content.kind) && Math.min(content.width, content.height) > 16;
    return pass.entries.some((entry) => entry.program && entry.textures.some(isImage));
  }

  /** @type {UnderpaintModules["tap.webgl"]["unreadLetters"]} */
  function unreadLetters(state, known) {
    if (state.fault || state.context.isContextLost() || !samplesImages(state.screen.content)) return "";
    try {
      const found = replay.borrow(state, (run) => run("objects"));
      const marks = [...letters.find(regions.find(found, []).regions, found)];
      // An adapter that knows one text in a font knows them all.
      const explained = marks.filter(({ box }) => known.some((text) => touches(text, box)));
      const fonts = new Set(explained.map(({ id }) => found.sources[id].content));
      if (marks.some(({ id }) => !fonts.has(found.sources[id].content))) return letters.reason;
      return [...found.unread].join("; ");
    } catch (error) {
      return messageOf(error);
    }
  }

  return { picture, unreadLetters };
});
