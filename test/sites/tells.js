import { describe, expect, test } from "vitest";
import { link } from "./caps.js";

export const inFunction = (body) => `async function f(s: string, xs: string[]) { ${body} }`;

/** `rows` lists, under each value of the field, bodies in which every cap has that value. */
export const tells = (field, rows) =>
  describe(field, () =>
    test.each(Object.entries(rows).flatMap(([expected, bodies]) => bodies.map((body) => [expected, body])))(
      "%s: %s",
      (expected, body) => {
        const { caps } = link(inFunction(body));

        expect([...new Set(caps.map((cap) => String(cap[field])))]).toEqual([expected]);
        // A number that reaches nothing is `unknown` too, and would pass without its rule being asked.
        expect(caps.filter(({ uses }) => uses.length === 0)).toEqual([]);
      },
    ),
  );
