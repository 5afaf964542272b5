// Reads SVG path data, as given to the Path2D constructor.
__underpaint.define("tap.svg", (up) => {
  const { identity } = up.use("tap.geometry");
  const COMMAND = /\s*([a-z])/iy;
  const NUMBER = /\s*,?\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/iy;
  const FLAG = /\s*,?\s*([01])/y;
  /** The arguments of each command: x and y are coordinates, n is another number, and f is a flag.
   * @type {Record<string, string | undefined>} */
  const ARGUMENTS = {
    m: "xy",
    l: "xy",
    h: "x",
    v: "y",
    c: "xyxyxy",
    s: "xyxy",
    q: "xyxy",
    t: "xy",
    a: "nnnffxy",
    z: "",
  };

  /** Adds an arc given by its end points, by the conversion in the SVG implementation notes.
   * @type {(path: Tap.Path, values: number[]) => void} */
  function arc(path, [radiusX, radiusY, degrees, large, clockwise, x, y]) {
    const rotation = (degrees * Math.PI) / 180;
    const [cos, sin, halfX, halfY] = [Math.cos(rotation), Math.sin(rotation), (path.x - x) / 2, (path.y - y) / 2];
    if (!radiusX || !radiusY || (!halfX && !halfY)) {
      path.lineTo(identity, x, y);
      return;
    }
    const unitX = (cos * halfX + sin * halfY) / Math.abs(radiusX);
    const unitY = (cos * halfY - sin * halfX) / Math.abs(radiusY);
    const stretch = Math.max(Math.hypot(unitX, unitY), 1);
    const [rx, ry, u, v] = [Math.abs(radiusX) * stretch, Math.abs(radiusY) * stretch, unitX / stretch, unitY / stretch];
    const offset = (large === clockwise ? -1 : 1) * Math.sqrt(Math.max(1 / (u * u + v * v) - 1, 0));
    const [cu, cv] = [offset * v, -offset * u];
    const centerX = x + halfX + cos * cu * rx - sin * cv * ry;
    const centerY = y + halfY + sin * cu * rx + cos * cv * ry;
    const [from, to] = [Math.atan2(v - cv, u - cu), Math.atan2(-v - cv, -u - cu)];
    path.ellipse(identity, centerX, centerY, rx, ry, rotation, from, to, !clockwise);
  }

  /** Adds one command. `mirrored` is the control point that a smooth curve starts with.
   * @type {(path: Tap.Path, command: string, v: number[], mirrored: number[]) => number[]} */
  function add(path, command, v, mirrored) {
    const curve = "st".includes(command) ? [...mirrored, ...v] : v;
    if (command === "m") path.moveTo(identity, v[0], v[1]);
    else if (command === "l") path.lineTo(identity, v[0], v[1]);
    else if (command === "h") path.lineTo(identity, v[0], path.y);
    else if (command === "v") path.lineTo(identity, path.x, v[0]);
    else if (command === "a") arc(path, v);
    else if (command === "z") path.closePath();
    else if (curve.length === 4) path.quadraticCurveTo(identity, curve[0], curve[1], curve[2], curve[3]);
    else path.bezierCurveTo(identity, curve[0], curve[1], curve[2], curve[3], curve[4], curve[5]);
    return curve.slice(-4, -2);
  }

  /** @type {Tap.Svg} */
  const svg = {
    parse(path, text) {
      let at = 0;
      /** @param {RegExp} pattern */
      const take = (pattern) => {
        pattern.lastIndex = at;
        const match = pattern.exec(text);
        if (match) at = pattern.lastIndex;
        return match?.[1];
      };
      let [letter, previous, control] = [take(COMMAND), "", [0, 0]];
      if (letter?.toLowerCase() !== "m") return;
      // As in a browser, the path ends at the first error.
      while (letter && !path.overflowed) {
        const command = letter.toLowerCase();
        const origin = command === letter && previous ? [path.x, path.y] : [0, 0];
        const values = [...(ARGUMENTS[command] ?? "?")].map(
          (kind) => Number(take(kind === "f" ? FLAG : NUMBER)) + (origin["xy".indexOf(kind)] ?? 0),
        );
        if (!(command in ARGUMENTS) || !values.every(Number.isFinite)) return;
        const smooth = (command === "s" ? "cs" : "qt").includes(previous);
        control = add(
          path,
          command,
          values,
          smooth ? [2 * path.x - control[0], 2 * path.y - control[1]] : [path.x, path.y],
        );
        previous = command;
        letter = take(COMMAND) ?? (command === "z" ? undefined : letter.replace("m", "l").replace("M", "L"));
      }
    },
  };
  return svg;
});
