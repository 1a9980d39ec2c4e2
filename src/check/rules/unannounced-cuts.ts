import type { Cap, Use } from "../../caps/model.js";
import { excuseIn } from "../../registry/kept-comment.js";
import type { CheckContext, Rule } from "../context.js";
import { fixCommands, hazardsOf, nameOf } from "../wording.js";

interface Wording {
  wrong: string;
  remedy: string;
  codemods: string[];
}

/** Reports each use of a kept cap that `describe` has words for, unless an entry or a comment excuses it. */
function atKeptUses(describe: (use: Use) => Wording | false): Rule {
  return (context) =>
    context.drift.standings.flatMap(({ cap, status, silent, entry }) => {
      if ((status !== "door" && status !== "failure") || silent !== null) return [];
      return cap.uses.flatMap((use) => {
        const wording = describe(use);
        if (!wording || excuseIn(context.notesOf(use.file).get(use.line) ?? []) !== null) return [];
        const lines = [
          `${nameOf(cap)} ${wording.wrong}.${hazardsOf(use.hazards)}`,
          `${wording.remedy}, or say why this may go unannounced:`,
          ...fixCommands(context, cap, ...wording.codemods),
          excuseFor(context, cap, entry !== null),
        ];
        return { registry: context.survey.registryOf(use.file), about: cap, file: use.file, span: use, lines };
      });
    });
}

function excuseFor(context: CheckContext, cap: Cap, hasEntry: boolean): string {
  if (hasEntry) return context.command("keep", cap, '--silent "<why nobody needs to be told>"');
  return `  add the comment \`@kept silent: <why nobody needs to be told>\` above ${context.path(cap.file)}:${cap.line}`;
}

function subjectOf({ subject }: Use): string {
  return subject ? `\`${subject}\`` : "a value";
}

export const silentCut = atKeptUses(
  (use) =>
    use.overflow === "silent" &&
    !use.uncheckedStop && {
      wrong: `cuts ${subjectOf(use)} here, and nothing says so`,
      remedy: "Count what is dropped, refuse the excess",
      codemods: ["count", "refuse"],
    },
);

export const uncountedCut = atKeptUses(
  (use) =>
    use.overflow === "marked" && {
      wrong: `cuts ${subjectOf(use)} here with a mark that does not say how much is missing`,
      remedy: "Add the real size or the amount dropped",
      codemods: ["count"],
    },
);

export const uncheckedStop = atKeptUses(
  (use) =>
    use.uncheckedStop && {
      wrong: "can end the model's reply early, and nothing reads why the reply stopped",
      remedy: "Read its stop reason (`finish_reason`, `stop_reason` or the like) and handle a reply that was cut",
      codemods: [],
    },
);
