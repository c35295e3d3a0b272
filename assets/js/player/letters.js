// Reads the whole numbers that components/plotting/letters.py writes.

const [LAST, MORE] = [95, 40];

/** The numbers in `text`, after this many running sums. They can pass the 32 bits of a shift. */
export function spelled([text, sums]) {
  const numbers = [];
  for (let at = 0, number = 0, place = 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    number += place * (code - (code < LAST ? MORE : LAST));
    place *= 32;
    if (code < LAST) continue;
    numbers.push(number % 2 ? -(number + 1) / 2 : number / 2);
    [number, place] = [0, 1];
  }
  for (let sum = 0; sum < sums; sum++)
    for (let row = 1; row < numbers.length; row++) numbers[row] += numbers[row - 1];
  return numbers;
}
