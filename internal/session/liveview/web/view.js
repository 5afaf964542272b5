// The live view's page: shows frames and progress, and passes on a person's input while that is allowed.
(() => {
  /**
   * @typedef {object} Update
   * @property {"live" | "replaced" | "ended"} view
   * @property {string} [why]
   * @property {"idle" | "painting" | "pausing" | "paused"} activity
   * @property {string} phase
   * @property {string} outcome
   * @property {number} done
   * @property {number} total
   * @property {number} verified
   * @property {number} redundant
   * @property {number} failed
   * @property {number} target
   * @property {number} [width]
   * @property {number} [height]
   * @property {[number, number][][] | null} marks
   * @property {{tools: string, news: string, complete: boolean, download: boolean}} draft
   */

  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const screen = /** @type {HTMLCanvasElement} */ (part("screen"));
  const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  let size = { width: 1, height: 1 };
  let framed = false;
  let over = false;
  let usable = false;
  let download = false;
  /** The part of the app that the next click points at, or "". */
  let pointing = "";
  const partButtons = [...part("parts").querySelectorAll("button[data-part]")];

  /** @param {object} message */
  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  /**
   * @param {string} view
   * @param {string} why
   * @param {string} activity
   */
  function showState(view, why, activity) {
    document.body.dataset.view = part("view").textContent = view;
    part("why").textContent = why;
    usable = activity === "idle" || activity === "paused";
    screen.classList.toggle("usable", usable);
    part("hint").textContent = usable
      ? "The page: you can use it here"
      : over
        ? "The page, as last seen"
        : "The page: pause to use it";
    part("pause").toggleAttribute("disabled", activity !== "painting");
    part("resume").toggleAttribute("disabled", activity !== "paused" && activity !== "pausing");
    part("stop").toggleAttribute("disabled", activity === "" || activity === "idle");
  }

  /** @param {Update} update */
  function showProgress({ done, total, verified, redundant, failed, target, width, height, marks }) {
    part("progress").hidden = total === 0;
    Object.assign(part("bar"), { max: total || 1, value: done });
    part("counts").textContent =
      `${done} of ${total} strokes: ${verified} verified, ${redundant} redundant, ${failed} failed`;
    const source = `target.png?${target}`;
    if (target && !over && part("target").getAttribute("src") !== source) part("target").setAttribute("src", source);
    part("goal").hidden = !target || !part("target").hasAttribute("src");
    if (!width || !height) return;
    size = { width, height };
    part("marks").setAttribute("viewBox", `0 0 ${width} ${height}`);
    part("failed").setAttribute("d", (marks ?? []).map((path) => `M${path.join("L")}h0`).join(""));
  }

  /** @param {string} name */
  function pointAt(name) {
    pointing = name;
    for (const button of partButtons) button.ariaPressed = String(button.getAttribute("data-part") === name);
  }

  /** @param {Update} update */
  function showDraft({ draft }) {
    download = draft.download;
    part("tools").textContent = draft.tools;
    part("news").textContent = draft.news;
    part("save").toggleAttribute("disabled", !draft.complete || over);
  }

  /** @param {Update} update */
  function onUpdate(update) {
    over = update.view !== "live";
    showProgress(update);
    showDraft(update);
    if (over) {
      showState(
        update.view,
        update.view === "replaced" ? `${update.why}; reload to take it back` : (update.why ?? ""),
        "",
      );
      socket.close();
    } else if (framed || update.why) {
      const doing = {
        idle: update.outcome || "nothing is being painted",
        painting: update.phase,
        pausing: "pausing",
        paused: "paused",
      };
      showState("live", update.why ?? doing[update.activity], update.activity);
    }
  }

  /** @param {Blob} jpeg */
  async function onFrame(jpeg) {
    try {
      const frame = await createImageBitmap(jpeg);
      Object.assign(screen, { width: frame.width, height: frame.height });
      screen.getContext("2d")?.drawImage(frame, 0, 0);
      frame.close();
      framed = true;
    } finally {
      send({ type: "shown" });
    }
  }

  socket.onmessage = ({ data }) => (typeof data === "string" ? onUpdate(JSON.parse(data)) : onFrame(data));
  socket.onclose = () => {
    if (over) return;
    over = true;
    showState("ended", "the connection to Underpaint was lost", "");
  };
  for (const type of ["pause", "resume", "stop", "reset"]) part(type).onclick = () => send({ type });
  for (const button of partButtons) {
    const name = button.getAttribute("data-part") ?? "";
    button.addEventListener("click", () => pointAt(pointing === name ? "" : name));
  }
  part("save").onclick = () => {
    if (download)
      Object.assign(document.createElement("a"), { href: "profile.json", download: "profile.json" }).click();
    else send({ type: "save" });
  };

  /** @param {MouseEvent | KeyboardEvent} event */
  const modifiers = (event) => +event.altKey + 2 * +event.ctrlKey + 4 * +event.metaKey + 8 * +event.shiftKey;

  /**
   * @param {string} type
   * @param {MouseEvent} event
   */
  function point(type, event) {
    if (!usable) return;
    const box = screen.getBoundingClientRect();
    const x = ((event.clientX - box.left) * size.width) / box.width;
    const y = ((event.clientY - box.top) * size.height) / box.height;
    if (pointing && type !== "wheel") {
      if (type !== "up") return;
      send({ type: "point", part: pointing, x, y });
      pointAt("");
      return;
    }
    const wheel = event instanceof WheelEvent ? { dx: event.deltaX, dy: event.deltaY } : {};
    send({ type, x, y, button: event.button, count: event.detail, modifiers: modifiers(event), ...wheel });
  }

  screen.onpointerdown = (event) => screen.setPointerCapture(event.pointerId);
  screen.onmousedown = (event) => point("down", event);
  screen.onmousemove = (event) => point("move", event);
  screen.onmouseup = (event) => point("up", event);
  screen.oncontextmenu = () => !usable;
  screen.onwheel = (event) => {
    point("wheel", event);
    return !usable;
  };
  screen.onkeydown = screen.onkeyup = (event) => {
    if (usable)
      send({ type: event.type, key: event.key, code: event.code, keyCode: event.keyCode, modifiers: modifiers(event) });
    return !usable;
  };
})();
