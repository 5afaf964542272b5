import assert from "node:assert/strict";
import test from "node:test";
import conditions from "./conditions.js";

const { hasChartValues, hasText } = conditions;
const series = (name, ...values) => ({ name, points: values.map((y, i) => ({ x: "ABC"[i], y, tolerance: 0.5 })) });
const chart = (more, ...list) => ({ complete: true, series: list, ...more });

test("chart values hold, fail or cannot be told", () => {
  const one = [chart({}, series("Sales", 10.4, 20))];
  const two = [chart({ title: "T" }, series("a", 1), series("b", 2)), chart({ panel: "P" }, series("a", 3))];
  const numeric = [chart({}, { name: "", points: [{ x: 2.01, x_tolerance: 0.02, y: 5, tolerance: 0 }] })];
  for (const [charts, values, options, holds] of [
    [one, [10, 20], {}, true],
    [one, [10, 21], {}, false],
    [one, [10, 21], { tolerance: 0.5 }, true],
    [one, [10], {}, false],
    [one, { B: 20 }, {}, true],
    [one, { C: 20 }, {}, false],
    [one, [10, 20], { series: "Cost" }, undefined],
    [two, [1], { series: "a" }, undefined],
    [two, [2], { series: "b" }, true],
    [two, [2], { chart: "T", series: 1 }, true],
    [two, [3], { chart: "P" }, true],
    [two, [1], { chart: 0, series: "a" }, true],
    [numeric, { 2: 5 }, {}, true],
    [numeric, { 3: 5 }, {}, false],
    [[chart({}, series("", null))], [1], {}, undefined],
    [[chart({ complete: false }, series("", 1))], [1], {}, undefined],
    [[chart({ complete: false }, series("", 1))], [9], {}, undefined],
    [[chart({ complete: false }, series("", 1))], [1], { incomplete: true }, true],
  ]) {
    assert.equal(hasChartValues(charts, values, options).holds, holds, JSON.stringify([values, options]));
  }
});

test("an unread surface leaves only the finding of a part certain", () => {
  const read = { text: "Score\n 12" };
  const partly = { ...read, unread: "cannot tell" };
  for (const [place, text, options, holds] of [
    [read, "Score 12", { whole: true }, true],
    [read, "score", { whole: false }, false],
    [read, "score", { whole: false, ignoreCase: true }, true],
    [read, /^Score \d+$/g, { whole: true }, true],
    [partly, "Score", { whole: false }, true],
    [partly, "Lives", { whole: false }, undefined],
    [partly, "Score 12", { whole: true }, undefined],
  ]) {
    assert.equal(hasText(place, text, options).holds, holds, `${text}`);
  }
});
