/** What each module of the Canvas 2D tap offers the others. */
interface UnderpaintModules {
  "tap.store": Tap.Store;
  "tap.patch": Tap.Patch;
  "tap.geometry": Tap.Geometry;
  "tap.scratch": Tap.Scratch;
  "tap.path": Tap.Paths;
  "tap.svg": Tap.Svg;
  "tap.outline": Tap.Outlines;
  "tap.paint": Tap.Paints;
  "tap.glyphs": Tap.Glyphs;
  "tap.metrics": Tap.Metrics;
  "tap.mask": Tap.Masks;
  "tap.visibility": Tap.Visibility;
  "tap.scene": Tap.Scenes;
  "tap.painter": Tap.Painter;
  "tap.interpreter": Tap.Interpreter;
  "tap.recorder": Tap.Recorder;
  "tap.sources": Tap.Sources;
  "tap.path2d": Tap.Path2Ds;
  rhythm: Tap.Rhythm;
  "tap.hot": Tap.Hot;
  "tap.messages": Tap.Messages;
  "tap.settle": Tap.Settle;
  "tap.encode": Tap.Encode;
  "tap.stacks": Tap.Stacks;
  "tap.labels": Tap.Labels;
  "tap.hitmaps": {
    /** Whether the app would pick from an outdated hit map at a point of an object, both in CSS pixels of the canvas. */
    lags(canvas: Tap.Layer, drawnAt: number, box: Tap.Box, x: number, y: number): boolean;
    /** After a press that lagged, waits until a hit map has been redrawn. */
    catchUp(): Promise<void>;
  };
}

declare namespace Tap {
  interface Store {
    /** Every canvas element that was given a context, so that those in closed shadow roots are known too. */
    elements: Set<WeakRef<HTMLCanvasElement>>;
    /** By canvas, and by context. */
    records: WeakMap<object, Record>;
    bitmaps: WeakMap<object, Picture>;
    /** The names of the files that blobs and bitmaps came from, and those behind object URLs. */
    files: WeakMap<object, string>;
    objectFiles: Map<string, string>;
    /** SVG path data stays a string until it is used. */
    paths: { get(native: object): Path | string | undefined; set(native: object, path: Path | string): void };
    gradients: WeakMap<object, { stops: [number, string][]; paint: Paint | null; direction?: number[] }>;
    /** The calls that extend a path and take only numbers. */
    pathCalls: string[];
    ops: { [name: string]: number };
    /** How many numbers each operation takes in a log, its code included. */
    sizes: Uint8Array;
  }

  interface Rhythm {
    /** Notes that a task has drawn on a canvas, which any object may stand for. */
    drawn(canvas: object, time: number): void;
    /** The period of the slowest canvas that is being drawn again and again, up to a limit, or 0. */
    findLoop(slowest: number): number;
    /** The milliseconds since that canvas was last drawn. */
    sinceFrame(): number;
  }

  interface Patch {
    /** Milliseconds on a clock that frames and workers share. */
    now(): number;
    replace(owner: Foreign, replacements: object): void;
    around(
      owner: Foreign,
      name: string,
      call: (native: (...args: unknown[]) => Foreign, self: Foreign, args: Foreign[]) => unknown,
    ): void;
    after(owner: Foreign, name: string, note: (self: Foreign, args: Foreign[], result: Foreign) => void): void;
    afterSet(owner: Foreign, name: string, note: (self: Foreign, value: Foreign) => void): void;
    afterNew(name: string, note: (made: Foreign, args: Foreign[]) => void): void;
    /** Calls the native, and replaces objects in a range of the arguments with what it converted them to, so that their valueOf runs once. */
    forward(native: (...args: unknown[]) => unknown, self: unknown, args: Foreign[], from: number, to: number): void;
  }

  interface Geometry {
    identity: Matrix;
    multiply(m: Matrix, n: Matrix): Matrix;
    invert(m: Matrix): Matrix;
    scaleOf(m: Matrix): number;
    /** Whether upright boxes stay upright. */
    upright(m: Matrix): boolean;
    mapBox(m: Matrix, box: Box): Box;
    intersect(a: Box, b: Box): Box;
    union(a: Box, b: Box): Box;
    grow(box: Box, by: number): Box;
    touches(a: Box, b: Box): boolean;
    holds(outer: Box, inner: Box): boolean;
    holdsPoint(box: Box, x: number, y: number): boolean;
    area(box: Box): number;
    overlap(first: Box[], second: Box[]): Box[];
    /** The part of a clip that lies in the boxes, and in the outline if there is one. */
    narrow(clip: Clip | null, boxes: Box[], outline: Outline | null): Clip;
  }

  interface Scratch {
    create(size: number): OffscreenCanvasRenderingContext2D;
    context(): OffscreenCanvasRenderingContext2D;
    path(): Path2D;
  }

  interface Paths {
    verbs: { MOVE: number; LINE: number; CURVE: number; ARC: number; CLOSE: number };
    /** How many numbers each verb takes, itself included. */
    sizes: number[];
    create(): Path;
  }

  interface Svg {
    parse(path: Path, text: string): void;
  }

  interface Outlines {
    native(outline: Outline): Path2D;
    bounds(outline: Outline): Box;
    /** The filled area as upright boxes, or null if it is another shape. */
    boxes(outline: Outline): Box[] | null;
    fills(outline: Outline, x: number, y: number): boolean;
    strokes(outline: Outline, width: number, x: number, y: number): boolean;
  }

  interface Paints {
    /** Null when the browser would ignore the style. */
    solid(style: string): Paint | null;
    of(style: Style): Paint;
    fade(paint: Paint, alpha: number): Paint;
    hex(color: number): string;
  }

  interface Glyphs {
    spell(text: string, font: string): string;
  }

