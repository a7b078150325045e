// Searches the site's text. It matches substrings, so it needs no word boundaries and works in any script.
"use strict";

(() => {
  const form = document.querySelector("form.search");
  if (!form) return;
  const [input, found] = [form.querySelector("input"), form.querySelector(".found")];
  const MOST = 12;
  const AROUND = 50;
  let index;

  // Latin accents are ignored; the voicing marks of kana are not.
  const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();

  function pages() {
    index ??= puzzlepress.load(form.dataset.index).then((entries) =>
      entries.map(([path, title, tags, text]) => ({ path, title, text, heading: folded(`${title} ${tags}`), body: folded(text) })),
    );
    return index;
  }

  function result(page, word) {
    const link = puzzlepress.element("a", { href: form.dataset.root + page.path, textContent: page.title });
    const from = Math.max(0, page.body.indexOf(word) - AROUND);
    const excerpt = page.text.slice(from, from + 3 * AROUND);
    link.append(puzzlepress.element("small", { textContent: `${from ? "…" : ""}${excerpt}…` }));
    return link;
  }

  async function search() {
    const all = await pages();
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const score = (page) => words.filter((word) => page.heading.includes(word)).length;
    const matching = all.filter((page) => words.length && words.every((word) => page.heading.includes(word) || page.body.includes(word)));
    const links = matching.sort((a, b) => score(b) - score(a)).slice(0, MOST).map((page) => result(page, words[0]));
    found.replaceChildren(...(links.length || !words.length ? links : [form.dataset.none]));
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    found.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && found.replaceChildren());
  document.addEventListener("click", (event) => form.contains(event.target) || found.replaceChildren());
  form.hidden = false;
})();
