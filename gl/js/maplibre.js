// The MapLibre GL adapter. It lists the rendered features that have a name, and all those of the app's own GeoJSON.
__underpaint.define("glMapLibre", (up) => {
  const math = up.use("glMath");
  const flat = up.use("glFlat");
  const textures = up.use("glTexture");
  const mostFeatures = 2000;
  const nameKeys = ["name", "Name", "NAME", "title", "label", "name_en", "name:latin", "ADMIN"];
  /** Where around its anchor a symbol is looked for, since a style may set its text off to any side. */
  const offsets = [0, 12, 24, 40].flatMap((away) => [0, away, 0, -away, away, 0, -away, 0]).slice(6);
  /** @type {Record<string, string>} */
  const types = { fill: "region", "fill-extrusion": "building", line: "line", circle: "circle", symbol: "label" };

  /** @param {GL.Foreign} feature */
  function textOf({ layer, properties }) {
    const field = layer.layout?.["text-field"];
    return field ? String(field).replace(/\{([^{}]+)\}/g, (_, key) => properties[key] ?? "") : "";
  }

  /** @param {GL.Foreign} feature */
  const nameOf = (feature) => String(nameKeys.map((key) => feature.properties[key]).find(Boolean) ?? "");

  /** @param {GL.Foreign} feature */
  function keyOf(feature) {
    const { source, sourceLayer, id, properties, geometry } = feature;
    const place =
      geometry.type === "Point"
        ? geometry.coordinates.map((/** @type {number} */ n) => n.toFixed(id === undefined ? 1 : 0))
        : "";
    return JSON.stringify([source, sourceLayer, id ?? [properties, place]]);
  }

  /** Returns a geometry's rings, lines or points, each as a list of canvas pixels.
   * @type {(map: GL.Foreign, coordinates: GL.Foreign) => number[][]} */
  function project(map, coordinates) {
    if (typeof coordinates[0] === "number") return project(map, [coordinates]);
    if (typeof coordinates[0]?.[0] !== "number")
      return coordinates.flatMap((/** @type {unknown} */ part) => project(map, part));
    // The world repeats, and the copy nearest the centre is the one in view.
    const shift = 360 * Math.round((map.getCenter().lng - coordinates[0][0]) / 360);
    return [
      coordinates.flatMap((/** @type {number[]} */ [lng, lat]) => {
        const { x, y } = map.project([lng + shift, lat]);
        return [x, y];
      }),
    ];
  }

  /** @type {(model: GL.Model, map: GL.Foreign, node: GL.Node, feature: GL.Foreign) => void} */
  function drawSymbol(model, map, node, feature) {
    const [middleX, middleY] = flat.shape(project(map, feature.geometry.coordinates).flat()).bounds;
    const key = keyOf(feature);
    for (let at = 0; at < offsets.length; at += 2) {
      const [x, y] = [Math.round(middleX + offsets[at]), Math.round(middleY + offsets[at + 1])];
      const found = map.queryRenderedFeatures([x, y], { layers: [feature.layer.id] });
      if (found.some((/** @type {GL.Foreign} */ other) => keyOf(other) === key))
        return void flat.draw(model, node, math.quad(x - 2, y - 2, x + 3, y + 3), math.identity, 1);
    }
    if (!node.drawn) Object.assign(node, { unknown: true, reason: "its label was not found near it" });
  }

  /** @type {(model: GL.Model, map: GL.Foreign, node: GL.Node, feature: GL.Foreign) => void} */
  function draw(model, map, node, feature) {
    const { type, paint } = feature.layer;
    const parts = project(map, feature.geometry.coordinates);
    /** @type {(name: string, usual: number) => number} */
    const size = (name, usual) => (typeof paint?.[name] === "number" ? paint[name] : usual);
    // The map's own picking takes no notice of opacity, so nothing here is less than translucent.
    const alpha = Math.max(size(`${type}-opacity`, 1), 0.1);
    if (type === "line") for (const points of parts) flat.stroke(model, node, points, size("line-width", 1), alpha);
    else if (type !== "circle") flat.fill(model, node, parts, alpha);
    else {
      const points = parts.flat();
      for (let at = 0; at < points.length; at += 2)
        flat.fill(model, node, [flat.arc(points[at], points[at + 1], size("circle-radius", 5))], alpha);
    }
  }

  /** @param {GL.Foreign} map */
  function follow(map) {
    /** An object for each feature, which gives it the same id in every reading.
     * @type {Map<string, object>} */
    let identities = new Map();

    /** @param {GL.Model} model */
    function describe(model) {
      if (!map.style?._loaded) return "";
      /** @type {GL.Foreign[]} */
      const wanted = map.queryRenderedFeatures().filter((/** @type {GL.Foreign} */ feature) => {
        return types[feature.layer.type] && (nameOf(feature) || textOf(feature) || !feature.sourceLayer);
      });
      const features = wanted.slice(0, mostFeatures).reverse();
      const things = Map.groupBy(features, keyOf);
      identities = new Map(Array.from(things.keys(), (key) => [key, identities.get(key) ?? {}]));
      flat.begin(model, map);
      const nodes = new Map();
      for (const [key, parts] of things) {
        const { layer } = parts[0];
        const text = parts.map(textOf).find(Boolean) ?? "";
        const source = identities.get(key) ?? {};
        const node = model.add({ source, parent: null, name: nameOf(parts[0]) || text, type: types[layer.type] });
        Object.assign(node, { text, color: textures.color(layer.paint?.[`${layer.type}-color`]?.toString()).rgb });
        for (const part of parts) nodes.set(part, node);
      }
      for (const feature of model.wantsItems ? features : []) {
        const node = nodes.get(feature);
        if (feature.layer.type !== "symbol") draw(model, map, node, feature);
        else if (!node.drawn) drawSymbol(model, map, node, feature);
      }
      return wanted.length > mostFeatures ? `truncated: the top ${mostFeatures} of ${wanted.length} features` : "";
    }
    return { canvas: () => (map._removed ? undefined : map._canvas), describe };
  }

  /**
   * An app need not keep its map, and then no search finds it. A map sets its painter straight after it asks for
   * a context, so for that moment a setter of that name waits for it.
   * @type {NonNullable<GL.Adapter["listen"]>}
   */
  function listen(found, canvas) {
    if (!canvas?.matches(".maplibregl-canvas, .mapboxgl-canvas") || "painter" in Object.prototype) return;
    const remove = () => Reflect.deleteProperty(Object.prototype, "painter");
    Reflect.defineProperty(Object.prototype, "painter", {
      configurable: true,
      set(value) {
        Reflect.defineProperty(this, "painter", { value, writable: true, enumerable: true, configurable: true });
        if (adapter.recognises(this) && remove()) found(this);
      },
    });
    queueMicrotask(remove);
  }

  /** @type {GL.Adapter} */
  const adapter = {
    engine: "maplibre",
    listen,
    recognises: (candidate) => math.owns(candidate, "_canvas", "_canvasContainer", "painter"),
    follow,
  };
  return adapter;
});
