// Hides the fifth mouse button from the page during a burst. Main world.
//
// Chromium merges queued moves whose button state is equal, so every other move of a burst
// is sent with the fifth button's bit set. The app must see only what a mouse would give it.
__underpaint.define("mask", () => {
  const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
  const { prototype } = MouseEvent;
  const FIFTH_BUTTON = 16;
  /** @type {PropertyDescriptor | undefined} */
  let original;

  return {
    on() {
      if (original) return;
      original = getOwnPropertyDescriptor(prototype, "buttons");
      const read = original?.get;
      if (!read) return;
      defineProperty(prototype, "buttons", {
        get() {
          return apply(read, this, []) & ~FIFTH_BUTTON;
        },
      });
    },
    off() {
      if (original) defineProperty(prototype, "buttons", original);
      original = undefined;
    },
  };
});
