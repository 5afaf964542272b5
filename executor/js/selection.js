// Finds where a run of text is, so that it can be selected with the mouse or the keys.
__underpaint.define("selection", (up) => {
  const [nodes, names] = [up.use("nodes"), up.use("names")];
  const graphemes = new Intl.Segmenter();

  /** @param {string} text */
  const count = (text) => [...graphemes.segment(text)].length;

  /**
   * @param {Element} element
   * @returns {Text[]} its text nodes that are rendered
   */
  function textsOf(element) {
    if (element.matches("script, style, textarea, select") || getComputedStyle(element).display === "none") return [];
    return [...names.children(element)].flatMap((child) =>
      child instanceof Text ? [child] : child instanceof Element ? textsOf(child) : [],
    );
  }

  /**
   * @param {Text[]} texts
   * @param {number} index into all of them joined
   * @returns {Range} the character there
   */
  function characterAt(texts, index) {
    const range = new Range();
    for (const text of texts) {
      if (index < text.length) {
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        break;
      }
      index -= text.length;
    }
    return range;
  }

  /**
   * A point just inside one end of a character.
   * @param {Range} character
   * @param {boolean} leading
   * @returns {XY}
   */
  function edge(character, leading) {
    const box = character.getBoundingClientRect();
    const backwards = /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(character.toString());
    const inset = Math.min(1, box.width / 4);
    return [leading === backwards ? box.right - inset : box.left + inset, box.top + box.height / 2];
  }

  return {
    /**
     * @param {number} id a field
     * @param {string} text "" for all that it holds
     * @returns how many caret steps lead to the text and across it, or null when it is not there
     */
    inField(id, text) {
      const { value } = /** @type {HTMLInputElement} */ (nodes.live(id));
      const at = value.indexOf(text);
      return at < 0 ? null : { before: count(value.slice(0, at)), length: count(text) };
    },
    /**
     * Scrolls to the first occurrence of a text, however it is spaced.
     * @param {number} id
     * @param {string} text "" for all of the element's
     * @returns the element where it starts and the two ends of a drag across it, or null when it is not there
     */
    inText(id, text) {
      const texts = textsOf(nodes.live(id));
      const words = text
        .trim()
        .split(/\s+/)
        .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
      const found = new RegExp(text.trim() ? words.join("\\s*") : "\\S([^]*\\S)?").exec(
        texts.map((node) => node.data).join(""),
      );
      if (!found) return null;
      const [first, last] = [found.index, found.index + found[0].length - 1].map((index) => characterAt(texts, index));
      const parent = first.startContainer.parentNode;
      const start = /** @type {Element} */ (parent instanceof ShadowRoot ? parent.host : parent);
      if (!nodes.within(start, nodes.at(...edge(first, true))) || !nodes.at(...edge(last, false))) {
        start.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
        scrollBy({ top: (edge(first, true)[1] + edge(last, false)[1] - innerHeight) / 2, behavior: "instant" });
      }
      // A press inside a selection would drag it away.
      getSelection()?.removeAllRanges();
      return { id: nodes.idOf(start), from: edge(first, true), to: edge(last, false), text: found[0] };
    },
    current: () => getSelection()?.toString() ?? "",
  };
});
