// What each control meant when an observation last showed it. Isolated world.
//
// An element can outlive its meaning: a button is relabelled, or a list reuses a row for another
// record. The guard asks `stale` as each event arrives, so nothing can change between check and click.
__underpaint.define("meanings", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const rows = "tr, li, dialog, [role=row], [role=listitem], [role=dialog], [role=alertdialog]";
  const controls = "button, select, textarea, script, style, [role=button], [contenteditable]";
  const furthestRow = 6;
  const mostVisits = 60;
  /** @type {WeakMap<Element, Meaning>} */
  const shown = new WeakMap();

  /**
   * Collects a row's leading text, up to its first word. What follows, such as a price or an age, may change freely.
   * @param {Element} parent
   * @param {Element} control
   * @param {{found: string[], visits: number}} search
   * @returns {boolean} whether the search is over
   */
  function lead(parent, control, search) {
    for (const child of names.children(parent)) {
      if (++search.visits > mostVisits) return true;
      if (child instanceof Text && child.data.trim()) {
        if (search.found.push(child.data.trim()) > 4 || /\p{L}/u.test(child.data)) return true;
      } else if (child instanceof Element && child !== control && !child.matches(controls)) {
        if (getComputedStyle(child).display !== "none" && lead(child, control, search)) return true;
      }
    }
    return false;
  }

  /**
   * The text that says which record a control acts on.
   * @param {Element} control
   * @param {boolean} repeated others have its name, so any container may be its row
   */
  function context(control, repeated) {
    let row = nodes.parentOf(control);
    for (let level = 0; row && row !== document.body && level < furthestRow; level++, row = nodes.parentOf(row)) {
      const isRow = row.matches(rows);
      const search = { found: [], visits: 0 };
      if ((isRow || repeated) && (lead(row, control, search) || isRow))
        return search.found.join(" ").replace(/\s+/g, " ").slice(0, 100);
    }
    return "";
  }

  /** @param {Meaning} meaning */
  const quoted = ({ name, context }) =>
    JSON.stringify(name.slice(0, 60)) + (context ? ` in ${JSON.stringify(context.slice(0, 60))}` : "");

  /** @type {MeaningsModule} */
  const meanings = {
    of(element, repeated) {
      const name = names.label(element);
      // A label for screen readers can stay as it was while the words on the button change.
      const face = element.matches("button, a, [role=button], [role=menuitem]") ? names.words(element) : name;
      return {
        role: names.role(element),
        name,
        face: face === name ? "" : face,
        link: (element.getAttribute("href") ?? element.getAttribute("formaction") ?? "").slice(0, 500),
        context: context(element, repeated),
        repeated,
      };
    },
    remember(entries) {
      for (const { id, meaning } of entries) {
        const element = nodes.node(id);
        if (element && meaning) shown.set(element, meaning);
      }
    },
    stale(element) {
      const was = shown.get(element);
      if (!was) return "";
      const now = meanings.of(element, was.repeated);
      if (now.name !== was.name || now.context !== was.context)
        return `it was ${quoted(was)} and is now ${quoted(now)}`;
      if (now.face !== was.face) return `it now reads ${JSON.stringify((now.face || now.name).slice(0, 60))}`;
      if (now.link !== was.link) return "it now leads somewhere else";
      return now.role === was.role || names.secret(element) ? "" : "it is now another kind of control";
    },
  };
  return meanings;
});
