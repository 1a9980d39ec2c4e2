import caplint from "../../dist/eslint.js";
import parseAlone from "./eslint-parse.js";

export default [...parseAlone, ...caplint.configs.recommended];
