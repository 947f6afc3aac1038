// Every tap is taken, but for two kinds that cannot have been meant. A control rests, and looks it:
// - while it lies under a finger that has just tapped, unless that was on a `data-again`;
// - when its `data-costs`, which names the bet that it would make, is new.
import { within } from "./storage.js";

const REST_MS = 500;
/** How far a finger strays between the taps of a double tap. */
const STRAY_PX = 12;
const CONTROLS = "button, a[href]";
const LAST_TAP = "hazard-tap";

/** @type {WeakMap<Element, string>} */
const costs = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** A double tap may begin on the page before this one. */
let tap = { x: 0, y: 0, keyed: false, at: 0 };

const restLeft = (now = Date.now()) =>
  tap.at > Date.now() ? 0 : Math.max(0, tap.at + REST_MS - now);

/** @param {Element} control which is `aria-disabled`, since `disabled` would drop the focus */
function mark(control) {
  if (timers.has(control) || control.hasAttribute("data-idle"))
    control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @param {Element} control */
function isUnderFinger(control) {
  const { left, right, top, bottom, width } = control.getBoundingClientRect();
  const away = Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom);
  return (width > 0 && away < STRAY_PX) || (tap.keyed && control === document.activeElement);
}

/**
 * @param {Element} control
 * @param {number} ms
 */
function rest(control, ms) {
  clearTimeout(timers.get(control));
  const release = () => {
    timers.delete(control);
    mark(control);
  };
  timers.set(control, window.setTimeout(release, ms));
}

function survey() {
  const left = restLeft();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const named = control.getAttribute("data-costs");
    const cost = named && control.getClientRects().length ? named : "";
    if (cost && cost !== costs.get(control)) rest(control, REST_MS);
    else if (left && !timers.has(control) && isUnderFinger(control)) rest(control, left);
    costs.set(control, cost);
    mark(control);
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, detail, clientX, clientY } = event;
  const control = target instanceof Element && target.closest(`${CONTROLS}, dialog`);
  if (!control) return;
  // A slow phone may still be drawing the first tap's answer when the second is made.
  const made = Date.now() - (performance.now() - event.timeStamp);
  const again = restLeft(made) && Math.hypot(clientX - tap.x, clientY - tap.y) < 2 * STRAY_PX;
  // A dialog's backdrop closes it, which the tap that opened it must not do.
  if (control.matches("dialog") ? again : control.hasAttribute("aria-disabled")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control.matches("dialog") ? target === control : !control.hasAttribute("data-again")) {
    // One button may work another, which does not move the finger.
    if (!event.isTrusted && restLeft()) return;
    const box = control.getBoundingClientRect();
    const [x, y] = detail ? [clientX, clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    tap = { x, y, keyed: !detail, at: Date.now() };
    within("sessionStorage", (tab) => tab.setItem(LAST_TAP, JSON.stringify(tap)));
    survey();
  }
}

/** Guard the page's buttons and links. One with `data-idle` takes no tap at all. */
export function guardTaps() {
  tap = within("sessionStorage", (tab) => JSON.parse(tab.getItem(LAST_TAP) ?? "")) ?? tap;
  const attributeFilter = ["open", "hidden", "data-idle", "data-costs"];
  const watched = { subtree: true, childList: true, attributeFilter };
  new MutationObserver(survey).observe(document.body, watched);
  addEventListener("click", onClick, true);
  survey();
}
