// Some apps pick by reading one pixel of a hidden canvas, on which each object has a colour of its own. One that
// redraws this hit map on a throttle takes a press for the wrong thing until the map has caught up with the picture.
__underpaint.define("tap.hitmaps", (up) => {
  const { grow, holdsPoint, mapBox } = up.use("tap.geometry");
  const { records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const recorder = up.use("tap.recorder");
  const settle = up.use("tap.settle");
  const { paints } = up.use("tap.visibility");
  /** How many hit maps are remembered, and for how many milliseconds one is waited for. */
  const [MOST, PATIENCE] = [8, 1200];
  /** @type {WeakRef<Tap.Record>[]} */
  let known = [];
  const NONE = { box: "", at: 0, isWaiting: false };
  /** The last press that was held back: the box of its object, and whether the wait for the maps is still to come. */
  let held = NONE;

  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    patch.after(prototype, "getImageData", (context, _args, { width, height }) => {
      const record = width * height === 1 && !context.canvas.isConnected && records.get(context);
      if (record && !known.some((ref) => ref.deref() === record))
        known = [new WeakRef(record), ...known].slice(0, MOST);
    });
  }

  const all = () => known.flatMap((ref) => ref.deref() ?? []);

  /** Whether the top shape of a map at a point is where an object is.
   * @type {(map: Tap.Record, scale: number, box: Tap.Box, x: number, y: number) => boolean} */
  function agrees(map, scale, box, x, y) {
    const top = recorder.picture(map).items.findLast((item) => item.shape && paints(item, x * scale, y * scale));
    if (!top) return false;
    const [left, upper, right, lower] = mapBox([1 / scale, 0, 0, 1 / scale, 0, 0], top.bounds);
    return holdsPoint(grow(box, 1), (left + right) / 2, (upper + lower) / 2);
  }

  /** @type {UnderpaintModules["tap.hitmaps"]} */
  const hitmaps = {
    lags({ width, height }, drawnAt, box, x, y) {
      /** @param {Tap.Record} map */
      const scaleOf = (map) => map.scene.box[2] / width;
      const maps = all().filter(
        (map) => scaleOf(map) >= 0.5 && Math.abs(map.scene.box[3] / scaleOf(map) - height) <= 2,
      );
      if (!maps.length || maps.some((map) => map.drawnAt >= drawnAt)) return false;
      // A picture that is drawn in every frame is always the newer. So after a wait it is enough that the
      // object has stood still, or that the map has something in its place.
      const place = String(box.map(Math.round));
      const hasWaited = !held.isWaiting && patch.now() - held.at < 3 * PATIENCE;
      const isReady = hasWaited && (held.box === place || maps.some((map) => agrees(map, scaleOf(map), box, x, y)));
      held = isReady ? NONE : { box: place, at: patch.now(), isWaiting: true };
      return !isReady;
    },

    async catchUp() {
      const isBehind = () => all().every((map) => map.drawnAt < held.at);
      while (held.isWaiting && isBehind() && patch.now() - held.at < PATIENCE) await settle.pause(16);
      held.isWaiting = false;
    },
  };
  return hitmaps;
});
