import fs from "node:fs";

/** Reads a file from its start, up to `wanted` bytes. */
export function readRegularFile(file: string, wanted = Infinity): Buffer {
  // Opening a named pipe would wait for a writer.
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const content = Buffer.allocUnsafe(Math.min(stats.size, wanted));
    let filled = 0;
    for (let got = 1; got > 0 && filled < content.length; filled += got) {
      got = fs.readSync(descriptor, content, filled, content.length - filled, filled);
    }
    return content.subarray(0, filled);
  } finally {
    fs.closeSync(descriptor);
  }
}
