import assert from "node:assert/strict";
import * as printers from "../../dtlab/player/web/core/numbers.js";
import cases from "./number_cases.json" with { type: "json" };

for (const [name, its] of Object.entries(cases)) {
  Deno.test(`${name} prints what Python prints`, () => {
    for (const each of its) assert.equal(printers[name](...each.slice(0, -1)), each.at(-1));
  });
}
