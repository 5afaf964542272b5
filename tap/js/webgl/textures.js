// Follows what is uploaded to textures: the picture of a 2D canvas, or only the kind and name of an image.
__underpaint.define("tap.webgl.textures", (up) => {
  const GL = WebGL2RenderingContext;
  const { identity, narrow } = up.use("tap.geometry");
  const scenes = up.use("tap.scene");
  const sources = up.use("tap.sources");
  const { targets } = up.use("tap.webgl.programs");
  /** How many uploads into one texture are kept apart. */
  const DEEPEST = 256;
  /** @type {WeakMap<object, WebGLTap.Surface>} */
  const surfaces = new WeakMap();
  /** @type {WeakMap<WebGLTap.Content, Tap.Picture>} */
  const pictures = new WeakMap();

  /** @type {UnderpaintModules["tap.webgl.textures"]["content"]} */
  const content = (width, height, kind) => ({
    width,
    height,
    kind,
    name: "",
    hasText: false,
    upload: null,
    entries: [],
    frame: 0,
    age: 0,
    weight: 0,
    truncated: false,
  });

  /** @param {object | null} object */
  function surfaceOf(object) {
    if (!object) return null;
    let surface = surfaces.get(object);
    if (!surface) {
      surface = { object, content: content(0, 0, "empty"), repeats: true, isDeleted: false };
      surfaces.set(object, surface);
    }
    return surface;
  }

  /** @type {UnderpaintModules["tap.webgl.textures"]["bound"]} */
  const bound = (state, target) => (target === GL.TEXTURE_2D && state.textures[state.unit * 4]) || null;

  /** @type {UnderpaintModules["tap.webgl.textures"]["replace"]} */
  function replace(state, surface, next) {
    state.passBytes += next.weight - surface.content.weight;
    surface.content = next;
  }

  /** @param {WebGLTap.Content} held */
  function pictureOf(held) {
    let found = pictures.get(held);
    if (found) return found;
    const chain = [];
    for (let upload = held.upload; upload; upload = upload.earlier) chain.push(upload);
    const scene = scenes.create(held.width, held.height, chain.length === 1 && chain[0].picture.opaque);
    for (const { picture, matrix, box } of chain.reverse()) {
      scene.erase([box]);
      scene.place(picture, matrix, narrow(null, [box], null), 1, true, false);
    }
    found = scene.picture();
    pictures.set(held, found);
    return found;
  }

  /** @param {Tap.Foreign} source */
  function describe(source) {
    if (typeof source !== "object") return { kind: "pixels", name: "", picture: null };
    const picture = sources.streamed(source) ?? sources.readBack(source);
    if (picture) {
      const isRaw = picture.items.some(({ image }) => image && image.kind !== "image" && !image.origin);
      return { kind: isRaw && !hasText(picture) ? "pixels" : "drawing", name: "", picture };
    }
    const isStill = "naturalWidth" in source || source instanceof ImageBitmap;
    const kind = isStill ? "image" : "videoWidth" in source || "displayWidth" in source ? "video" : "pixels";
    return { kind, name: isStill ? sources.nameOf(source) : "", picture };
  }

  /** @param {Tap.Picture} picture */
  const hasText = (picture) => picture.items.some(({ label, image }) => label || image?.origin);

  /** Returns a texture's content after an upload to a box of it.
   * @type {(state: WebGLTap.State, before: WebGLTap.Content, source: Tap.Foreign, box: Tap.Box) => WebGLTap.Content} */
  function uploaded({ unpack }, before, source, box) {
    const { width, height } = before;
    const isWhole = box[0] <= 0 && box[1] <= 0 && box[2] >= width && box[3] >= height;
    const { kind, name, picture } = describe(source);
    const next = { ...content(width, height, kind), name };
    let earlier = isWhole ? null : before.upload;
    if (!earlier && !(picture && hasText(picture))) return next;
    if (earlier && earlier.depth >= DEEPEST)
      earlier = { picture: pictureOf(before), matrix: identity, box: [0, 0, width, height], earlier: null, depth: 0 };
    const shown = picture ?? scenes.create(width, height, false).picture();
    const [x, y] = [box[0] - unpack.skipPixels, box[1] - unpack.skipRows];
    const isFlipped = unpack.flipY && !(source instanceof ImageBitmap);
    const matrix = isFlipped ? [1, 0, 0, -1, x, y + shown.height] : [1, 0, 0, 1, x, y];
    const upload = { picture: shown, matrix, box, earlier, depth: (earlier?.depth ?? 0) + 1 };
    return { ...next, kind: "drawing", hasText: true, upload };
  }

  /** @param {Tap.Foreign} source */
  const sizeOf = (source) => [
    source.naturalWidth ?? source.videoWidth ?? source.displayWidth ?? source.width,
    source.naturalHeight ?? source.videoHeight ?? source.displayHeight ?? source.height,
  ];

  /** @type {UnderpaintModules["tap.webgl.textures"]} */
  const module = {
    content,
    surfaceOf,
    bound,
    replace,
    pictureOf,

    watch(watch) {
      watch("activeTexture", (state, [unit]) => {
        if (unit >= GL.TEXTURE0 && unit < GL.TEXTURE0 + 256) state.unit = unit - GL.TEXTURE0;
      });
      watch("bindTexture", (state, [target, object]) => {
        const index = targets.indexOf(target);
        if (index >= 0) state.textures[state.unit * 4 + index] = surfaceOf(object);
      });
      watch("bindSampler", (state, [unit, sampler]) => {
        if (unit < 256) state.samplers[unit] = sampler;
      });
      watch("pixelStorei", ({ unpack }, [name, value]) => {
        if (name === GL.UNPACK_FLIP_Y_WEBGL) unpack.flipY = Boolean(value);
        else if (name === GL.UNPACK_SKIP_PIXELS) unpack.skipPixels = value;
        else if (name === GL.UNPACK_SKIP_ROWS) unpack.skipRows = value;
      });
      watch(["texParameteri", "texParameterf"], (state, [target, name, value]) => {
        const surface = name === GL.TEXTURE_WRAP_S && bound(state, target);
        if (surface) surface.repeats = value === GL.REPEAT;
      });
      watch("texStorage2D", (state, [target, , , width, height]) => {
        const surface = bound(state, target);
        if (surface) replace(state, surface, content(width, height, "empty"));
      });
      watch("compressedTexImage2D", (state, [target, level, , width, height]) => {
        const surface = level === 0 && bound(state, target);
        if (surface) replace(state, surface, content(width, height, "image"));
      });
      watch("texImage2D", (state, args) => {
        const surface = args[1] === 0 && bound(state, args[0]);
        if (!surface) return;
        const source = args[args.length < 9 ? 5 : 8];
        const [width, height] = args.length < 9 ? sizeOf(source) : args.slice(3, 5).map(Math.trunc);
        const blank = content(width, height, "empty");
        replace(state, surface, source ? uploaded(state, blank, source, [0, 0, width, height]) : blank);
      });
      watch("texSubImage2D", (state, args) => {
        const surface = args[1] === 0 && bound(state, args[0]);
        const [, , x, y] = args;
        const source = args[args.length < 9 ? 6 : 8];
        if (!surface || source === null) return;
        const [width, height] = args.length < 9 ? sizeOf(source) : args.slice(4, 6);
        replace(state, surface, uploaded(state, surface.content, source, [x, y, x + width, y + height]));
      });
      watch(["deleteTexture", "deleteRenderbuffer"], (state, [object]) => {
        const surface = surfaceOf(object);
        if (!surface) return;
        surface.isDeleted = true;
        replace(state, surface, content(0, 0, "empty"));
      });
    },
  };
  return module;
});
