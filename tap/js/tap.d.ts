/** The data and the modules of the Canvas 2D tap. Coordinates are canvas pixels unless a comment says otherwise. */
declare namespace Tap {
  /** A value that the page passed, which the browser has accepted. */
  // biome-ignore lint/suspicious/noExplicitAny: patches forward whatever they are given
  type Foreign = any;
  /** a, b, c, d, e and f, as in setTransform. Never changed in place. */
  type Matrix = number[];
  /** Left, top, right and bottom. */
  type Box = number[];
  type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  type Canvas = HTMLCanvasElement | OffscreenCanvas;
  type Style = Paint | CanvasGradient | CanvasPattern;

  /** The first `end` numbers of a path's data. */
  interface Outline {
    data: number[];
    end: number;
    evenOdd: boolean;
  }
  interface PathCopy {
    data: number[];
    end: number;
    overflowed: boolean;
  }
  /** The points that lie in one of `boxes` and in all of `outlines`. It is `exact` when the boxes alone tell. */
  interface Clip {
    box: Box;
    boxes: Box[];
    outlines: Outline[];
    exact: boolean;
  }
  /** Colours are 0xRRGGBBAA, and each stop is an offset and a colour. */
  interface Paint {
    color: number;
    stops: number[][] | null;
    /** From a linear gradient's first stop to its last. */
    direction?: number[];
    pattern: boolean;
    opaque: boolean;
  }
  interface Typeface {
    font: string;
    textBaseline: string;
    letterSpacing: string;
    wordSpacing: string;
  }

  interface State extends Typeface {
    matrix: Matrix;
    clip: Clip | null;
    fillStyle: Style;
    strokeStyle: Style;
    lineWidth: number;
    lineDash: number[];
    globalAlpha: number;
    globalCompositeOperation: string;
    filter: string;
    shadowColor: string;
    textAlign: string;
    direction: string;
  }

  interface Shape {
    outline: Outline;
    box: Box;
    fill: Paint | null;
    stroke: Paint | null;
    width: number;
    dash: number[];
  }

  interface Label {
    text: string;
    /** The text with private-use characters resolved. */
    spelled: string;
    face: Typeface;
    align: string;
    /** The text's box around its anchor, before `matrix`. */
    extent: Box;
    matrix: Matrix;
    color: Paint;
    stroked: boolean;
    /** It has an outline or a shadow, so it shows even on its own colour. */
    edged: boolean;
    /** For each character, a bit for each of its sample points that shows. Null when all do. */
    seen: number[] | null;
  }

  interface Image {
    kind: string;
    name: string;
    alpha: number;
    /** Maps the unit square to the image's place. */
    matrix: Matrix;
    ticket: Ticket | null;
    /** Differs between two images that may hold different pixels. */
    serial: number;
    /** For pixels that were read from a canvas, the texts that they held, placed in the unit square. */
    origin?: Label[];
  }

  interface Item {
    /** Outside this, nothing of the item shows. */
    bounds: Box;
    clip: Clip | null;
    /** The box around every clip that it was drawn or copied under. */
    window: Box | null;
    /** The boxes that it fills, if it is made of upright boxes. */
    covers: Box[] | null;
    /** How much it hides of what lies under it, from 0 to 1. */
    hiding: number;
    erases: boolean;
    shape: Shape | null;
    label: Label | null;
    image: Image | null;
  }

  /** What a canvas showed at one moment. Neither it nor its items change. */
  interface Picture {
    items: Item[];
    width: number;
    height: number;
    opaque: boolean;
    truncated: boolean;
    weight: number;
    /** Why a part of a WebGL picture is missing. */
    unread?: string;
  }
  /** Stands for a picture in the worker at the far end of a channel, which is "" for a message port. */
  interface Ticket {
    key: string;
    channel: string;
    issued: number;
  }
  interface Loan {
    picture: Picture;
    context: string;
    unsettled: boolean;
  }
  interface Request {
    only: number;
    known: number[];
    searched: boolean;
    settle: number;
    labels: boolean;
  }
  /** A canvas element with its size in CSS pixels, and its content box in the viewport. */
  interface Layer {
    canvas: HTMLCanvasElement;
    width: number;
    height: number;
    box: Box;
    fit: string;
    opacity: number;
  }
  /** Neighbouring text nodes, and the box of the element around them. */
  interface Run {
    element: Element;
    first: Text;
    last: Node;
    text: string;
    around: Box;
  }
  interface Swatch {
    box: Box;
    fill: number;
    border: number;
  }