  interface Metrics {
    /** A font as the browser would write it, or "" if the browser would ignore it. */
    font(given: string): string;
    measure(text: string, face: Typeface, align: string, maxWidth: number): Box;
    /** The box around a label's ink, before its matrix. */
    ink(label: Label): Box;
    /** Where along the baseline each character begins, and the last one ends. */
    edges(label: Label): number[];
    /** A new value for the label's `seen`. */
    sample(label: Label, visible: (x: number, y: number) => boolean): number[];
    /** Whether enough of a character shows: two of its four sample points. */
    legible(rows: number): boolean;
  }

  interface Masks {
    /** Masks share their memory: only the newest may be used. */
    create(
      width: number,
      height: number,
    ): {
      add(box: Box): void;
      hides(box: Box): boolean;
      touches(box: Box): boolean;
      hidesPoint(x: number, y: number): boolean;
    };
  }

  interface Visibility {
    /** Whether a shape paints a point. */
    paints(item: Item, x: number, y: number): boolean;
    cull(items: Item[], width: number, height: number): Item[];
  }

  interface Scenes {
    create(width: number, height: number, opaque: boolean): Scene;
    ofImage(width: number, height: number, kind: string, name: string, opaque: boolean, ticket: Ticket | null): Picture;
  }

  interface Painter {
    rectangle(state: State, corners: Box): Outline;
    clipTo(clip: Clip | null, outline: Outline): Clip;
    fill(scene: Scene, state: State, outline: Outline): void;
    stroke(scene: Scene, state: State, outline: Outline): void;
    clear(scene: Scene, state: State, outline: Outline): void;
    text(scene: Scene, state: State, text: string, x: number, y: number, maxWidth: number, stroked: boolean): void;
    image(scene: Scene, state: State, picture: Picture, from: Box, to: Box): void;
  }

  interface Interpreter {
    initialState(): State;
    /** Applies one path operation, written as in a log, with no transform. */
    extend(path: Path, values: number[], refs: Foreign[]): void;
    replay(record: Record): void;
    /** Replays only what outlives a clear: the state and the current path. No clip may be in force at the end. */
    skim(record: Record): void;
  }

  interface Recorder {
    of(canvas: Canvas): Record;
    ofContext(context: Context): Record;
    makeRoom(record: Record): void;
    /** Stores a value for the next operation in the log, and returns its index. */
    refer(record: Record, value: unknown, bytes: number): number;
    /** Drops the log if this rectangle is about to replace all that was drawn. */
    beforeRectangle(record: Record, context: Context, rectangle: Foreign[], filling: boolean): void;
    /** Clears the picture and keeps the state. */
    wipe(record: Record): void;
    reset(record: Record, width: number, height: number): void;
    picture(record: Record): Picture;
  }

  interface Sources {
    /** The picture of a source that has a command stream. */
    streamed(source: Foreign): Picture | null;
    picture(source: Foreign): Picture;
    /** An image's alternative text or file name. */
    nameOf(source: Foreign): string;
    /** Notes the texts in pixels that were read from a canvas, for the WebGL tap. */
    noteRead(context: Context, x: number, y: number, pixels: ImageData): void;
    /** The picture of such pixels, or of their array, if they held text. */
    readBack(pixels: object): Picture | null;
  }

  interface Path2Ds {
    copy(path: object): PathCopy;
    radii(given: Foreign): number[];
    matrix(init: Foreign): Matrix;
  }

  interface HotCalls {
    moveTo(x: unknown, y: unknown): void;
    lineTo(x: unknown, y: unknown): void;
    bezierCurveTo(a: unknown, b: unknown, c: unknown, d: unknown, x: unknown, y: unknown): void;
    arc(x: unknown, y: unknown, radius: unknown, from: unknown, to: unknown, anticlockwise: unknown): void;
    beginPath(): void;
    closePath(): void;
    fill(): void;
    stroke(): void;
    fillStyle: unknown;
    strokeStyle: unknown;
    lineWidth: unknown;
  }

  interface Hot {
    setStyle(context: Context, name: "fillStyle" | "strokeStyle" | "lineWidth", value: unknown): void;
    open(context: Context): Record;
    installFastPaths(prototype: Foreign, natives: PropertyDescriptorMap): void;
  }
  interface Messages {
    record(key: string): Record | undefined;
    bitmap(key: string): Picture | undefined;
    /** The names of the workers that have introduced themselves, by channel. */
    workerNames: { [channel: string]: string };
    /** Tells the page, once, which of its Worker objects this worker is, and returns the name that it gave. */
    introduce(): string;
  }
  /** Resolves with the records that were still changing after `bound` milliseconds. */
  interface Settle {
    justLoaded(): boolean;
    /** Ends the time in which the page counts as just loaded. */
    loaded(): void;
    /** Resolves after the frame that the page has asked for, if it has. */
    pendingFrame(): Promise<unknown> | null;
    pause(milliseconds: number): Promise<unknown>;
    wait(list: () => Record[], bound: number): Promise<Record[]>;
  }
  interface Encode {
    picture(picture: { items: Item[]; truncated: boolean }): object;
  }

  interface Stacks {
    parentOf(element: Element): Element | null;
    canvases(known: HTMLCanvasElement[]): HTMLCanvasElement[];
    /** Each stack, bottom first. */
    group(canvases: HTMLCanvasElement[]): Layer[][];
    /** Maps a layer's pixels to CSS pixels of its stack's base. */
    placement(layer: Layer, base: Layer, picture: Picture): Matrix;
  }

  interface Labels {
    /** `searched` keeps the text found under each root for the other canvases of one reading. SVG text in `drawings` is left out. */
    around(layer: Layer, searched: Map<Node, Run[]>, drawings?: Set<Node>): object[];
  }
}
