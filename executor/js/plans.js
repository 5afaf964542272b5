// A plan of the guard under way: which event is expected next, and whether the target is still fit to get it.
__underpaint.define("plans", (up) => {
  const [nodes, targets] = [up.use("nodes"), up.use("targets")];
  const MATCHES = {
    hover: "pointermove",
    move: "pointermove",
    probe: "pointermove",
    down: "pointerdown",
    up: "pointerup",
    wheel: "wheel",
  };

  /** @type {Plans} */
  const plans = {
    begin: (plan, hooks) => ({
      plan,
      hooks,
      watch: targets.of(plan.target),
      queue: plan.events ?? [],
      next: 0,
      began: plan.held ? 1 : 0,
      ended: 0,
      holding: plan.held ? 1 : 0,
      native: plan.native ?? false,
      dropped: false,
      dragEnded: false,
      typed: 0,
      pressed: null,
      halt: null,
    }),

    isAt(event, expected) {
      if (!expected) return false;
      const near = Math.abs(event.clientX - expected[1]) < 1.5 && Math.abs(event.clientY - expected[2]) < 1.5;
      return near || document.pointerLockElement !== null;
    },

    placeOf({ queue, next, plan }, event) {
      // The events of two fingers come in either order.
      const paired = plan.fingers === 2;
      const twins = paired && queue[next][0] !== "move" && queue[next + 1]?.[0] === queue[next][0];
      if (twins && plans.isAt(event, queue[next + 1])) [queue[next], queue[next + 1]] = [queue[next + 1], queue[next]];
      const first = paired && queue[next - 2]?.[0] === "move" ? next - 2 : next;
      for (let place = first; place < queue.length; place++) {
        const [type] = queue[place];
        if (MATCHES[type] === event.type && plans.isAt(event, queue[place])) return place;
        if (place >= next && (!plan.loose || type !== "move")) break;
      }
      return -1;
    },

    check(run, x, y, type, event) {
      const { watch, plan, holding, pressed } = run;
      if (plan.rule === "drag" && holding) return type === "up" ? plans.checkDrop(run, x, y) : null;
      const fixed = plan.rule === "stroke";
      const changed = plans.changeOf(run, fixed);
      // The browser has just made the hit test, unless the pointer is captured.
      const onCanvas = fixed && event?.target === watch.element && watch.element.localName === "canvas";
      if (!changed && onCanvas && event instanceof PointerEvent && !watch.element.hasPointerCapture(event.pointerId))
        return null;
      const refusal = changed ?? watch.obstacle(x, y, fixed);
      if (!refusal || refusal.change === "relabelled" || !holding || !pressed) return refusal;
      // The release goes where a person's would if the target has made way for what its press opened.
      if (pressed.gaveWay()) return null;
      return pressed.needsNoClick() ? { change: "abandoned", message: "the press was enough" } : refusal;
    },

    changeOf({ watch, pressed }, fixed) {
      const changed = watch.changed(fixed);
      return changed?.change === "relabelled" && pressed?.renamedItself() ? null : changed;
    },

    checkDrop({ plan }, x, y) {
      if (!plan.drop) return null;
      const drop = targets.of(plan.drop);
      if (!drop.element.isConnected) return drop.changed(false);
      // What is being dragged may well be on top.
      const under = /** @type {Document | ShadowRoot} */ (drop.element.getRootNode()).elementsFromPoint(x, y);
      if (under.some((hit) => drop.receives(hit, false))) return null;
      // A list that sorts itself moves the item under the pointer aside, and puts the dragged one among its items.
      const [list, dragged] = [drop.element.parentElement, nodes.node(plan.target)];
      const sorted = list !== null && list !== document.body && under.includes(list) && nodes.within(list, dragged);
      const refusal = drop.obstacle(x, y, false);
      return sorted && refusal?.change === "moved" ? null : refusal;
    },

    confirm({ plan: { confirm } }, event) {
      if (!confirm) return null;
      const obstacle = up.use("bridge").ask(confirm.method, [...(confirm.args ?? []), event.clientX, event.clientY]);
      return obstacle === ""
        ? null
        : { change: "missed", message: String(obstacle ?? "the object could not be confirmed under the pointer") };
    },

    derailed(run) {
      const [type, x, y] = run.queue[run.next];
      const message = `${run.watch.name} moved with its frame, or other input got in the way`;
      return plans.check(run, x, y, type) ?? { change: "moved", message };
    },
  };
  return plans;
});
