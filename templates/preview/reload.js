// Under `build-site serve`: reloads the page after each build, and shows errors over it.
"use strict";

(() => {
  const { version } = document.currentScript.dataset;
  const overlay = Object.assign(document.createElement("pre"), { id: "pp-errors", role: "alert", hidden: true });
  overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99; max-height: 70vh; margin: 0; padding: 1.2rem;
    overflow: auto; background: #2b1214; color: #ffe3e0; border-top: 4px solid #ff7b72; border-radius: 0; font: 14px/1.5 monospace`;
  document.body.append(overlay);
  let events;

  // A browser allows only a few connections to one host, so hidden tabs give theirs up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/__preview__/events");
    events.onmessage = (message) => {
      const news = JSON.parse(message.data);
      Object.assign(overlay, { textContent: news.errors, hidden: !news.errors });
      if (news.version !== version && !news.errors) location.reload(); // which keeps the scroll position
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();
