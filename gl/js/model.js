// The engine-neutral picture of a canvas that adapters fill in: a tree of nodes, and passes of items.
__underpaint.define("glModel", () => {
  /**
   * @param {GL.Rect} a
   * @param {GL.Rect} b
   */
  const sameRect = (a, b) =>
    Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.width - b.width) + Math.abs(a.height - b.height) < 4;

  /** @implements {GL.Model} */
  class Model {
    /** @type {GL.Node[]} */ nodes = [];
    /** @type {GL.Pass[]} */ passes = [];
    /** @type {GL.Rect[]} */ views = [];
    /** @type {{root: object, view: number, start: number}[]} */ walks = [];
    /** @type {GL.Item[]} */ items = [];
    view = 0;
    cursor = 0;

    /**
     * @param {number} width
     * @param {number} height
     * @param {"names" | "drawn" | "all"} detail
     */
    constructor(width, height, detail) {
      this.width = width;
      this.height = height;
      this.wantsItems = detail !== "names";
      this.wantsUndrawn = detail === "all";
    }

    /**
     * @param {object} root
     * @param {GL.Camera} camera
     */
    begin(root, camera) {
      this.view = this.views.findIndex((view) => sameRect(view, camera.viewport));
      if (this.view < 0) this.view = this.views.push(camera.viewport) - 1;
      // A second walk meets the same objects in the same order, so it reuses their nodes.
      const earlier = this.walks.find((walk) => walk.root === root && walk.view === this.view);
      this.cursor = earlier ? earlier.start : this.nodes.length;
      if (!earlier) this.walks.push({ root, view: this.view, start: this.cursor });
      this.items = [];
      this.passes.push({ ...camera, items: this.items });
    }

    /**
     * @param {GL.Branch} branch
     * @returns {GL.Node}
     */
    add(branch) {
      if (branch.node) return branch.node;
      const parent = branch.parent && this.add(branch.parent);
      this.nodes[this.cursor] ??= {
        label: this.cursor + 1,
        parent,
        source: branch.source,
        instance: branch.instance ?? -1,
        view: this.view,
        name: branch.name,
        alias: branch.alias ?? "",
        type: branch.type,
        text: branch.text ?? "",
        interactive: branch.interactive ?? false,
        color: -1,
        drawn: false,
        reason: "",
        unknown: false,
      };
      branch.node = this.nodes[this.cursor++];
      return branch.node;
    }

    /** @param {string} name */
    narrow(name) {
      this.nodes = this.nodes.filter((node, at, all) => {
        if (node.name === name || all[at + 1]?.parent === node) return true;
        return node.instance >= 0 ? name.endsWith(`[${node.instance}]`) : node.name === "" && name.endsWith(node.type);
      });
      this.nodes.forEach((node, at) => {
        node.label = at + 1;
      });
    }

    /**
     * @param {GL.Node} node
     * @param {GL.Shape} shape
     * @param {GL.Matrix} matrix
     */
    draw(node, shape, matrix) {
      /** @type {GL.Item} */
      const item = {
        node,
        shape,
        matrix,
        inView: false,
        mode: "triangles",
        facing: 0,
        size: 0,
        shrinks: false,
        coverage: "solid",
        takesEvents: false,
        testsDepth: true,
        writesDepth: true,
        cutout: null,
        clip: null,
        rank: 0,
        order: 0,
        distance: 0,
      };
      this.items.push(item);
      return item;
    }
  }

  return {
    /** @type {GL.Modules["glModel"]["create"]} */
    create: (width, height, detail) => new Model(width, height, detail),
  };
});
