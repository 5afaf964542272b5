// Synchronous calls between the main and the isolated world of one document.
//
// The worlds share DOM objects and nothing else, so messages travel as private events on
// `performance`: it is outside the DOM tree, where no listener of the page sits, and
// document.open() does not clear it. Plain data goes in `detail`, a node in `relatedTarget`.
__underpaint.define("bridge", (up) => {
  const { apply, getOwnPropertyDescriptor } = Reflect;
  const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
  const [channel, DataEvent, NodeEvent, AnyNode] = [performance, CustomEvent, FocusEvent, Node];
  const detailOf = /** @type {() => Message} */ (getOwnPropertyDescriptor(CustomEvent.prototype, "detail")?.get);
  const nodeOf = /** @type {() => Node} */ (getOwnPropertyDescriptor(FocusEvent.prototype, "relatedTarget")?.get);

  /** @typedef {{method?: string, args?: unknown[], value?: unknown, retire?: boolean}} Message */
  let peer = "";
  /** @type {unknown} */
  let answer;
  /** @type {Node | null} */
  let carried = null;

  /**
   * @param {string} world
   * @param {Message} detail
   * @param {Node} [node]
   */
  function post(world, detail, node) {
    if (node) apply(dispatchEvent, channel, [new NodeEvent(`underpaint-node-${world}`, { relatedTarget: node })]);
    apply(dispatchEvent, channel, [new DataEvent(`underpaint-${world}`, { detail })]);
  }

  /** @type {BridgeModule} */
  const bridge = {
    serve(world, allowed) {
      peer = world === "main" ? "isolated" : "main";
      /** @param {Event} event */
      const onNode = (event) => {
        carried = apply(nodeOf, event, []);
      };
      /** @param {Event} event */
      const onMessage = (event) => {
        const { method, args = [], value, retire } = apply(detailOf, event, []) ?? {};
        const node = carried;
        carried = null;
        if (retire) return apply(removeEventListener, channel, [`underpaint-${world}`, onMessage]);
        if (!method) answer = node ?? value;
        else if (allowed(method)) reply(method, node ? [node] : args);
      };
      // Each connection brings a new isolated world, and only the newest may answer.
      post(world, { retire: true });
      apply(addEventListener, channel, [`underpaint-node-${world}`, onNode]);
      apply(addEventListener, channel, [`underpaint-${world}`, onMessage]);
    },
    ask(method, args) {
      answer = undefined;
      if (args[0] instanceof AnyNode) post(peer, { method }, args[0]);
      else post(peer, { method, args });
      const result = answer;
      answer = undefined;
      return result;
    },
  };

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  function reply(method, args) {
    let value;
    try {
      value = up.invoke(method, args);
    } catch {
      // The caller sees no answer, and the page sees no error.
    }
    if (value instanceof AnyNode) post(peer, {}, value);
    else post(peer, { value });
  }

  return bridge;
});
