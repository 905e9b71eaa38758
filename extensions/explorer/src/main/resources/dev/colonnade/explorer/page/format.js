// Numbers as words, and the page's colours.

const PALETTE = ['#5ccfe6', '#ffb454', '#c792ea', '#7fd962', '#ff7383', '#73a7ff', '#f2e266', '#4fd6b0', '#ff9ad5', '#c0a98c'];

/** The stops of the scale for numbers, from least to greatest. All of them stand out from black. */
export const RAMP = [[74, 92, 255], [170, 80, 240], [255, 84, 140], [255, 160, 64], [255, 246, 170]];

/** @param {number} index */
export function colourOf(index) {
  return PALETTE[Math.max(index, 0) % PALETTE.length];
}

/** @param {number} value */
export function count(value) {
  return value.toLocaleString('en');
}

/** @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  return size >= 1e9 || (size < 1e-4 && size > 0)
    ? value.toExponential(2)
    : value.toLocaleString('en', size >= 1000 ? {maximumFractionDigits: 1} : {maximumSignificantDigits: 4});
}

/** @param {number} nanos */
export function duration(nanos) {
  return nanos >= 1e6 ? `${(nanos / 1e6).toFixed(2)} ms` : `${(nanos / 1e3).toFixed(nanos < 1e4 ? 1 : 0)} µs`;
}

/** @param {number} value */
export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(value, 1)) / 10));
  return `${(value / 1024 ** power).toFixed(power && 1)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/** @param {string} key a field's */
export function fieldName(key) {
  return key.replace(/\/(?=[^/]*$)/, '.');
}
