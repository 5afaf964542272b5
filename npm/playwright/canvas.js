// The canvas fixture and its locators. api.d.ts documents them.
const { resolve } = require("node:path");

/** @import * as api from "./api.js" */
/** @import { Pages } from "./pages.js" */
/** @typedef {{pages: Pages, page: import("@playwright/test").Page, selector?: string}} Scope */

/** @param {api.Point} point */
const pair = (point) => ("x" in point ? [point.x, point.y] : point);

/** @implements {api.CanvasLocator} */
class CanvasLocator {
  /**
   * @param {Scope} scope
   * @param {{text?: string, object?: string}} target
   * @param {string} description
   */
  constructor(scope, target, description) {
    // Playwright prints a matcher's receiver, and a page prints at length.
    Object.defineProperty(this, "scope", { enumerable: false, writable: true });
    this.scope = scope;
    this.target = { selector: scope.selector, ...target };
    this.description = description;
  }

  toString() {
    return this.description;
  }

  /**
   * @param {string} verb
   * @param {object} action
   * @param {api.Timeout & {modifiers?: api.Modifier[]}} options
   */
  async #act(verb, action, { timeout, modifiers }) {
    const { pages, page } = this.scope;
    const meta = process.platform === "darwin" ? "Meta" : "Control";
    const held = modifiers?.map((key) => (key === "ControlOrMeta" ? meta : key));
    await pages.step(page, verb, "act", { action: { ...this.target, ...action, modifiers: held } }, timeout);
  }

  /** @param {api.ClickOptions} options */
  click(options = {}) {
    return this.#act(`Click ${this}`, { act: "click", button: options.button, count: options.clickCount }, options);
  }

  /** @param {Omit<api.ClickOptions, "clickCount">} options */
  dblclick(options = {}) {
    return this.#act(`Double click ${this}`, { act: "click", button: options.button, count: 2 }, options);
  }

  /** @param {api.PointerOptions} options */
  hover(options = {}) {
    return this.#act(`Hover ${this}`, { act: "hover" }, options);
  }

  /**
   * @param {api.CanvasLocator | {by: api.Point}} target
   * @param {api.PointerOptions} options
   */
  async dragTo(target, options = {}) {
    if (target instanceof CanvasLocator && target.scope.page === this.scope.page) {
      const { object, text, selector } = target.target;
      const end = { to_object: object ?? text, to_selector: selector };
      return this.#act(`Drag ${this} to ${target}`, { act: "drag", ...end }, options);
    }
    if (!(target && "by" in target)) throw new Error("dragTo takes a canvas locator of the same page, or {by: {x, y}}");
    return this.#act(`Drag ${this} by ${pair(target.by)}`, { act: "drag", by: pair(target.by) }, options);
  }

  /** @param {api.Timeout} options */
  async boundingBox({ timeout } = {}) {
    const { pages, page } = this.scope;
    const place = await pages.step(page, `Bounding box of ${this}`, "locate", this.target, timeout);
    return place.visible ? place.box : null;
  }
}

/** @implements {api.Canvas} */
class Canvas {
  /**
   * @param {Scope} scope
   * @param {string} description
   */
  constructor(scope, description = "canvas") {
    Object.defineProperty(this, "scope", { enumerable: false, writable: true });
    this.scope = scope;
    this.description = description;
  }

  toString() {
    return this.description;
  }

  /** @param {string} selector */
  locator(selector) {
    const within = this.scope.selector ? `:is(${this.scope.selector}) :is(${selector})` : selector;
    return new Canvas({ ...this.scope, selector: within }, `${this}.locator(${JSON.stringify(selector)})`);
  }

  /** @param {import("@playwright/test").Page} page */
  on(page) {
    return new Canvas({ pages: this.scope.pages, page }, "canvas.on(page)");
  }

  /** @param {string} text */
  getByText(text) {
    if (typeof text !== "string") throw new TypeError("getByText takes a string");
    return new CanvasLocator(this.scope, { text }, `${this}.getByText(${JSON.stringify(text)})`);
  }

  /** @param {string} name */
  getByName(name) {
    if (typeof name !== "string") throw new TypeError("getByName takes a string");
    return new CanvasLocator(this.scope, { object: name }, `${this}.getByName(${JSON.stringify(name)})`);
  }

  /**
   * @param {string} title
   * @param {string} method
   * @param {object} params
   * @param {number} [timeout]
   */
  #step(title, method, params, timeout) {
    const { pages, page, selector } = this.scope;
    return pages.step(page, `${title} ${this}`, method, { selector, ...params }, timeout);
  }

  /**
   * @param {readonly api.Point[]} path
   * @param {api.StrokeOptions} options
   */
  async stroke(path, { timeout, ...ink } = {}) {
    const action = { act: "stroke", selector: this.scope.selector ?? "canvas", path: path.map(pair), ...ink };
    return (await this.#step("Stroke on", "act", { action }, timeout)).verdict;
  }

  /**
   * @param {string | {svg: string} | {text: string}} subject
   * @param {api.PaintOptions} options
   */
  paint(subject, options = {}) {
    const source = typeof subject === "string" ? { image: resolve(subject) } : subject;
    return this.#step("Paint on", "paint", { paint: { ...options, ...source } });
  }

  /** @param {api.Timeout} options */
  charts({ timeout } = {}) {
    return this.#step("Read charts of", "charts", {}, timeout);
  }

  /** @param {api.Timeout} options */
  scene({ timeout } = {}) {
    return this.#step("Read scene of", "scene", {}, timeout);
  }

  async observe() {
    return (await this.#step("Observe", "observe", {})).text;
  }
}

exports.Canvas = Canvas;
exports.CanvasLocator = CanvasLocator;
