// The items on one canvas, kept within a fixed amount of memory.
__underpaint.define("tap.scene", (up) => {
  const geometry = up.use("tap.geometry");
  const { holds, intersect, mapBox, multiply, overlap, scaleOf, touches, upright } = geometry;
  const paths = up.use("tap.path");
  const { fade } = up.use("tap.paint");
  const { cull } = up.use("tap.visibility");
  /** What the visible items of a canvas may weigh, in bytes. Between two culls they reach one and a half times this. */
  const CAP = 24 << 20;
  /** The least weight that is worth a cull. */
  const LIGHT = 1 << 20;

  /** An estimate of the memory that an item holds.
   * @param {Tap.Item} item */
  const weigh = ({ shape, label, covers }) =>
    560 +
    (shape ? 12 * shape.outline.end : 0) +
    (label ? 8 * label.text.length : 0) +
    (covers ? 64 * covers.length : 0);

  /** @type {(shape: Tap.Shape, m: Tap.Matrix, alpha: number) => Tap.Shape} */
  function moveShape({ outline, box, fill, stroke, width, dash }, m, alpha) {
    const { data } = paths.create().append(m, outline.data, outline.end);
    return {
      outline: { data, end: data.length, evenOdd: outline.evenOdd },
      box: mapBox(m, box),
      fill: fill && fade(fill, alpha),
      stroke: stroke && fade(stroke, alpha),
      width: width * scaleOf(m),
      dash: dash.map((length) => length * scaleOf(m)),
    };
  }

  /** @type {(item: Tap.Item, m: Tap.Matrix, clip: Tap.Clip, alpha: number, hides: boolean) => Tap.Item} */
  function move(item, m, clip, alpha, hides) {
    const { shape, label, image } = item;
    const reach = mapBox(m, item.bounds);
    const covers =
      item.covers && upright(m) && clip.exact
        ? overlap(
            item.covers.map((box) => mapBox(m, box)),
            clip.boxes,
          )
        : null;
    const cutBy = item.window ? intersect(mapBox(m, item.window), clip.box) : clip.box;
    const simple = covers !== null || !item.clip || (item.clip.exact && item.clip.boxes.length === 1);
    return {
      bounds: intersect(reach, clip.box),
      clip,
      window: item.window || !holds(clip.box, reach) ? cutBy : null,
      covers,
      hiding: hides && simple ? item.hiding * alpha : 0,
      erases: false,
      shape: shape && moveShape(shape, m, alpha),
      label: label && { ...label, matrix: multiply(m, label.matrix), color: fade(label.color, alpha) },
      image: image && { ...image, matrix: multiply(m, image.matrix), alpha: image.alpha * alpha },
    };
  }

  /** Leaves out the erasers. An item that one may have made a hole in no longer hides anything.
   * @param {Tap.Item[]} items */
  function withoutErasers(items) {
    /** @type {Tap.Box[]} */
    const holes = [];
    const kept = [];
    for (let i = items.length - 1; i >= 0; i--) {
      const item = items[i];
      if (item.erases) holes.push(item.bounds);
      else kept.push(item.hiding && holes.some((hole) => touches(hole, item.bounds)) ? { ...item, hiding: 0 } : item);
    }
    return kept.reverse();
  }

  /** @implements {Tap.Scene} */
  class Scene {
    /** @type {Tap.Item[]} */
    items = [];
    weight = 0;
    /** The weight at which to cull. It follows what is visible, since the heap grows to a multiple of what stays alive for long. */
    limit = LIGHT;
    truncated = false;
    /** Whether an eraser may be among the items. */
    holed = false;
    /** @type {Tap.Picture | null} */
    cached = null;

    /** @param {number} width @param {number} height @param {boolean} opaque */
    constructor(width, height, opaque) {
      this.box = [0, 0, width, height];
      this.opaque = opaque;
    }

    clear() {
      this.items = [];
      this.weight = 0;
      this.truncated = false;
      this.cached = null;
    }

    /** @type {Tap.Scene["add"]} */
    add(item, beneath) {
      if (!touches(item.bounds, this.box) || !(item.bounds[0] <= item.bounds[2] && item.bounds[1] <= item.bounds[3]))
        return;
      if (!holds(this.box, item.bounds)) item.bounds = intersect(item.bounds, this.box);
      if (item.hiding === 1 && item.covers?.some((box) => holds(box, this.box))) this.clear();
      if (beneath && this.holed) this.dropErasers();
      if (beneath) this.items.unshift(item);
      else this.items.push(item);
      this.holed ||= item.erases;
      this.cached = null;
      this.weight += weigh(item);
      if (this.weight > this.limit) this.compact();
    }

    /** What goes beneath shows through whatever was erased before it. */
    dropErasers() {
      this.compact();
      this.items = withoutErasers(this.items);
      this.holed = false;
    }

    /** @type {Tap.Scene["lastWith"]} */
    lastWith(data) {
      const last = this.items[this.items.length - 1];
      return last?.shape?.outline.data === data && !last.erases ? last : null;
    }

    dropLast() {
      const last = this.items.pop();
      if (last) this.weight -= weigh(last);
      this.cached = null;
    }

    /** @type {Tap.Scene["erase"]} */
    erase(covers) {
      if (!covers.length || (!this.items.length && !this.truncated)) return;
      const bounds = covers.reduce(geometry.union);
      this.add(
        { bounds, clip: null, window: null, covers, hiding: 1, erases: true, shape: null, label: null, image: null },
        false,
      );
    }

    /** @type {Tap.Scene["eraseWith"]} */
    eraseWith(picture, m, clip, alpha) {
      if (picture.opaque && alpha === 1 && clip.exact) this.erase(clip.boxes);
      for (const item of withoutErasers(picture.items)) {
        const eraser = item.hiding ? move(item, m, clip, alpha, true) : null;
        if (eraser?.hiding) this.add({ ...eraser, erases: true, image: null }, false);
      }
    }

    /** @type {Tap.Scene["hasPaintAt"]} */
    hasPaintAt(box) {
      const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
      const top = this.items.findLast((item) => !item.label && holds(item.bounds, [x, y, x, y]));
      return top ? !top.erases : false;
    }

    /** @type {Tap.Scene["place"]} */
    place(picture, m, clip, alpha, hides, beneath) {
      if (picture.opaque && hides && alpha === 1 && clip.exact) this.erase(clip.boxes);
      const source = geometry.grow(mapBox(geometry.invert(m), clip.box), -0.001);
      const inside = withoutErasers(picture.items).filter((item) => touches(item.bounds, source));
      for (const item of beneath ? inside.reverse() : inside) this.add(move(item, m, clip, alpha, hides), beneath);
      this.truncated ||= picture.truncated;
    }

    /** Drops what is hidden and then, past the cap, the oldest items: shapes and images before texts. */
    compact() {
      this.items = cull(this.items, this.box[2], this.box[3]);
      this.weight = this.items.reduce((sum, item) => sum + weigh(item), 0);
      this.limit = Math.min(Math.max(4 * this.weight, LIGHT), 1.5 * CAP);
      for (const texts of [false, true]) {
        if (this.weight <= CAP) return;
        this.truncated = true;
        this.items = this.items.filter((item) => {
          if (this.weight <= CAP || (item.label && !texts)) return true;
          this.weight -= weigh(item);
          return false;
        });
      }
    }

    picture() {
      if (!this.cached) {
        this.compact();
        const { items, box, opaque, truncated, weight } = this;
        this.cached = { items: items.slice(), width: box[2], height: box[3], opaque, truncated, weight };
      }
      return this.cached;
    }
  }

  /** @type {Tap.Scenes} */
  const scenes = {
    create: (width, height, opaque) => new Scene(width, height, opaque),

    ofImage(width, height, kind, name, opaque, ticket) {
      const bounds = [0, 0, width, height];
      const image = {
        kind,
        name,
        alpha: 1,
        matrix: [width, 0, 0, height, 0, 0],
        ticket,
        serial: kind === "image" ? 0 : performance.now(),
      };
      const item = {
        bounds,
        clip: null,
        window: null,
        covers: opaque ? [bounds] : null,
        hiding: opaque ? 1 : 0,
        erases: false,
      };
      return {
        items: [{ ...item, shape: null, label: null, image }],
        width,
        height,
        opaque: false,
        truncated: false,
        weight: 0,
      };
    },
  };
  return scenes;
});
