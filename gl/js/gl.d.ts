/** The types that the scene reader's modules share. */
declare namespace GL {
  /** An object that belongs to the page's engine, whose version is not known. */
  // biome-ignore lint/suspicious/noExplicitAny: engines are read by duck typing
  type Foreign = any;

  /** A 4x4 matrix in column-major order. */
  type Matrix = ArrayLike<number>;

  /** A rectangle in CSS pixels from the top left of the canvas's content box. */
  interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
  }

  /** All that the reader knows about one engine. */
  interface Adapter {
    engine: string;
    /** Listens for new renderers. It is called again whenever the page asks for a 3D context. */
    listen?(found: (renderer: Foreign) => void, canvas?: HTMLCanvasElement): void;
    /** Tells whether an arbitrary heap object is a renderer, without running its getters. */
    recognises(candidate: object): boolean;
    /** Starts to follow a renderer. heap is empty unless the renderer was found by a search. */
    follow(renderer: Foreign, heap: object[]): Source;
  }

  /** One renderer and what it last drew. */
  interface Source {
    canvas(): HTMLCanvasElement | undefined;
    /** Adds the objects on screen to model, and returns a caveat or "". It changes nothing. */
    describe(model: Model): string;
    /** Keeps what it shows now, for a canvas that it is copied to. place maps fractions of its canvas to those of the other. */
    freeze?(place: (part: Rect) => Rect): Source["describe"];
  }

  /** What an adapter fills in. */
  interface Model {
    width: number;
    height: number;
    /** Whether passes need their items, and whether those include undrawn ones. */
    wantsItems: boolean;
    wantsUndrawn: boolean;
    nodes: Node[];
    passes: Pass[];
    views: Rect[];
    /** Starts a pass over the graph under root. Passes over one root in one viewport share nodes. */
    begin(root: object, camera: Camera): void;
    /** Lists a drawable object, after any of its ancestors that are not listed yet. */
    add(branch: Branch): Node;
    /** Drops the childless nodes that cannot be called name. */
    narrow(name: string): void;
    /** Adds an item with default settings to the current pass. */
    draw(node: Node, shape: Shape, matrix: Matrix): Item;
  }

  /** An object in a graph, which is listed once it or a descendant is drawable. */
  interface Branch {
    source: object;
    parent: Branch | null;
    name: string;
    /** Another name that it answers to. */
    alias?: string;
    type: string;
    instance?: number;
    text?: string;
    interactive?: boolean;
    node?: Node;
  }

  /** A listed object. Nodes are in depth-first order. */
  interface Node {
    /** Its index plus one, which is its label in a raster. */
    label: number;
    parent: Node | null;
    source: object;
    /** Its index in an instanced mesh, or -1. */
    instance: number;
    view: number;
    name: string;
    alias: string;
    type: string;
    text: string;
    /** Whether the engine says that it has handlers of its own. */
    interactive: boolean;
    /** 0xRRGGBB, or -1. */
    color: number;
    /** Whether it draws anything itself, and if not, why. */
    drawn: boolean;
    reason: string;
    /** Whether it is drawn in a place that cannot be worked out. */
    unknown: boolean;
  }

  interface Camera {
    view: Matrix;
    projection: Matrix;
    /** 1 when the camera looks along +z, and -1 along -z. */
    forward: number;
    near: number;
    far: number;
    viewport: Rect;
    scissor: Rect | null;
    clearsDepth: boolean;
    clearsColor: boolean;
  }

  interface Pass extends Camera {
    /** In drawing order. */
    items: Item[];
  }

  /** A run of vertices. */
  interface Shape {
    positions: ArrayLike<number>;
    index: ArrayLike<number> | null;
    start: number;
    end: number;
    /** The lowest and highest vertex in use. */
    first: number;
    last: number;
    /** The centre of the bounding box, then its half sizes. */
    bounds: number[];
  }

  /**
   * A solid item hides what is behind it. A translucent one shows but hides nothing: glass, thin lines.
   * An undrawn one does not show, though the app's picking may still meet it.
   */
  type Coverage = "solid" | "translucent" | "undrawn";

  /** One draw call. */
  interface Item {
    node: Node;
    shape: Shape;
    matrix: Matrix;
    /** Whether matrix leads to view space rather than world space. */
    inView: boolean;
    mode: "triangles" | "segments" | "strip" | "loop" | "points";
    /** Which triangles show: 1 anticlockwise, -1 clockwise, 0 both. */
    facing: number;
    /** The width of a line or point in CSS pixels, at distance 1 if it shrinks with distance. */
    size: number;
    shrinks: boolean;
    coverage: Coverage;
    /** Whether it is known to take pointer events even where it does not show. */
    takesEvents: boolean;
    testsDepth: boolean;
    writesDepth: boolean;
    cutout: Cutout | null;
    /** Tells whether a point of the canvas is inside the item's mask. */
    clip: ((x: number, y: number) => boolean) | null;
    /** Sort keys for the adapter's use, most significant first. */
    rank: number;
    order: number;
    distance: number;
  }

  /** The parts of a surface that are left out: by a texture's clear pixels, or by clipping planes. */
  interface Cutout {
    /** Two or three numbers for each vertex, which are interpolated for `shows`. */
    values: ArrayLike<number>;
    size: 2 | 3;
    shows(u: number, v: number, w: number): boolean;
    also?: Cutout | null;
  }

  /** A grid of sample points, step CSS pixels apart, that starts at x, y. */
  interface Grid {
    x: number;
    y: number;
    columns: number;
    rows: number;
    step: number;
  }

  /** Who is in front at each sample. Arrays named for a tally are indexed by label. */
  interface Raster extends Grid {
    /** The frontmost solid. It is negative where that node takes events without showing. */
    solid: Int32Array;
    depth: Float32Array;
    /** The frontmost translucent node, or minus the frontmost undrawn one, in front of the solid. Empty until one is drawn. */
    translucent: Int32Array;
    translucentDepth: Float32Array;
    /** The node that last covered each sample, so that it is counted once. */
    lastLabel: Int32Array;
    /** Samples covered, hidden or not. */
    covered: Int32Array;
    /** Left, top, right and bottom sample: four numbers a label. */
    extent: Int32Array;
    /** The length and middle sample of the longest run. */
    longest: Int32Array;
    middle: Int32Array;
    /** A sample lost to another node. */
    lost: Int32Array;
    /** Bit 1: a triangle in the grid faces the camera. Bit 2: one faces away. */
    faces: Uint8Array;
    /** The things in the way that are not nodes. Their labels follow those of the nodes. */
    obstacles: string[];
  }

  /** How the triangles of one item are filled. */
  interface FillState {
    raster: Raster;
    /** x, y and depth of each vertex, in samples. */
    screen: Float64Array;
    /** The first sample at or after each vertex, as row << 16 | column. */
    cells: Int32Array;
    label: number;
    coverage: Coverage;
    takesEvents: boolean;
    /** Whether it is an uncut solid with ordinary depth, and nothing translucent has been drawn. */
    isSimple: boolean;
    /** Whether parts that do not show are recorded as undrawn. */
    recordsUndrawn: boolean;
    testsDepth: boolean;
    writesDepth: boolean;
    left: number;
    top: number;
    right: number;
    bottom: number;
    farthest: number;
    clip: ((column: number, row: number) => boolean) | null;
    shows: ((column: number, row: number) => boolean) | null;
  }

  /** The sample deepest inside each label's area. */
  interface Interiors {
    area: Int32Array;
    sample: Int32Array;
    /** 0 with no area, 3 on an edge, and 3 more for each sample further in. */
    clearance: Int32Array;
  }

  /** A DOM element over the canvas. */
  interface Cover extends Rect {
    name: string;
  }

  /** The texts on a canvas of some size in CSS pixels, as tap/engine.go takes them. */
  interface Texts {
    width: number;
    height: number;
    texts: { text: string; box: Rect | null; point: number[]; unplaced: boolean }[];
    unread: string;
  }

  /** How a node appears. */
  interface Appearance {
    visibility: "visible" | "partly hidden" | "hidden" | "off screen" | "invisible" | "unknown";
    reason: string;
    x: number;
    y: number;
    clearance: number;
    box: Rect | null;
    /** Labels of what hides it and of the translucent node over its click point, or 0. */
    by: number;
    through: number;
    /** What hides it, when that is not a node. */
    obstacle: string;
  }

  interface Modules {
    glMath: {
      identity: Matrix;
      multiply(a: Matrix, b: Matrix, out?: Float64Array): Float64Array;
      handedness(matrix: Matrix): number;
      shape(positions: ArrayLike<number>, index: ArrayLike<number> | null, start?: number, count?: number): Shape;
      quad(left: number, top: number, right: number, bottom: number): Shape;
      skin(
        base: ArrayLike<number>,
        joints: Matrix[],
        indices: ArrayLike<number>,
        weights: ArrayLike<number>,
      ): Float32Array;
      /** 0xRRGGBB from three parts between 0 and 1. */
      rgb(...parts: number[]): number;
      owns(candidate: object, ...keys: string[]): boolean;
    };
    glModel: { create(width: number, height: number, detail: "names" | "drawn" | "all"): Model };
    /** Lists of points are x and y by turns. Those of fill and stroke are canvas pixels. */
    glFlat: {
      /** Starts a pass whose unit is a pixel of the canvas. */
      begin(model: Model, root: object, viewport?: Rect): void;
      matrix(a: number, b: number, c: number, d: number, e: number, f: number): Matrix;
      map(matrix: Matrix, points: number[]): number[];
      shape(points: ArrayLike<number>, index?: ArrayLike<number> | null): Shape;
      draw(model: Model, node: Node, shape: Shape, matrix: Matrix, alpha: number): Item;
      fill(model: Model, node: Node, rings: number[][], alpha: number): Item;
      stroke(model: Model, node: Node, points: number[], width: number, alpha: number): Item;
      arc(x: number, y: number, radius: number, from?: number, sweep?: number): number[];
      insideTest(rings: number[][]): (x: number, y: number) => boolean;
    };
    glBabylonGui: { add(model: Model, scene: Foreign, camera: Foreign): void };
    glThreeNames: {
      branchOf(object: Foreign, parent: Branch | null): Branch;
      textComponentOf(object: Foreign): Foreign;
    };
    glTexture: {
      /** A CSS colour as 0xRRGGBB, or -1 if it is clear or missing, and its alpha. */
      color(style: unknown): { rgb: number; alpha: number };
      alpha(image: Foreign, version: number, channel?: number): ((u: number, v: number) => number) | null;
    };
    glFill: { triangle(state: FillState, a: number, b: number, c: number): void };
    glPrimitives: {
      draw(state: FillState, item: Item, matrix: Float64Array, near: number, perspective: boolean): void;
    };
    glRaster: {
      render(model: Model, grid: Grid, covers: Cover[], targets: Set<Node> | null): Raster;
      reach(model: Model, targets: Set<Node>): Rect;
    };
    glInterior: { find(labels: Int32Array, columns: number, count: number): Interiors };
    glCovers: { find(canvas: HTMLCanvasElement, width: number, height: number): Cover[] };
    glVisibility: {
      survey(model: Model, covers: Cover[]): Appearance[];
      aim(model: Model, covers: Cover[], node: Node): Appearance;
      blocker(model: Model, node: Node, x: number, y: number, strict: boolean): string;
    };
    glListing: { pack(model: Model, appearances: Appearance[] | null): object; idOf(source: object): number };
    glThreePasses: { follow(renderer: Foreign, heap: object[]): () => ThreePass[] };
    glThreeLate: { infer(renderer: Foreign, scenes: Foreign[], cameras: Foreign[]): [Foreign, Foreign][] };
    glThreeShapes: {
      floats(attribute: Foreign, size: number): ArrayLike<number>;
      shape(object: Foreign, start: number, count: number): Shape;
    };
    glThreeItems: { draw(model: Model, node: Node, object: Foreign, placing: ThreePlacing): void };
    gl: {
      canvasOf(id: number): HTMLCanvasElement;
      hasAdapter(canvas: object): boolean;
      texts(canvas: HTMLCanvasElement): Texts;
      describe(canvas: HTMLCanvasElement, detail: "all"): { model: Model; status: string };
    };
    glThree: Adapter;
    glBabylon: Adapter;
    glPixi: Adapter;
    glPhaser: Adapter;
    glPlayCanvas: Adapter;
    glMapLibre: Adapter;
  }

  /** One call of a Three.js renderer's render method. Rectangles are fractions of the canvas. */
  interface ThreePass extends Camera {
    scene: Foreign;
    camera: Foreign;
    layers: number;
    inferred: boolean;
    /** The renderer's clipping planes, and whether those of materials count too. */
    planes: Foreign[];
    clipsLocally: boolean;
  }

  /** Where and how one Three.js object or instance is drawn. */
  interface ThreePlacing {
    pass: ThreePass;
    matrix: Matrix;
    /** Why it is not drawn, or "". */
    absence: string;
    groupOrder: number;
    clippers: Foreign[];
    range: { start: number; count: number } | null;
  }
}

interface UnderpaintModules extends GL.Modules {}
