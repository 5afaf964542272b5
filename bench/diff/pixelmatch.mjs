// Times npm pixelmatch on two raw RGBA files: one count for each line of options on stdin.
// Usage, from fixtures/: node pixelmatch.mjs A B WIDTH HEIGHT
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const entry = createRequire(`${process.cwd()}/`).resolve("pixelmatch");
const { default: pixelmatch } = await import(pathToFileURL(entry).href);
const [a, b] = process.argv.slice(2, 4).map((path) => readFileSync(path));
const [width, height] = process.argv.slice(4).map(Number);

for await (const line of createInterface({ input: process.stdin })) {
  const options = JSON.parse(line);
  const start = process.hrtime.bigint();
  const changed = pixelmatch(a, b, null, width, height, options);
  console.log(`${changed} ${process.hrtime.bigint() - start}`);
}
