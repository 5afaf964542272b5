// Waits until canvases stop changing. A page that has been still for a moment costs no wait at all.
__underpaint.define("tap.settle", (up) => {
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  /** Milliseconds without a call that count as settled, and the same while the page is loading or asking for frames. */
  const [QUIET, QUIET_WHILE_BUSY] = [100, 400];
  /** A canvas that redraws the same picture for this many milliseconds and looks has settled too. */
  const [STEADY, STEADY_LOOKS] = [400, 4];
  /** The wait for a canvas that did not settle the last time either. */
  const BRIEF = 600;
  /** For how many milliseconds a page counts as just loaded. */
  const FRESH = 1500;
  const { requestAnimationFrame, setTimeout } = globalThis;
  let framePending = false;
  let lastFrame = -1;
  let loadedAt = up.late ? 0 : patch.now();
  globalThis.document?.addEventListener("readystatechange", () => {
    loadedAt = patch.now();
  });

  /** @param {number} time */
  function frameBegan(time) {
    if (time !== lastFrame) framePending = false;
    lastFrame = time;
  }

  patch.around(globalThis, "requestAnimationFrame", (native, self, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return native.apply(self, args);
    framePending = true;
    return native.call(self, (/** @type {number} */ time) => {
      frameBegan(time);
      callback(time);
    });
  });

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  /** Resolves after the frame that the page asked for. A hidden page may never get one. */
  const nextFrame = () =>
    new Promise((resolve) => {
      requestAnimationFrame((time) => resolve(frameBegan(time)));
      setTimeout(resolve, globalThis.document?.hidden ? 0 : 1000);
    });

  /** A number that changes when the picture does.
   * @param {Tap.Picture} picture */
  function fingerprint({ items }) {
    let hash = items.length + 1;
    /** @param {number} value */
    const mix = (value) => {
      hash = Math.imul(hash ^ (value * 64) ^ (value / 2 ** 24), 0x01000193) ^ (hash >>> 15);
    };
    for (const { bounds, shape, label, image } of items) {
      bounds.forEach(mix);
      if (image) [image.serial, image.alpha].forEach(mix);
      if (label) [label.color.color, ...Array.from(label.text, (character) => character.charCodeAt(0))].forEach(mix);
      if (!shape) continue;
      [shape.fill?.color ?? 0, shape.stroke?.color ?? 0].forEach(mix);
      for (let i = 0; i < shape.outline.end; i++) mix(shape.outline.data[i]);
    }
    return hash;
  }

  /** @type {WeakMap<Tap.Record, {hash: number, since: number, looks: number}>} the picture that each canvas was last seen with */
  const watches = new WeakMap();

  /** @param {Tap.Record} record */
  function isSettled(record) {
    const now = patch.now();
    if (
      record.ticket ||
      record.webgl ||
      now - record.drawnAt >= (framePending || settle.justLoaded() ? QUIET_WHILE_BUSY : QUIET)
    )
      return true;
    const hash = fingerprint(recorder.picture(record));
    let watch = watches.get(record);
    if (watch?.hash !== hash) {
      watch = { hash, since: now, looks: 0 };
      watches.set(record, watch);
    }
    if (++watch.looks > STEADY_LOOKS && now - watch.since >= STEADY) record.steady = hash;
    return record.steady === hash;
  }

  /** @type {Tap.Settle} */
  const settle = {
    pause,
    pendingFrame: () => (framePending ? nextFrame() : null),
    loaded() {
      loadedAt = Number.NEGATIVE_INFINITY;
    },
    justLoaded: () => patch.now() - loadedAt < FRESH,

    async wait(list, bound) {
      const start = patch.now();
      for (;;) {
        if (framePending && bound > 0 && list().length) await nextFrame();
        const records = list();
        const moving = records.filter((record) => !isSettled(record));
        const waited = patch.now() - start;
        if (moving.every((record) => waited >= (record.longestUnsettled >= bound ? Math.min(bound, BRIEF) : bound))) {
          for (const record of records)
            record.longestUnsettled = moving.includes(record) ? Math.max(bound, record.longestUnsettled) : 0;
          return moving;
        }
        await pause(Math.min(50, bound - waited));
      }
    },
  };
  return settle;
});
