// Says when the app has had time to see an event.
//
// Many apps do not act in their handlers: they note the pointer and the keys, and look at them once a frame.
// That is the browser's frame, unless the app keeps a slower loop, which shows in how it draws. A loop
// that draws nothing cannot be seen, so on a canvas that is not being drawn a press lasts as long as a person's.
__underpaint.define("timing", (up) => {
  const [nodes, bridge] = [up.use("nodes"), up.use("bridge")];
  /** The period of the slowest loop that is followed, and of the fastest that the browser's frames do not cover. */
  const [SLOWEST_LOOP, FASTEST_LOOP] = [350, 20];
  /** The least length of each rest on a canvas, when its loop is known and when it is not. */
  const LEAST = { seen: [0, 0], lead: [0, 34], held: [60, 125] };
  /** By how many milliseconds two readings of the page's coarse clock may be off. */
  const CLOCK_ERROR = 0.5;
  /** Apps that pick what is hovered on a throttle commonly do so every 50 ms. */
  const PICKING = 55;
  /** The longest wait for a frame. A hidden page gets none. */
  const [FRAME_PATIENCE, HIDDEN_PATIENCE] = [5000, 50];

  /** The period of the app's loop, or 0. */
  let period = 0;
  /** Whether a press is as long as a person's, and not only a frame. */
  let unhurried = false;
  /** Whether the pointer rests before a press that is then only a frame long. */
  let lingers = false;
  /** @type {{at: number, frame: Promise<unknown>} | null} the last event that no rest has followed */
  let marked = null;
  /** Whether its frame is still to come. */
  let waiting = false;

  const nextFrame = () =>
    new Promise((resolve) => {
      const end = performance.now() + FRAME_PATIENCE;
      const done = () => resolve(clearInterval(timer));
      const timer = setInterval(() => (document.hidden || performance.now() > end) && done(), HIDDEN_PATIENCE);
      requestAnimationFrame(done);
    });

  function mark() {
    waiting = true;
    const frame = nextFrame().then(() => {
      waiting = false;
    });
    return { at: performance.now(), frame };
  }

  const inField = () => up.use("fields").takesText(nodes.focused());

  /** @param {Plan} plan */
  function isOnCanvas({ target, events }) {
    if (!events) return !inField() && nodes.all("canvas").some(nodes.shown);
    const [, x, y] = events[0];
    const element = nodes.node(target);
    if (element?.closest("a[href], button, input, select, textarea, label, summary")) return false;
    return nodes.all("canvas").some((canvas) => {
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      return x >= left && x < right && y >= top && y < bottom;
    });
  }

  return {
    /**
     * Looks at the app before a plan's input stirs it.
     * @param {Plan} plan
     * @returns whether it has a loop that is much slower than the browser's
     */
    begin(plan) {
      marked = null;
      period = Number(bridge.ask("rhythm.findLoop", [SLOWEST_LOOP])) || 0;
      // An object of a running scene may be moving, and has to be under the release too.
      unhurried = !plan.ink && !(plan.confirm && period) && isOnCanvas(plan);
      lingers = Boolean(plan.confirm && period && !plan.confirm.moving);
      return period > 3 * FASTEST_LOOP;
    },
    /** Notes that an event is reaching the page. A move is followed by a frame at once, which then counts. */
    mark() {
      marked = waiting && marked ? { ...marked, at: performance.now() } : mark();
    },
    /**
     * @param {keyof typeof LEAST} kind
     * @returns whether the focus is then in a text field
     */
    async rest(kind) {
      const { at, frame } = marked ?? mark();
      marked = null;
      await frame;
      const elapsed = () => performance.now() - at;
      // The event's age is read first, so that a pause between the two readings cannot pass an earlier frame for a later one.
      while (period > FASTEST_LOOP && elapsed() <= Number(bridge.ask("rhythm.sinceFrame", [])) + CLOCK_ERROR) {
        if (elapsed() > 3 * period + 50) period = 0;
        else await nextFrame();
      }
      while (unhurried && elapsed() < LEAST[kind][period ? 0 : 1]) await nextFrame();
      while (lingers && kind === "lead" && elapsed() < PICKING) await nextFrame();
      return inField();
    },
  };
});
