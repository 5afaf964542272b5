// What hovering over a chart needs of the document. Isolated world.
__underpaint.define("hovering", (up) => {
  const nodes = up.use("nodes");

  return {
    /** The element that wraps a surface closely. Libraries lay their own layers for the pointer over the surface, inside it.
     * @param {number} id */
    host(id) {
      const surface = nodes.live(id);
      const parent = nodes.parentOf(surface);
      const [inner, outer] = [surface, parent ?? surface].map((element) => element.getBoundingClientRect());
      const holds = outer.width > inner.width - 1 && outer.height > inner.height - 1;
      const snug = outer.width * outer.height < 1.3 * inner.width * inner.height;
      return nodes.idOf(parent && holds && snug ? parent : surface);
    },

    /** The tooltip that the browser itself would show under the pointer, inside a surface.
     * @param {number} id */
    title(id) {
      const host = nodes.live(id);
      const titles = [host, ...host.querySelectorAll(":hover")].map(
        (element) => element.getAttribute("title") ?? element.querySelector(":scope > title")?.textContent,
      );
      return titles.findLast(Boolean)?.slice(0, 2000) ?? "";
    },
  };
});
