import { byId } from "../shared/dom.js";

/** The ids of the watched elements that are on the screen. */
export const inSight = new Set();

/** @param {() => void} changed */
export function watchSight(changed) {
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      inSight[isIntersecting ? "add" : "delete"](target.id);
    changed();
  });
  for (const id of ["odds-panel", "chart"]) observer.observe(byId(id));
}
