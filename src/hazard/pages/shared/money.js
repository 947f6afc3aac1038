export const CHIPS_IN_A_POUND = 20;
const grouped = new Intl.NumberFormat("en-GB").format;

/**
 * An amount in the table's money. In sterling a chip is a shilling.
 * @param {number} chips
 * @param {string} kind The rules' `money` setting: "sterling" or "chips".
 * @returns {string}
 */
export function money(chips, kind) {
  const size = Math.abs(chips);
  if (chips < 0) return `-${money(size, kind)}`;
  if (kind === "chips") return grouped(size);
  const pounds = Math.floor(size / CHIPS_IN_A_POUND);
  const shillings = size % CHIPS_IN_A_POUND;
  if (pounds && shillings) return `£${grouped(pounds)} ${shillings}s`;
  return shillings ? `${shillings}s` : `£${grouped(pounds)}`;
}

/**
 * A gain or a loss, with its sign.
 * @param {number} chips
 * @param {string} kind
 */
export function gain(chips, kind) {
  return (chips > 0 ? "+" : "") + money(chips, kind);
}
