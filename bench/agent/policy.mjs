// The scripted agent. It is given a goal, as a user would word it, and sees nothing but the tools' replies.

/** @typedef {(agent: import("./agent.mjs").Agent, seen: string, goal: string) => Promise<unknown>} Solver */

/** @param {string} text @param {RegExp} pattern @returns {string[]} the groups of the first match */
function find(text, pattern) {
  const match = pattern.exec(text);
  if (!match) throw new Error(`nothing like ${pattern} in:\n${text}`);
  return match.slice(1);
}

/** @param {string} text @param {string} role @param {string} [name] @returns {string} the ref of a control */
export const ref = (text, role, name) =>
  find(text, new RegExp(`^[ +~]*(e\\d+) ${role}${name ? ` "${name}` : ""}`, "m"))[0];

/** @param {string} text @param {string} role @param {string} [name] */
const click = (text, role, name) => ({ act: "click", ref: ref(text, role, name) });

/** @param {string} text @param {string} role @param {string} name @param {string} value */
const fill = (text, role, name, value) => ({ act: "fill", ref: ref(text, role, name), text: value });

/** @type {Solver} */
async function readChart(agent, seen, month) {
  const [value] = find(seen, new RegExp(`"${month}" ([\\d.]+)`));
  await agent.act(fill(seen, "number", "Units", value), click(seen, "button", "Send"));
}

/** @type {Solver} */
async function findCell(agent, seen, order) {
  const column = find(seen, /^\| +(".*"Total".*)$/m)[0]
    .split("|")
    .indexOf('"Total"');
  const [rows, height] = find(seen, /table of (\d+) rows.* \d+x(\d+)/).map(Number);
  const scroller = ref(seen, "scrollable");
  const middle = (/** @type {string} */ text) => Number(find(text, /"A-(\d+)"/)[0]) + (rows - 2) / 2;
  // The table's box runs from the top of its first text to the foot of its last.
  let pitch = height / (rows - 0.6);
  let view = seen;
  for (let tries = 0; tries < 5 && !view.includes(`"${order}"`); tries++) {
    const from = middle(view);
    const distance = Math.round((Number(order.slice(2)) - from) * pitch);
    view = await agent.act({ act: "scroll", ref: scroller, by: [0, distance] });
    if (Math.abs(middle(view) - from) > rows) pitch = distance / (middle(view) - from);
  }
  const cells = find(view, new RegExp(`("${order}".*)`))[0].split("|");
  await agent.call("click", { name: JSON.parse(cells[column]) });
}

/** @type {Solver} */
async function clickObject(agent, seen, name) {
  const isHidden = (/** @type {string} */ text) => new RegExp(`^\\|[ +~]*${name}\\b[^@\\n]*$`, "m").test(text);
  const isShown = (/** @type {string} */ text) => new RegExp(`^\\|[ +~]*${name}\\b.*@`, "m").test(text);
  let hidden = isHidden(seen);
  for (let turns = 0; hidden && turns < 6; turns++) {
    hidden = !isShown(await agent.act({ act: "drag", ref: ref(seen, "canvas"), by: [170, 0] }));
  }
  await agent.call("click", { name });
}

/** @type {Solver} */
async function sign(agent, seen, name) {
  const [width, height] = find(seen, /canvas (\d+)x(\d+)/).map(Number);
  const path = Array.from({ length: 16 }, (_, i) => [width * (0.1 + i / 20), height * (0.5 + 0.25 * Math.sin(i))]);
  await agent.act(
    fill(seen, "textbox", "Received by", name),
    { act: "stroke", ref: ref(seen, "canvas"), path },
    click(seen, "checkbox"),
    click(seen, "button", "Confirm"),
  );
}

/** @type {Solver} */
async function drawShape(agent, first, goal) {
  const [kind, width, height] = goal.split(" ");
  const seen = first.includes(kind) ? first : await agent.act({ act: "wait", text: "Library", seconds: 60 });
  await agent.act(click(seen, "\\w+", kind), { act: "drag", at: [500, 250], by: [Number(width), Number(height)] });
}

/** @type {Solver} */
async function fillForm(agent, seen) {
  const pattern = new RegExp(`^(?:${JSON.parse(find(seen, /pattern=(".*")/)[0])})$`);
  const code = ["AB-1234", "123456", "abc12"].find((candidate) => pattern.test(candidate));
  const depots = find(seen, /"Depot".* options (.*)/)[0].match(/"[^" ]+"/g);
  let steps = [
    fill(seen, "textbox", "Fleet code", code),
    fill(seen, "number", "Days", find(seen, /"Days".* min=(\d+)/)[0]),
    fill(
      seen,
      "textbox",
      "Purpose",
      "moving "
        .repeat(9)
        .slice(0, Number(find(seen, /minlength=(\d+)/)[0]) - 1)
        .concat("."),
    ),
  ];
  for (const depot of depots) {
    const choice = { act: "select", ref: ref(seen, "select"), value: JSON.parse(depot) };
    if (!(await agent.act(...steps, choice, click(seen, "button", "Book"))).includes("(click) failed, not sent"))
      return;
    steps = [];
  }
}

/** @type {Solver} */
async function finishWizard(agent, first, plan) {
  const second = await agent.act(fill(first, "textbox", "Workspace name", "Atlas"), click(first, "button", "Next"));
  const third = await agent.act(click(second, "radio", plan), click(second, "button", "Next"));
  await agent.act(fill(third, "textbox", "Code", find(second, /code is (\d+)/)[0]), click(third, "button", "Finish"));
}

/** Writes a note and archives the message. After a refusal it goes by what the reply shows. @type {Solver} */
export async function archive(agent, seen, note) {
  const reply = await agent.act(fill(seen, "textbox", "Note", note), click(seen, "button", "Archive"));
  if (reply.includes("(click) failed")) await agent.act(click(reply, "button", "Archive"));
}

/** Clicks each name of a goal in turn. @type {Solver} */
async function clickEach(agent, _seen, goal) {
  for (const name of goal.split("|")) await agent.call("click", { name });
}

/** @type {Solver} */
async function dragOnto(agent, _seen, goal) {
  const [object, to_object] = goal.split("|");
  await agent.act({ act: "drag", object, to_object });
}

/** @type {Solver} */
async function wire(agent, seen, goal) {
  const [from, output, to, input] = goal.split("|");
  await dragOnto(agent, seen, `${from}/${output}|${to}/${input}`);
}

/** @param {import("./agent.mjs").Agent} agent @param {string} seen @param {string} text */
const answer = (agent, seen, text) => agent.act(fill(seen, "textbox", "Answer", text), click(seen, "button", "Send"));

/** @param {string} text @returns {string[][]} the two ends of each link */
const links = (text) => [...text.matchAll(/link "(.*?)" -[->] "(.*?)"/g)].map((match) => match.slice(1));

/** Both names are taken from the first look. @type {Solver} */
async function removeExtremes(agent, seen, kind) {
  const found = [...seen.matchAll(new RegExp(`"(${kind}#\\d+)" @\\d+,(\\d+)`, "g"))].sort((a, b) => +a[2] - +b[2]);
  await agent.act(...[found[0], found[found.length - 1]].map(([, object]) => ({ act: "click", object })));
}

/** @type {Solver} */
async function nameNeighbours(agent, seen, name) {
  const others = links(seen).flatMap((ends) => (ends.includes(name) ? ends.filter((end) => end !== name) : []));
  await answer(agent, seen, others.sort().join(","));
}

/** @type {Solver} */
async function followArrow(agent, seen, name) {
  await agent.call("click", { name: find(seen, new RegExp(`link "${name}" -> "(.*?)"`))[0] });
}

/** @type {Solver} */
async function clickHub(agent, seen) {
  const ends = links(seen).flat();
  const degree = (/** @type {string} */ name) => ends.filter((end) => end === name).length;
  await agent.call("click", { name: ends.reduce((best, name) => (degree(name) > degree(best) ? name : best)) });
}

/** @type {Solver} */
async function tick(agent, seen, city) {
  const object = `${find(seen, new RegExp(`"([^"]+)"\\|\\[unchecked\\]\\|"${city}"`))[0]}/Paid`;
  await agent.act({ act: "click", object }, { act: "expect", object, state: "checked" });
}

/** @type {Solver} */
const readTerminal = (agent, seen, word) => answer(agent, seen, find(seen, new RegExp(`(\\d+)[ "|]+${word}`))[0]);

/** @type {Solver} */
const clickColour = (agent, seen, colour) =>
  agent.call("click", { name: find(seen, new RegExp(`"(${colour} .*?)"`))[0] });

/** @type {Solver} */
async function clickTallest(agent, seen) {
  const bars = [...seen.matchAll(/"(\w+)" ([\d.]+)/g)].sort((a, b) => +b[2] - +a[2]);
  await agent.call("click", { name: bars[0][1] });
}

/** @type {(library: string, name: string, app: string, solve: Solver) => Task} */
const inApp = (library, name, app, solve) => ({ library, name, page: `app.html?app=${app}`, solve });

/** @typedef {{library?: string, name: string, page: string, solve: Solver}} Task */
/** @type {Task[]} */
export const tasks = [
  { library: "Chart.js", name: "Read an unlabelled chart", page: "chart.html", solve: readChart },
  { library: "Glide Data Grid", name: "Find a cell in a canvas grid", page: "grid.html", solve: findCell },
  { library: "Three.js", name: "Click a 3D object", page: "scene.html", solve: clickObject },
  { library: "Three.js", name: "Orbit to reveal one, and click it", page: "scene.html?hidden", solve: clickObject },
  { library: "signature_pad", name: "Sign a pad and submit", page: "sign.html", solve: sign },
  { library: "Excalidraw", name: "Draw a shape", page: "shape.html", solve: drawShape },
  { name: "A form with hidden rules", page: "form.html", solve: fillForm },
  { name: "A wizard", page: "wizard.html", solve: finishWizard },
  inApp("Konva", "Drag one shape onto another", "konva-drop", dragOnto),
  inApp("Konva", "Remove two of six alike shapes", "konva-pop", removeExtremes),
  inApp("Fabric.js", "Move a card to another column", "fabric-board", dragOnto),
  inApp("LiteGraph", "Wire two nodes", "litegraph", wire),
  inApp("Cytoscape", "Name a node's neighbours", "cytoscape", nameNeighbours),
  inApp("vis-network", "Follow an arrow", "vis-network", followArrow),
  inApp("force-graph", "Click the dot with the most links", "force-graph", clickHub),
  inApp("Glide Data Grid", "Tick a grid's checkbox", "glide-ticks", tick),
  inApp("xterm.js", "Read a terminal", "xterm", readTerminal),
  inApp("Phaser", "Work a game's menu", "phaser-menu", clickEach),
  inApp("PixiJS", "Enter a code on a keypad", "pixi-keypad", clickEach),
  inApp("MapLibre GL", "Click a map's region by its data", "maplibre", clickEach),
  inApp("OpenLayers", "Click a map's region by its label", "openlayers", clickEach),
  inApp("Leaflet", "Click a map's region by its colour", "leaflet", clickColour),
  inApp("ECharts", "Click the tallest bar", "echarts-bar", clickTallest),
  inApp("Chart.js", "Click one bar of a group", "chartjs-group", clickEach),
  inApp("Paper.js", "Click a shape under a pile", "paper-pile", clickEach),
  inApp("Matter.js", "Catch a moving ball", "matter-catch", clickEach),
];
