# yaml-language-server: $schema=./schema.json
version: 1
caps:
  src/caps/reach.ts:
    MAX_PATH_DEPTH:
      value: 8
      failure: An object that is put inside itself, such as a state that holds the previous state, makes paths grow without end
      see: test/detect/linking.test.js
      silent: A number that lies deeper in an object than this is judged by its name alone, as docs/caps.md says
