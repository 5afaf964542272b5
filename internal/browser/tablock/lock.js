// A driver's lock on a tab. It lives in a world of its own, which other drivers can read and the page cannot.
/**
 * @param {object} holder who the driver is
 */
// biome-ignore lint/correctness/noUnusedVariables: Go appends the call
function lock(holder) {
  let beats = 0;
  let released = false;
  Object.assign(globalThis, {
    read: () => ({ holder, beats, released }),
    beat: () => beats++,
    release() {
      released = true;
    },
  });
}
