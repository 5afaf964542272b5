// A plain drawing board: one opaque round brush, with a colour and a size.
(() => {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
  const colorField = /** @type {HTMLInputElement} */ (document.getElementById("color"));
  const sizeField = /** @type {HTMLInputElement} */ (document.getElementById("size"));
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
  const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));
  const swatches = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("#swatches button")]);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** White, unless the address has ?paper=rrggbb. */
  const paper = `#${/[?&]paper=([0-9a-f]{6})\b/i.exec(location.search)?.[1] ?? "ffffff"}`;

  /** @type {{pointer: number, x: number, y: number} | null} where the brush is, while it is down */
  let brush = null;

  function clear() {
    context.save();
    context.fillStyle = paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.restore();
  }

  /**
   * @param {Element} element
   * @param {string} name
   * @param {boolean} state
   */
  function mark(element, name, state) {
    if (element.getAttribute(name) !== String(state)) element.setAttribute(name, String(state));
  }

  function readColor() {
    const digits = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/i.exec(colorField.value.trim());
    mark(colorField, "aria-invalid", !digits);
    if (!digits) return;
    context.strokeStyle = context.fillStyle = tip.style.backgroundColor = `#${digits[1]}`;
    const color = context.fillStyle;
    for (const swatch of swatches) mark(swatch, "aria-pressed", swatch.value === color);
  }

  function readSize() {
    const size = sizeField.valueAsNumber;
    const valid = size >= Number(sizeField.min) && size <= Number(sizeField.max);
    mark(sizeField, "aria-invalid", !valid);
    if (valid) context.lineWidth = slider.valueAsNumber = size;
  }

  /**
   * The event's offsetX would be simpler, but some browsers round it.
   * @param {PointerEvent} event
   */
  function locate(event) {
    const box = canvas.getBoundingClientRect();
    return {
      pointer: event.pointerId,
      x: ((event.clientX - box.left) * canvas.width) / box.width,
      y: ((event.clientY - box.top) * canvas.height) / box.height,
    };
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    brush = locate(event);
    context.beginPath();
    context.arc(brush.x, brush.y, context.lineWidth / 2, 0, 2 * Math.PI);
    context.fill();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (brush?.pointer !== event.pointerId) return;
    const next = locate(event);
    if (next.x === brush.x && next.y === brush.y) return;
    context.beginPath();
    context.moveTo(brush.x, brush.y);
    context.lineTo(next.x, next.y);
    context.stroke();
    brush = next;
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (brush?.pointer === event.pointerId) brush = null;
  }

  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("lostpointercapture", lift);
  colorField.addEventListener("input", readColor);
  sizeField.addEventListener("input", readSize);
  slider.addEventListener("input", () => {
    sizeField.value = slider.value;
    readSize();
  });
  for (const swatch of swatches) {
    swatch.addEventListener("click", () => {
      colorField.value = swatch.value;
      readColor();
    });
  }
  document.getElementById("clear")?.addEventListener("click", clear);

  context.lineCap = context.lineJoin = "round";
  clear();
  readColor();
  readSize();
})();
