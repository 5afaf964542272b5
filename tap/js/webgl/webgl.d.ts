/** The data and the modules of the WebGL tap. */
declare namespace WebGLTap {
  type Foreign = Tap.Foreign;
  /** A method's name and its arguments. Never changed in place. */
  type Call = Foreign[];

  /** What is bound in one context, and what its canvas shows. */
  interface State {
    context: WebGL2RenderingContext;
    isWebGL2: boolean;
    keepsPicture: boolean;
    /** The calls that set the fixed-function state, by slot. The array is replaced once a draw shares it. */
    settings: Call[];
    settingsShared: boolean;
    program: Program | null;
    /** By target, apart from the index buffer, which belongs to the vertex array. */
    buffers: Map<number, Buffer | null>;
    blocks: ({ buffer: Buffer | null; range: number[] } | undefined)[];
    vertexArray: VertexArray;
    defaultVertexArray: VertexArray;
    unit: number;
    /** By four times the unit plus the index of the target. */
    textures: (Surface | null)[];
    samplers: (WebGLSampler | null)[];
    unpack: { flipY: boolean; skipPixels: number; skipRows: number };
    screen: Surface;
    drawFramebuffer: Framebuffer;
    readFramebuffer: Framebuffer;
    renderbuffer: Surface | null;
    /** Counts writes to buffers. */
    writes: number;
    /** Bytes held in copies of buffers, in lists of draws, and copied since the last draw. */
    bufferBytes: number;
    passBytes: number;
    freshBytes: number;
    /** The page's own errors, which a replay took from the context. */
    errors: number[];
    /** Why the record cannot be trusted, or "". */
    fault: string;
  }

  /** One write to a buffer. The first of a chain sets its size, and has no bytes if they are all zero. */
  interface Write {
    offset: number;
    bytes: Uint8Array | null;
    earlier: Write | null;
    size: number;
    /** Whether the chain holds every byte, and how much memory it takes. */
    isKept: boolean;
    weight: number;
  }
  interface Buffer {
    object: WebGLBuffer;
    last: Write | null;
  }
  /** A buffer as it was at one moment. */
  interface BufferUse {
    buffer: Buffer;
    write: Write | null;
  }
  interface Attribute {
    isEnabled: boolean;
    buffer: Buffer | null;
    pointer: Call | null;
    divisor: number;
  }
  interface Vertices {
    attributes: (BufferUse & { pointer: Call; divisor: number })[];
    index: BufferUse | null;
  }
  interface VertexArray {
    attributes: Attribute[];
    index: Buffer | null;
    snapshot: Vertices | null;
    /** State.writes at the snapshot. */
    writes: number;
  }

  interface Sampler {
    /** Such as "map" or "textures[3]". */
    name: string;
    /** Where its unit is: the uniform that names this element, and the one that names the whole array. */
    uniform: number;
    array: number;
    element: number;
    target: number;
    isPlain2D: boolean;
  }
  interface Layout {
    attributes: [string, number][];
    samplers: Sampler[];
    blocks: string[];
  }
  interface Program {
    object: WebGLProgram;
    vertex: string;
    fragment: string;
    indices: Map<string, number>;
    /** The last call for each integer uniform. The array is replaced once a draw shares it. */
    integers: Call[];
    integersShared: boolean;
    /** The records of the other uniforms, how many numbers they take, and where each uniform's last one is, or -1. */
    log: Float32Array;
    logged: number;
    latest: number[];
    blockBindings: number[];
    layout: Layout | null;
  }

  /** A texture, a renderbuffer or the screen. */
  interface Surface {
    object: Foreign;
    content: Content;
    repeats: boolean;
    isDeleted: boolean;
  }
  interface Framebuffer {
    color: Surface | null;
  }
  /** A picture that was uploaded into a part of a texture, on top of earlier ones. */
  interface Upload {
    picture: Tap.Picture;
    matrix: Tap.Matrix;
    box: Tap.Box;
    earlier: Upload | null;
    depth: number;
  }
  /** What a surface holds. Only the entries of a pass grow; all else is replaced. */
  interface Content {
    width: number;
    height: number;
    /** "empty", "drawing" for a 2D canvas, "pass" for what was drawn into it, or the kind of an image. */
    kind: string;
    name: string;
    hasText: boolean;
    upload: Upload | null;
    /** The draws and partial clears since the last whole clear. */
    entries: Entry[];
    frame: number;
    /** Through how many earlier frames its entries reach. */
    age: number;
    weight: number;
    truncated: boolean;
  }
  interface TextureUse {
    unit: number;
    surface: Surface | null;
    sampler: WebGLSampler | null;
    content: Content | null;
    /** How many entries the content had. */
    length: number;
  }
  interface Clear {
    settings: Call[];
    /** Bits, as clear takes them. */
    mask: number;
    program: null;
  }
  interface Draw {
    settings: Call[];
    program: Program;
    integers: Call[];
    log: Float32Array;
    logged: number;
    vertices: Vertices;
    /** One for each of the layout's samplers, and one for each of its blocks. */
    textures: TextureUse[];
    blocks: ((BufferUse & { range: number[] }) | null)[];
    native: Foreign;
    receiver: object;
    args: Foreign[];
    /** Whether it has no more vertices than a rectangle. */
    isQuad: boolean;
  }
  type Entry = Clear | Draw;