  /** All that is known of one canvas. */
  interface Record {
    /** Calls that are yet to be interpreted, the objects that they refer to, and the bytes in those. */
    log: Float32Array;
    length: number;
    /** Below this length the log has room for any operation. */
    limit: number;
    refs: Foreign[];
    weight: number;
    /** Where in the log the state changes. */
    changes: number[];
    /** Where in the log the current path began, or -1 if it began earlier. */
    pathStart: number;
    /** The latest values in the log, so that repeats are left out. */
    lastPicture: Picture | null;
    fillStyle: unknown;
    strokeStyle: unknown;
    lineWidth: number;
    /** The depth of saves at the end of the log, and the least depth at which a clip is in force. */
    depth: number;
    clipDepth: number;
    /** The context as it was at the start of the log. */
    state: State;
    stack: State[];
    path: Path;
    scene: Scene;
    context: string;
    /** Works out the picture of a WebGL canvas. */
    webgl: (() => Picture) | null;
    /** Set once the canvas has gone to a worker. */
    ticket: Ticket | null;
    drawnAt: number;
    /** The direction of text that the canvas was last seen to inherit. */
    inherited: { moment: number; rightToLeft: boolean } | null;
    /** The fingerprint of a picture that was redrawn unchanged, and the longest wait that ended unsettled. */
    steady: number;
    longestUnsettled: number;
  }

  interface Path {
    data: number[];
    overflowed: boolean;
    x: number;
    y: number;
    moveTo(m: Matrix, x: number, y: number): void;
    lineTo(m: Matrix, x: number, y: number): void;
    bezierCurveTo(m: Matrix, ax: number, ay: number, bx: number, by: number, x: number, y: number): void;
    quadraticCurveTo(m: Matrix, cx: number, cy: number, x: number, y: number): void;
    arc(m: Matrix, x: number, y: number, radius: number, from: number, to: number, anticlockwise: boolean): void;
    arcTo(m: Matrix, x: number, y: number, nextX: number, nextY: number, radius: number): void;
    ellipse(
      m: Matrix,
      x: number,
      y: number,
      rx: number,
      ry: number,
      rotation: number,
      from: number,
      to: number,
      anticlockwise: boolean,
    ): void;
    rect(m: Matrix, x: number, y: number, width: number, height: number): void;
    /** `radii` holds x and y for each corner, clockwise from the top left. */
    roundRect(m: Matrix, x: number, y: number, width: number, height: number, radii: number[]): void;
    closePath(): void;
    append(m: Matrix, data: number[], end: number): Path;
  }

  interface Scene {
    items: Item[];
    box: Box;
    opaque: boolean;
    truncated: boolean;
    clear(): void;
    add(item: Item, beneath: boolean): void;
    /** The top item, if it was drawn from this path data. */
    lastWith(data: number[]): Item | null;
    dropLast(): void;
    erase(boxes: Box[]): void;
    /** Erases what the opaque parts of a picture cover. */
    eraseWith(picture: Picture, m: Matrix, clip: Clip, alpha: number): void;
    /** Whether a shape or an image lies under the middle of a box. */
    hasPaintAt(box: Box): boolean;
    /** Copies a picture in. `hides` is false when the copy is blended with what is there. */
    place(picture: Picture, m: Matrix, clip: Clip, alpha: number, hides: boolean, beneath: boolean): void;
    compact(): void;
    picture(): Picture;
  }
}
