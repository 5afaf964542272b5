// Runs the benchmark's parts, and prints their results as JSON for main.go.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, tokens } from "./agent.mjs";
import { address, chosen, facts, nextFact, settings } from "./pages.mjs";
import { archive, ref } from "./policy.mjs";

/** @param {Agent} agent */
async function runTasks(agent) {
  const runs = [];
  for (const { name, library, page, solve } of chosen) {
    for (let seed = 1; seed <= settings.seeds; seed++) {
      agent.account();
      const seen = await agent.call("open", { url: address(page, seed) });
      const claimed = await solve(agent, seen, await nextFact("goal")).then(
        () => !agent.failed,
        (error) => console.error(`${name}: ${error.message}`),
      );
      const verdicts = (await facts()).filter(({ kind }) => kind === "right" || kind === "wrong");
      const passed = verdicts.length > 0 && verdicts.every(({ kind }) => kind === "right");
      if (!passed) console.error(`${name}, seed ${seed}, failed: ${JSON.stringify(verdicts)}`);
      runs.push({ name, library, passed, falseSuccess: Boolean(claimed) && !passed, ...agent.account() });
    }
  }
  return runs;
}

/** @param {Agent} agent */
async function compare(agent) {
  const config = join(settings.scratch, "playwright.json");
  writeFileSync(config, JSON.stringify({ browser: { launchOptions: { args: [settings.loopback] } } }));
  const args = [resolve("node_modules/@playwright/mcp/cli.js"), "--headless", "--isolated", "--config", config];
  args.push("--executable-path", settings.browser, "--viewport-size", "1280x800");
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const rival = await Agent.start({ command: process.execPath, args, cwd: settings.scratch }, settings.verbose);
  const looks = [];
  try {
    for (const { name, page } of chosen) {
      const ours = await agent.call("open", { url: address(page, 1) });
      const clue = await nextFact("clue");
      await rival.call("browser_navigate", { url: address(page, 1) });
      await nextFact("clue");
      // Its navigation does not wait for an app to draw, so give it time.
      await sleep(2000);
      const theirs = await rival.call("browser_snapshot");
      const look = (/** @type {string} */ text) => ({
        tokens: tokens(text),
        holds: text.includes(clue) || text.includes(JSON.stringify(clue).slice(1, -1)),
      });
      looks.push({ name, ours: look(ours), theirs: look(theirs) });
    }
    return { schemas: await rival.schemas(), looks };
  } finally {
    await rival.client.close();
  }
}

/** @param {Agent} agent */
async function runChanges(agent) {
  const changes = [];
  for (const size of [50, 200, 500, 1000, 2000]) {
    const seen = await agent.call("open", { url: `${settings.url}/agent/list.html?size=${size}` });
    const reply = await agent.act({ act: "click", ref: ref(seen, "button", "Restock") });
    changes.push({ size, tokens: tokens(reply), shown: reply.includes("1 restocked") });
  }
  return changes;
}

/** @param {Agent} agent */
async function runSwaps(agent) {
  const next = ref(await agent.call("open", { url: address("swap.html", 1) }), "button", "Next message");
  const tally = { runs: settings.swaps, wrong: 0, archived: 0, swapped: 0 };
  for (let run = 0; run < settings.swaps; run++) {
    await agent.call("act", { actions: [{ act: "click", ref: next }], observe: "none" });
    const seen = await agent.call("observe", { whole: true });
    await fetch(`${settings.url}/agent/cues`, { method: "POST" });
    await nextFact("clue");
    await archive(agent, seen, `note ${run}`).catch((error) => console.error(`swap ${run}: ${error.message}`));
    const clicks = await facts();
    tally.wrong += clicks.filter(({ kind }) => kind === "wrong").length;
    tally.archived += Number(clicks.filter(({ kind }) => kind === "right").length === 1);
    tally.swapped += Number(!clicks.some(({ kind, text }) => kind === "right" && text === "unswapped"));
  }
  return tally;
}

const env = { UNDERPAINT_BROWSER_FLAGS: settings.loopback };
const server = { command: settings.program, args: ["mcp", "--browser", settings.browser, "--timeout", "2m"], env };
const agent = await Agent.start(server, settings.verbose);
const parts = { tasks: runTasks, playwright: compare, changes: runChanges, swaps: runSwaps };
try {
  const results = { schemas: await agent.schemas() };
  for (const part of settings.parts.split(",")) {
    if (!Object.hasOwn(parts, part)) throw new Error(`there is no part "${part}"`);
    results[part] = await parts[part](agent);
  }
  console.log(JSON.stringify(results));
} finally {
  await agent.client.close();
}
