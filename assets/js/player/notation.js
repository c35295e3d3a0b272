// Numbers that change on every frame are written here, and all others in core/notation.py.
// tests/browser/test_shared_definitions.py checks that the two write the same text.

const DIGITS = 4;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** Text such as "1.500e-7". An exact tie goes to the even digit, as it does in Python. */
function rounded(size, digits) {
  const [mantissa, exponent] = size.toExponential(100).split("e");
  const kept = mantissa.slice(0, digits + 1);
  const tie = /^50*$/.test(mantissa.slice(digits + 1));
  return tie && /[02468]$/.test(kept) ? `${kept}e${exponent}` : size.toExponential(digits - 1);
}

/** Text such as "1.50e-7" as "1.5×10⁻⁷". */
export function asPower(text) {
  const [mantissa, exponent] = text.split("e");
  const raised = String(Number(exponent)).replace(/./g, (sign) => SUPERSCRIPTS[sign] ?? "⁻");
  return `${Number(mantissa)}×10${raised}`;
}

/** A finite number to four significant digits. Whole digits are never rounded away. */
export function formatNumber(number) {
  const size = Math.abs(number);
  if (size === 0) return "0";
  const text =
    size < 1e-4 || size >= 1e9
      ? asPower(rounded(size, DIGITS))
      : grouped.format(Number(rounded(size, Math.max(DIGITS, String(Math.floor(size)).length))));
  return number < 0 ? `−${text}` : text;
}
