import { HAZARDS, type Receiver, type Stop } from "../../model/cap.js";
import type { CensusCap, CensusMeasurement } from "../../census/model.js";
import type { Finding, NextStep } from "../../check/finding.js";
import { formatNumber } from "../../model/format-number.js";
import { describeMeasured, placeOf, statusOf, UNMEASURED } from "../census-words.js";
import { describeGap } from "../routes.js";
import { harmless, plural } from "../terminal-text.js";
import { AXIS_MEANINGS, KEEPS_MEANINGS, KIND_MEANINGS, OVERFLOW_MEANINGS, STATUS_MEANINGS } from "./glossary.js";
import { SOURCE_MEANINGS, swatch } from "./glossary.js";
import { type Content, html, type Markup } from "./markup.js";
import type { SourceFile } from "./source-file.js";

/** Where a cap and its entry disagree. */
export interface Faults {
  /** The value that its entry lists. */
  listed: number | null;
  findings: readonly Finding[];
}

/** A cap, with all that the page says of it beyond the census. */
export interface Shown extends Faults {
  cap: CensusCap;
  /** Its files, as its own version of the project has them. */
  fileOf: (file: string) => SourceFile;
  steps: readonly NextStep[];
}

export const UNMEASURED_GAP = html`<span class="unmeasured">${UNMEASURED}</span>`;

function section(title: string, content: Content): Markup {
  return html`<section>
    <h3>${title}</h3>
    ${content}
  </section>`;
}

function drawUses({ cap, fileOf }: Shown): Markup[] {
  return cap.uses.map((use) => {
    const file = fileOf(use.file);
    return html`<p class="note">
        ${file.linkTo(use.line, harmless(placeOf(use)))} ${swatch(use.overflow)}${use.overflow}
        ${use.axis && `→ ${use.axis}`}
      </p>
      ${file.frame(use, 1)}`;
  });
}

/** The steps in order, under the name of each file that they enter. */
function drawRoute(route: readonly Stop[], end: string, { fileOf }: Shown): Markup {
  const legs: { file: SourceFile; steps: Markup[] }[] = [];
  for (const stop of route) {
    const file = fileOf(stop.file);
    if (legs.at(-1)?.file !== file) legs.push({ file, steps: [] });
    legs.at(-1)?.steps.push(file.step(stop.line));
  }
  const items = legs.map(
    ({ file, steps }) =>
      html`<li>
        <p class="note">${file.name}</p>
        <ol class="code">
          ${steps}
        </ol>
      </li>`,
  );
  return html`<ol class="route">
    ${items}
    <li class="end">${end}</li>
  </ol>`;
}

function nameOf({ by, consumer }: Receiver): string {
  return harmless(consumer === null ? by : `${by}, for ${consumer}`);
}

/** The first route is open, since it gives the cap its axis. */
function drawRoutes(shown: Shown): Content {
  const { receivers, gap, overflow } = shown.cap;
  const routes = receivers.map((receiver, index) => {
    const { axis, told, route } = receiver;
    const notice = told ? "told of the excess" : overflow !== "unknown" && "not told of the cut";
    const end = `It reaches ${AXIS_MEANINGS[axis]}${notice ? `, ${notice}` : ""}.`;
    return html`<details ${index === 0 && "open"}>
      <summary>
        <strong>${axis}</strong> ${nameOf(receiver)}
        <span class="note">${plural(route.length, "step")}${notice && `, ${notice}`}</span>
      </summary>
      ${drawRoute(route, end, shown)}
    </details>`;
  });
  const why = describeGap(shown.cap);
  return [routes, why && html`<p>${why}</p>`, gap && drawRoute([gap], "The route is not known beyond this.", shown)];
}

function describeExcess({ overflow, keeps, saved }: CensusCap): string {
  const whole = saved && "The whole is saved to a file.";
  return [`${overflow}: ${OVERFLOW_MEANINGS[overflow]}.`, keeps && KEEPS_MEANINGS[keeps], whole]
    .filter(Boolean)
    .join(" ");
}

function drawSizes({ breakdown }: CensusMeasurement): Markup[] {
  // A model's replies may not give their length.
  const sized = breakdown.filter(({ distribution }) => distribution.length > 0);
  return sized.map(({ consumer, unit, largest, distribution }) => {
    const bands = distribution.map(({ upTo, calls }) => `${formatNumber(calls)} up to ${formatNumber(upTo)}`);
    return html`<p class="note">
      Calls by real size${consumer && html` for ${harmless(consumer)}`} (${unit}): ${bands.join(" · ")}. The largest was
      ${formatNumber(largest)}.
    </p>`;
  });
}

function drawMeasured(cap: CensusCap): Markup {
  if (!cap.measured) return UNMEASURED_GAP;
  return html`${describeMeasured(cap).map((sentence) => html`<p>${sentence}</p>`)}${drawSizes(cap.measured)}`;
}

function drawRuling({ cap: { decidedBy, overflow }, fileOf }: Shown): Content {
  const { rule, says, file, line } = decidedBy;
  const place = fileOf(file).linkTo(line, `${fileOf(file).name}:${line}`);
  return html`${rule}: ${harmless(says)}.
    <span class="quiet">${overflow === "unknown" ? "The search ended" : "Decided"} at ${place}</span>`;
}

