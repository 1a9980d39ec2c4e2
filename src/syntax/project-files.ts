/** The files that imports are resolved among: those on the disk, in the git index, or at a ref. */
export interface ProjectFiles {
  isFile(file: string): boolean;
  /** Undefined where the file is missing or unreadable. */
  textOf(file: string): string | undefined;
  /** The names of the folders in a folder. */
  foldersIn(folder: string): string[];
  /** The path with its symbolic links followed. */
  realPath(file: string): string;
  /** Where the compiler configurations lie on the disk, if not in their own place. */
  configCopy(): { original: string; copy: string } | undefined;
}
