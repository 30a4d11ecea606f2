// Shares the keyboard between the slides and the controls on them.

const ONE_LINE = "input:is([type=text], [type=search], [type=number], :not([type]))";
// reveal.js itself leaves keys to inputs and text areas only.
const TAKES_KEYS = ":is(.slides, #speaker-controls) :is(select, button, summary, [role=tab], [role=slider])";
const CONTROL_KEYS = /^(Arrow|Home$|End$|Enter$| $)/;

function focusedControl() {
  return document.activeElement?.closest(".slides") ? document.activeElement : null;
}

export function leavesKeyToDeck({ target, key }) {
  return !(target?.matches?.(TAKES_KEYS) && CONTROL_KEYS.test(key));
}

export function obeyClicker(deck) {
  addEventListener(
    "keydown",
    (event) => {
      const control = focusedControl();
      if (!control || !["PageUp", "PageDown", "Escape"].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      control.blur();
      if (event.key !== "Escape") deck.triggerKey(event.keyCode);
    },
    { capture: true },
  );
  // Enter ends the typing.
  addEventListener(
    "keyup",
    ({ key }) => key === "Enter" && focusedControl()?.matches(ONE_LINE) && focusedControl().blur(),
  );

  // Whoever used a pointer expects the arrow keys to turn slides next. Whoever tabbed in keeps the focus.
  let pointing = false;
  const release = (keep) => setTimeout(() => pointing && !focusedControl()?.matches(keep) && focusedControl()?.blur());
  addEventListener("pointerdown", () => (pointing = true), { capture: true });
  addEventListener("keydown", () => (pointing = false), { capture: true });
  for (const type of ["pointerup", "click"]) {
    addEventListener(type, () => release(`select, textarea, ${ONE_LINE}`), { capture: true });
  }
  addEventListener("change", () => release("textarea"));
}
