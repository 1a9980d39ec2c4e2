import type { KeptComment, LimitSite } from "./model.js";

/** All that linking needs to know of one file. Plain JSON data, free of absolute paths. */
export interface FileFacts {
  comments: KeptComment[];
  limitSites: LimitSite[];
}

/** How linking reaches other files. Both calls are made on demand, and often more than once. */
export interface Project {
  /** Undefined for a file that is out of scope or did not parse. */
  factsOf(file: string): FileFacts | undefined;
  /** The source file that an import names, or undefined for a dependency. */
  resolve(specifier: string, importer: string): string | undefined;
}
