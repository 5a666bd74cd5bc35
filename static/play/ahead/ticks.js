// Numbers are counted in whole ticks, so that fractions add up exactly.

export const TICKS = 30_000; // in 1, as the server has it
const GLYPHS = { "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾" };

// Only plain spellings are read. Any other, such as 1,500, is left to the server, and gives null.
export function read(typed) {
  const text = typed.replace(/[¼-¾⅐-⅞]/, " $&").normalize("NFKC").replace("⁄", "/").replace("−", "-").trim();
  const [, sign, body] = text.match(/^([+-]?)(.*)$/s);
  const decimal = body.match(/^(\d{1,9}|(?=[.,]))(?:[.,](\d{1,2}))?$/);
  const fraction = body.match(/^(?:(\d{1,9}) +)?(\d{1,9})\/(\d{1,9})$/);
  if (!decimal && !fraction) return null;
  const [whole, top, bottom] = decimal ? [decimal[1], decimal[2] ?? 0, 10 ** (decimal[2]?.length ?? 0)] : fraction.slice(1);
  const number = (whole ?? 0) * TICKS + (top * TICKS) / bottom;
  return Number.isInteger(number) ? (sign === "-" ? -number : number) : null;
}

const divisor = (one, other) => (other ? divisor(other, one % other) : one);

export function show(number, decimals = false) {
  if (number < 0) return `−${show(-number, decimals)}`;
  const [whole, part] = [Math.floor(number / TICKS), number % TICKS];
  if (!part) return `${whole}`;
  const common = divisor(TICKS, part);
  const fraction = `${part / common}/${TICKS / common}`;
  const ends = part % 3 === 0; // as a decimal
  if (GLYPHS[fraction] && !(decimals && ends)) return `${whole || ""}${GLYPHS[fraction]}`;
  if (ends) return `${whole}${`${part / TICKS}`.slice(1)}`;
  return TICKS / common < 100 ? `${whole || ""} ${fraction}`.trim() : `≈${Number((number / TICKS).toFixed(3))}`;
}

// The server marks the blanks in a text.
export const filled = (text, fillings) => text.replace(/\x02(\w+)\x03/g, (_, name) => fillings[name] ?? "");

export const say = ({ exactly, otherwise, decimals }, count) => exactly[count] ?? filled(otherwise, { count: show(count, decimals) });

// The stretch of a table that a number falls in. The first also holds all that is below it.
export const placeIn = (stretches, number) => Math.max(0, stretches.findLastIndex(({ from }) => from <= number));

export function lookUp(stretches, number) {
  const found = number === null ? null : stretches[placeIn(stretches, number)];
  return found?.beyond ? null : found;
}
