// The settings that a benchmark's script is given, the tasks that they choose, and what the tasks' pages report.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { tasks } from "./policy.mjs";

export const settings = JSON.parse(readFileSync(0, "utf8"));
export const chosen = tasks.filter((task) => new RegExp(settings.task).test(task.name));
/** @param {string} page @param {number} seed */
export const address = (page, seed) => `${settings.url}/agent/${page}${page.includes("?") ? "&" : "?"}seed=${seed}`;

/** @returns {Promise<{kind: string, text: string}[]>} what the pages have said since the last time */
export const facts = async () => (await fetch(`${settings.url}/agent/facts`)).json();

/** @param {string} kind @returns {Promise<string>} the next fact of a kind; those before it are dropped */
export async function nextFact(kind) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(10)) {
    const fact = (await facts()).find((fact) => fact.kind === kind);
    if (fact) return fact.text;
  }
  throw new Error(`the page gave no ${kind}`);
}

/** @returns {Promise<{right: number, wrong: number}>} how the pages have judged what was done since the last time */
export async function verdicts() {
  const kinds = (await facts()).map(({ kind }) => kind);
  return {
    right: kinds.filter((kind) => kind === "right").length,
    wrong: kinds.filter((kind) => kind === "wrong").length,
  };
}
