// Runs the agent benchmark's tasks through `underpaint run` and `replay`, and prints the results as JSON for main.go.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { address, chosen, facts, nextFact, settings, verdicts } from "../agent/pages.mjs";

/** @param {...string} args @returns {Promise<object>} the command's JSON, also when it fails */
function underpaint(...args) {
  const env = { ...process.env, UNDERPAINT_BROWSER_FLAGS: settings.loopback, OPENAI_API_KEY: "" };
  args.push("--json", "--browser", settings.browser, "--timeout", "2m");
  return new Promise((resolve) => {
    execFile(settings.program, args, { env }, (error, stdout, stderr) => {
      if (settings.verbose || error) console.error(`${args.slice(0, 4).join(" ")}\n${stderr}`);
      resolve(JSON.parse(stdout || "{}"));
    });
  });
}

/** Serves chat completions in which a policy's calls are the model's, and the next request holds their results. */
async function scriptedModel(solve) {
  let [respond, hear] = [null, null];
  const model = {
    actions: 1,
    async call(name, args = {}) {
      const heard = new Promise((resolve) => {
        hear = resolve;
      });
      const tool_calls = [{ id: "call", type: "function", function: { name, arguments: JSON.stringify(args) } }];
      respond({ choices: [{ message: { role: "assistant", tool_calls }, finish_reason: "tool_calls" }] });
      const text = await heard;
      model.actions += Number(/^(\d+) of \d+ done/.exec(text)?.[1] ?? 0);
      return text;
    },
    act: (...actions) => model.call("act", { actions }),
  };
  hear = async (seen) => {
    const failure = await nextFact("goal")
      .then((goal) => solve(model, seen, goal))
      .then(() => "", String);
    for (;;) await model.call("done", { answer: failure || "Done.", gave_up: failure !== "" });
  };
  const server = createServer(async (request, response) => {
    const { messages } = await json(request);
    respond = (body) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    hear(/<page>\n(.*)\n<\/page>/s.exec(messages.at(-1).content)?.[1] ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(model, { server, url: `http://127.0.0.1:${server.address().port}/v1` });
}

/** @param {{done?: boolean}} result */
async function judged(result) {
  const { right, wrong } = await verdicts();
  return { ...result, wrong, passed: result.done === true && right > 0 && wrong === 0 };
}

async function runScripted({ name, page, solve }, seed) {
  const [file, model] = [join(settings.scratch, "steps.json"), await scriptedModel(solve)];
  const url = ["--url", address(page, seed)];
  const run = await judged(
    await underpaint("run", name, ...url, "--model", "script", "--base-url", model.url, "--save", file),
  );
  model.server.close();
  const replays = [];
  for (const viewport of run.passed ? ["1280x800", "1050x900"] : []) {
    replays.push(await judged(await underpaint("replay", file, "--viewport", viewport)));
  }
  return { name, ...run, actions: model.actions, replays };
}

/** What a user would ask of a real model, by page. */
const sentences = {
  "chart.html": (month) => `Read the units sold in ${month} from the chart, enter that number and send it.`,
  "grid.html": (order) => `Find order ${order} in the grid and click its Total.`,
  "scene.html": (name) => `Click the ${name}.`,
  "scene.html?hidden": (name) => `Click the ${name}. Turn the view first if it is hidden.`,
  "sign.html": (name) => `Confirm the delivery as ${name}: enter the name, sign, tick the box and confirm.`,
  "shape.html": (goal) => `Draw one shape of this kind, width and height: ${goal}.`,
  "form.html": () => "Book a van, with any values that the form accepts.",
  "wizard.html": (plan) => `Set up a workspace called Atlas on the ${plan} plan.`,
};

async function runReal({ name, page }, seed) {
  await underpaint("observe", "--url", address(page, seed));
  const task = sentences[page](await nextFact("goal"));
  await facts();
  const model = ["--model", "local", "--base-url", settings.model, "--max-turns", "8", "--max-time", settings.limit];
  return { name, ...(await judged(await underpaint("run", task, "--url", address(page, seed), ...model))) };
}

const runs = [];
for (const task of chosen.filter(({ page }) => !settings.model || page in sentences)) {
  for (let seed = 1; seed <= settings.seeds; seed++)
    runs.push(await (settings.model ? runReal : runScripted)(task, seed));
}
console.log(JSON.stringify(runs));