/** Evidence is a link only where it is on the web. */
function drawSee(see: string): Content {
  return /^https?:\/\/\S+$/.test(see) ? html`<a href="${see}">${harmless(see)}</a>` : harmless(see);
}

function drawKnownDoor({ knownDoor, value }: CensusCap): Content {
  if (!knownDoor) return false;
  const excess = value > knownDoor.limit && html`<strong class="wrong">This cap is above it.</strong>`;
  return html`${knownDoor.about} ${excess} <span class="quiet">${drawSee(knownDoor.see)}</span>`;
}

function drawFacts(shown: Shown, { caps, hasLedger }: { caps: number; hasLedger: boolean }): Markup {
  const { cap } = shown;
  const facts: [name: string, content: Content][] = [
    ["Rank", html`${formatNumber(cap.rank)} of ${formatNumber(caps)}: ${harmless(cap.rankedFor)}`],
    ["Harm", `${Math.round(cap.harm)} of 100, by the source alone`],
    ["Kind", `${cap.kind}: ${KIND_MEANINGS[cap.kind]}`],
    ["Source", cap.source !== "code" && `${cap.source}: ${SOURCE_MEANINGS[cap.source]}`],
    ["Default", cap.default !== null && `${cap.default.about} ${cap.default.lift} See ${cap.default.see}`],
    ["Overflow", describeExcess(cap)],
    ["Rule", drawRuling(shown)],
    ["Known door", drawKnownDoor(cap)],
    ["Consumer", cap.consumer !== null && harmless(cap.consumer)],
    ...cap.hazards.map((hazard): [string, string] => ["Hazard", HAZARDS[hazard]]),
    ["Reason", `${statusOf(cap)}: ${cap.reason === null ? STATUS_MEANINGS[cap.status] : harmless(cap.reason)}`],
    ["See", cap.see !== null && drawSee(cap.see)],
    ["Note", cap.silent !== null && `silent: ${harmless(cap.silent)}`],
    ["Measured", hasLedger && cap.change !== "removed" && drawMeasured(cap)],
  ];
  const entries = facts.map(
    ([name, content]) =>
      content !== false &&
      html`<dt>${name}</dt>
        <dd>${content}</dd>`,
  );
  return html`<dl>${entries}</dl>`;
}

const BLANK = /--(\S+) ("<[^<>]*>")$/;

function drawInput(name: string, hint: string): Markup {
  return html`<input class="control" required name="${name}" aria-label="${name}" placeholder="${hint}" />`;
}

/** What is typed takes the place of a command's placeholders. The first of each command stands for the reason. */
function drawStep({ purpose, command }: NextStep): Markup {
  const [head = "", ...flags] = command.split(/ (?=--\S+ "<[^<>]*>"(?: --|$))/);
  const blanks = flags.map((written, index) => {
    const [, flag = "", hint = ""] = BLANK.exec(written) ?? [];
    return { flag, hint, input: index === 0 ? "reason" : flag };
  });
  const tail = blanks.map(
    ({ flag, hint, input }) => html` --${flag} <var data-input="${input}" data-blank="${hint}">${hint}</var>`,
  );
  // Split so that a cap's commands share its ID, and all caps the rest.
  return html`<li>
    <span class="note">${purpose}</span>
    <div class="inputs">${blanks.slice(1).map(({ flag, hint }) => drawInput(flag, hint.slice(2, -2)))}</div>
    <code class="command">${head.split(/('[^']*')/)}${tail}</code>
    <button class="link" data-copy>Copy</button>
  </li>`;
}

function drawSteps(steps: readonly NextStep[]): Markup {
  return html`<div class="steps">
    ${steps.some(({ command }) => BLANK.test(command)) && drawInput("reason", "Your reason, in a sentence")}
    <ul>
      ${steps.map(drawStep)}
    </ul>
  </div>`;
}

function describeFinding({ message }: Finding): string {
  return harmless(message.split("\n", 1).join());
}

/** The words of the detail that are this cap's own. The search prefers them to those of code and explanations. */
export function keywordsOf({ cap, findings }: Shown): Markup[] {
  const words = [
    cap.id,
    String(cap.value),
    cap.reason,
    cap.silent && `silent: ${cap.silent}`,
    cap.consumer,
    cap.see,
    cap.decidedBy.rule,
  ];
  const more = [...cap.uses.map(placeOf), ...cap.receivers.map(nameOf), ...findings.map(describeFinding)];
  return [...words, ...more].flatMap((word) => (word ? html`${harmless(word)}` : []));
}

/** What a row opens to. */
export function drawDetail(shown: Shown, census: { caps: number; hasLedger: boolean }): Markup {
  const { cap, fileOf, findings, steps } = shown;
  // The neighbours of a setting are other settings, and may be passwords.
  const context = cap.source === "config" ? 0 : 2;
  const faults = findings.map(
    (finding) => html`<p class="fault"><strong>${finding.rule}</strong> ${describeFinding(finding)}</p>`,
  );
  return html`${faults}
    <div class="panes">
      <div>
        ${section("Code", fileOf(cap.file).frame(cap, context))}
        ${cap.uses.length > 0 && section(`${plural(cap.uses.length, "use")}: where it takes effect`, drawUses(shown))}
        ${section("Routes: how what it keeps reaches each receiver", drawRoutes(shown))}
      </div>
      <div>
        ${section("Verdict", drawFacts(shown, census))} ${steps.length > 0 && section("What to do", drawSteps(steps))}
      </div>
    </div>`;
}
