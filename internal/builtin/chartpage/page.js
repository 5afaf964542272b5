// Draws a bar chart and a doughnut of made-up figures.
{
  const COLORS = ["#2563c9", "#f08a24", "#3d9a50", "#7b3fa8"];
  const QUARTERS = ["Q1", "Q2", "Q3", "Q4"];
  const MONEY = { Revenue: [41300, 52800, 47100, 68400], Cost: [33700, 36200, 39900, 44500] };
  const VISITS = { Search: 46, Direct: 27, Social: 18, Email: 9 };

  /** Returns the context of a canvas, sharp at any pixel ratio, with a title and a legend drawn.
   * @type {(id: string, title: string, names: string[]) => CanvasRenderingContext2D} */
  const begin = (id, title, names) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const { width, height } = canvas;
    canvas.style.cssText = `width:${width}px;height:${height}px`;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "bold 17px sans-serif", textBaseline: "middle", strokeStyle: "#e1e4e8" });
    write(pen, title, width / 2, 14, "center");
    pen.font = "13px sans-serif";
    names.forEach((name, i) => {
      const x = width / 2 + 84 * (i - names.length / 2) + 6;
      pen.fillStyle = COLORS[i];
      pen.fillRect(x, 38, 12, 12);
      write(pen, name, x + 18, 44, "left");
    });
    return pen;
  };

  /** @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number, align: CanvasTextAlign) => void} */
  const write = (pen, text, x, y, align) => {
    Object.assign(pen, { fillStyle: "#24292f", textAlign: align });
    pen.fillText(text, x, y);
  };

  const drawBars = () => {
    const pen = begin("bars", "Results by quarter", Object.keys(MONEY));
    const level = (/** @type {number} */ value) => 350 - (280 * value) / 80000;
    for (let tick = 0; tick <= 80000; tick += 20000) {
      pen.beginPath();
      pen.moveTo(56, level(tick));
      pen.lineTo(576, level(tick));
      pen.stroke();
      write(pen, tick ? `$${tick / 1000}k` : "$0", 48, level(tick), "right");
    }
    QUARTERS.forEach((quarter, i) => {
      const middle = 121 + 130 * i;
      write(pen, quarter, middle, 366, "center");
      Object.values(MONEY).forEach((values, series) => {
        pen.fillStyle = COLORS[series];
        pen.fillRect(middle - 46 + 48 * series, level(values[i]), 44, level(0) - level(values[i]));
      });
    });
  };

  const drawRing = () => {
    const pen = begin("ring", "Visits by source", Object.keys(VISITS));
    let start = -Math.PI / 2;
    Object.values(VISITS).forEach((percent, i) => {
      const end = start + (percent * Math.PI) / 50;
      pen.beginPath();
      pen.arc(170, 212, 138, start, end);
      pen.arc(170, 212, 76, end, start, true);
      pen.fillStyle = COLORS[i];
      pen.fill();
      start = end;
    });
  };

  drawBars();
  drawRing();
}
