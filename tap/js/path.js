// Builds paths as flat arrays of verbs and canvas-pixel coordinates, by the rules of the CanvasPath interface.
__underpaint.define("tap.path", (up) => {
  const { invert, multiply, scaleOf } = up.use("tap.geometry");
  const [MOVE, LINE, CURVE, ARC, CLOSE] = [0, 1, 2, 3, 4];
  const TURN = 2 * Math.PI;
  /** The most numbers in one path: 200,000 line segments. */
  const LONGEST = 600_000;

  /** @type {(from: number, to: number, anticlockwise: boolean) => number} */
  function sweepOf(from, to, anticlockwise) {
    const sign = anticlockwise ? -1 : 1;
    const turn = sign * (to - from);
    if (turn >= TURN - 1e-6) return sign * TURN;
    return sign * (turn >= 0 ? turn : TURN - (-turn % TURN));
  }

  /** Whether a matrix maps circles to circles, give or take the rounding of a canvas's size.
   * @param {Tap.Matrix} m */
  function keepsCircles(m) {
    const flip = m[0] * m[3] < m[1] * m[2] ? -1 : 1;
    return Math.abs(m[0] - flip * m[3]) + Math.abs(m[1] + flip * m[2]) <= 0.01 * scaleOf(m);
  }

  /** @implements {Tap.Path} */
  class Path {
    /** @type {number[]} */
    data = [];
    overflowed = false;
    x = Number.NaN;
    y = Number.NaN;
    startX = Number.NaN;
    startY = Number.NaN;
    closed = false;

    /** Makes sure that a subpath is open, and reports whether there is room for another segment.
     * @type {(m: Tap.Matrix, x: number, y: number) => boolean} */
    open(m, x, y) {
      if (!this.data.length) this.moveTo(m, x, y);
      this.overflowed ||= this.data.length > LONGEST;
      if (this.closed && !this.overflowed) this.data.push(MOVE, this.x, this.y);
      this.closed = false;
      return !this.overflowed;
    }

    /** @type {Tap.Path["moveTo"]} */
    moveTo(m, x, y) {
      this.x = this.startX = m[0] * x + m[2] * y + m[4];
      this.y = this.startY = m[1] * x + m[3] * y + m[5];
      this.closed = false;
      this.overflowed ||= this.data.length > LONGEST;
      if (!this.overflowed) this.data.push(MOVE, this.x, this.y);
    }

    /** @type {Tap.Path["lineTo"]} */
    lineTo(m, x, y) {
      if (!this.data.length) {
        this.moveTo(m, x, y);
      } else if (this.open(m, x, y)) {
        this.x = m[0] * x + m[2] * y + m[4];
        this.y = m[1] * x + m[3] * y + m[5];
        this.data.push(LINE, this.x, this.y);
      }
    }

    /** Draws the line that leads to an arc, unless the path is there already.
     * @type {Tap.Path["lineTo"]} */
    reach(m, x, y) {
      const away = Math.abs(m[0] * x + m[2] * y + m[4] - this.x) + Math.abs(m[1] * x + m[3] * y + m[5] - this.y);
      if (!(away < 1e-4)) this.lineTo(m, x, y);
    }

    /** @type {Tap.Path["bezierCurveTo"]} */
    bezierCurveTo(m, ax, ay, bx, by, x, y) {
      if (!this.open(m, ax, ay)) return;
      this.x = m[0] * x + m[2] * y + m[4];
      this.y = m[1] * x + m[3] * y + m[5];
      this.data.push(CURVE, m[0] * ax + m[2] * ay + m[4], m[1] * ax + m[3] * ay + m[5]);
      this.data.push(m[0] * bx + m[2] * by + m[4], m[1] * bx + m[3] * by + m[5], this.x, this.y);
    }

    /** The current point in the coordinates that the page draws in.
     * @param {Tap.Matrix} m */
    current(m) {
      const back = invert(m);
      return [back[0] * this.x + back[2] * this.y + back[4], back[1] * this.x + back[3] * this.y + back[5]];
    }

    /** @type {Tap.Path["quadraticCurveTo"]} */
    quadraticCurveTo(m, cx, cy, x, y) {
      if (!this.open(m, cx, cy)) return;
      const [fromX, fromY] = this.current(m);
      this.bezierCurveTo(m, (fromX + 2 * cx) / 3, (fromY + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
    }

    /** @type {Tap.Path["arc"]} */
    arc(m, x, y, radius, from, to, anticlockwise) {
      this.sweep(m, x, y, radius, from, sweepOf(from, to, anticlockwise));
    }

    /** @type {(m: Tap.Matrix, x: number, y: number, radius: number, from: number, sweep: number) => void} */
    sweep(m, x, y, radius, from, sweep) {
      const cos = Math.cos(from);
      const sin = Math.sin(from);
      this.reach(m, x + radius * cos, y + radius * sin);
      if (!keepsCircles(m)) {
        this.curves(multiply(m, [radius, 0, 0, radius, x, y]), from, sweep);
      } else if (radius > 0 && this.open(m, x, y)) {
        const start =
          m[0] > 0 && m[3] > 0 && !m[1] ? from : Math.atan2(m[1] * cos + m[3] * sin, m[0] * cos + m[2] * sin);
        const turn = m[0] * m[3] < m[1] * m[2] ? -sweep : sweep;
        const size = radius * scaleOf(m);
        const centerX = m[0] * x + m[2] * y + m[4];
        const centerY = m[1] * x + m[3] * y + m[5];
        this.data.push(ARC, centerX, centerY, size, start % TURN, turn);
        this.x = centerX + size * Math.cos(start + turn);
        this.y = centerY + size * Math.sin(start + turn);
      }
    }

    /** Adds an arc of the unit circle as cubic curves.
     * @type {(m: Tap.Matrix, from: number, sweep: number) => void} */
    curves(m, from, sweep) {
      const count = Math.ceil(Math.abs(sweep) / (TURN / 4) - 1e-6);
      const pull = (4 / 3) * Math.tan(sweep / count / 4);
      for (let i = 0; i < count; i++) {
        const [a, b] = [from + (sweep * i) / count, from + (sweep * (i + 1)) / count];
        const [ax, ay, bx, by] = [Math.cos(a), Math.sin(a), Math.cos(b), Math.sin(b)];
        this.bezierCurveTo(m, ax - pull * ay, ay + pull * ax, bx + pull * by, by - pull * bx, bx, by);
      }
    }

    /** @type {Tap.Path["ellipse"]} */
    ellipse(m, x, y, radiusX, radiusY, rotation, from, to, anticlockwise) {
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      const unit = multiply(m, [radiusX * cos, radiusX * sin, -radiusY * sin, radiusY * cos, x, y]);
      if (radiusX || radiusY) this.arc(unit, 0, 0, 1, from, to, anticlockwise);
      else this.reach(m, x, y);
    }

    /** @type {Tap.Path["arcTo"]} */
    arcTo(m, x, y, nextX, nextY, radius) {
      if (!this.open(m, x, y)) return;
      const [fromX, fromY] = this.current(m);
      const [back, on] = [Math.atan2(fromY - y, fromX - x), Math.atan2(nextY - y, nextX - x)];
      const side = Math.sin(on - back);
      const short = Math.min(Math.hypot(fromX - x, fromY - y), Math.hypot(nextX - x, nextY - y)) < 1e-6;
      if (!radius || short || Math.abs(side) < 1e-6) {
        this.reach(m, x, y);
        return;
      }
      const half = Math.acos(Math.cos(on - back)) / 2;
      const [sign, away] = [Math.sign(side), radius / Math.sin(half)];
      const [centerX, centerY] = [x + away * Math.cos(back + sign * half), y + away * Math.sin(back + sign * half)];
      this.sweep(m, centerX, centerY, radius, back - (sign * Math.PI) / 2, -sign * (Math.PI - 2 * half));
    }

    /** @type {Tap.Path["rect"]} */
    rect(m, x, y, width, height) {
      this.moveTo(m, x, y);
      this.lineTo(m, x + width, y);
      this.lineTo(m, x + width, y + height);
      this.lineTo(m, x, y + height);
      this.closePath();
    }

    /** @type {Tap.Path["roundRect"]} */
    roundRect(m, x, y, width, height, radii) {
      const local = multiply(m, [width < 0 ? -1 : 1, 0, 0, height < 0 ? -1 : 1, x, y]);
      const [w, h] = [Math.abs(width), Math.abs(height)];
      const fits = [
        w / (radii[0] + radii[2]),
        h / (radii[3] + radii[5]),
        w / (radii[4] + radii[6]),
        h / (radii[1] + radii[7]),
      ];
      const fit = Math.min(1, ...fits.filter(Number.isFinite));
      const r = radii.map((radius) => radius * fit);
      const quarter = TURN / 4;
      this.moveTo(local, r[0], 0);
      this.ellipse(local, w - r[2], r[3], r[2], r[3], 0, -quarter, 0, false);
      this.ellipse(local, w - r[4], h - r[5], r[4], r[5], 0, 0, quarter, false);
      this.ellipse(local, r[6], h - r[7], r[6], r[7], 0, quarter, 2 * quarter, false);
      this.ellipse(local, r[0], r[1], r[0], r[1], 0, 2 * quarter, 3 * quarter, false);
      this.closePath();
      this.moveTo(m, Math.min(x, x + width), Math.min(y, y + height));
    }

    closePath() {
      if (!this.data.length || this.closed || this.overflowed) return;
      this.data.push(CLOSE);
      this.x = this.startX;
      this.y = this.startY;
      this.closed = true;
    }

    /** @type {Tap.Path["append"]} */
    append(m, d, end) {
      for (let i = 0; i < end; i += paths.sizes[d[i]]) {
        if (d[i] === MOVE) this.moveTo(m, d[i + 1], d[i + 2]);
        else if (d[i] === LINE) this.lineTo(m, d[i + 1], d[i + 2]);
        else if (d[i] === CURVE) this.bezierCurveTo(m, d[i + 1], d[i + 2], d[i + 3], d[i + 4], d[i + 5], d[i + 6]);
        else if (d[i] === CLOSE) this.closePath();
        else {
          // The path stands at the arc's start already, whatever rounding says.
          const [x, y] = [d[i + 1] + d[i + 3] * Math.cos(d[i + 4]), d[i + 2] + d[i + 3] * Math.sin(d[i + 4])];
          this.x = m[0] * x + m[2] * y + m[4];
          this.y = m[1] * x + m[3] * y + m[5];
          this.sweep(m, d[i + 1], d[i + 2], d[i + 3], d[i + 4], d[i + 5]);
        }
      }
      return this;
    }
  }

  /** @type {Tap.Paths} */
  const paths = { verbs: { MOVE, LINE, CURVE, ARC, CLOSE }, sizes: [3, 3, 7, 6, 1], create: () => new Path() };
  return paths;
});
