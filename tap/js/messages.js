// Follows canvases and bitmaps between a page and its workers without changing the messages.
// Both ends count what passes, so "the second 300 by 150 canvas" names the same object on each side.
// The page holds such a ticket in place of a picture, and the worker lends the picture when it is read.
__underpaint.define("tap.messages", (up) => {
  const { bitmaps, records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const scenes = up.use("tap.scene");
  const recorder = up.use("tap.recorder");
  const inWorker = !globalThis.document;
  /** How much of a message is searched, and how many sent bitmaps a worker remembers. */
  const [MOST_VALUES, MOST_BITMAPS, HEAVIEST] = [200, 256, 24 << 20];
  /** @type {WeakMap<object, Map<string, number>>} */
  const counts = new WeakMap();
  const GREETING = "underpaint-worker ";
  /** A name for each Worker object, and the name that its worker gave itself.
   * @type {WeakMap<object, string>} */
  const channels = new WeakMap();
  /** @type {Record<string, string>} */
  const workerNames = {};
  const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  const ownName = randomName();
  const { postMessage } = globalThis;
  let introduced = false;
  /** @type {WeakSet<object>} */
  const opened = new WeakSet();
  /** @type {Map<string, WeakRef<Tap.Record>>} */
  const received = new Map();
  /** @type {Map<string, Tap.Picture>} */
  const sent = new Map();
  let sentWeight = 0;

  /** Finds the canvases and bitmaps in a message, without running any of its getters.
   * @param {unknown} message */
  function surfacesIn(message) {
    const found = [];
    const queue = new Set([message]);
    for (const value of queue) {
      if (value instanceof OffscreenCanvas || value instanceof ImageBitmap) found.push(value);
      else if (typeof value === "object" && value && !ArrayBuffer.isView(value) && queue.size < MOST_VALUES) {
        for (const key of Array.isArray(value) ? value.slice(0, 64).keys() : Object.keys(value).slice(0, 64)) {
          const inner = Object.getOwnPropertyDescriptor(value, key)?.value;
          if (typeof inner === "object") queue.add(inner);
        }
      }
    }
    return found.map((surface) => ({
      surface,
      kind: `${surface instanceof ImageBitmap ? "bitmap" : "canvas"} ${surface.width}x${surface.height}`,
    }));
  }

  /** @type {(channel: object, kind: string, toWorker: boolean) => Tap.Ticket} */
  function nextTicket(channel, kind, toWorker) {
    const seen = counts.get(channel) ?? new Map();
    const key = `${toWorker ? "to" : "from"} ${channel instanceof MessagePort ? "port" : "worker"} ${kind}`;
    counts.set(channel, seen.set(key, (seen.get(key) ?? 0) + 1));
    return { key: `${key} ${seen.get(key)}`, channel: channels.get(channel) ?? "", issued: patch.now() };
  }

  /** @type {(key: string, picture: Tap.Picture) => void} */
  function keep(key, picture) {
    sent.set(key, picture);
    sentWeight += picture.weight;
    for (const [oldest, { weight }] of sent) {
      if (oldest === key || (sent.size <= MOST_BITMAPS && sentWeight <= HEAVIEST)) break;
      sent.delete(oldest);
      sentWeight -= weight;
    }
  }

  /** @type {(native: Function, self: any, args: any[]) => void} */
  function post(native, self, args) {
    const leaving = surfacesIn(args[0]);
    native.apply(self, args);
    for (const { surface, kind } of leaving) {
      const ticket = nextTicket(self ?? globalThis, kind, !inWorker);
      const [record, picture] = [records.get(surface), bitmaps.get(surface)];
      if (record && !inWorker) record.ticket = ticket;
      if (picture && inWorker) keep(ticket.key, picture);
    }
  }

  /** @type {(channel: object, message: unknown) => void} */
  function arrive(channel, message) {
    for (const { surface, kind } of surfacesIn(message)) {
      const ticket = nextTicket(channel, kind, inWorker);
      if (surface instanceof OffscreenCanvas) received.set(ticket.key, new WeakRef(recorder.of(surface)));
      else if (!inWorker)
        bitmaps.set(surface, scenes.ofImage(surface.width, surface.height, "bitmap", "", false, ticket));
    }
  }

  patch.around(inWorker ? globalThis : Worker.prototype, "postMessage", post);
  patch.around(MessagePort.prototype, "postMessage", post);

  const data = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data")?.get);
  // The first listener of a Worker takes its greeting before the page can see it.
  patch.afterNew("Worker", (worker) => {
    const channel = randomName();
    channels.set(worker, channel);
    const onMessage = (/** @type {MessageEvent} */ event) => {
      const message = data.call(event);
      if (typeof message !== "string" || !message.startsWith(GREETING)) return;
      event.stopImmediatePropagation();
      workerNames[channel] = message.slice(GREETING.length);
    };
    worker.addEventListener("message", onMessage, true);
  });

  /** @type {{readonly data: unknown} & ThisType<MessageEvent>} */
  const reading = {
    get data() {
      const message = data.call(this);
      if (typeof message === "object" && this.isTrusted && this.target && !opened.has(this)) {
        opened.add(this);
        arrive(this.target, message);
      }
      return message;
    },
  };
  Object.defineProperty(MessageEvent.prototype, "data", { get: Object.getOwnPropertyDescriptor(reading, "data")?.get });

  /** @type {Tap.Messages} */
  const messages = {
    record: (key) => received.get(key)?.deref(),
    bitmap: (key) => sent.get(key),
    workerNames,
    introduce() {
      if (!introduced) postMessage(GREETING + ownName);
      introduced = true;
      return ownName;
    },
  };
  return messages;
});
