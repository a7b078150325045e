// Under `build-site serve`: shows errors and warnings over the page. Closed, it is a button, until there is a new one.
"use strict";

(() => {
  const KEY = "puzzlepress closed problems";
  const overlay = Object.assign(document.createElement("div"), { id: "pp-errors", hidden: true });
  // Neither the site's styles nor these reach the other.
  const root = overlay.attachShadow({ mode: "open" });
  root.innerHTML = `<style>
    section { position: fixed; inset: auto 0 0; z-index: 99; background: #2b1214; color: #ffe3e0; border-top: 4px solid #ff7b72; font: 14px/1.5 system-ui, sans-serif; }
    section.mild { background: #2a2110; color: #ffeecb; border-color: #f0b65a; }
    section.closed { inset: auto 0.8rem 0.8rem auto; border-radius: 6px; }
    header { display: flex; gap: 1rem; justify-content: space-between; align-items: center; padding: 0.5rem 1rem; }
    button { font: inherit; color: inherit; background: none; border: 1px solid; border-radius: 6px; padding: 0.2rem 0.7rem; cursor: pointer; }
    pre { max-height: 50vh; margin: 0; padding: 0 1rem 1rem; overflow: auto; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
    .mild pre { max-height: 25vh; }
    .closed pre { display: none; }
    @media print { section { display: none; } }
  </style><section lang="en" aria-label="Problems"><header><b role="alert"></b><button type="button"></button></header><pre tabindex="0"></pre></section>`;
  const [panel, heading, button, text] = ["section", "b", "button", "pre"].map((tag) => root.querySelector(tag));
  let keys = [];

  const counted = (count, noun) => (count ? `${count} ${noun}${count === 1 ? "" : "s"}` : "");

  function setClosed(isClosed) {
    panel.classList.toggle("closed", isClosed);
    button.textContent = isClosed ? "Show" : "Close";
    sessionStorage.setItem(KEY, JSON.stringify(isClosed ? keys : []));
  }

  function show({ errors, warnings, shown }) {
    const unlisted = errors + warnings - shown.length;
    const closedOn = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
    keys = shown.map((problem) => problem.key);
    overlay.hidden = !shown.length;
    panel.classList.toggle("mild", !errors);
    heading.textContent = [counted(errors, "error"), counted(warnings, "warning")].filter(Boolean).join(", ");
    text.textContent = [...shown.map((problem) => problem.text), unlisted ? `The terminal has ${unlisted} more.` : ""].join("\n\n").trim();
    setClosed(keys.every((key) => closedOn.includes(key)));
  }

  button.addEventListener("click", () => setClosed(!panel.matches(".closed")));
  addEventListener("keydown", (event) => event.key === "Escape" && setClosed(true));
  document.addEventListener("problems", (event) => show(event.detail));
  document.body.append(overlay);
})();
