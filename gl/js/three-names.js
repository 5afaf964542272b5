// What a Three.js object is called: by the app, by its file, or by a framework above Three.js.
__underpaint.define("glThreeNames", (up) => {
  /** A sprite's texture with more texts than this is an atlas or a panel. */
  const mostLines = 4;
  /** A loader's name for what has none. */
  const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
  /** @type {Map<string, string>} */
  const typeNames = new Map();

  /** An A-Frame entity may have several texts: `text`, `text__price` and so on.
   * @type {GL.Modules["glThreeNames"]["textComponentOf"]} */
  function textComponentOf(object) {
    const { object3DMap: parts, components } = object.el ?? {};
    const name = parts && Object.keys(parts).find((key) => parts[key] === object && /^text(__|$)/.test(key));
    return name ? components[name] : undefined;
  }

  /** @param {GL.Foreign} object */
  function typeOf(object) {
    if (object.isSprite) return "sprite";
    if (object.isPoints) return "points";
    if (object.isLine || object.isLineSegments2) return "line";
    if (!object.isMesh) return "group";
    if (object.textRenderInfo !== undefined || textComponentOf(object)) return "text";
    const type = String(object.geometry.type).replace(
      /^(Instanced)?BufferGeometry$/,
      () => object.geometry.metadata?.type ?? "",
    );
    let name = typeNames.get(type);
    if (name === undefined) {
      const words = type.replace(/(Instanced)?(Buffer)?Geometry$/, "").replace(/([a-z])([A-Z])/g, "$1 $2");
      name = words.toLowerCase() || "mesh";
      typeNames.set(type, name);
    }
    return name;
  }

  /** Returns what a text object says, or what the 2D tap saw written on a sprite's canvas.
   * @param {GL.Foreign} object */
  function textOf(object) {
    if (typeof object.text === "string") return object.text;
    const component = textComponentOf(object);
    if (component) return String(component.data.value);
    const map = object.isSprite && object.material.map;
    const picture =
      map?.image && map.repeat.x === 1 && map.repeat.y === 1 && up.use("tap.sources")?.streamed(map.image);
    const lines = picture ? picture.items.flatMap((/** @type {Tap.Item} */ { label }) => label?.spelled ?? []) : [];
    return lines.length <= mostLines ? [...new Set(lines)].join(" ") : "";
  }

  /** An A-Frame entity's id goes to its own mesh, so that a click does not land on a child. With none, its group has it.
   * @param {GL.Foreign} object */
  function entityId(object) {
    const { el } = object;
    const own = el?.object3DMap?.mesh ?? el?.object3DMap?.text;
    return el && object === (own?.isMesh ? own : el.object3D) ? String(el.id) : "";
  }

  /**
   * The glTF loader strips punctuation from names and numbers their repeats, and keeps the
   * file's own name in userData. An object is listed by that name, and answers to both.
   * @type {GL.Modules["glThreeNames"]["branchOf"]}
   */
  function branchOf(object, parent) {
    const given = entityId(object) || String(object.name ?? "").replace(uuid, "");
    const original = object.userData?.name;
    const stem = typeof original === "string" ? original.replace(/\s/g, "_").replace(/[[\].:/]/g, "") : "";
    const isDerived = stem !== "" && (given === "" || given === stem || given.replace(/_\d+$/, "") === stem);
    const text = textOf(object);
    return {
      source: object,
      parent,
      name: isDerived ? original : given || text,
      alias: isDerived && original !== given ? given : "",
      type: typeOf(object),
      text,
      // React Three Fiber counts an object's event handlers.
      interactive: object.__r3f?.eventCount > 0,
    };
  }

  return { branchOf, textComponentOf };
});
