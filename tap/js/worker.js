// What Go asks of a worker: the pictures for which its page holds tickets.
__underpaint.define("tap", (up) => {
  const recorder = up.use("tap.recorder");
  const messages = up.use("tap.messages");
  const settle = up.use("tap.settle");

  /** Clips stay behind, so an item under a shaped one can no longer be relied on to hide anything.
   * @type {(item: Tap.Item) => Tap.Item} */
  const portable = (item) => ({ ...item, clip: null, hiding: item.covers || !item.clip ? item.hiding : 0 });

  return {
    /** @param {string[]} keys @param {number} bound milliseconds to wait for the drawing to settle */
    async lend(keys, bound) {
      const moving = await settle.wait(() => keys.flatMap((key) => messages.record(key) ?? []), bound);
      /** @type {Record<string, Tap.Loan>} */
      const loans = {};
      for (const key of keys) {
        const record = messages.record(key);
        const picture = record ? recorder.picture(record) : messages.bitmap(key);
        if (!picture) continue;
        const unsettled = Boolean(record && moving.includes(record));
        loans[key] = {
          picture: { ...picture, items: picture.items.map(portable) },
          context: record?.context ?? "2d",
          unsettled,
        };
      }
      // A worker that began without the tap has miscounted, and its page may not be ready for a greeting.
      return up.late || !Object.keys(loans).length ? {} : { worker: messages.introduce(), loans };
    },
  };
});
