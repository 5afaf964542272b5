// Keeps, for the screen and for each render target, the draws since it was last cleared. A draw points at
// the state that it used and at the contents that it sampled, so the last frame can be drawn again at any time.
__underpaint.define("tap.webgl.passes", (up) => {
  const GL = WebGL2RenderingContext;
  const { slots } = up.use("tap.webgl.settings");
  const { BLEND, RASTERIZER_DISCARD, SCISSOR_TEST } = slots;
  const buffers = up.use("tap.webgl.buffers");
  const programs = up.use("tap.webgl.programs");
  const textures = up.use("tap.webgl.textures");
  /** The most draws that are kept for one target, and the bytes that a context's draws may hold on to. */
  const [MOST_DRAWS, CAP] = [10_000, 32 << 20];
  const DRAW_BYTES = 600;
  /** A target that is fed its own earlier frames is followed this far back. */
  const OLDEST = 2;
  /** @type {never[]} */
  const NONE = [];
  const resolved = Promise.resolve();
  /** @type {WeakMap<object, WebGLTap.Framebuffer>} */
  const framebuffers = new WeakMap();
  let [frame, isInTask] = [0, false];
  /** @type {unknown} */
  let frameTime;

  /** Numbers the frames. The callbacks of one frame share a time; in a worker each task is a frame. */
  function currentFrame() {
    if (isInTask) return frame;
    const time = globalThis.document?.timeline.currentTime ?? Number.NaN;
    if (time !== frameTime) frame++;
    [frameTime, isInTask] = [time, true];
    resolved.then(() => {
      isInTask = false;
    });
    return frame;
  }

  /** @type {(state: WebGLTap.State, surface: WebGLTap.Surface) => WebGLTap.Content} */
  function restart(state, surface) {
    const { context, screen } = state;
    const width = surface === screen ? context.drawingBufferWidth : surface.content.width;
    const height = surface === screen ? context.drawingBufferHeight : surface.content.height;
    const pass = textures.content(width, height, "pass");
    pass.frame = currentFrame();
    textures.replace(state, surface, pass);
    return pass;
  }

  /** Returns the pass that the next draw adds to. The browser clears the screen after it has shown a frame.
   * @type {(state: WebGLTap.State, surface: WebGLTap.Surface, isReplaced: boolean) => WebGLTap.Content} */
  function open(state, surface, isReplaced) {
    const pass = surface.content;
    const isFirst = pass.frame !== currentFrame();
    if (pass.kind !== "pass" || (isFirst && (isReplaced || (surface === state.screen && !state.keepsPicture))))
      return restart(state, surface);
    pass.frame = frame;
    if (pass.entries.length < MOST_DRAWS && state.passBytes < CAP) return pass;
    return Object.assign(restart(state, surface), { truncated: true });
  }

  /** @type {(state: WebGLTap.State, pass: WebGLTap.Content, entry: WebGLTap.Entry) => void} */
  function add(state, pass, entry) {
    const weight = DRAW_BYTES + Math.min(state.freshBytes, CAP / 4);
    state.freshBytes = 0;
    state.passBytes += weight;
    state.settingsShared = true;
    pass.weight += weight;
    pass.entries.push(entry);
  }

  /** @type {(settings: WebGLTap.Call[], slot: number) => boolean} */
  const isOn = (settings, slot) => settings[slot]?.[0] === "enable";

  /** @type {(state: WebGLTap.State, mask: number, settings: WebGLTap.Call[]) => void} */
  function clear(state, mask, settings) {
    const surface = state.drawFramebuffer.color;
    if (!surface) return;
    const pass = open(state, surface, false);
    const [, x, y, width, height] = settings[slots.scissor];
    const isWhole =
      !isOn(settings, SCISSOR_TEST) || (x <= 0 && y <= 0 && x + width >= pass.width && y + height >= pass.height);
    const clearsColor = isWhole && mask & GL.COLOR_BUFFER_BIT && settings[slots.colorMask][1];
    const target = clearsColor && pass.entries.length + Number(pass.truncated) > 0 ? restart(state, surface) : pass;
    add(state, target, { settings, mask, program: null });
  }

  /** @type {(state: WebGLTap.State, program: WebGLTap.Program, sampler: WebGLTap.Sampler) => WebGLTap.TextureUse} */
  function use(state, program, sampler) {
    const unit = programs.unitOf(program, sampler);
    const surface = state.textures[unit * 4 + sampler.target] ?? null;
    let content = sampler.isPlain2D && surface ? surface.content : null;
    if (content && content.age >= OLDEST && content.frame !== currentFrame())
      content = { ...textures.content(content.width, content.height, "pixels"), truncated: content.hasText };
    return { unit, surface, sampler: state.samplers[unit] ?? null, content, length: content?.entries.length ?? 0 };
  }

  // These two are apart from draw, whose every call would otherwise allocate the scope of their closures.
  /** @type {(state: WebGLTap.State, program: WebGLTap.Program, samplers: WebGLTap.Sampler[]) => WebGLTap.TextureUse[]} */
  const texturesOf = (state, program, samplers) => samplers.map((sampler) => use(state, program, sampler));

  /** @type {(state: WebGLTap.State, program: WebGLTap.Program, blocks: string[]) => WebGLTap.Draw["blocks"]} */
  const blocksOf = (state, program, blocks) =>
    blocks.map((_, at) => {
      const { buffer, range } = state.blocks[program.blockBindings[at] ?? 0] ?? {};
      return buffer && range ? { buffer, write: buffer.last, range } : null;
    });

  /** @type {UnderpaintModules["tap.webgl.passes"]["draw"]} */
  function draw(state, native, receiver, args, count) {
    const { program, settings } = state;
    const surface = state.drawFramebuffer.color;
    if (!surface || !program || isOn(settings, RASTERIZER_DISCARD)) return;
    program.layout ??= programs.layoutOf(state, program);
    const { samplers, blocks } = program.layout;
    const sampled = samplers.length ? texturesOf(state, program, samplers) : NONE;
    const isQuad = count <= 6;
    // Post-processing overwrites its targets without clearing them.
    const isCopy = isQuad && !isOn(settings, BLEND) && !isOn(settings, SCISSOR_TEST);
    const pass = open(state, surface, isCopy && sampled.some(({ length }) => length > 0));
    for (let at = 0; at < sampled.length; at++) {
      const { content, length } = sampled[at];
      if (content?.hasText) pass.hasText = true;
      if (content && length) pass.age = Math.max(pass.age, content.age + (content.frame === frame ? 0 : 1));
    }
    program.integersShared = true;
    add(state, pass, {
      settings,
      program,
      integers: program.integers,
      log: program.log,
      logged: program.logged,
      vertices: buffers.snapshot(state),
      textures: sampled,
      blocks: blocks.length ? blocksOf(state, program, blocks) : NONE,
      native,
      receiver,
      args,
      isQuad,
    });
  }

  /** A copy of a whole target holds the same draws. A copy of a part is not followed.
   * @type {(state: WebGLTap.State, to: WebGLTap.Surface | null, isWhole: (from: WebGLTap.Content) => boolean) => void} */
  function copy(state, to, isWhole) {
    const from = state.readFramebuffer.color?.content;
    if (!to || !from) return;
    const { width, height } = to === state.screen ? restart(state, to) : to.content;
    const isSame = isWhole(from) && width === from.width && height === from.height;
    const unknown = { ...textures.content(width, height, "pixels"), truncated: from.hasText };
    textures.replace(state, to, isSame ? { ...from, entries: from.entries.slice(), frame: currentFrame() } : unknown);
  }

  /** @type {(state: WebGLTap.State, target: number, attachment: number, surface: WebGLTap.Surface | null) => void} */
  function attach(state, target, attachment, surface) {
    const framebuffer = target === GL.READ_FRAMEBUFFER ? state.readFramebuffer : state.drawFramebuffer;
    if (attachment === GL.COLOR_ATTACHMENT0 && framebuffer.color !== state.screen) framebuffer.color = surface;
  }

  /** @param {WebGLTap.Watch} watch */
  function watchFramebuffers(watch) {
    watch("bindFramebuffer", (state, [target, object]) => {
      if (object && !framebuffers.has(object)) framebuffers.set(object, { color: null });
      const framebuffer = framebuffers.get(object) ?? { color: state.screen };
      if (target !== GL.READ_FRAMEBUFFER) state.drawFramebuffer = framebuffer;
      if (target !== GL.DRAW_FRAMEBUFFER) state.readFramebuffer = framebuffer;
    });
    watch("deleteFramebuffer", (state, [object]) => {
      if (framebuffers.get(object) === state.drawFramebuffer) state.drawFramebuffer = { color: state.screen };
      if (framebuffers.get(object) === state.readFramebuffer) state.readFramebuffer = { color: state.screen };
    });
    watch("framebufferTexture2D", (state, [target, attachment, face, texture, level]) =>
      attach(state, target, attachment, face === GL.TEXTURE_2D && !level ? textures.surfaceOf(texture) : null),
    );
    watch("framebufferTextureLayer", (state, [target, attachment]) => attach(state, target, attachment, null));
    watch("framebufferRenderbuffer", (state, [target, attachment, , renderbuffer]) =>
      attach(state, target, attachment, textures.surfaceOf(renderbuffer)),
    );
    watch("bindRenderbuffer", (state, [, object]) => {
      state.renderbuffer = textures.surfaceOf(object);
    });
    watch(["renderbufferStorage", "renderbufferStorageMultisample"], (state, args) => {
      const [width, height] = args.slice(-2).map(Math.trunc);
      if (state.renderbuffer) textures.replace(state, state.renderbuffer, textures.content(width, height, "empty"));
    });
  }

  /** @param {WebGLTap.Watch} watch */
  function watch(watch) {
    watchFramebuffers(watch);
    watch("clear", (state, [mask]) => clear(state, mask, state.settings));
    watch(["clearBufferfv", "clearBufferiv", "clearBufferuiv"], (state, [buffer, index, values, from = 0]) => {
      const name = buffer === GL.COLOR ? "clearColor" : buffer === GL.DEPTH ? "clearDepth" : "clearStencil";
      const mask = {
        clearColor: GL.COLOR_BUFFER_BIT,
        clearDepth: GL.DEPTH_BUFFER_BIT,
        clearStencil: GL.STENCIL_BUFFER_BIT,
      };
      if (index === 0)
        clear(state, mask[name], state.settings.with(slots[name], [name, ...values.slice(from, from + 4)]));
    });
    watch("clearBufferfi", (state, [, , depth, stencil]) => {
      const settings = state.settings.with(slots.clearDepth, ["clearDepth", depth]);
      clear(
        state,
        GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT,
        settings.with(slots.clearStencil, ["clearStencil", stencil]),
      );
    });
    watch("blitFramebuffer", (state, args) => {
      /** @param {WebGLTap.Content} from */
      const isWhole = ({ width, height }) =>
        [0, 0, width, height, 0, 0, width, height].every((edge, i) => edge === args[i]);
      if (args[8] & GL.COLOR_BUFFER_BIT) copy(state, state.drawFramebuffer.color, isWhole);
    });
    watch("copyTexSubImage2D", (state, [target, level, ...box]) => {
      /** @param {WebGLTap.Content} from */
      const isWhole = ({ width, height }) => [0, 0, 0, 0, width, height].every((edge, i) => edge === box[i]);
      if (level === 0) copy(state, textures.bound(state, target), isWhole);
    });
    watch("copyTexImage2D", (state, [target, level, , x, y, width, height]) => {
      const surface = level === 0 && textures.bound(state, target);
      if (!surface) return;
      textures.replace(state, surface, textures.content(width, height, "empty"));
      copy(state, surface, () => x === 0 && y === 0);
    });
  }

  return { draw, watch };
});
