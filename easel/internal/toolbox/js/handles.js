// Finds the handle of a slider that is made of plain elements. Isolated world.
__underpaint.define("handles", (up) => {
  const wording = up.use("wording");
  const SLIDING = /slider|range|track|handle|thumb|knob/i;
  const MAX_PARTS = 8;
  const MIN_TRACK = 60;
  const MAX_HANDLE = 48;

  /**
   * Whether a part is a small thing that is placed along the whole of a track, and can be taken hold of.
   * @param {Element} part
   * @param {number} length that of the track
   */
  function rides(part, length) {
    const { width, height } = part.getBoundingClientRect();
    const { position, pointerEvents } = getComputedStyle(part);
    // The filled part of a track is as short as a handle when the value is low.
    const filling = /fill|progress|bar$|range$/i.test(part.classList.item(0) ?? "");
    if (Math.min(width, height) < 5 || Math.max(width, height) > MAX_HANDLE || filling) return false;
    const rail = part instanceof HTMLElement ? part.offsetParent : null;
    return position === "absolute" && pointerEvents !== "none" && (rail?.clientWidth ?? 0) >= 0.85 * length;
  }

  /** @type {HandlesModule} */
  const handles = {
    trackOf(id) {
      for (let outer = /** @type {Element | null} */ (up.use("nodes").live(id)); outer; outer = outer.parentElement) {
        const { width, height } = outer.getBoundingClientRect();
        if (height > MAX_HANDLE) break;
        if (width >= MIN_TRACK && height >= 2 && width >= 3 * height) return up.use("nodes").idOf(outer);
      }
      return 0;
    },
    of(track) {
      if (!track.childElementCount || track.childElementCount > MAX_PARTS) return null;
      const { width, height } = track.getBoundingClientRect();
      if (width < MIN_TRACK || height > MAX_HANDLE || width < 3 * height) return null;
      const parts = [...track.querySelectorAll("*")];
      if (parts.length > MAX_PARTS || track.matches("button, [role=slider]")) return null;
      if (track.querySelector("input, select, [role=slider]") || /\p{L}/u.test(track.textContent ?? "")) return null;
      const handle = parts.findLast((part) => rides(part, width));
      return handle && [track, handle].some((part) => SLIDING.test(wording.code(part))) ? handle : null;
    },
  };
  return handles;
});
