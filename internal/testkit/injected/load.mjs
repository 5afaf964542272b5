// Runs injected scripts under Node, on the real kernel, for tests of the code that needs no page.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";

const KERNEL = new URL("../../../page/js/kernel.js", import.meta.url);

/**
 * Each call makes a registry of its own. Scripts share the test's realm, so their values compare deeply equal to the test's.
 *
 *     const up = load(import.meta.url, ["lines.js"]);
 *     up.use("lines").distance(...);
 *
 * @param {string} base the URL that the files are relative to
 * @param {string[]} files in the order of their injection
 * @param {{modules?: Record<string, object>, globals?: Record<string, unknown>}} [standIns] for what a page would give
 * @returns {Underpaint}
 */
export function load(base, files, { modules = {}, globals = {} } = {}) {
  const scope = { ...globals };
  scope.globalThis = scope;
  /** @param {URL} url */
  const run = (url) =>
    compileFunction(readFileSync(url, "utf8"), [], { filename: fileURLToPath(url), contextExtensions: [scope] })();
  run(KERNEL);
  for (const [name, module] of Object.entries(modules)) scope.__underpaint.define(name, () => module);
  for (const file of files) run(new URL(file, base));
  return scope.__underpaint;
}
