version: 1
scan: # optional; globs relative to this file
  include: [src] # narrows; the default skips still apply
  exclude: [src/demo]
  also: [src/build] # brings back what is skipped by default
  ignore-units: [time]
rules: # optional: error, warn or off
  uncounted-cut: error
forbid: # optional: no entry can excuse these
  - { kind: tokens, in: [src/play] }
doors: # optional: one outside limit that several caps answer to
  chat-post:
    about: The chat service rejects a post of more than 40,000 characters
    limit: 40000
    see: https://example.com/docs/limits
caps:
  src/chat.ts:
    POST_MAX:
      value: 35000
      door: chat-post # a name from `doors`, or a sentence
  src/reflect.ts:
    reflect:lessons.slice:
      value: 3
      failure: Unbounded, the notebook reached 123 lines that contradicted each other
      see: docs/incidents/notebook.md
      silent: The rest are derived again on the next run # why this cut may go unannounced
      axis: prompt # optional, with `consumer`: who receives the result
    label:code.slice:
      value: 3
      not-a-cap: Currency codes are three letters
    THINKING.*: # needs a named prefix, pins no value, is stale when it matches nothing
      door: Each budget is a tier that the provider defines
unreviewed: # debt from before adoption; it may only shrink
  src/legacy.ts:
    render:text.slice: 200
