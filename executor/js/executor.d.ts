type XY = [number, number];

/** Why input was stopped. `change` is a value of Go's executor.Change, or one of the guard's own pauses. */
interface Refusal {
  change: string;
  message: string;
  /** Scrolling may get past the obstacle. */
  scrollable?: boolean;
  /** The fields that would stop a submit. */
  violations?: object[];
}

/** A target, and how it was when it was aimed at. */
interface Watch {
  element: Element;
  name: string;
  /** What has happened to the element itself since. Only a fixed target minds being moved or resized. */
  changed(fixed: boolean): Refusal | null;
  /** What keeps a pointer at a client position from the element. */
  obstacle(x: number, y: number, fixed: boolean): Refusal | null;
  /** Whether input that lands on `hit` counts as input to the target. */
  receives(hit: Element | null, fixed: boolean): boolean;
}

/**
 * One expected event, at a client position. A "probe" is a move that only the guard sees: it
 * marks the moment at which the page has handled everything before it.
 */
type Expected = [type: "hover" | "down" | "move" | "probe" | "up" | "wheel", x: number, y: number];

/** What the guard is to let through. */
interface Plan {
  /** Tells this plan's messages from an earlier one's. */
  serial: number;
  target: number;
  /**
   * stroke: the target must keep its place, and be under every point.
   * click: the target must be under every point.
   * drag: the target must be under the press; after it, only the drop target is checked.
   * keys: the target must have the focus.
   */
  rule: "stroke" | "click" | "drag" | "keys";
  events: Expected[] | null;
  /** A main-world method that must answer "" for the press to pass. It gets args, then the client position. */
  confirm?: { method: string; args: unknown[] | null };
  /** The element that a drag must end on. */
  drop?: number;
  needs: Needs;
  /** What the target has to hold afterwards. */
  text?: string;
  ink?: InkPlan;
}

/** What has to hold of a plan's target before any of its input is let through. */
interface Needs {
  /** It was aimed at ahead of its turn, and must still be in reach. */
  aim?: boolean;
  enabled?: boolean;
  writable?: boolean;
  value?: string;
  /** It gets the focus. With "nearest", what holds it will do if it takes none. */
  focus?: "target" | "nearest";
  /** A form that this would submit must be valid. */
  submit?: "click" | "enter";
}

/** How a field compares with the text that was entered. A secret is a password that differs. */
interface ReadBack {
  result: "same" | "reformatted" | "gone" | "different" | "secret";
  /** The next step may follow. */
  holds: boolean;
  value?: string;
}

/** The strokes of a run, and the arguments of strokes.expect and strokes.finish for them. */
interface InkPlan {
  strokes: object[];
  direct: boolean;
  instant: boolean;
  frames: number;
  patience: number;
}

/** Lets another module follow a plan's gestures. */
interface PlanHooks {
  /** A gesture is about to start; a refusal stops it. */
  approach?(index: number): Refusal | null;
  press?(index: number): void;
  /** A move that a probe follows is about to reach the page. */
  probed?(): void;
  probe?(): void;
  /** What is new to report since the last call. */
  news(): object;
}

/** Returns what starts the next plan of a stream, or null if it may not start. */
type Successor = () => (() => void) | null;

/** Pixels of one rectangle, not premultiplied. */
interface Patch {
  x: number;
  y: number;
  width: number;
  height: number;
  data: Uint8ClampedArray;
  /** Takes in the rim that a lazy read left out. */
  widen: (() => void) | null;
}

/** A way to read a surface's pixels. */
interface Reader {
  /** Where the reader sees more than the surface: the surface's coordinates of a pixel. */
  fromPixels?(pixel: XY): XY;
  /** Maps the target's coordinates to the pixels that read returns. */
  toPixels(point: XY): XY;
  /**
   * The pixels of a rectangle, or null where they cannot be read.
   * A lazy read leaves out a rim, which can be had until the next read with the same slot.
   */
  read(x: number, y: number, width: number, height: number, lazy?: { slot: string; rim: number }): Patch | null;
}

/** Red, green, blue and alpha, premultiplied, from 0 to 255. */
type Ink = [number, number, number, number];

/** What a stroke should look like, in pixels of its patches. */
interface Expectation {
  line: XY[];
  /** The line is where the ink should be, so no smoothing of it is tried. */
  exact: boolean;
  color: Ink | null;
  /** The ink last seen on the surface, which stands in when the colour is unknown. */
  lastInk: Ink | null;
  width: number;
  opacity: number;
  slack: number;
  /** Whether ink at a pixel may be that of another stroke which is judged in the same look. */
  claimed(x: number, y: number): boolean;
  /** Whether a pixel shows something else than the surface: the page beyond its edge, or a toolbar over it. */
  hidden(x: number, y: number): boolean;
}

interface Judgement {
  verdict: "verified" | "redundant" | "missing" | "wrong" | "unreadable";
  why?: string;
  ink?: Ink | null;
}

/** The two patches of a stroke, pixel by pixel. Positions are those of the reader, not of the patch. */
interface Comparison {
  /** 0 no ink, 1 unchanged and already the colour, 2 inked, 3 changed to another colour, -1 outside. */
  kind(x: number, y: number): number;
  /** How far the pixel went towards the colour, from 0 to 1, or NaN where that cannot be told. */
  strength(x: number, y: number): number;
  /** The largest change of any channel. */
  change(x: number, y: number): number;
  after(x: number, y: number): Ink;
}

interface UnderpaintModules {
  targets: {
    watch(id: number, byRef: boolean): Refusal | null;
    /** The watch that was last set on the element. */
    of(id: number): Watch;
  };
  guard: {
    expect(plan: Plan, hooks?: PlanHooks): void;
    follow(next: Successor | null): void;
    awaitStragglers(outstanding: () => boolean): Promise<void>;
    abandon(): void;
    finish(): Promise<{ began: number; ended: number }>;
  };
  readers: {
    direct(element: Element): Reader | null;
    screen(png: string, projection: number[]): Promise<Reader>;
  };
  lines: {
    /** The lines that apps commonly ink for a pointer path, the path itself first. */
    renderings(path: XY[]): Iterable<XY[]>;
    median(values: number[]): number;
    length(line: XY[]): number;
    ends(line: XY[]): number[][];
    /** Evenly spaced points along a line, each as x, y and its unit normal. */
    stations(line: XY[], spacing: number, most: number): [number, number, number, number][];
    distance(line: XY[], x: number, y: number): number;
  };
  patches: {
    compare(before: Patch, after: Patch, color: Ink | null, strict: boolean, sameWithin: number): Comparison;
  };
  edges: {
    fault(pixels: Comparison, line: XY[], expected: Expectation, slack: number): Judgement | null;
  };
  judge: {
    /** Whether an opaque stroke of this width has its ink at a point of its line. */
    inkedAt(pixels: Comparison, x: number, y: number, width: number): boolean;
    judge(before: Patch, after: Patch, expected: Expectation): Judgement;
  };
}
