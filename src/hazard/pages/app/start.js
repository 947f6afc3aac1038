// Plain enough for an old browser to run, so that it can be told that it is too old.
{
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (document.querySelector(selector));
  // Pyodide needs Safari 16.4, which is the first with UserActivation.
  const needs = ["WebAssembly", "Worker", "LockManager", "CSSContainerRule", "UserActivation"];
  const isNew = needs.every((name) => name in window) && "Tag" in WebAssembly;
  if (isNew && CSS.supports("selector(:has(a))")) {
    const shell = document.createElement("script");
    shell.type = "module";
    shell.src = `${find("script").getAttribute("src")}/../shell.js`;
    document.head.appendChild(shell);
  } else {
    find("#why").textContent =
      window.isSecureContext === false
        ? "Hazard must be opened at an address that begins with https."
        : "This browser is too old for Hazard. Update it, or try another. An iPhone needs iOS 16.4.";
    find("#stop").hidden = false;
    find("#page").hidden = true;
  }
}
