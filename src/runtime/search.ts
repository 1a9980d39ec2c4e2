/** By halving, the largest count up to `most` that `fits` accepts; -1 if it accepts not even 0. */
export function largestFitting(most: number, fits: (count: number) => boolean): number {
  let accepted = -1;
  for (let rejected = most + 1; rejected - accepted > 1;) {
    const middle = Math.floor((accepted + rejected) / 2);
    if (fits(middle)) accepted = middle;
    else rejected = middle;
  }
  return accepted;
}
