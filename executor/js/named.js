// Finds elements by what they are called.
__underpaint.define("named", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const CONTROLS = `a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=tab], [role=option],
    [role^=menuitem], [role=checkbox], [role=radio], [role=switch], [role=treeitem]`;

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  return {
    root: () => nodes.idOf(document.documentElement),
    /**
     * @param {string} name
     * @param {number} scope the id of the element to look in, or 0
     * @returns the matches, ranked: a control of that name, one in another letter case, then any element with just those words
     */
    find(name, scope) {
      const [exact, outer] = [tidy(name), scope ? nodes.live(scope) : document.documentElement];
      const loose = exact.toLowerCase();
      /** @param {Element} element */
      const rank = (element) => {
        if (element.matches(CONTROLS) || names.isIcon(element)) {
          const called = [names.label(element), element.matches("select, textarea") ? "" : names.words(element)];
          if (!/[\p{L}\p{N}]/u.test(called[0])) called.push(names.tooltip(element));
          return called.includes(exact) ? 0 : called.some((label) => label.toLowerCase() === loose) ? 1 : -1;
        }
        const own = [...element.childNodes].some(
          (child) => child instanceof Text && child.data.trim() && loose.includes(tidy(child.data).toLowerCase()),
        );
        return own && names.words(element).toLowerCase() === loose ? 2 : -1;
      };
      const found = nodes.all("*").map((element) => ({ element, rank: rank(element) }));
      const usable = found.filter(
        ({ element, rank }) => rank >= 0 && nodes.within(outer, element) && nodes.shown(element),
      );
      const modal = nodes.all("dialog:modal").at(-1);
      const reachable = usable.filter(({ element }) => !modal || nodes.within(modal, element));
      return (reachable.length ? reachable : usable).slice(0, 200).map(({ element, rank }) => {
        const { role, context } = up.use("meanings").of(element, true);
        return { id: nodes.idOf(element), rank, role: /^[a-z-]+$/.test(role) ? role : "text", context };
      });
    },
  };
});
