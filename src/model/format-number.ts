/** "12,000". `toLocaleString` is slow to start and rounds fractions. */
export function formatNumber(value: number): string {
  return String(value).replace(/\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
}
