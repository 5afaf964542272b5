// Exits with 0 when node_modules in the working folder holds the versions of package-lock.json.
import { existsSync, readFileSync } from "node:fs";

/**
 * @param {string} path
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

// npm writes this record last, so an interrupted install has none.
const installed = packagesIn("node_modules/.package-lock.json");
const current = Object.entries(packagesIn("package-lock.json")).every(([path, wanted]) =>
  path in installed ? installed[path].version === wanted.version : path === "" || wanted.optional,
);
process.exit(current ? 0 : 1);
