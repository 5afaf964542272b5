// Times each tool on one page, and prints the milliseconds as JSON for main.go.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { tools } from "./tools.mjs";

const settings = JSON.parse(readFileSync(0, "utf8"));
/** The pause before each step. It is shorter than any model's turn, and longer than a double click. */
const TURN = 550;

/** @param {import("./tools.mjs").Tool} tool */
async function measure(tool) {
  /** @type {Record<string, number[]>} */
  const times = { start: [], look: [], ref: [], name: [] };
  /** @param {string} kind @param {() => Promise<string>} step @param {string} wanted */
  async function time(kind, step, wanted) {
    await sleep(TURN);
    const start = performance.now();
    const reply = await step();
    times[kind].push(performance.now() - start);
    if (settings.verbose) console.error(`${kind}: ${times[kind].at(-1)?.toFixed(0)} ms\n${reply.slice(0, 600)}`);
    if (!reply.includes(wanted)) throw new Error(`${kind}: "${wanted}" is missing from ${reply.slice(0, 600)}`);
    return reply;
  }

  try {
    let first = "";
    for (let start = 0; start < settings.starts; start++) {
      if (start) await tool.close();
      first = await time("start", () => tool.open(settings.url), "Add");
    }
    const ref = /(e\d+) button "Add"|button "Add" .*?ref=(e\d+)/.exec(first)?.slice(1).join("") ?? "";
    for (let round = 0, count = 0; round < settings.rounds; round++) {
      await time("look", tool.look, "");
      await time("ref", () => tool.click(ref), `Count: ${++count}`);
      if (tool.byName) await time("name", () => tool.click(settings.name), `Count: ${++count}`);
    }
  } finally {
    await tool.close();
  }
  return times;
}

const results = {};
for (const name of settings.tools.split(",")) results[name] = await measure(tools[name](settings));
console.log(JSON.stringify(results));
