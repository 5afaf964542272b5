// The private targets that a replay draws into, and the way back from them. A float target is slow both to make and
// to read, so the screen's is kept between readings that follow closely, and only rows with text are read for texts.
__underpaint.define("tap.webgl.targets", (up) => {
  const GL = WebGL2RenderingContext;
  const { slots } = up.use("tap.webgl.settings");
  const { scale } = up.use("tap.webgl.shader");
  const twins = up.use("tap.webgl.twins");
  /** For how many milliseconds the screen's target outlives a reading, and the side of a tile in pixels. */
  const [KEPT, TILE] = [5000, 16];
  const VERTEX = "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }";
  /** Has one fragment for each tile of a replayed picture, which says whether the tile holds text.
   * It looks at every fourth diagonal, which meets any stem or dash of four pixels. */
  const FRAGMENT = `precision highp float; uniform highp sampler2D picture; uniform vec2 size;
void main() {
  float found = 0.0;
  vec2 corner = floor(gl_FragCoord.xy) * ${TILE}.0 + 0.5;
  for (int y = 0; y < ${TILE}; y++) for (int x = 0; x < ${TILE}; x += 4)
    found = max(found, fract(texture2D(picture, (corner + vec2(x + y - y / 4 * 4, y)) / size).g * ${scale / 32}.0));
  gl_FragColor = vec4(step(0.5, found));
}`;
  /** By a context's screen, which a restored context replaces.
   * @type {WeakMap<WebGLTap.Surface, {target: WebGLTap.Target, timer: ReturnType<typeof setTimeout>}>} */
  const screens = new WeakMap();
  /** @type {WeakMap<WebGLTap.Surface, WebGLProgram | null>} */
  const finders = new WeakMap();
  /** Each replay's pixels take the place of the last one's, since fresh memory of this size is slow.
   * @type {WeakRef<Float32Array> | undefined} */
  let lastPixels;

  /** Settings under which a draw or a clear reaches all of a target.
   * @type {(state: WebGLTap.State, target: WebGLTap.Target) => WebGLTap.Call[]} */
  function plainSettings({ settings }, { width, height }) {
    const plain = settings.map((call) => (call[0] === "enable" ? ["disable", call[1]] : call));
    plain[slots.viewport] = ["viewport", 0, 0, width, height];
    plain[slots.colorMask] = ["colorMask", true, true, true, true];
    plain[slots.depthMask] = ["depthMask", true];
    plain[slots.stencilMask] = ["stencilMaskSeparate", GL.FRONT, 255];
    plain[slots.clearColor] = ["clearColor", 0, 0, 0, 0];
    plain[slots.clearDepth] = ["clearDepth", 1];
    plain[slots.clearStencil] = ["clearStencil", 0];
    return plain;
  }

  /** @type {UnderpaintModules["tap.webgl.targets"]["create"]} */
  function create(device, width, height) {
    const { gl } = device;
    const texture = device.createTexture(() =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, null),
    );
    const [framebuffer, depth] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    device.bindTexture(0, 0, null, null);
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
    function release() {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(depth);
      gl.deleteTexture(texture);
      gl.deleteBuffer(target.outlet);
    }
    /** @type {WebGLTap.Target} */
    const target = { texture, framebuffer, width, height, outlet: null, release };
    return target;
  }

  /** @type {UnderpaintModules["tap.webgl.targets"]["ofScreen"]} */
  function ofScreen(state, device, cleared) {
    const { screen } = state;
    const { width, height } = screen.content;
    const kept = screens.get(screen);
    clearTimeout(kept?.timer);
    const fits = kept?.target.width === width && kept.target.height === height;
    const target = fits ? kept.target : create(device, width, height);
    if (fits) {
      device.gl.bindFramebuffer(GL.FRAMEBUFFER, target.framebuffer);
      device.set(plainSettings(state, target));
      device.gl.clear((GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT) & ~cleared);
    } else kept?.target.release();
    const timer = setTimeout(() => screens.delete(screen) && state.screen === screen && target.release(), KEPT);
    screens.set(screen, { target, timer });
    return target;
  }

  /** Returns the first and the end row of each band of a target that holds text.
   * @type {(state: WebGLTap.State, device: WebGLTap.Device, picture: WebGLTap.Target) => number[][]} */
  function bandsWithText(state, device, picture) {
    const { gl } = device;
    if (!finders.has(state.screen))
      finders.set(state.screen, twins.link(gl, VERTEX, { attributes: [["corner", 0]], blocks: [] }, FRAGMENT));
    const program = finders.get(state.screen);
    if (!program) return [[0, picture.height]];
    const tiles = create(device, Math.ceil(picture.width / TILE), Math.ceil(picture.height / TILE));
    const [vertexArray, corners] = [gl.createVertexArray(), gl.createBuffer()];
    device.defer(() => {
      tiles.release();
      gl.deleteVertexArray(vertexArray);
      gl.deleteBuffer(corners);
    });
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, corners);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, "size"), picture.width, picture.height);
    device.bindTexture(0, 0, picture.texture, null);
    device.set(plainSettings(state, tiles));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const found = new Float32Array(tiles.width * tiles.height * 4);
    gl.readPixels(0, 0, tiles.width, tiles.height, gl.RGBA, gl.FLOAT, found);
    gl.bindFramebuffer(gl.FRAMEBUFFER, picture.framebuffer);
    /** @type {number[][]} */
    const bands = [];
    for (let row = 0; row < tiles.height; row++) {
      if (!found.subarray(row * tiles.width * 4, (row + 1) * tiles.width * 4).includes(1)) continue;
      // The tip of a stem may lie between the diagonals of the next tile.
      const from = Math.max(row * TILE - 3, 0);
      const continues = (bands.at(-1)?.[1] ?? -1) >= from;
      bands.push([continues ? bands.splice(-1)[0][0] : from, Math.min((row + 1) * TILE + 3, picture.height)]);
    }
    return bands;
  }

  /** Reads all of a target through a buffer, which in WebGL 2 takes a third of the time of reading it directly.
   * @type {(device: WebGLTap.Device, target: WebGLTap.Target, pixels: Float32Array) => void} */
  function readWhole({ gl }, target, pixels) {
    const isNew = !target.outlet;
    target.outlet ??= gl.createBuffer();
    gl.bindBuffer(GL.PIXEL_PACK_BUFFER, target.outlet);
    if (isNew) gl.bufferData(GL.PIXEL_PACK_BUFFER, pixels.byteLength, GL.STREAM_COPY);
    gl.readPixels(0, 0, target.width, target.height, GL.RGBA, GL.FLOAT, 0);
    gl.getBufferSubData(GL.PIXEL_PACK_BUFFER, 0, pixels);
    gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
  }

  /** @type {UnderpaintModules["tap.webgl.targets"]["read"]} */
  function read(state, device, target, goal) {
    const { width, height } = target;
    const bands = goal === "texts" ? bandsWithText(state, device, target) : [[0, height]];
    const kept = lastPixels?.deref();
    const pixels = kept?.length === width * height * 4 ? kept : new Float32Array(width * height * 4);
    lastPixels = new WeakRef(pixels);
    if (goal === "objects" && state.isWebGL2) {
      readWhole(device, target, pixels);
      return { pixels, bands };
    }
    for (const [from, to] of bands) {
      // What an earlier replay left beside a band must not pass for a part of its texts.
      for (const row of [from - 1, to]) if (row >= 0) pixels.fill(0, row * width * 4, (row + 1) * width * 4);
      device.gl.readPixels(0, from, width, to - from, GL.RGBA, GL.FLOAT, pixels.subarray(from * width * 4));
    }
    return { pixels, bands };
  }

  return { create, ofScreen, read };
});
