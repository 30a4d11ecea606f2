// Judges what a student typed against a pin.

const MAGNITUDES = { k: 1e3, K: 1e3, M: 1e6, B: 1e9 };
const SLACK = 1 + 1e-6; // for the error of floats, as a share of the last digit

function grammar(point) {
  const group = point === "." ? "," : ".";
  const whole = `[1-9]\\d{0,2}(?:[${group}'’]\\d{3})+|\\d*`;
  return new RegExp(
    `^(?<sign>[-+]?)(?=[${point}]?\\d)(?<whole>${whole})(?:[${point}](?<fraction>\\d*))?` +
      "(?:(?:[eE]|[×x*·]10\\^?)(?<power>[-+]?\\d{1,2}))?(?<magnitude>[kKMB]?)(?<percent>%?)$",
  );
}

/** A number's value and the worth of its last digit. Both leave a per cent sign aside. */
function readNumber(text, point) {
  const plain = text.replace(/[\s$€£¥₹]/g, "").replace(/[−–]/g, "-");
  const parts = plain.match(grammar(point))?.groups;
  if (!parts) return null;
  const { sign, whole, fraction = "", power = 0, magnitude, percent } = parts;
  const step = 10 ** (power - fraction.length) * (MAGNITUDES[magnitude] ?? 1);
  return { value: (sign + whole.replace(/\D/g, "") + fraction) * step, step, percent: Boolean(percent) };
}

/** A number or a fraction. The other decimal mark will do, where the page's own gives no reading. */
function readAnswer(text, point) {
  const read = (part) => readNumber(part, point) ?? readNumber(part, point === "." ? "," : ".");
  const [top, bottom, ...more] = text.split("/").map(read);
  if (bottom === undefined) return top;
  return top && bottom && !more.length && top.percent === bottom.percent
    ? { value: top.value / bottom.value, step: 0 }
    : null;
}

export const isNumber = ({ text, point }) => readNumber(text, point) !== null;

/**
 * "right" if it rounds to the pin, a tie either way; "close" if it has too few digits or the last is off by one;
 * else "wrong" or "unreadable".
 * `pin` has its `text`, the decimal `point`, its options `round` and `scale`, and `beforePercent` if % follows it.
 */
export function judge(typed, { text, point, round, scale, beforePercent }) {
  const shown = readNumber(text, point);
  if (!shown) {
    const words = (phrase) => phrase.normalize().trim().replace(/\s+/g, " ").toLowerCase();
    return words(typed) === words(text) ? "right" : "wrong";
  }
  const answer = readAnswer(typed, point);
  if (!answer) return "unreadable";

  // 23.1%, 23.1 and 0.231 all answer a pin of 23.1%, and 23.1% answers one of 0.231.
  const inPercent = shown.percent || beforePercent || Number(scale) === 100;
  const factors = answer.percent ? [inPercent ? 1 : 0.01] : [1, inPercent ? 100 : 1];
  const step = round ? round * (shown.percent ? 100 : 1) : shown.step;
  const within = (margin) =>
    factors.some((factor) => Math.abs(answer.value * factor - shown.value) <= SLACK * margin(factor));
  if (within(() => step / 2)) return "right";
  const roughly = (factor) => Math.max(1.5 * step, (answer.step * factor) / 2);
  return within((factor) => Math.min(roughly(factor), Math.abs(shown.value) / 10)) ? "close" : "wrong";
}
