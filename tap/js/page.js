// What Go asks of a document: its canvases, once they have settled.
__underpaint.define("tap", (up) => {
  const { area, grow, identity, mapBox, multiply, narrow } = up.use("tap.geometry");
  const { records } = up.use("tap.store");
  const patch = up.use("tap.patch");
  const scenes = up.use("tap.scene");
  const recorder = up.use("tap.recorder");
  const settle = up.use("tap.settle");
  const encode = up.use("tap.encode");
  const stacks = up.use("tap.stacks");
  const labels = up.use("tap.labels");

  /** @typedef {{layers: Tap.Layer[], pictures: (Tap.Picture | null)[], unsettled: boolean}} Stack */
  /** Readings that wait for pictures from workers.
   * @type {Map<number, {found: Stack[], request: Tap.Request}>} */
  const held = new Map();
  let lastHeld = 0;
  /** The last encoding of each stack, by its bottom picture, so that it goes when the picture does.
   * @type {WeakMap<Tap.Picture, {pictures: Stack["pictures"], places: string, encoded: object}>} */
  const encodings = new WeakMap();

  /** @param {Tap.Ticket} ticket */
  const nameOf = (ticket) => `${ticket.channel} ${ticket.key}`;

  /** @type {(picture: Tap.Picture | null) => Tap.Ticket[]} */
  const ticketsIn = (picture) => picture?.items.flatMap((item) => item.image?.ticket ?? []) ?? [];

  /** Puts the pictures that workers lent in the places of their tickets.
   * @type {(picture: Tap.Picture, loans: Record<string, Tap.Loan>) => Tap.Picture} */
  function resolveTickets(picture, loans) {
    const scene = scenes.create(picture.width, picture.height, picture.opaque);
    for (const item of picture.items) {
      const lent = item.image?.ticket && loans[nameOf(item.image.ticket)]?.picture;
      if (!item.image || !lent) {
        scene.add({ ...item }, false);
        continue;
      }
      const matrix = multiply(item.image.matrix, [1 / lent.width, 0, 0, 1 / lent.height, 0, 0]);
      scene.place(lent, matrix, narrow(item.clip, [item.bounds], null), item.image.alpha, true, false);
    }
    scene.truncated ||= picture.truncated;
    return scene.picture();
  }

  /** Lays a stack's pictures on top of one another, in CSS pixels, and encodes the result.
   * @type {(layers: Tap.Layer[], pictures: Stack["pictures"], base: Tap.Layer) => object} */
  function flatten(layers, pictures, base) {
    const matrices = pictures.map((picture, i) => (picture ? stacks.placement(layers[i], base, picture) : identity));
    const places = String([matrices, base.width, base.height, layers.map((layer) => layer.opacity)]);
    const bottom = pictures.find(Boolean);
    const last = bottom && encodings.get(bottom);
    if (last?.places === places && last.pictures.every((picture, i) => picture === pictures[i])) return last.encoded;

    const scene = scenes.create(base.width, base.height, false);
    pictures.forEach((picture, i) => {
      const { opacity } = layers[i];
      if (!picture || !area([0, 0, picture.width, picture.height]) || (layers.length > 1 && !opacity)) return;
      const [x, , , y, left, top] = matrices[i];
      const clip = narrow(null, [[left, top, left + x * picture.width, top + y * picture.height]], null);
      scene.place(picture, matrices[i], clip, 1, opacity === 1 || layers.length === 1, false);
    });
    if (layers.length > 1) scene.compact();
    const encoded = encode.picture(scene);
    if (bottom) encodings.set(bottom, { pictures, places, encoded });
    return encoded;
  }

  /** Flutter draws its own glyphs, but describes its controls in the document once its switch is pressed.
   * @param {HTMLCanvasElement} canvas */
  function flutterHint(canvas) {
    const { host } = /** @type {ShadowRoot} */ (canvas.getRootNode());
    const name = host?.localName === "flt-glass-pane" && document.querySelector("flt-semantics-placeholder")?.ariaLabel;
    return name ? `it is Flutter: click "${name}" to list its texts and controls` : undefined;
  }

  /** @type {(stack: Stack, loans: Record<string, Tap.Loan>, searched: Map<Node, Tap.Run[]> | null) => object} */
  function describe({ layers, pictures, unsettled }, loans, searched) {
    const base = layers.reduce((largest, layer) => (area(layer.box) > area(largest.box) * 1.05 ? layer : largest));
    const lent = pictures.flatMap(ticketsIn).flatMap((ticket) => loans[nameOf(ticket)] ?? []);
    const contexts = layers.map(({ canvas }) => {
      const record = records.get(canvas);
      return record?.ticket ? loans[nameOf(record.ticket)]?.context : record?.context;
    });
    const resolved = pictures.map((picture) => (picture && lent.length ? resolveTickets(picture, loans) : picture));
    const [x, y, right, bottom] = base.box;
    return {
      id: up.idOf(base.canvas),
      ids: layers.map(({ canvas }) => up.idOf(canvas)),
      box: { x: x + scrollX, y: y + scrollY, width: right - x, height: bottom - y },
      width: base.width,
      height: base.height,
      pixel_ratio: base.canvas.width / base.width,
      context: contexts.find((context) => context?.startsWith("webgl")) ?? contexts.find(Boolean) ?? "",
      partial: up.late,
      unread:
        flutterHint(base.canvas) ??
        [...pictures, ...lent.map((loan) => loan.picture)].find((picture) => picture?.unread)?.unread,
      unsettled: unsettled || lent.some((loan) => loan.unsettled),
      labels: searched ? labels.around(base, searched) : [],
      ...flatten(layers, resolved, base),
    };
  }

  /** @type {(found: Stack[], request: Tap.Request, loans: Record<string, Tap.Loan>) => object} */
  function answer(found, request, loans) {
    const searched = request.labels ? new Map() : null;
    return { canvases: found.map((stack) => describe(stack, loans, searched)) };
  }

  /** Gives a page that has just loaded time to fetch what it draws, while all its canvases are blank.
   * @type {(request: Tap.Request, deadline: number) => Promise<void>} */
  async function firstDrawing(request, deadline) {
    /** @param {HTMLCanvasElement} canvas */
    const isBlank = (canvas) => {
      const record = records.get(canvas);
      if (record?.webgl) return !up.use("tap.webgl.contexts").hasDrawn(canvas);
      return !record || (!/gl|gpu/.test(record.context) && !recorder.picture(record).items.length);
    };
    while (settle.justLoaded() && patch.now() < deadline) {
      const canvases = requested(request);
      if (!canvases.length || !canvases.every(isBlank)) return;
      await settle.pause(50);
    }
  }

  /** @param {Tap.Request} request */
  function requested({ known, only }) {
    const canvases = stacks.canvases(/** @type {HTMLCanvasElement[]} */ (known.map((id) => up.node(id))));
    const wanted = only ? up.node(only) : null;
    /** @type {(element: Element | null) => boolean} */
    const isWanted = (element) => element !== null && (element === wanted || isWanted(stacks.parentOf(element)));
    return only
      ? stacks
          .group(canvases)
          .filter((layers) => layers.some(({ canvas }) => isWanted(canvas)))
          .flat()
          .map(({ canvas }) => canvas)
      : canvases;
  }

  return {
    /** Answers with the canvases, or with the tickets that `finish` needs pictures for.
     * @param {Tap.Request} request */
    async read(request) {
      // Canvases from before the tap may be in shadow roots that only Go can find.
      if (up.late && !request.searched) return { search: true };
      const deadline = patch.now() + request.settle;
      await firstDrawing(request, deadline);
      const moving = await settle.wait(
        () => requested(request).flatMap((canvas) => records.get(canvas) ?? []),
        request.settle,
      );
      const found = stacks.group(requested(request)).map((layers) => {
        const own = layers.map(({ canvas }) => records.get(canvas));
        const pictures = own.map((record) => (record ? recorder.picture(record) : null));
        return { layers, pictures, unsettled: own.some((record) => record && moving.includes(record)) };
      });
      const tickets = found.flatMap(({ pictures }) => pictures.flatMap(ticketsIn));
      if (!tickets.length) return answer(found, request, {});
      held.set(++lastHeld, { found, request });
      held.delete(lastHeld - 8);
      return {
        held: lastHeld,
        tickets: tickets.map((ticket) => ({ ...ticket, name: nameOf(ticket), age: patch.now() - ticket.issued })),
      };
    },

    /** The texts that an adapter knows on a canvas, and why there may be others. This is asked only when a
     * search has found nothing, as it takes a survey of the scene and one more replay.
     * @param {number} id */
    engineTexts(id) {
      const canvas = /** @type {HTMLCanvasElement} */ (up.node(id));
      /** @type {GL.Texts | undefined} */
      const known = up.use("gl")?.hasAdapter(canvas) ? up.use("gl").texts(canvas) : undefined;
      const state = up.use("tap.webgl.contexts").stateOf(canvas);
      if (!known || !state || known.unread) return known ?? {};
      const toPixels = [canvas.width / known.width, 0, 0, canvas.height / known.height, 0, 0];
      const boxes = known.texts.flatMap(({ box }) =>
        box ? [mapBox(toPixels, grow([box.x, box.y, box.x + box.width, box.y + box.height], 4))] : [],
      );
      return { ...known, unread: up.use("tap.webgl").unreadLetters(state, boxes) };
    },

    /** The names of the workers on these channels, as soon as each channel or each worker is accounted for.
     * @param {string[]} channels @param {string[]} workers */
    async workers(channels, workers) {
      const { workerNames } = up.use("tap.messages");
      const known = () =>
        channels.every((channel) => !channel || workerNames[channel]) ||
        workers.every((name) => Object.values(workerNames).includes(name));
      for (let tries = 0; tries < 50 && !known(); tries++) await settle.pause(10);
      return workerNames;
    },

    /** @param {number} reading @param {Record<string, Tap.Loan>} loans */
    finish(reading, loans) {
      const waiting = held.get(reading);
      held.delete(reading);
      if (!waiting) throw new Error("too many canvas readings at once");
      return answer(waiting.found, waiting.request, loans);
    },
  };
});
