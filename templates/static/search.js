// Searches the site's text. It matches substrings, so it needs no word boundaries and works in any script.
"use strict";

(() => {
  const form = document.querySelector("form.search");
  if (!form) return;
  const [input, found] = [form.querySelector("input"), form.querySelector(".found")];
  const words = { count: "{count}", more: "…", ...form.dataset }; // a site's own header may lack some
  const AT_ONCE = 20;
  const EXCERPT = { before: 40, length: 140 };
  const POINTS = { title: 40, phrase: 30, keyword: 20, mostForText: 10, language: 5 };
  const QUOTES = `"“”„«»「」『』`;
  const TERM = new RegExp(`[${QUOTES}][^${QUOTES}]*[${QUOTES}]?|[^${QUOTES}\\s]+`, "g");
  const { element } = puzzlepress;
  // It stays in the page, since a screen reader announces only changes to what is already there.
  const announcer = element("span", { className: "spoken", role: "status" });
  let index;

  // Latin accents are ignored; the voicing marks of kana are not. A hyphen is a space, as in “depth-first”.
  function folded(text) {
    const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
    return unaccented.toLowerCase().replace(/[-_‐–]/g, " ").replace(/[‘’]/g, "'").replaceAll("ς", "σ");
  }

  function readPage([path, title, lang, keywords, text]) {
    return { path, title, lang, text, heading: folded(title), keywords: folded(keywords), body: folded(text) };
  }

  function pages() {
    index ??= puzzlepress.load(form.dataset.index).then((entries) => entries.map(readPage));
    return index;
  }

  /** Words, and phrases in quotes. */
  function termsOf(query) {
    const terms = (query.match(TERM) ?? []).map((term) => folded([...term].filter((each) => !QUOTES.includes(each)).join("")));
    return terms.map((term) => term.trim().replace(/\s+/g, " ")).filter(Boolean);
  }

  /** 0 unless the page has every term. */
  function score(page, terms) {
    const scores = terms.map((term) => termScore(page, term));
    if (!scores.every(Boolean)) return 0;
    let total = scores.reduce((sum, each) => sum + each);
    if (terms.length > 1 && termScore(page, terms.join(" "))) total += POINTS.phrase;
    if (page.lang === document.documentElement.lang) total += POINTS.language;
    return total;
  }

  function termScore(page, term) {
    let points = page.body.split(term, POINTS.mostForText + 1).length - 1;
    if (page.heading.includes(term)) points += POINTS.title;
    if (page.keywords.includes(term)) points += POINTS.keyword;
    return points;
  }

  /** Folding can change a text's length, so a place in the folded text is found again by halving. */
  function unfoldedPlace(text, place) {
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (folded(text.slice(0, middle)).length < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Text and `mark` elements. */
  function marked(text, terms) {
    const anyTerm = new RegExp(terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
    const pieces = [];
    let done = 0;
    for (const match of folded(text).matchAll(anyTerm)) {
      const [start, end] = [match.index, match.index + match[0].length].map((place) => unfoldedPlace(text, place));
      pieces.push(text.slice(done, start), element("mark", { textContent: text.slice(start, end) }));
      done = end;
    }
    return [...pieces, text.slice(done)];
  }

  function excerpt({ text, body }, terms) {
    const first = [terms.join(" "), ...terms].map((term) => body.indexOf(term)).find((place) => place >= 0) ?? 0;
    const from = Math.max(0, unfoldedPlace(text, first) - EXCERPT.before);
    let shown = text.slice(from, from + EXCERPT.length);
    if (from) shown = `…${shown.replace(/^\S{0,20}\s/, "")}`;
    return from + EXCERPT.length < text.length ? `${shown.replace(/\s\S{0,20}$/, "")}…` : shown;
  }

  function result(page, terms) {
    const [link, small] = [element("a", { href: form.dataset.root + page.path, lang: page.lang }), element("small")];
    small.append(...marked(excerpt(page, terms), terms));
    link.append(...marked(page.title, terms), small);
    return link;
  }

  /** Adds the next results, and a button for the rest. Returns the first that it added. */
  function list(matching, terms) {
    const links = matching.slice(0, AT_ONCE).map((page) => result(page, terms));
    found.append(...links);
    if (matching.length > AT_ONCE) {
      const more = element("button", { type: "button", textContent: words.more });
      more.addEventListener("click", () => {
        list(matching.slice(AT_ONCE), terms).focus();
        more.remove();
      });
      found.append(more);
    }
    return links[0];
  }

  function say(message) {
    announcer.textContent = message;
    found.replaceChildren(element("p", { textContent: message }));
  }

  function close() {
    announcer.textContent = "";
    found.replaceChildren();
  }

  async function search() {
    const all = await pages().catch(() => (index = null));
    const terms = termsOf(input.value);
    if (!terms.length) return close();
    if (!all) return say(words.failed);
    const scored = all.map((page) => ({ page, score: score(page, terms) })).filter((each) => each.score);
    say(scored.length ? puzzlepress.wording(words.count, { count: scored.length }) : words.none);
    list(scored.sort((a, b) => b.score - a.score).map((each) => each.page), terms);
  }

  function onKey(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape" && found.hasChildNodes()) {
      event.preventDefault();
      input.focus();
      close();
    } else if (step) {
      event.preventDefault();
      const stops = [input, ...found.querySelectorAll("a, button")];
      if (stops.length === 1) search();
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.key === "Backspace" || (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey)) {
      input.focus();
    }
  }

  input.addEventListener("input", search);
  form.addEventListener("focusin", (event) => {
    if (event.target === input && !form.contains(event.relatedTarget)) search();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    found.querySelector("a")?.click();
  });
  form.addEventListener("keydown", onKey);
  for (const leaving of ["click", "focusin"]) {
    document.addEventListener(leaving, (event) => {
      if (!event.composedPath().includes(form)) close();
    });
  }
  document.addEventListener("rebuilt", () => (index = null)); // by the preview
  form.append(announcer);
  form.hidden = false;
})();
