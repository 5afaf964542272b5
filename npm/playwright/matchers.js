// Matchers that retry as Playwright's own do. Given anything that is not ours, they are Playwright's own.
const { expect } = require("@playwright/test");
const { Canvas, CanvasLocator } = require("./canvas.js");
const { hasChartValues, hasText, isVisible } = require("./conditions.js");
const { retry } = require("./retry.js");

/** @import * as api from "./api.js" */
/** @import { ExpectMatcherState as State, MatcherReturnType } from "@playwright/test" */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {string} method the request that reads the page
 * @property {unknown} expected
 * @property {(result: any) => import("./conditions.js").Answer} judge
 * @property {number} [timeout]
 */

/**
 * @param {State} state
 * @param {Canvas | CanvasLocator} receiver
 * @param {Check} check
 * @returns {Promise<MatcherReturnType>}
 */
async function poll({ isNot, utils, timeout: configured }, receiver, check) {
  const { name, method, expected, judge, timeout = configured } = check;
  const { pages, page, selector } = receiver.scope;
  const params = receiver instanceof CanvasLocator ? receiver.target : { selector };
  /** @returns {Promise<import("./conditions.js").Answer & {fatal?: boolean}>} */
  const attempt = async () => {
    const { result, error, retry } = await pages.call(page, method, params);
    return result ? judge(result) : { received: `${error}`, fatal: !retry };
  };
  const { holds, received, fatal } = await retry(timeout, attempt, (answer) => answer.fatal || answer.holds === !isNot);
  // What cannot be told fails, negated or not.
  const pass = holds ?? isNot;
  if (pass === isNot) await pages.attachObservation(page);
  const message = () =>
    [
      `${utils.matcherHint(name, `${receiver}`, "", { isNot })} failed\n`,
      `Expected: ${isNot ? "not " : ""}${expected}`,
      `Received: ${received}`,
      fatal ? "" : `Timeout:  ${timeout}ms`,
    ].join("\n");
  return { pass, message, name, expected, actual: received };
}

/**
 * @param {State} state
 * @param {string} name
 * @param {unknown} receiver
 * @param {unknown[]} args
 * @returns {Promise<MatcherReturnType>}
 */
async function builtIn({ isNot, timeout }, name, receiver, args) {
  const matchers = /** @type {any} */ (expect.configure({ timeout })(receiver));
  try {
    await (isNot ? matchers.not : matchers)[name](...args);
    return { pass: !isNot, message: () => "" };
  } catch (error) {
    const failure = /** @type {{matcherResult?: {message: string}}} */ (error).matcherResult;
    if (!failure) throw error;
    return { ...failure, pass: isNot, message: () => failure.message };
  }
}

/**
 * @param {string} name
 * @param {boolean} shown whether it asks for the thing to be visible
 */
function visibility(name, shown) {
  /**
   * @this {State}
   * @param {unknown} receiver
   * @param {api.Timeout & {visible?: boolean}} [options]
   */
  return function (receiver, options) {
    if (!(receiver instanceof CanvasLocator)) return builtIn(this, name, receiver, [options]);
    const wanted = options?.visible ?? shown;
    /** @type {Check["judge"]} */
    const judge = (place) => ({ ...isVisible(place), holds: place.visible === wanted });
    const expected = wanted ? "visible" : "hidden";
    return poll(this, receiver, { name, method: "visible", expected, judge, timeout: options?.timeout });
  };
}

/**
 * @param {string} name
 * @param {boolean} whole
 */
function text(name, whole) {
  /**
   * @this {State}
   * @param {unknown} receiver
   * @param {string | RegExp} wanted
   * @param {api.TextOptions} [options]
   */
  return function (receiver, wanted, options) {
    if (!(receiver instanceof CanvasLocator || receiver instanceof Canvas)) {
      return builtIn(this, name, receiver, [wanted, options]);
    }
    if (typeof wanted !== "string" && !(wanted instanceof RegExp))
      throw new TypeError(`${name} takes a string or a RegExp`);
    return poll(this, receiver, {
      name,
      method: receiver instanceof Canvas ? "text" : "locate",
      expected: this.utils.stringify(wanted),
      judge: (place) => hasText(place, wanted, { whole, ignoreCase: options?.ignoreCase }),
      timeout: options?.timeout,
    });
  };
}

exports.matchers = {
  toBeVisible: visibility("toBeVisible", true),
  toBeHidden: visibility("toBeHidden", false),
  toHaveText: text("toHaveText", true),
  toContainText: text("toContainText", false),
  /**
   * @this {State}
   * @param {unknown} receiver
   * @param {api.ChartValues} values
   * @param {api.ChartValueOptions} options
   */
  toHaveChartValues(receiver, values, options = {}) {
    const name = "toHaveChartValues";
    if (!(receiver instanceof Canvas))
      throw new TypeError(`${name} takes the canvas fixture, or canvas.locator(selector)`);
    const numbers = Object.values(values ?? {});
    if (ArrayBuffer.isView(values)) values = numbers;
    if (!numbers.length || !numbers.every(Number.isFinite))
      throw new TypeError(`${name} takes an array or object of numbers`);
    /** @type {Check["judge"]} */
    const judge = (charts) => hasChartValues(charts, values, options);
    return poll(this, receiver, {
      name,
      method: "charts",
      expected: JSON.stringify(values),
      judge,
      timeout: options.timeout,
    });
  },
};