  /** What an id in a replayed picture stands for. */
  interface Source {
    content: Content | null;
    testsDepth: boolean;
  }
  /** A replayed picture: for each pixel from the bottom row up, its colour, tag, u and v, as shader.js packs them. */
  interface Replay {
    pixels: Float32Array;
    /** The first and the end row of each band that was read. Other rows hold nothing of use. */
    bands: number[][];
    width: number;
    height: number;
    sources: Source[];
    unread: Set<string>;
    truncated: boolean;
  }
  type Goal = "texts" | "objects";
  /** Replays the last frame. Its pixels last until the next replay. */
  type Run = (goal: Goal) => Replay;
  interface Target {
    /** What all of it was last read through. */
    outlet: WebGLBuffer | null;
    texture: WebGLTexture;
    framebuffer: WebGLFramebuffer;
    width: number;
    height: number;
    release(): void;
  }
  /** A text of a texture, with the box of texels that stands for it. */
  interface TextureLabel {
    label: Tap.Label;
    /** In the label's own coordinates, and in texels. */
    extent: Tap.Box;
    bounds: Tap.Box;
    isGlyph: boolean;
  }

  /** A context whose calls bypass the tap, and whose state can be put back. */
  interface Device {
    gl: Foreign;
    /** Applies the settings that differ from those in force. */
    set(settings: Call[]): void;
    bindTexture(unit: number, target: number, texture: WebGLTexture | null, sampler: WebGLSampler | null): void;
    /** Makes a texture that is sampled without filtering, and calls fill while it is bound. */
    createTexture(fill: () => void): WebGLTexture;
    defer(work: () => void): void;
    restore(): void;
  }
  interface Twin {
    object: WebGLProgram;
    /** By the index of the app's uniform. */
    locations: (WebGLUniformLocation | null)[];
    /** The uniforms that were last applied to it, as a draw has them. */
    integers: Call[];
    log: Float32Array | null;
    logged: number;
    slots: WebGLUniformLocation | null;
    draw: WebGLUniformLocation | null;
    /** The samplers that no rewritten call reads. */
    unfollowed: Set<number>;
  }
  type Note = (state: State, args: Foreign[], result: Foreign) => void;
  type Watch = (names: string | string[], note: Note) => void;
}

