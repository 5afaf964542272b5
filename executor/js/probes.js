// Sees whether an app inks a move before the next event. Go measures a surface's pace by this.
__underpaint.define("probes", () => {
  /** @type {{changed: boolean, prompt: boolean, moved: number, at: number}[]} */
  const results = [];

  /**
   * @param {Patch | null} before
   * @param {Patch | null} after
   */
  function differ(before, after) {
    if (!before || after?.data.length !== before.data.length) return false;
    const [a, b] = [new Uint32Array(before.data.buffer), new Uint32Array(after.data.buffer)];
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return true;
    return false;
  }

  return {
    /** @param {() => Patch | null} read the pixels around the stroke */
    hooks(read) {
      results.length = 0;
      /** @type {Patch | null} */
      let pixels = null;
      let move = { at: 0, framed: true };
      let fresh = false;
      return {
        probed() {
          // Reading takes time, which must not pass for the app's own.
          if (!fresh || move.framed) pixels = read();
          const current = { at: performance.now(), framed: false };
          requestAnimationFrame(() => {
            current.framed = true;
          });
          move = current;
          fresh = false;
        },
        probe() {
          const [before, at] = [pixels, performance.now()];
          pixels = read();
          fresh = true;
          // A frame between the move and its probe could pass late ink off as prompt.
          results.push({ changed: differ(before, pixels), prompt: !move.framed, moved: move.at, at });
        },
      };
    },
    /** @returns what each probe since the last call saw */
    take: () => results.splice(0),
  };
});
