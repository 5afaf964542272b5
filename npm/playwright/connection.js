// One underpaint process for one page. It reaches the browser through Playwright's own connection,
// so the browser needs no debugging port. internal/server/bridge describes the lines that go each way.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { join } = require("node:path");
const { createInterface } = require("node:readline");

const binary =
  process.env.UNDERPAINT_BINARY ??
  join(__dirname, "..", "bin", process.platform === "win32" ? "underpaint.exe" : "underpaint");

/** How long the process gets to end by itself, in milliseconds. */
const exitTimeout = 3000;

/**
 * @typedef {object} Reply
 * @property {any} [result] may come beside an error
 * @property {string} [error]
 * @property {boolean} [retry] nothing was done, and the page may yet change so that it works
 */

/** The contexts whose new pages get the recorder from Playwright.
 * @type {WeakSet<import("@playwright/test").BrowserContext>} */
const recording = new WeakSet();

/**
 * Keeps a call out of the report and the trace, where each protocol message would be a step.
 * @template T
 * @param {object} owner an object of Playwright's
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
function unreported(owner, call) {
  const { _wrapApiCall } = /** @type {{_wrapApiCall?: Function}} */ (owner);
  return _wrapApiCall ? _wrapApiCall.call(owner, call, { internal: true }) : call();
}

class Connection {
  /** @type {Map<number, (reply: Reply) => void>} */
  #pending = new Map();
  #lastId = 0;
  #ended = "";
  #child;
  #session;
  #exit;

  /** @param {import("@playwright/test").Page} page */
  static open(page) {
    return unreported(page, async () => {
      const session = await page.context().newCDPSession(page);
      const { targetId } = (await session.send("Target.getTargetInfo")).targetInfo;
      // Playwright drops the messages of sessions that it does not know, such as those of frames and workers.
      // A session that is not flat carries them inside its own.
      const { sessionId } = await session.send("Target.attachToTarget", { targetId, flatten: false });
      const connection = new Connection(session, sessionId, targetId);
      try {
        const { result, error } = await connection.call("open");
        if (error) throw new Error(error);
        // A pop-up draws before anything can attach to it.
        if (!recording.has(page.context())) {
          recording.add(page.context());
          await page.context().addInitScript(result.recorder);
        }
      } catch (error) {
        await connection.close();
        throw error;
      }
      return connection;
    });
  }

  /**
   * @param {import("@playwright/test").CDPSession} session
   * @param {string} sessionId the inner session
   * @param {string} targetId
   */
  constructor(session, sessionId, targetId) {
    const child = spawn(binary, ["bridge", targetId], { windowsHide: true });
    this.#child = child;
    this.#session = session;
    let stderr = "";
    child.stderr.on("data", (text) => {
      stderr = (stderr + text).slice(0, 4000);
    });
    child.stdin.on("error", () => {}); // its exit says why
    this.#exit = once(child, "close").then(
      () => this.#end(stderr.trim() || "the underpaint process has ended"),
      (error) =>
        this.#end(`cannot start ${binary}: ${error.message}; set UNDERPAINT_BINARY to a build for this machine`),
    );
    session.on("Target.receivedMessageFromTarget", ({ message }) => child.stdin.write(`p${message}\n`));
    createInterface({ input: child.stdout }).on("line", (line) => {
      const message = line.slice(1);
      if (line[0] === "p") {
        unreported(session, () => session.send("Target.sendMessageToTarget", { sessionId, message })).catch(() =>
          this.#end("the page has been closed"),
        );
        return;
      }
      const { id, ...reply } = JSON.parse(message);
      this.#pending.get(id)?.(reply);
      this.#pending.delete(id);
    });
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<Reply>}
   */
  call(method, params = {}) {
    if (this.#ended) return Promise.resolve({ error: this.#ended });
    const id = ++this.#lastId;
    this.#child.stdin.write(`r${JSON.stringify({ id, method, ...params })}\n`);
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  /** @param {string} why */
  #end(why) {
    this.#ended ||= why;
    this.#child.stdin.end();
    for (const resolve of this.#pending.values()) resolve({ error: this.#ended });
    this.#pending.clear();
  }

  /** Ends the process, and lets go of the page.
   * @param {string} [why] what later calls fail with */
  async close(why = "the test has ended") {
    this.#end(why);
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), exitTimeout);
    await this.#exit;
    clearTimeout(timer);
    // Not awaited: a page that hangs never answers.
    unreported(this.#session, () => this.#session.detach()).catch(() => {});
  }
}

exports.Connection = Connection;
