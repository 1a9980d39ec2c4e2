# yaml-language-server: $schema=./schema.json
version: 1
caps:
  src/caps/reach.ts:
    MAX_CALL_DEPTH:
      value: 200
      failure: A chain of 1,500 functions, each handing its limit to the next, overflowed the stack and ended the whole run
      see: test/detect/linking.test.js
      silent: A number that is handed on further than this is judged by its name alone, as docs/caps.md says
    MAX_PATH_DEPTH:
      value: 8
      failure: An object that is put inside itself, such as a state that holds the previous state, makes paths grow without end
      see: test/detect/linking.test.js
      silent: A number that lies deeper in an object than this is judged by its name alone, as docs/caps.md says
  src/detect/axis.ts:
    MAX_AXIS_HOPS:
      value: 8
      failure: Following a result up a chain of 3,000 callers overflowed the stack, and the file went unscanned
      see: test/detect/linking.test.js
      silent: The axis is then null, which every report shows as unknown
  src/javascript/nesting.ts:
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
