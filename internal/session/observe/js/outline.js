// A document as a flat list of controls, texts and the containers that matter. Isolated world.
__underpaint.define("outline", (up) => {
  const [nodes, names, meanings, controls] = [up.use("nodes"), up.use("names"), up.use("meanings"), up.use("controls")];
  const [mostItems, longestText, deepest] = [20000, 20000, 600];
  /** The distance added to what a modal dialog has put out of reach. */
  const outOfReach = 1e6;
  const silent = "script, style, noscript, template, head, datalist, defs, title, desc, audio, video, object";
  const nested =
    "a[href], button, input, select, textarea, canvas, iframe, [role=button], [role=treeitem], [role=menuitem], [onclick]";
  const dialogs = "dialog, [role=dialog], [role=alertdialog]";

  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /**
   * What an element inherits from those around it.
   * @typedef {object} Place
   * @property {Element} block the element that its text belongs to
   * @property {string} role the role of that text
   * @property {Box} clip what the viewport and the scroll containers show
   * @property {number} depth
   * @property {number} level how deep the DOM is here
   * @property {boolean} pointer the cursor is already a hand
   * @property {boolean} mute its text is unseen, or is already the name of a control
   * @property {boolean} cell it is inside a table row, which reads as one line
   * @property {boolean} reachable
   * @property {number} [drawing] the id of the SVG drawing around it, if that may be a chart
   */

  /** @type {OutlineItem[]} */
  let items = [];
  /** @type {{text: string, first: Text, last: Text, place: Place} | null} */
  let run = null;
  /** @type {Map<Element, number>} */
  const parts = new Map();
  /** @type {Element | undefined} */
  let modal;
  let truncated = false;

  const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

  /**
   * @param {Box} box
   * @param {Place} place
   */
  function distance(box, { clip, reachable }) {
    const gap = Math.max(
      0,
      clip.left - box.right + 1,
      box.left - clip.right + 1,
      clip.top - box.bottom + 1,
      box.top - clip.bottom + 1,
    );
    return Math.round(gap) + (reachable ? 0 : outOfReach);
  }

  /** Ends the run of text. One with nothing but punctuation between two controls is dropped. */
  function flush() {
    if (!run) return;
    const { text, first, last, place } = run;
    run = null;
    const name = text.replace(/\s+/g, " ").replace(/^[ |]+|[ |]+$/g, "");
    if (!/[^\s.,;:|·•()/]/.test(name)) return;
    const range = new Range();
    range.setStart(first, 0);
    range.setEnd(last, last.length);
    const box = range.getBoundingClientRect();
    const part = (parts.get(place.block) ?? 0) + 1;
    parts.set(place.block, part);
    items.push({
      id: nodes.idOf(place.block),
      part,
      drawing: place.drawing,
      role: place.role,
      name: name.length > longestText ? `${name.slice(0, longestText)}…` : name,
      depth: place.depth,
      distance: distance(box.width + box.height > 0 ? box : place.block.getBoundingClientRect(), place),
    });
  }

  /**
   * @param {Element} element
   * @param {ControlDetails} details
   * @param {Place} place
   * @param {boolean} target
   */
  function add(element, details, place, target = true) {
    flush();
    const { depth } = place;
    items.push({
      ...details,
      id: nodes.idOf(element),
      target,
      depth,
      distance: distance(element.getBoundingClientRect(), place),
    });
  }

  /**
   * A click on a point of a canvas takes a selector, so one is offered where "canvas" would not do.
   * @param {Element} canvas
   */
  function selectorOf(canvas) {
    const layers = nodes.stack(canvas).length;
    const fits = (/** @type {string} */ selector) => document.querySelectorAll(selector).length <= layers;
    const id = canvas.closest("[id]")?.getAttribute("id");
    if (!id || id.length > 40 || fits("canvas")) return [];
    const selector = `#${CSS.escape(id)}${canvas.id ? "" : " canvas"}`;
    return fits(selector) ? [`selector=${JSON.stringify(selector)}`] : [];
  }

  /**
   * Lists the element if it is a control, a canvas, a frame or a picture.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   * @returns {boolean} whether that says all there is to say of its content
   */
  function addLeaf(element, style, place) {
    if (element.matches("canvas, iframe, frame")) {
      const role = element.localName === "canvas" ? "canvas" : "frame";
      if (nodes.shown(element))
        add(element, { role, name: names.label(element), rules: role === "canvas" ? selectorOf(element) : [] }, place);
      return true;
    }
    const field = controls.hiddenField(element);
    const role = controls.roleOf(field ?? element, style, place.pointer);
    if (!role) {
      const name = element.matches("img, [role=img]") && !place.mute ? names.label(element) : "";
      if (name) add(element, { role: "image", name }, place, false);
      return name !== "";
    }
    const replaced =
      element instanceof HTMLInputElement &&
      element.offsetWidth <= 1 &&
      [...(element.labels ?? [])].some(controls.hiddenField);
    if (replaced || !nodes.shown(element)) return false;
    const holder = role !== "textbox" && element.querySelector(nested) !== null && !field;
    if (holder && role === "clickable" && style.cursor !== "pointer") return false;
    const details = controls.read(field ?? element, role);
    add(element, details, place);
    // A long card is cut short as a name, so its text is listed too.
    if (details.name.length >= 200 && role !== "textbox") return false;
    place.mute ||= holder && details.name === names.words(element);
    return !holder && (role !== "clickable" || details.name === names.words(element));
  }

  /**
   * Lists the element if it is a form, a dialog or a scroll container, and indents what it holds.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   */
  function addContainer(element, style, place) {
    const root = element === document.documentElement || element === document.scrollingElement;
    const position = !root && /auto|scroll/.test(style.overflow) ? controls.position(element) : "";
    /** @type {ControlDetails | undefined} */
    let details;
    const name = element.getAttribute("aria-label") ?? "";
    if (element instanceof HTMLFormElement) details = controls.readForm(element);
    else if (element.matches(dialogs)) details = { role: "dialog", name, states: element === modal ? ["modal"] : [] };
    else if (position) details = { role: "scrollable", name, states: [] };
    if (!details) return;
    if (position) details.states?.push(`(${position})`);
    add(element, details, place);
    place.depth++;
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   * @returns {boolean} whether anything inside can be seen
   */
  function narrow(element, style, place) {
    if (style.overflow === "visible" || style.display === "contents" || element.matches("html, body")) return true;
    const [box, { clip }] = [element.getBoundingClientRect(), place];
    place.clip = {
      left: Math.max(clip.left, box.left),
      top: Math.max(clip.top, box.top),
      right: Math.min(clip.right, box.right),
      bottom: Math.min(clip.bottom, box.bottom),
    };
    return box.width > 0 && box.height > 0;
  }

  /** Whether an element is an SVG drawing of a chart's size, and small enough to read at every look.
   * @param {Element} element */
  function mayBeChart(element) {
    if (!(element instanceof SVGSVGElement) || element.ownerSVGElement) return false;
    const parts = element.getElementsByTagName("*").length;
    return element.clientWidth >= 120 && element.clientHeight >= 80 && parts >= 3 && parts <= 3000;
  }

  /** @param {Element} element */
  function textRole(element) {
    if (element.matches("h1, h2, h3, h4, h5, h6, [role=heading]")) return "heading";
    return element.matches("[role=alert]") ? "alert" : "";
  }

  /**
   * @param {Element} element
   * @param {Place} outer
   */
  function visit(element, outer) {
    truncated ||= items.length >= mostItems || outer.level >= deepest;
    if (items.length >= mostItems || outer.level >= deepest || element.matches(silent)) return;
    const style = getComputedStyle(element);
    if (style.display !== "contents" && !element.checkVisibility()) return;
    const place = { ...outer, level: outer.level + 1 };
    place.reachable = element === modal || (outer.reachable && !element.hasAttribute("inert"));
    if (style.position === "fixed") place.clip = viewport();
    const visible = style.visibility === "visible";
    if (visible && mayBeChart(element)) {
      add(element, { role: "svg", name: "" }, place, false);
      place.drawing = nodes.idOf(element);
    }
    if (visible && addLeaf(element, style, place)) return;
    if (visible) addContainer(element, style, place);
    if (!narrow(element, style, place)) return;
    place.pointer = style.cursor === "pointer";
    place.mute ||= style.opacity === "0" || (element instanceof HTMLLabelElement && isName(element));
    const role = textRole(element);
    const isCell =
      style.display === "table-cell" || element.matches("[role=cell], [role=gridcell], [role=columnheader]");
    const isRow = style.display === "table-row" || element.matches("[role=row]");
    const inline = /^(inline|contents|ruby)/.test(style.display) && element.localName !== "text";
    const breaks = role !== "" || isRow || !(inline || isCell || place.cell);
    place.cell ||= isCell;
    if (breaks) {
      flush();
      Object.assign(place, { block: element, role: role || place.role });
    } else if (run && (style.display !== "inline" || element.localName === "br") && style.display !== "contents") {
      run.text += isCell ? " | " : " ";
    }
    visitChildren(element, place, visible && !place.mute);
    if (breaks) flush();
  }

  /**
   * Whether a label's words are shown as the name of its field.
   * @param {HTMLLabelElement} label
   */
  function isName(label) {
    const field = label.control;
    return (
      field !== null &&
      nodes.shown(field) &&
      field.localName !== "output" &&
      names.label(field).includes(names.words(label))
    );
  }

  /**
   * @param {Element} element
   * @param {Place} place
   * @param {boolean} legible
   */
  function visitChildren(element, place, legible) {
    const folded = element instanceof HTMLDetailsElement && !element.open;
    for (const child of names.children(element)) {
      if (child instanceof Element) visit(child, place);
      if (!(child instanceof Text) || !legible || folded || (!run && !child.data.trim())) continue;
      run ??= { text: "", first: child, last: child, place };
      run.text += child.data;
      run.last = child;
    }
  }

  /**
   * Some pages call a part of a toolbar modal. A real one has the focus or the middle of the screen.
   * @param {Element} element
   */
  const isModal = (element) =>
    element.matches(":modal") ||
    [nodes.focused(), nodes.at(innerWidth / 2, innerHeight / 2)].some(
      (inner) => nodes.within(element, inner) && nodes.shown(element),
    );

  /** Records what each control means. Containers and canvases are known by their place alone. */
  function addMeanings() {
    const named = items.filter((item) => item.target && item.options && item.role !== "meter");
    const counts = new Map();
    for (const { role, name } of named) counts.set(role + name, (counts.get(role + name) ?? 0) + 1);
    for (const item of named) item.meaning = meanings.of(nodes.live(item.id), counts.get(item.role + item.name) > 1);
  }

  return {
    /** Whether the document was open before this connection was made. */
    late: () => up.late,
    /** @param {number} scope the id of the element to read, or 0 for the document */
    read(scope) {
      const root = scope ? nodes.live(scope) : document.documentElement;
      [items, run, truncated] = [[], null, false];
      modal = nodes.all("dialog:modal, [aria-modal=true]").findLast(isModal);
      const reachable = !modal || scope !== 0;
      const flags = { pointer: false, mute: false, cell: false, reachable };
      names.during(() => {
        if (root) visit(root, { block: root, role: "text", clip: viewport(), depth: 0, level: 0, ...flags });
        flush();
        addMeanings();
      });
      parts.clear();
      const scroll = document.scrollingElement ? controls.position(document.scrollingElement) : "";
      const secrets = nodes
        .all("input[name]")
        .flatMap((field) => (names.secret(field) ? [field.getAttribute("name")] : []));
      const outline = { url: location.href, title: document.title, scroll, secrets, truncated, items: items.splice(0) };
      // The protocol copies one string much faster than thousands of objects.
      return JSON.stringify(outline);
    },
  };
});
