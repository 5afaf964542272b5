// Draws the last frame again with the twins, into private targets, and reads back what is in front at each pixel.
__underpaint.define("tap.webgl.replay", (up) => {
  const GL = WebGL2RenderingContext;
  const { slots } = up.use("tap.webgl.settings");
  const { kinds, blends, scale } = up.use("tap.webgl.shader");
  const devices = up.use("tap.webgl.device");
  const twins = up.use("tap.webgl.twins");
  const inputs = up.use("tap.webgl.inputs");
  const targets = up.use("tap.webgl.targets");
  const masks = up.use("tap.webgl.masks");
  /** The pixels of all the targets of one replay, and the ids that fit a tag. */
  const [MOST_PIXELS, MOST_IDS] = [32 << 20, 1 << 18];
  /** The alpha at which a surface hides a text, and at which it is an object itself. */
  const COVERS = { texts: 0.9, objects: 0.25 };
  const NO_BLEND = ["disable", GL.BLEND];
  const ALL_CHANNELS = ["colorMask", true, true, true, true];

  /** @param {WebGLTap.Call[]} settings */
  function blendOf(settings) {
    const [, from, to] = settings[slots.blendFuncSeparate];
    const isOff = settings[slots.BLEND][0] === "disable" || (from === GL.ONE && to === GL.ZERO);
    const blend = isOff ? blends.none : from === GL.ONE ? blends.premultiplied : blends.straight;
    return { blend, covers: isOff || (to === GL.ONE_MINUS_SRC_ALPHA && from !== GL.DST_COLOR) };
  }

  /** @param {WebGLTap.Call[]} settings */
  const writesColor = (settings) => settings[slots.colorMask].slice(1, 4).some(Boolean);

  /** The colour bit, if an entry clears all of that by itself.
   * @param {WebGLTap.Entry | undefined} entry */
  const clearedBy = (entry) =>
    entry && !entry.program && entry.settings[slots.SCISSOR_TEST][0] !== "enable" && writesColor(entry.settings)
      ? entry.mask & GL.COLOR_BUFFER_BIT
      : 0;

  class Replay {
    /** @type {WebGLTap.Source[]} */ sources = [{ content: null, testsDepth: false }];
    /** @type {Set<string>} */ unread = new Set();
    /** @type {Map<WebGLTap.Content, Map<number, WebGLTexture>>} */ rendered = new Map();
    /** @type {Map<WebGLTap.Call[], WebGLTap.Call[]>} */ adjusted = new Map();
    /** @type {WebGLTexture | null} */ blank = null;
    pixels = 0;
    truncated = false;

    /** @param {WebGLTap.State} state @param {WebGLTap.Device} device @param {"texts" | "objects"} goal */
    constructor(state, device, goal) {
      this.state = state;
      this.device = device;
      this.goal = goal;
      this.setInputs = inputs.create(state, device, this.unread);
      this.maskOf = goal === "texts" ? masks.create(state, device) : null;
    }

    /** @param {WebGLTap.Call[]} settings */
    apply(settings) {
      let own = this.adjusted.get(settings);
      if (!own) {
        own = settings.slice();
        own[slots.BLEND] = NO_BLEND;
        if (writesColor(settings)) own[slots.colorMask] = ALL_CHANNELS;
        this.adjusted.set(settings, own);
      }
      this.device.set(own);
    }

    /** Whether a render target that a draw samples is replayed too. One that a mesh samples is a shadow map
     * or the like, unless it holds text, and one that is added to the picture is a glow.
     * @type {(draw: WebGLTap.Draw, use: WebGLTap.TextureUse) => boolean} */
    follows({ isQuad, settings }, { content, length }) {
      if (!content || !length || !blendOf(settings).covers) return false;
      return (
        (this.goal === "texts" && content.hasText) ||
        ((isQuad || !this.testsDepth(settings)) && this.goal === "objects")
      );
    }

    /** @param {WebGLTap.Call[]} settings */
    testsDepth(settings) {
      return settings[slots.DEPTH_TEST][0] === "enable" && settings[slots.depthFunc][1] !== GL.ALWAYS;
    }

    /** Returns the texture for a sampler, and its slot for the twin.
     * @type {(draw: WebGLTap.Draw, use: WebGLTap.TextureUse, isFollowed: boolean) => [WebGLTexture | null, number, number]} */
    substitute(draw, use, isFollowed) {
      const { content, surface, length } = use;
      const own = surface && !surface.isDeleted ? surface.object : null;
      if (!content) return [own, 0, 0];
      if (content.truncated) this.truncated = true;
      if (!isFollowed) {
        if (content.hasText) this.unread.add("a shader's use of a texture with text could not be followed");
        return [own, 0, 0];
      }
      const target = this.follows(draw, use) && this.rendered.get(content)?.get(length);
      if (target) {
        const [, , , width, height] = draw.settings[slots.viewport];
        const isCopy =
          !this.testsDepth(draw.settings) || Math.abs(content.width / content.height - width / height) < 0.02;
        return [target, isCopy ? kinds.forwardedPass : kinds.pass, 0];
      }
      // The texture holds something else by now, and its text is found through the mask alone.
      if (content.upload && !this.maskOf && content !== surface?.content) return [this.clearTexture(), 0, 0];
      const mask = content.upload && this.maskOf?.(content);
      if (content.upload && this.maskOf && !mask) this.truncated = true;
      // The smallest textures hold a colour, a ramp or data.
      const isImage =
        !this.maskOf && !["empty", "pass"].includes(content.kind) && Math.min(content.width, content.height) > 4;
      if (!mask && !isImage) return [own, 0, 0];
      const id = this.sources.push({ content, testsDepth: this.testsDepth(draw.settings) }) - 1;
      return mask ? [mask, kinds.mask, id] : [own, kinds.image, id];
    }

    clearTexture() {
      const { gl, createTexture, defer } = this.device;
      const texture =
        this.blank ??
        createTexture(() => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, null));
      if (!this.blank) defer(() => gl.deleteTexture(texture));
      this.blank = texture;
      return texture;
    }

    /** @param {WebGLTap.Draw} draw */
    draw(draw) {
      const { gl } = this.device;
      const { program, settings } = draw;
      const twin = twins.of(gl, program);
      if (!twin) return void this.unread.add("a shader could not be followed");
      if (this.sources.length + draw.textures.length >= MOST_IDS) {
        this.truncated = true;
        return;
      }
      const chosen = draw.textures.map((use, at) => this.substitute(draw, use, !twin.unfollowed.has(at)));
      const values = chosen.flatMap(([texture, kind, id], at) => {
        const { unit, sampler, surface, content } = draw.textures[at];
        const isOwn = kind <= kinds.image;
        this.device.bindTexture(unit, program.layout?.samplers[at].target ?? 0, texture, isOwn ? sampler : null);
        return [
          kind,
          id,
          (content?.width ?? 1) * (kind === kinds.mask && surface?.repeats ? -1 : 1),
          content?.height ?? 1,
        ];
      });
      this.apply(settings);
      this.setInputs(draw, twin);
      const { blend, covers } = blendOf(settings);
      const id = this.sources.push({ content: null, testsDepth: this.testsDepth(settings) }) - 1;
      const threshold = !writesColor(settings) ? 0 : covers ? COVERS[this.goal] : 2;
      if (values.length) gl.uniform4fv(twin.slots, values);
      gl.uniform4f(twin.draw, id, threshold, blend, chosen.some(([, kind]) => kind) ? 2 : 1);
      draw.native.apply(draw.receiver, draw.args);
    }

    /** @param {WebGLTap.Clear} clear */
    clear({ settings, mask }) {
      const [red, green, blue, alpha] = settings[slots.clearColor]
        .slice(1)
        .map((part) => Math.min(Math.max(part, 0), 1));
      const color = [red, green, blue].reduce((sum, part) => sum * 256 + Math.round(part * 255), 0);
      this.apply(settings.with(slots.clearColor, ["clearColor", color / scale, Math.round(alpha * 15) / scale, 0, 0]));
      this.device.gl.clear(mask);
    }

    /** Draws some entries into a target, after the passes that they sample, and leaves that target bound.
     * @type {(pass: WebGLTap.Content, entries: WebGLTap.Entry[], open: () => WebGLTap.Target) => WebGLTap.Target} */
    render({ width, height }, entries, open) {
      for (const entry of entries) {
        if (!entry.program) continue;
        for (const use of entry.textures)
          if (use.content && this.follows(entry, use)) this.renderSampled(use.content, use.length);
      }
      this.pixels += width * height;
      if (this.pixels > MOST_PIXELS) throw new Error("its frame has too many pixels to follow");
      const target = open();
      for (const entry of entries) {
        if (entry.program) this.draw(entry);
        else this.clear(entry);
      }
      return target;
    }

    /** Draws the first entries of a pass, unless that has been done.
     * @type {(pass: WebGLTap.Content, length: number) => void} */
    renderSampled(pass, length) {
      const known = this.rendered.get(pass) ?? new Map();
      if (known.has(length)) return;
      this.rendered.set(pass, known.set(length, null));
      const { texture } = this.render(pass, pass.entries.slice(0, length), () => {
        const target = targets.create(this.device, pass.width, pass.height);
        this.device.defer(target.release);
        return target;
      });
      known.set(length, texture);
    }

    /** What is drawn before the first text can hide one only through depth or the stencil.
     * @param {WebGLTap.Entry[]} entries */
    bearingOnTexts(entries) {
      const first = entries.findIndex((entry) => entry.program && entry.textures.some((use) => use.content?.hasText));
      const rest = entries.slice(Math.max(first, 0));
      /** @param {WebGLTap.Entry} entry */
      const looksBack = ({ program, settings }) =>
        program && (this.testsDepth(settings) || settings[slots.STENCIL_TEST][0] === "enable");
      return rest.some(looksBack) ? entries : rest;
    }
  }

  /** @type {UnderpaintModules["tap.webgl.replay"]["borrow"]} */
  function borrow(state, work) {
    const pass = state.screen.content;
    const { width, height, entries } = pass;
    const device = devices.open(state);
    try {
      return work((goal) => {
        const replay = new Replay(state, device, goal);
        const wanted = goal === "texts" ? replay.bearingOnTexts(entries) : entries;
        const target = replay.render(pass, wanted, () => targets.ofScreen(state, device, clearedBy(wanted[0])));
        const { pixels, bands } = targets.read(state, device, target, goal);
        const { sources, unread, truncated } = replay;
        if (device.gl.getError()) unread.add("a draw call could not be repeated");
        return { pixels, bands, width, height, sources, unread, truncated: truncated || pass.truncated };
      });
    } finally {
      device.restore();
    }
  }

  return { borrow };
});
