// The tools that are timed, each behind the same few methods. Every method returns what an agent would read.
import { execFile } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { Agent } from "../agent/agent.mjs";

/**
 * @typedef {{program: string, browser: string, loopback: string, scratch: string}} Settings
 * @typedef {object} Tool
 * @property {(url: string) => Promise<string>} open starts from nothing, and ends with a first look
 * @property {() => Promise<string>} look
 * @property {(target: string) => Promise<string>} click a ref or, if `byName`, a name; ends with a look
 * @property {() => Promise<unknown>} close
 * @property {boolean} [byName]
 */

const isRoot = process.getuid?.() === 0;

/** @param {string} program @param {Record<string, string>} env @returns {(...args: string[]) => Promise<string>} */
const shell =
  (program, env) =>
  async (...args) =>
    (await promisify(execFile)(program, args, { env: { ...process.env, ...env } })).stdout;

/** @param {Settings} settings @returns {Tool} */
function underpaintMCP({ program, browser, loopback }) {
  /** @type {Agent} */
  let agent;
  return {
    byName: true,
    async open(url) {
      const env = { UNDERPAINT_BROWSER_FLAGS: loopback };
      agent = await Agent.start({ command: program, args: ["mcp", "--browser", browser], env }, false);
      return agent.call("open", { url });
    },
    look: () => agent.call("observe"),
    click: (name) => agent.call("click", { name }),
    close: () => agent.client.close(),
  };
}

/** @param {Settings} settings @returns {Tool} */
function underpaintShell({ program, browser, loopback, scratch }) {
  const run = shell(program, { UNDERPAINT_BROWSER_FLAGS: loopback, UNDERPAINT_RUNTIME_DIR: scratch });
  return {
    byName: true,
    open: async (url) => (await run("open", url, "--browser", browser)) + (await run("observe")),
    look: () => run("observe"),
    click: (name) => run("click", name),
    close: () => run("close"),
  };
}

/** @param {Settings} settings @returns {Tool} */
function playwrightMCP({ browser, loopback, scratch }) {
  const config = join(scratch, "playwright.json");
  writeFileSync(config, JSON.stringify({ browser: { launchOptions: { args: [loopback] } } }));
  const args = [resolve("node_modules/@playwright/mcp/cli.js"), "--headless", "--isolated", "--config", config];
  args.push("--executable-path", browser, "--viewport-size", "1280x800", ...(isRoot ? ["--no-sandbox"] : []));
  /** @type {Agent} */
  let agent;
  const look = () => agent.call("browser_snapshot");
  /** @param {string} reply */
  const withLook = (reply) => (reply.includes("Count:") ? reply : look());
  return {
    async open(url) {
      agent = await Agent.start({ command: process.execPath, args, cwd: scratch }, false);
      return withLook(await agent.call("browser_navigate", { url }));
    },
    look,
    click: async (target) => withLook(await agent.call("browser_click", { element: "Add", target })),
    close: () => agent.client.close(),
  };
}

/** @param {Settings} settings @param {string} file the binary, or the Node script that calls it @returns {Tool} */
function agentBrowser({ browser, loopback, scratch }, file) {
  const program = join(scratch, "node_modules/agent-browser/bin", file);
  chmodSync(program, 0o755);
  const run = shell(program, {
    HOME: scratch,
    XDG_RUNTIME_DIR: scratch,
    AGENT_BROWSER_EXECUTABLE_PATH: browser,
    AGENT_BROWSER_ARGS: [loopback, ...(isRoot ? ["--no-sandbox"] : [])].join("\n"),
  });
  return {
    open: (url) => run("open", url).then(() => run("snapshot")),
    look: () => run("snapshot"),
    click: (ref) => run("click", `@${ref}`).then(() => run("snapshot")),
    close: () => run("close"),
  };
}

/** @type {Record<string, (settings: Settings) => Tool>} */
export const tools = {
  mcp: underpaintMCP,
  shell: underpaintShell,
  playwright: playwrightMCP,
  "agent-browser": (settings) => agentBrowser(settings, `agent-browser-${process.platform}-${process.arch}`),
  "agent-browser.js": (settings) => agentBrowser(settings, "agent-browser.js"),
};
