// The guard checks each trusted event as it arrives, ahead of the page's own listeners.
//
// For the length of a batch every document is armed, and lets no input through. Go then tells
// the target's document what to expect, and sends it. Each pointer event must be the next one
// expected and find the target as it was; the mouse events and clicks that the browser derives
// from it share its fate. At the first mismatch the guard halts and swallows all that is still
// in flight. If the app was left holding a press, Go asks for a release, which is steered to the
// target alone. Arming is a lease that Go renews, so a dead driver never leaves a tab deaf.
__underpaint.define("guard", (up) => {
  const nodes = up.use("nodes");
  const [bridge, keys, plans, timing] = [up.use("bridge"), up.use("keys"), up.use("plans"), up.use("timing")];
  const LEASE = 3000; // tablock.GuardLease
  const STRAGGLERS = 500;
  const SEPARATOR = "F24";

  /** @type {"off" | "closed" | "active" | "done" | "halted" | "releasing"} */
  let state = "off";
  let leaseEnd = 0;
  let leaseTimer = 0;
  /** Whether the last pointer or key event reached the page. */
  let passing = false;
  /** @type {Run} */
  let run;
  /** @type {Successor | null} set during a stream of several plans */
  let successor = null;

  function status() {
    const { plan, began, ended, holding, native, dropped, halt, next } = run;
    const seen = { began, ended, holding: holding > 0, native, dropped, halt, arrived: next };
    return { serial: plan.serial, ...seen, ...run.hooks?.news() };
  }

  const report = () => nodes.notify("guard", status());

  /** @param {Refusal} refusal */
  function halt(refusal) {
    state = "halted";
    run.halt = refusal;
    // Listening for raw updates doubles the cost of every move, so it waits until it is needed.
    addEventListener("pointerrawupdate", intercept, true);
    report();
    return false;
  }

  /** @param {MouseEvent} event */
  function onPointer(event) {
    if (state === "releasing") return onRelease(/** @type {PointerEvent} */ (event));
    const idle = event.type === "pointermove" && event.buttons === 0;
    const expected = state === "active" ? run.queue[run.next] : undefined;
    if (!expected) {
      if (state !== "halted" && !idle)
        nodes.notify("stray", up.use("names").describe(nodes.at(event.clientX, event.clientY)));
      return false;
    }
    const place = plans.placeOf(run, event);
    // A person's own mouse may wander over the window; it is kept from the page and otherwise ignored.
    const aside = idle || (event.type === "pointermove" && (run.plan.loose || document.pointerLockElement !== null));
    if (place < 0) return aside ? false : halt(plans.derailed(run));
    const [type, x, y] = run.queue[place];
    const approaches =
      type === "hover" || (type === "down" && /** @type {PointerEvent} */ (event).pointerType === "touch");
    const last = place === run.queue.length - 1;
    const acts = type === "down" || type === "wheel" || (type === "hover" && last);
    const refusal =
      (approaches ? run.hooks?.approach?.(run.began) : null) ??
      plans.check(run, x, y, type, event) ??
      (acts && run.began === 0 ? plans.confirm(run, event) : null);
    if (refusal) return halt(refusal);
    run.next = Math.max(run.next, place + 1);
    if (type === "move" && run.queue[run.next]?.[0] === "probe") run.hooks?.probed?.();
    if (type === "probe") run.hooks?.probe?.();
    if (type === "down") run.hooks?.press?.(run.began);
    if (type === "down" && run.plan.rule === "click")
      run.pressed ??= up.use("responses").pressed(run.watch.element, x, y);
    if (type === "down" || type === "up") run.holding += type === "down" ? 1 : -1;
    if (!run.plan.ink) timing.mark();
    if (acts) run.began++;
    if (type === "up" || (acts && type !== "down")) run.ended++;
    if (last && !run.holding) state = "done";
    if (acts || state === "done") report();
    // A locked pointer does not travel to a press: that move would turn the view.
    return type !== "probe" && (type !== "hover" || last || !document.pointerLockElement);
  }

  /**
   * Go presses again, unseen, so that the target can capture the pointer wherever it now is.
   * @param {PointerEvent} event
   */
  function onRelease(event) {
    const { watch } = run;
    if (event.type === "pointerdown" && watch.element.isConnected) watch.element.setPointerCapture(event.pointerId);
    if (event.type !== "pointerup" || !run.holding) return false;
    if (
      !watch.element.hasPointerCapture(event.pointerId) &&
      !watch.receives(nodes.at(event.clientX, event.clientY), true)
    )
      return false;
    run.holding--;
    return true;
  }

  /** @param {MouseEvent} event */
  function onDerived(event) {
    if (state === "releasing") return passing && (event.type === "mouseup" || event.type === "touchend");
    if (!passing || state === "halted") return false;
    // The release's own handlers may have changed what the click would mean.
    const relabelled =
      event.type === "click" && run.plan.rule === "click" && run.began === 1 && plans.changeOf(run, false);
    if (relabelled && relabelled.change === "relabelled" && event.composedPath().includes(run.watch.element))
      return halt(relabelled);
    return true;
  }

  /** @param {MouseEvent} event */
  function onEnter(event) {
    if (state === "closed")
      return (
        event.target instanceof HTMLIFrameElement || nodes.at(event.clientX, event.clientY) instanceof HTMLIFrameElement
      );
    if (state !== "active") return state === "done";
    const near = [run.queue[run.next], run.queue[run.next - 1]].find((expected) => plans.isAt(event, expected));
    const refusal = near && event.type === "pointerover" ? plans.check(run, near[1], near[2]) : null;
    return refusal ? halt(refusal) : true;
  }

  const onLeave = () => state !== "halted" && state !== "releasing";

  function endDrag() {
    if (run) run.dragEnded = true;
    return true;
  }

  /** @param {DragEvent} event */
  function onNativeDrag(event) {
    if (event.type === "dragend") return endDrag();
    if (state !== "active") return state === "done";
    // A page may cancel a dragstart. Only when the browser does take over does it cancel the pointer.
    run.native ||= event.type !== "dragstart";
    const refusal = event.type === "drop" ? plans.checkDrop(run, event.clientX, event.clientY) : null;
    if (refusal) return halt(refusal);
    if (event.type === "drop") Object.assign(run, { dropped: true, ended: run.began });
    return true;
  }

  /** The plan's input is all here, and that of the stream's next plan follows. */
  function onSeparator() {
    if (state !== "active" && state !== "done") return false;
    if (run.next < run.queue.length) return halt(plans.derailed(run));
    const pause = run.hooks?.approach?.(run.began);
    const start = !pause && run.began > 0 && successor?.();
    if (!start) return halt(pause || { change: "abandoned", message: "the next step needs a look" });
    report();
    start();
    return false;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (successor && event.key === SEPARATOR && !event.code) return onSeparator();
    // A key that went down must come up, wherever the focus has gone.
    if (event.type === "keyup") return keys.release(event) && passKey(event);
    if (event.type === "keypress") return passing;
    if (state !== "active" || run.plan.rule !== "keys") {
      if (keys.isModifier(event))
        return (state === "active" || state === "done") && !!run.plan.modifiers && passKey(event);
      if (event.type === "beforeinput" && passing && state === "done") return true;
      if (state !== "halted" && !event.repeat) nodes.notify("stray", up.use("names").describe(nodes.focused()));
      return false;
    }
    const refusal = keys.check(run);
    // A held key stops repeating once its first press has taken the focus elsewhere.
    if (refusal) return event.repeat && run.plan.repeats ? false : halt(refusal);
    if (run.began === 0) {
      run.began = run.ended = 1;
      report();
    }
    if (event.type === "keydown" && !keys.isModifier(event)) run.typed++;
    return passKey(event);
  }

  /** @param {KeyboardEvent} event */
  function passKey(event) {
    keys.passed(event);
    if (event.type !== "beforeinput") timing.mark();
    return true;
  }

  /** @type {[string, (event: never) => boolean][]} */
  const groups = [
    ["pointermove pointerdown pointerup wheel", (event) => setPassing(onPointer(event))],
    ["keydown keypress keyup beforeinput", (event) => setPassing(onKey(event))],
    ["mousemove mousedown mouseup click auxclick dblclick contextmenu touchstart touchmove touchend", onDerived],
    ["pointerover pointerenter mouseover mouseenter", onEnter],
    ["pointerout pointerleave mouseout mouseleave gotpointercapture lostpointercapture pointerrawupdate", onLeave],
    ["dragstart drop dragend pointercancel", onNativeDrag],
  ];
  const handlers = new Map(groups.flatMap(([types, handler]) => types.split(" ").map((type) => [type, handler])));

  /** @param {boolean} passed */
  function setPassing(passed) {
    passing = passed;
    return passed;
  }

  /** @param {Event} event */
  function intercept(event) {
    if (state === "off" || !event.isTrusted) return;
    // The event's own time counts: it may have queued behind a busy page, and the renewal with it.
    const awaited = state === "active" && event instanceof MouseEvent && plans.isAt(event, run.queue[run.next]);
    // A burst can starve the renewals, but shows just as well that the driver lives.
    if (awaited) leaseEnd = Math.max(leaseEnd, performance.now() + LEASE);
    if (event.timeStamp > leaseEnd) return disarm();
    if (handlers.get(event.type)?.(/** @type {never} */ (event))) return;
    event.stopImmediatePropagation();
    // Cancelling a pointer event would suppress its mouse event, whose default action is the one to stop.
    if (!/^(pointer|touch)/.test(event.type) && event.cancelable) event.preventDefault();
  }

  /** @param {Event & {destination?: {sameDocument: boolean}}} event */
  function onNavigate(event) {
    if (state !== "active" || event.destination?.sameDocument) return;
    // A navigation that follows a press or a key is its effect, unless more was to be drawn.
    if (run.plan.rule === "stroke" || run.began === 0)
      halt({ change: "navigated", message: "the page navigated away" });
  }

  // Listening from the start puts us ahead of the page. A wheel listener slows scrolling, so it waits for arm.
  function listen() {
    for (const type of handlers.keys())
      if (type !== "wheel" && type !== "pointerrawupdate") addEventListener(type, intercept, true);
    Reflect.get(globalThis, "navigation")?.addEventListener("navigate", onNavigate);
  }

  function renew() {
    if (state === "off") return;
    leaseEnd = performance.now() + LEASE;
    clearTimeout(leaseTimer);
    leaseTimer = setTimeout(expire, 10 * LEASE);
  }

  /** With no input to notice that the lease has ended, this takes our patches away. */
  function expire() {
    if (performance.now() > leaseEnd + 5 * LEASE) disarm();
    else leaseTimer = setTimeout(expire, 10 * LEASE);
  }

  function arm() {
    listen(); // document.open() drops every listener
    addEventListener("wheel", intercept, { capture: true, passive: false });
    state = "closed";
    passing = false;
    renew();
  }

  function disarm() {
    state = "off";
    successor = null;
    clearTimeout(leaseTimer);
    removeEventListener("wheel", intercept, true);
    removeEventListener("pointerrawupdate", intercept, true);
    bridge.ask("mask.off", []);
  }

  /**
   * Gives input that the browser has acknowledged a moment to arrive.
   * @param {() => boolean} outstanding
   */
  async function awaitStragglers(outstanding) {
    const end = performance.now() + STRAGGLERS;
    while (state !== "halted" && state !== "off" && outstanding() && performance.now() < end)
      await new Promise((resolve) => setTimeout(resolve, 4));
  }

  listen();
  return {
    arm,
    renew,
    disarm,
    /**
     * @param {Plan} plan
     * @param {PlanHooks} [hooks]
     */
    expect(plan, hooks) {
      if (state === "off") arm();
      removeEventListener("pointerrawupdate", intercept, true);
      run = plans.begin(plan, hooks);
      state = "active";
      passing = false;
      renew();
      if (run.queue.some(([type]) => type === "move") || run.queue.length === 0) bridge.ask("mask.on", []);
    },
    /** @param {Successor | null} next what is asked at each separator */
    follow(next) {
      successor = next;
    },
    awaitStragglers,
    /** @param {Expected[]} events more of the plan, for a gesture that is shaped as it goes */
    extend(events) {
      for (const event of events) run.queue.push(event);
    },
    /** Ends the plan once Go has sent all that it will, and reports how far it got. */
    async finish() {
      const outstanding = () => state === "active" && run.next < run.queue.length && !run.native;
      await awaitStragglers(outstanding);
      if (outstanding()) halt(plans.derailed(run));
      if (state === "off" && run.next < run.queue.length)
        run.halt = { change: "lapsed", message: "the guard lost touch with its driver" };
      if (state === "active") {
        state = "done";
        if (run.native) Object.assign(run, { holding: 0, ended: run.began });
      }
      return status();
    },
    /** Ends the plan of the document in which a drag ends, which may have seen any part of it. */
    async close() {
      await up.use("queries").frames(1);
      if (state === "active") state = "done";
      return status();
    },
    /**
     * @param {boolean} released whether the document that got the rest of this plan's drag got its release too
     * @returns whether this one still takes itself to be the source of a drag and drop
     */
    handOver(released) {
      run.next = run.queue.length;
      if (released) Object.assign(run, { holding: 0, ended: run.began });
      return run.native && !run.dragEnded;
    },
    /** Counts keys as arrived that go to a popup of the browser, where the guard cannot see them. */
    unseen() {
      run.began = run.ended = 1;
    },
    /** Stops a plan that Go will not send the rest of. */
    abandon() {
      if (state === "active") halt({ change: "abandoned", message: "the rest was not sent" });
    },
    /** Prepares to give the app its release, and says whether it is owed one. */
    release() {
      // To a control that now means something else, even a release might be a command.
      const safe = run.plan.rule === "stroke" || run.halt?.change !== "relabelled";
      if (!run.holding || !safe || !run.watch.element.isConnected) return false;
      state = "releasing";
      return true;
    },
  };
});
