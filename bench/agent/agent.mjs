// An MCP server seen through the official TypeScript client, with a count of what its replies cost.
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

/** @param {string} text */
export const tokens = (text) => Math.ceil([...text].length / 4);

export class Agent {
  client = new Client({ name: "bench", version: "1" });
  /** Calls are round trips. Actions are the steps that were carried out, and the opening of the page. */
  spent = { calls: 0, actions: 0, tokens: 0 };
  /** Whether the last reply said that it had failed. */
  failed = false;

  /**
   * @param {{command: string, args: string[], env?: Record<string, string>, cwd?: string}} server
   * @param {boolean} verbose
   */
  static async start(server, verbose) {
    const agent = Object.assign(new Agent(), { verbose });
    await agent.client.connect(new StdioClientTransport({ ...server, env: { ...process.env, ...server.env } }));
    return agent;
  }

  /** @returns {Promise<{tools: number, tokens: number}>} what the tool list costs */
  async schemas() {
    const { tools } = await this.client.listTools();
    return { tools: tools.length, tokens: tokens(JSON.stringify(tools)) };
  }

  /** @param {string} name @param {object} args @returns {Promise<string>} the reply's text, of an error too */
  async call(name, args = {}) {
    const { content, isError } = await this.client.callTool({ name, arguments: args }, undefined, { timeout: 180_000 });
    if (content.some((part) => part.type !== "text")) throw new Error(`${name} returned more than text`);
    const text = content.map((part) => part.text).join("\n");
    this.failed = Boolean(isError);
    this.spent.calls++;
    this.spent.actions += name === "open" ? 1 : Number(/^(\d+) of \d+ done/.exec(text)?.[1] ?? 0);
    this.spent.tokens += tokens(text);
    if (this.verbose) console.error(`> ${name} ${JSON.stringify(args)}\n${text}\n(${tokens(text)} tokens)\n`);
    return text;
  }

  /** @param {...object} actions */
  act(...actions) {
    return this.call("act", { actions });
  }

  /** @returns {{calls: number, actions: number, tokens: number}} what was spent since the last time */
  account() {
    const spent = this.spent;
    this.spent = { calls: 0, actions: 0, tokens: 0 };
    return spent;
  }
}
