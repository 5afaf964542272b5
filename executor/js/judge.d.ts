/** A stroke as Go describes it, in the target's coordinates. */
interface PlannedStroke {
  line: XY[];
  exact?: boolean;
  color?: Ink;
  width?: number;
  opacity?: number;
  tolerance?: number;
}

/** A run of strokes, and how to judge it. */
interface InkPlan {
  strokes: PlannedStroke[];
  direct: boolean;
  instant: boolean;
  /** The frames to let pass before the last stroke is judged. */
  frames: number;
  /** How many milliseconds late ink is waited for. */
  patience: number;
  /** Whether the run starts an audit, or belongs to the one under way. */
  audit?: "start" | "join";
}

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
  /** It reads a screenshot, which shows more than the surface. */
  screen: boolean;
  fromPixels(pixel: XY): XY;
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
  /** No stroke has yet shown that the surface keeps still around its ink, so that has to be looked at. */
  thorough: boolean;
  /** Whether ink at a pixel may be that of another stroke which is judged in the same look. */
  claimed(x: number, y: number): boolean;
  /** Whether a pixel shows something else than the surface: the page beyond its edge, or a toolbar over it. */
  hidden(x: number, y: number): boolean;
}

interface Judgement {
  verdict: "verified" | "redundant" | "missing" | "wrong" | "unreadable";
  why?: string;
  /** More ink may yet put it right. */
  incomplete?: boolean;
  /** The rest is set for a stroke that holds. */
  ink?: Ink | null;
  /** The line that the ink follows: the one expected, or a smoothing of it. */
  line?: XY[];
  samples?: InkSample[];
  /** Half the ink's width, if a thorough look found that nothing else changed. */
  radius?: number;
}

/** A pixel of a stroke's ink, as it was judged. */
interface InkSample {
  x: number;
  y: number;
  before: Ink;
  after: Ink;
}

/** The pixels that changed around a line. */
interface Changes {
  /** Each with its place along the line and its signed distance from it. */
  pixels: { x: number; y: number; along: number; offset: number }[];
  /** The area that each of those stands for, and the area that was looked at. */
  weight: number;
  area: number;
}

/** A stroke in an audit, in the pixels of its reader. */
interface AuditedStroke {
  line: XY[];
  /** How far from the line its ink may lie. */
  reach: number;
  /** None for a stroke that failed. */
  samples: InkSample[];
}

/** What has become of a stroke's ink. Ink that is "changed" is neither as it was judged nor gone. */
type InkState = "kept" | "changed" | "gone";

/** Left, top, width and height. */
type PixelBox = [number, number, number, number];

/** The two patches of a stroke, pixel by pixel. Positions are those of the reader, not of the patch. */
interface Comparison {
  /** 0 no ink, 1 unchanged and already the colour, 2 inked, 3 changed to another colour, -1 outside. */
  kind(x: number, y: number): number;
  /** How far the pixel went towards the colour, from 0 to 1, or NaN where that cannot be told. */
  strength(x: number, y: number): number;
  /** The largest change of any channel. */
  change(x: number, y: number): number;
  before(x: number, y: number): Ink;
  after(x: number, y: number): Ink;
  /** The whole rectangle that is compared. */
  bounds(): PixelBox;
}

interface UnderpaintModules {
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
    /** How far along the line its nearest point is, and the distance from that, with the sign of the side. */
    project(line: XY[], x: number, y: number): { along: number; offset: number };
    /** Left, top, right and bottom. */
    bounds(line: XY[]): [number, number, number, number];
  };
  patches: {
    /** The largest difference in any channel. */
    gap(a: ArrayLike<number>, b: ArrayLike<number>): number;
    /** A pixel, premultiplied, or null outside the patch. */
    at(patch: Patch, x: number, y: number): Ink | null;
    compare(before: Patch, after: Patch, color: Ink | null, strict: boolean, sameWithin: number): Comparison;
  };
  surroundings: {
    changes(pixels: Comparison, line: XY[], expected: Expectation): Changes;
    /** The share of the surroundings that changed, beyond ink of this radius and a cursor at either end. */
    disturbance(changes: Changes, line: XY[], radius: number): number;
    /** Whether too much of the ink's colour went for a pen of this radius to explain it. */
    moved(pixels: Comparison, changes: Changes, ink: Ink, radius: number): boolean;
    /** Whether the line is a band of the compared colour that can be told from other change around it. */
    standsOut(pixels: Comparison, line: XY[], slack: number): boolean;
    /** Whether a colour is that of the ground on both sides of a line. */
    isGround(pixels: Comparison, line: XY[], ink: Ink): boolean;
  };
  texture: {
    /** Takes the stations of a line that have ink, a pixel apart, and fills the gaps of a dashed one. */
    bridged(inked: boolean[]): boolean[];
    /** Half the width of dashed, dotted or grainy ink that follows the line, or null if there is none. */
    radius(pixels: Comparison, changes: Changes, line: XY[], expected: Expectation): number | null;
  };
  survival: {
    states(
      strokes: AuditedStroke[],
      start: Patch,
      now: Patch,
      earlier: Patch | null,
      hidden: Expectation["hidden"],
    ): InkState[];
    stray(strokes: AuditedStroke[], start: Patch, looks: Patch[], skip: Expectation["hidden"]): PixelBox[];
  };
  edges: {
    /** Half the width of the new ink, or NaN where its edges cannot be seen. */
    radius(pixels: Comparison, line: XY[], expected: Expectation): number;
    fault(pixels: Comparison, line: XY[], expected: Expectation, slack: number): Judgement | null;
  };
  judge: {
    /** Whether an opaque stroke of this width has its ink at a point of its line. */
    inkedAt(pixels: Comparison, x: number, y: number, width: number): boolean;
    judge(before: Patch, after: Patch, expected: Expectation): Judgement;
  };
}
