# yaml-language-server: $schema=./schema.json
version: 1
caps:
  src/follow/limits/reach.ts:
    MAX_CALL_DEPTH:
      value: 200
      failure: A chain of 1,500 functions, each handing its limit to the next, overflowed the stack and ended the whole run
      see: test/sites/linking.test.js
      silent: A number that is handed on further than this is judged by its name alone, as docs/caps.md says
    MAX_PATH_DEPTH:
      value: 8
      failure: An object that is put inside itself, such as a state that holds the previous state, makes paths grow without end
      see: test/sites/linking.test.js
      silent: A number that lies deeper in an object than this is judged by its name alone, as docs/caps.md says
  src/graph/targets.ts:
    MAX_ALIASES:
      value: 4
      failure: 5,000 variables, each a field of the one before, overflowed the stack
      silent: The gap of a cap says where its walk ended
  src/follow/budgets.ts:
    MAX_APIS:
      value: 4
      failure: Untyped values took on thousands of paths into packages, and to match them took 3.5 s and 6 s of garbage collection on 442,000 lines
      silent: A callee that may be so many things is known by the nearest
    MAX_CALLER_STEPS:
      value: 400
      failure: With 1,500 the walks took a third more steps in eleven projects, and changed no labelled axis
      silent: The gap of a cap says where no caller was found
    MAX_STEPS_OF_NEAR_READER:
      value: 120
      failure: In 32 labelled projects, a third of the stores and presumed readers that lay further off were wrong
      silent: The gap of a cap says which receiver was not trusted
    MAX_TAKERS_OF_LIMIT:
      value: 8
      failure: A tool's limit went through a registry into every other tool, and was given their receivers
      silent: A limit that reaches no receiver has a gap that says where its walk ended
    MAX_RETHROWS:
      value: 3
      failure: In 47 labelled projects, 7 of the 11 routes that threw an error out of more calls were wrong
    MAX_FIELDS_OF_LIMIT:
      value: 1
      failure: In 47 labelled projects, 7 of the 12 routes that took a limit through more fields were wrong
    MAX_GUESSES:
      value: 1
      failure: Without it 102 of 911 walks ran out of their budget, and not 57, for no more right answers
      silent: The gap of a cap says where its walk ended
    MAX_KEYS:
      value: 5
      failure: A tree whose nodes hold their parents gave endless paths, on which walks spent their whole budget
      silent: The gap of a cap says where its walk ended
    MAX_LEVELS:
      value: 4
      failure: Questions about callees go round in circles. With six levels the walks took twice as long on 442,000 lines
      silent: The gap of a cap says which call was not resolved
    MAX_ORIGIN_STEPS:
      value: 100
      failure: Without it a census of 442,000 lines did not end within 45 s
      silent: The gap of a cap says which call was not resolved
    MAX_READS_TO_RESOLVE:
      value: 80
      failure: To resolve every read of names such as `text` made the walks half as long again on 442,000 lines
    MAX_STEPS_OF_CAP:
      value: 4000
      failure: Without it a census of 442,000 lines did not end within 45 s
      silent: A cap whose walk ran out has a gap that says so
    MAX_STEPS_PAST_MODEL:
      value: 300
      failure: Messages flow into every history and session, which took 800,000 steps in place of 480,000 and changed no labelled axis
      silent: docs/receivers.md says that the walk stops soon after it has found a model
    MAX_STEPS_PAST_READER:
      value: 1200
      failure: Of the labelled answers that were found after more than 1,000 steps, seven in eleven were wrong
      silent: docs/receivers.md says that the walk stops after it has found a reader
    MAX_VISITS:
      value: 2
      failure: A recursive helper with 14 callers took 2,400 steps of one walk
      silent: The gap of a cap says where its walk ended
  src/syntax/javascript/nesting.ts:
    MAX_NESTING:
      value: 1000
      failure: oxc ended the process with SIGSEGV on 4,000 nested objects, and a sum of 50,000 terms overflowed the stack
      see: docs/speed.md#limits
  src/scan/engine.ts:
    MAX_THREADS:
      value: 4
      failure: Each thread adds about 80 MB, and with eight a check of 442,000 lines took 740 MB
  src/scan/tree.ts:
    MAX_FILE_BYTES:
      value: 16777216
      failure: A source of 200 MB took 1.8 GB of memory and then ended the whole run
      see: docs/speed.md#limits
      silent: Only the start of a larger file is read, and that file is then refused or skipped by name
