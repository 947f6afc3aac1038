// Measures of a page's layout. Each gives a list of what is wrong.

const shown = (selector) =>
  [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
const rect = (node) => node.getBoundingClientRect();
const label = (node) => `${node.id || node.tagName} "${node.textContent.slice(0, 40)}"`;
const screenRect = () => new DOMRect(0, 0, innerWidth, innerHeight);

const within = (a, b) =>
  a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

function texts(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) found.push(walker.currentNode);
  return found.filter((node) => node.data.trim() && node.parentElement.checkVisibility());
}

function span(node, from, to) {
  const range = new Range();
  range.setStart(node, from);
  range.setEnd(node, to);
  return range;
}

const lines = (root) =>
  texts(root).flatMap((node) => [...span(node, 0, node.length).getClientRects()]);

window.smallText = () =>
  texts(document.body)
    .filter((node) => Number.parseFloat(getComputedStyle(node.parentElement).fontSize) < 12)
    .map((node) => `small: ${node.data}`);

const SIGNED_SUM = /[-+]\u2060?£?\d+(\s\d+s)?/g;

function splitSums(selector) {
  const isSplit = (node, { index, 0: sum }) =>
    new Set([...span(node, index, index + sum.length).getClientRects()].map(({ y }) => y)).size > 1;
  return shown(selector)
    .flatMap(texts)
    .filter((node) => [...node.data.matchAll(SIGNED_SUM)].some((match) => isSplit(node, match)))
    .map((node) => `sum split: ${node.data}`);
}

/** The letters of a name that are not cut off, or under an ellipsis. */
function legible(name) {
  const parts = texts(name).map((node) => {
    const holder = node.parentElement;
    const isCut = rect(span(node, 0, node.length)).width > rect(holder).width + 0.5;
    const ellipsis = isCut ? Number.parseFloat(getComputedStyle(holder).fontSize) : -1;
    const edge = rect(holder).right - ellipsis;
    return [...node.data].filter((_, at) => rect(span(node, at, at + 1)).right <= edge).join("");
  });
  return parts.join("");
}

function overlaps(nodes) {
  return nodes.flatMap((a, at) =>
    nodes
      .slice(at + 1)
      .filter((b) => !a.contains(b) && overlap(rect(a), rect(b)))
      .map((b) => `${label(a)} overlaps ${label(b)}`),
  );
}

const outside = (selector, bounds) =>
  shown(selector)
    .filter((node) => ![rect(node), ...lines(node)].every((each) => within(each, bounds(node))))
    .map((node) => `out of view: ${label(node)}`);

window.tableFaults = () => {
  const controls = "#controls :is(button, select, input), #tools button";
  const names = shown("#seats bdi").map(legible);
  const prompt = lines(document.querySelector(".prompt p"));
  return [
    ...outside(`${controls}, #progress, #wins, #losses, #position`, screenRect),
    ...outside("#controls button", (node) => rect(node.parentElement)),
    ...outside("#others button, #wins, #losses", rect),
    ...outside("#warning:not(:empty)", (node) => rect(node.parentElement)),
    ...shown("#seats li")
      .filter((seat) => !within(rect(seat), rect(seat.closest("section"))))
      .map((seat) => `off the table: ${label(seat)}`),
    ...overlaps(shown("#seats li, .pile > *, #dice, #total, #house, #proof-mark")),
    ...shown("#seats li:has(#box) .purse")
      .filter((purse) => overlap(rect(purse), rect(document.querySelector("#box"))))
      .map((purse) => `the box covers ${label(purse)}`),
    ...shown(controls)
      .filter((node) => prompt.some((line) => overlap(line, rect(node))))
      .map((node) => `the prompt runs under ${label(node)}`),
    ...names.filter((name, at) => names.indexOf(name) < at).map((name) => `alike: ${name}`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
    ...splitSums("#room"),
    ...smallText(),
  ];
};

window.dialogFaults = () => [
  ...outside("#confirm-actions button, #ending-actions button", screenRect),
  ...shown("dialog")
    .filter((node) => node.scrollWidth > node.clientWidth)
    .map((node) => `scrolls sideways: ${label(node)}`),
  ...splitSums("dialog"),
  ...smallText(),
];
