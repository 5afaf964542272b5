type XY = [number, number];

/** Why input was stopped. `change` is a value of Go's executor.Change, or one of the guard's own pauses. */
interface Refusal {
  change: string;
  message: string;
  /** Scrolling may get past the obstacle. */
  scrollable?: boolean;
  /** The fields that would stop a submit. */
  violations?: object[];
  /** A clear layer that may be the app's own, and the elements that it keeps input from. */
  overlay?: { id: number; blocked: number[] };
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
  /** A main-world method that must answer "" for the press to pass. It gets args, then the client position.
   * `moving` says that the object has been seen to move. */
  confirm?: { method: string; args: unknown[] | null; moving: boolean };
  /** The element that a drag must end on. */
  drop?: number;
  needs: Needs;
  /** What the target has to hold afterwards. */
  text?: string;
  ink?: InkPlan;
  /** Modifier keys go down and up among the pointer's events. */
  modifiers?: boolean;
  /** Moves may be missing: merged by the browser, or gone to another frame. */
  loose?: boolean;
  /** With 2, the events come in pairs. */
  fingers?: number;
  /** The pointer is down from the start, and with `native` the browser has taken over its drag. */
  held?: boolean;
  native?: boolean;
  /** A key is held, and repeats. */
  repeats?: boolean;
}

/** A plan under way. */
interface Run {
  plan: Plan;
  hooks?: PlanHooks;
  watch: Watch;
  queue: Expected[];
  next: number;
  /** These count gestures. */
  began: number;
  ended: number;
  /** How many buttons or fingers the app has seen go down and not come up. */
  holding: number;
  /** The browser has taken over the gesture, for a drag and drop or a scroll, and sends no more pointer events. */
  native: boolean;
  dropped: boolean;
  dragEnded: boolean;
  /** How many keys other than modifiers have gone down. */
  typed: number;
  pressed: Pressed | null;
  halt: Refusal | null;
}

interface Plans {
  begin(plan: Plan, hooks?: PlanHooks): Run;
  isAt(event: MouseEvent, expected: Expected | undefined): boolean;
  /** An event's place in the queue, or -1. A loose plan may have lost moves on the way. */
  placeOf(run: Run, event: MouseEvent): number;
  /** What keeps an event of a type from the target at a client position. */
  check(run: Run, x: number, y: number, type?: string, event?: Event): Refusal | null;
  /** What has happened to the target, other than its own new name once it was pressed. */
  changeOf(run: Run, fixed: boolean): Refusal | null;
  checkDrop(run: Run, x: number, y: number): Refusal | null;
  confirm(run: Run, event: MouseEvent): Refusal | null;
  /** Why the next event did not come as expected. */
  derailed(run: Run): Refusal;
}

/** A target that has been pressed, and whether what became of it is its own answer. */
interface Pressed {
  /** It has a new name, and acts on the same thing in no graver a way. */
  renamedItself(): boolean;
  /** It has gone, or lies under the menu or the editor that it opened. */
  gaveWay(): boolean;
  /** The press has done its work: a text field has the focus, or a list has drawn its options anew. */
  needsNoClick(): boolean;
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
  /** It was aimed at by what is drawn there, which a locked pointer cannot reach. */
  unlocked?: boolean;
  /** Its keys may go to the target's open list or picker. */
  popup?: boolean;
}

/** How a field compares with the text that was entered. A secret is a password that differs. */
interface ReadBack {
  result: "same" | "reformatted" | "gone" | "different" | "secret";
  /** The next step may follow. */
  holds: boolean;
  value?: string;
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

interface UnderpaintModules {
  targets: {
    watch(id: number, byRef: boolean): Refusal | null;
    /** The watch that was last set on the element. */
    of(id: number): Watch;
    lockHolder(): Element | null;
    lockRefusal(): Refusal;
  };
  plans: Plans;
  pickers: {
    read(id: number): object;
    inputOf(face: Element): Element | null;
    pair(button: Element, input: Element): void;
  };
  guard: {
    expect(plan: Plan, hooks?: PlanHooks): void;
    follow(next: Successor | null): void;
    awaitStragglers(outstanding: () => boolean): Promise<void>;
    abandon(): void;
    unseen(): void;
    finish(): Promise<{ began: number; ended: number }>;
  };
}
