// Runs the page's scripts from within an exported file, and gives them what they would load.
"use strict";

(() => {
  const { opening, sources } = JSON.parse(document.getElementById("pp-scripts").textContent);

  function run(name, deliver) {
    const script = Object.assign(document.createElement("script"), { textContent: sources[name], deliver });
    // Scripts name each other relative to their own address.
    Object.defineProperty(script, "src", { value: `file:///${name}` });
    document.head.append(script);
  }

  // A frame's address is not the reader's, and a sandboxed frame may not change it.
  if (window !== window.top) history.replaceState = () => {};

  const [core, ...others] = opening;
  run(core);
  puzzlepress.load = (address) =>
    new Promise((resolve) => {
      run(String(address).split("/").pop(), resolve);
      resolve();
    });
  for (const name of others) run(name);
})();
