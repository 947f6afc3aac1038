// A tap does what its button said. A control that has just appeared, moved, been relabelled by
// the table or been tapped takes no tap until it has stood still for longer than a double tap.

const SETTLE_MS = 500;
const NUDGE_PX = 12;
const CONTROLS = "button, a[href]";

/** @type {WeakMap<Element, {meaning: string, x: number, y: number}>} */
const lastSeen = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** Whether what is changing now is the answer to this person's own tap or typing. */
let answering = false;

/** @param {Element} control which is `aria-disabled`, since `disabled` would drop the focus */
function mark(control) {
  if (timers.has(control) || control.hasAttribute("data-idle"))
    control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @param {Element} control */
function hold(control) {
  clearTimeout(timers.get(control));
  const release = () => {
    timers.delete(control);
    mark(control);
  };
  timers.set(control, window.setTimeout(release, SETTLE_MS));
  mark(control);
}

/** @param {HTMLElement} control whose middle is measured on the page, so that scrolling is no move */
function look(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let /** @type {Element | null} */ node = control; node instanceof HTMLElement; ) {
    [x, y, node] = [x + node.offsetLeft, y + node.offsetTop, node.offsetParent];
  }
  return { meaning: `${control.getAttribute("aria-label")} ${control.textContent}`, x, y };
}

function survey() {
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!(control instanceof HTMLElement && control.offsetWidth && front.contains(control))) {
      lastSeen.delete(control);
      continue;
    }
    const [was, now] = [lastSeen.get(control), look(control)];
    const moved = !was || Math.hypot(now.x - was.x, now.y - was.y) > NUDGE_PX;
    const relabelled = now.meaning !== was?.meaning;
    if (moved || relabelled) lastSeen.set(control, now);
    if (moved || (relabelled && !answering)) hold(control);
    else mark(control);
  }
}

function answer() {
  answering = true;
  setTimeout(() => {
    answering = false;
  });
}

/** Guard every button and link on the page. One with `data-idle` takes no tap at all. */
export function guardTaps() {
  const watched = {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "hidden", "data-idle", "aria-label"],
  };
  new MutationObserver(survey).observe(document.body, watched);
  survey();
  /** @type {Element | null} a control that was not ready when the finger came down on it */
  let early = null;
  const controlAt = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest(CONTROLS) : null;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = controlAt(event);
    if (!control) return;
    if (control.hasAttribute("aria-disabled") || (event.detail && control === early)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      hold(control);
      answer();
    }
  }

  /** @param {PointerEvent} event */
  function onPress(event) {
    early = controlAt(event)?.hasAttribute("aria-disabled") ? controlAt(event) : null;
  }

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  for (const kind of ["input", "keydown"]) addEventListener(kind, answer, true);
}