interface UnderpaintModules {
  "tap.webgl.settings": {
    slots: Record<string, number>;
    query(gl: Tap.Foreign): WebGLTap.Call[];
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.buffers": {
    createVertexArray(): WebGLTap.VertexArray;
    snapshot(state: WebGLTap.State): WebGLTap.Vertices;
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.uniforms": {
    indexOf(program: WebGLTap.Program, name: string): number;
    locate(location: object, program: WebGLTap.Program, name: string): void;
    /** The number by which write knows a method. */
    codeOf(name: string): number;
    write(
      state: WebGLTap.State,
      location: object,
      method: number,
      isTransposed: unknown,
      values: ArrayLike<number>,
      from: number,
      count: number,
    ): void;
    /** Gives the twin that is in use the uniforms that a draw had. */
    apply(gl: Tap.Foreign, twin: WebGLTap.Twin, draw: WebGLTap.Draw): void;
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.programs": {
    targets: number[];
    layoutOf(state: WebGLTap.State, program: WebGLTap.Program): WebGLTap.Layout;
    unitOf(program: WebGLTap.Program, sampler: WebGLTap.Sampler): number;
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.textures": {
    content(width: number, height: number, kind: string): WebGLTap.Content;
    surfaceOf(object: object | null): WebGLTap.Surface | null;
    bound(state: WebGLTap.State, target: number): WebGLTap.Surface | null;
    replace(state: WebGLTap.State, surface: WebGLTap.Surface, content: WebGLTap.Content): void;
    pictureOf(content: WebGLTap.Content): Tap.Picture;
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.passes": {
    draw(state: WebGLTap.State, native: Tap.Foreign, receiver: object, args: Tap.Foreign[], count: number): void;
    watch(watch: WebGLTap.Watch): void;
  };
  "tap.webgl.hot": {
    install(prototype: Tap.Foreign, natives: PropertyDescriptorMap, states: WeakMap<object, WebGLTap.State>): void;
  };
  "tap.webgl.contexts": {
    follow(canvas: Tap.Canvas, context: Tap.Foreign): WebGLTap.State;
    resized(canvas: Tap.Canvas): void;
    /** Whether the page has asked for any WebGL context. */
    isInUse(): boolean;
    stateOf(canvas: Tap.Canvas): WebGLTap.State | undefined;
    hasDrawn(canvas: Tap.Canvas): boolean;
    /** The context's own methods, bound to it, and its constants. */
    unpatched(context: object): Tap.Foreign;
  };
  "tap.webgl.shader": {
    kinds: { image: number; pass: number; forwardedPass: number; mask: number };
    blends: { none: number; straight: number; premultiplied: number };
    /** Scales a pixel's first two numbers to its 0xRRGGBB and its tag: id << 5 | isText << 4 | alpha. */
    scale: number;
    rewrite(
      vertex: string,
      fragment: string,
      samplers: string[],
    ): { vertex: string; sources: string[]; followed: Set<number> };
  };
  "tap.webgl.device": { open(state: WebGLTap.State): WebGLTap.Device };
  "tap.webgl.twins": {
    of(gl: Tap.Foreign, program: WebGLTap.Program): WebGLTap.Twin | null;
    link(
      gl: Tap.Foreign,
      vertex: string,
      layout: Omit<WebGLTap.Layout, "samplers">,
      fragment: string,
    ): WebGLProgram | null;
  };
  "tap.webgl.inputs": {
    create(
      state: WebGLTap.State,
      device: WebGLTap.Device,
      unread: Set<string>,
    ): (draw: WebGLTap.Draw, twin: WebGLTap.Twin) => void;
  };
  "tap.webgl.masks": {
    labelsOf(content: WebGLTap.Content): WebGLTap.TextureLabel[];
    create(state: WebGLTap.State, device: WebGLTap.Device): (content: WebGLTap.Content) => WebGLTexture | null;
  };
  "tap.webgl.replay": { borrow<T>(state: WebGLTap.State, work: (run: WebGLTap.Run) => T): T };
  /** The first two leave their target bound and clear, but for the buffers that the caller clears. The last takes one that is bound. */
  "tap.webgl.targets": {
    create(device: WebGLTap.Device, width: number, height: number): WebGLTap.Target;
    ofScreen(state: WebGLTap.State, device: WebGLTap.Device, cleared: number): WebGLTap.Target;
    read(
      state: WebGLTap.State,
      device: WebGLTap.Device,
      target: WebGLTap.Target,
      goal: WebGLTap.Goal,
    ): Pick<WebGLTap.Replay, "pixels" | "bands">;
  };
  "tap.webgl.texts": { find(replay: WebGLTap.Replay): Tap.Item[] };
  "tap.webgl.regions": {
    find(replay: WebGLTap.Replay, texts: Tap.Box[]): { regions: WebGLTap.Region[]; owners: Int32Array };
    trace(
      region: WebGLTap.Region,
      owners: Int32Array,
      width: number,
    ): { points: number[]; area: number; beyond: number }[];
  };
  "tap.webgl.objects": { find(replay: WebGLTap.Replay, texts: Tap.Box[]): Tap.Item[] };
  "tap.webgl.letters": {
    find(regions: WebGLTap.Region[], replay: WebGLTap.Replay): Set<WebGLTap.Region>;
    reason: string;
  };
  "tap.webgl": {
    picture(state: WebGLTap.State): Tap.Picture;
    /** Says why the canvas may show text that is in none of some boxes, or returns "". */
    unreadLetters(state: WebGLTap.State, known: Tap.Box[]): string;
  };
}

declare namespace WebGLTap {
  /** Connected pixels that one draw gave one look. */
  interface Region {
    /** Its number in the picture of owners, from 1. */
    number: number;
    id: number;
    box: Tap.Box;
    area: number;
    /** 0xRRGGBB, on average. */
    color: number;
    /** Row, first column and end column of each run, from the top. */
    runs: number[];
  }
}
