// The pages of one test: a connection to each, and what a failure reports of them.
const { Connection } = require("./connection.js");
const { retry } = require("./retry.js");

/** How long an action waits for its target where the configuration sets no actionTimeout, in milliseconds. */
const defaultActionTimeout = 10_000;

/** How long a failure waits for its observation, in milliseconds. */
const observationTimeout = 5000;

/** @typedef {import("@playwright/test").Page} Page */

class Pages {
  /** @type {Map<Page, Promise<Connection>>} */
  #connections = new Map();
  #closed = false;
  #test;
  #actionTimeout;

  /**
   * @param {typeof import("@playwright/test").test} test
   * @param {number} actionTimeout
   */
  constructor(test, actionTimeout) {
    this.#test = test;
    this.#actionTimeout = actionTimeout || defaultActionTimeout;
  }

  /** @param {Page} page */
  connect(page) {
    if (this.#closed) throw new Error("the test has ended");
    let connection = this.#connections.get(page);
    if (!connection) {
      connection = Connection.open(page);
      this.#connections.set(page, connection);
      page.once("close", () => this.#release(page, "the page has been closed"));
    }
    return connection;
  }

  /**
   * @param {Page} page
   * @param {string} method
   * @param {object} params
   */
  async call(page, method, params) {
    return (await this.connect(page)).call(method, params);
  }

  /**
   * Makes a request as a step of the test, again and again while the page is not ready for it.
   * @param {Page} page
   * @param {string} title
   * @param {string} method
   * @param {object} params
   * @param {number} [timeout]
   */
  step(page, title, method, params, timeout = this.#actionTimeout) {
    const body = async () => {
      const attempt = () => this.call(page, method, params);
      const { result, error, retry: timedOut } = await retry(timeout, attempt, (reply) => !reply.retry);
      if (!error) return result;
      await this.attachObservation(page);
      throw new Error(`${title}: ${timedOut ? `timeout of ${timeout}ms exceeded: ` : ""}${error}`);
    };
    return this.#test.step(title, body, { box: true });
  }

  /** @param {Page} page */
  async attachObservation(page) {
    const { result } = await this.call(page, "observe", { milliseconds: observationTimeout });
    if (result?.text)
      await this.#test.info().attach("canvas observation", { body: result.text, contentType: "text/plain" });
  }

  /**
   * @param {Page} page
   * @param {string} [why]
   */
  async #release(page, why) {
    const connection = await this.#connections.get(page)?.catch(() => {});
    await connection?.close(why);
  }

  async close() {
    this.#closed = true;
    await Promise.all([...this.#connections.keys()].map((page) => this.#release(page)));
  }
}

exports.Pages = Pages;
