// What parts and pages share: each piece carries its number, the total and a checksum of the whole.

export interface SeriesPiece {
  number: number;
  total: number;
  checksum: string;
}

/** 32-bit FNV-1a over UTF-16 units. It catches accidents, and is no defence against forgery. */
export function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Splits again for as long as the total needs more digits than the labels had room for. */
export function splitWithTotal<Piece>(split: (widestNumber: number) => Piece[]): Piece[] {
  for (let widest = 9; ; widest = widest * 10 + 9) {
    const pieces = split(widest);
    if (pieces.length <= widest) return pieces;
  }
}

/** Puts pieces in order and joins them. Throws unless they are exactly one series, unchanged. */
export function joinSeries<Piece extends SeriesPiece, Whole>(
  noun: "part" | "page",
  pieces: readonly Piece[],
  join: (ordered: Piece[]) => Whole,
  textOf: (whole: Whole) => string,
): Whole {
  const fault = (cause: string): Error => new Error(`Cannot join the ${noun}s: ${cause}`);
  const [first] = pieces;
  if (!first) throw fault("there are none");

  const { total, checksum } = first;
  const foreign = pieces.find(
    (piece) => piece.checksum !== checksum || piece.total !== total || !(piece.number >= 1 && piece.number <= total),
  );
  if (foreign) throw fault(`${noun} ${foreign.number}/${foreign.total} ${foreign.checksum} is foreign to ${checksum}`);

  const ordered = [...pieces].sort((a, b) => a.number - b.number);
  for (let number = 1; number <= Math.max(total, ordered.length); number++) {
    const found = ordered[number - 1]?.number ?? Infinity;
    if (found < number) throw fault(`${noun} ${found} of ${total} is repeated`);
    if (found > number) throw fault(`${noun} ${number} of ${total} is missing`);
  }

  const whole = join(ordered);
  if (checksumOf(textOf(whole)) !== checksum) throw fault(`a ${noun} was changed on the way`);
  return whole;
}
