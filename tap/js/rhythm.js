// Notes when each canvas is drawn, so that input can wait for the frames of an app that makes fewer than the browser.
__underpaint.define("rhythm", (up) => {
  const patch = up.use("tap.patch");
  /** How many frames are remembered, and the milliseconds within which two draws are one frame. */
  const [KEPT, SAME_FRAME] = [5, 4];
  /** A canvas that has not been drawn for this many milliseconds is forgotten. */
  const FORGET = 2000;
  /** @type {WeakMap<object, number[]>} */
  const frames = new WeakMap();
  /** @type {Set<number[]>} */
  const lately = new Set();
  /** @type {number[]} the frames of the loop that was last found */
  let followed = [];
  /** @type {Set<object>} the WebGL contexts cleared since the page last yielded */
  const cleared = new Set();
  const resolved = Promise.resolve();

  /** @type {Tap.Rhythm} */
  const rhythm = {
    drawn(canvas, time) {
      // What a handler draws is its answer to an event, and no frame.
      const event = Reflect.get(globalThis, "event");
      if (event?.isTrusted && event.type !== "message") return;
      const times = frames.get(canvas) ?? [];
      if (time - (times.at(-1) ?? 0) < SAME_FRAME) times.pop();
      if (times.push(time) > KEPT) times.shift();
      if (lately.has(times)) return;
      for (const old of lately.size % 32 ? [] : lately) if (time - (old.at(-1) ?? 0) > FORGET) lately.delete(old);
      frames.set(canvas, times);
      lately.add(times);
    },
    findLoop(slowest) {
      let period = 0;
      for (const times of lately) {
        const gaps = times.slice(1).map((time, i) => time - times[i]);
        const [shortest, longest] = [Math.min(...gaps), Math.max(...gaps)];
        const running = gaps.length >= 2 && patch.now() - (times.at(-1) ?? 0) < 2 * longest + 20;
        if (running && shortest <= slowest && longest <= 2 * slowest && shortest > period)
          [period, followed] = [shortest, times];
      }
      return period;
    },
    sinceFrame: () => patch.now() - (followed.at(-1) ?? 0),
  };

  function stampCleared() {
    for (const context of cleared) rhythm.drawn(context, patch.now());
    cleared.clear();
  }

  for (const name of ["WebGLRenderingContext", "WebGL2RenderingContext"]) {
    patch.after(Reflect.get(globalThis, name)?.prototype, "clear", (context) => {
      if (!cleared.size) resolved.then(stampCleared);
      cleared.add(context);
    });
  }
  return rhythm;
});
