// The review page's filters and pins. They live in the address, so reloading, sharing and Back all work.
"use strict";

(() => {
  const review = document.querySelector(".review");
  const [filters, list, tray] = [".filters", ".puzzles", ".pinned"].map((selector) => review.querySelector(selector));
  if (!filters) return;
  const selects = [...filters.querySelectorAll("select")];
  const trees = [...review.querySelectorAll(".reviewed")].map((card) => {
    const section = card.closest("section");
    return { card, section, ...section.dataset, ...card.dataset };
  });
  const cards = new Map(trees.map(({ tree, card }) => [tree, card]));
  const viewer = new puzzlepress.TreeViewer(review.querySelector(".viewer"), { close, turn });

  const query = () => new URLSearchParams(location.search);
  const named = (name) => query().getAll(name).filter((tree) => cards.has(tree)).slice(0, 2);
  const shownTrees = () => trees.filter(({ card }) => !card.hidden).map(({ tree }) => tree);

  /** `changes` gives a list of values for each name. Only opening the viewer is a step that Back undoes. */
  function change(changes) {
    const next = query();
    for (const [name, values] of Object.entries(changes)) {
      next.delete(name);
      for (const value of values.filter(Boolean)) next.append(name, value);
    }
    const address = Object.assign(new URL(location), { search: next, hash: "" });
    if (next.has("open") && !named("open").length) history.pushState("opened", "", address);
    else history.replaceState(history.state, "", address);
    show();
  }

  function filter(changes) {
    change(changes);
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  function close() {
    if (history.state === "opened") history.back();
    else change({ open: [] });
  }

  /** Puts the next or the previous tree in the viewer's last place. Of two, the first stays to be compared with. */
  function turn(by) {
    const open = named("open");
    const kept = open.slice(0, -1);
    const others = shownTrees().filter((tree) => !kept.includes(tree));
    if (others.length) change({ open: [...kept, others.at((others.indexOf(open.at(-1)) + by) % others.length)] });
  }

  function pin(tree) {
    const pins = named("pin");
    change({ pin: pins.includes(tree) ? pins.filter((other) => other !== tree) : [pins[0], tree] });
    if (named("pin").length === 2) change({ open: named("pin") });
  }

  function showFiltered() {
    const wanted = query();
    for (const select of selects) {
      select.value = wanted.get(select.name) ?? "";
      select.selectedIndex = Math.max(0, select.selectedIndex);
    }
    const chosen = selects.filter((select) => select.value).map((select) => [select.name, select.value]);
    const matching = new Set(trees.filter((tree) => chosen.every(([name, value]) => tree[name] === value)));
    const sections = new Set([...matching].map(({ section }) => section));
    for (const tree of trees) {
      tree.card.toggleAttribute("hidden", !matching.has(tree));
      tree.section.toggleAttribute("hidden", !sections.has(tree.section));
    }
    list.classList.toggle("one-method", Boolean(filters.elements.method.value));
    const counts = { shown: puzzlepress.number(matching.size), all: puzzlepress.number(trees.length) };
    const [output, sentence] = [filters.querySelector("output"), puzzlepress.fill(filters.dataset.count, counts)];
    if (output.textContent !== sentence) output.textContent = sentence;
  }

  function showPins() {
    const pinned = named("pin").map((tree) => cards.get(tree));
    for (const card of new Set([...review.querySelectorAll("section .is-pinned"), ...pinned])) {
      card.querySelector("[data-do=pin]").ariaPressed = String(card.classList.toggle("is-pinned", pinned.includes(card)));
    }
    const titles = pinned.map((card) => [...card.querySelector("h3").children].map((each) => each.textContent).join(" · "));
    tray.hidden = !pinned.length;
    tray.querySelector("p").textContent = [...titles, tray.dataset.one].slice(0, 2).join("\n");
    tray.querySelector("[data-do=compare]").hidden = pinned.length < 2;
  }

  function show() {
    showFiltered();
    showPins();
    viewer.show(named("open").map((tree) => cards.get(tree)));
  }

  for (const select of selects) {
    const options = new Map(trees.map((tree) => [tree[select.name], select.name === "page" ? tree.pageTitle : tree[select.name]]));
    const inOrder = [...options].sort(([, a], [, b]) => a.localeCompare(b, document.documentElement.lang, { numeric: true }));
    select.append(...inOrder.map(([value, text]) => new Option(text, value)));
  }
  filters.addEventListener("change", ({ target }) => filter({ [target.name]: [target.value] }));
  filters.addEventListener("reset", (event) => {
    event.preventDefault();
    filter({ page: [], kind: [], method: [] });
  });
  const treeOf = (element) => element.closest(".reviewed").dataset.tree;
  puzzlepress.onButtons(review, {
    open: (button) => change({ open: [treeOf(button)] }),
    pin: (button) => pin(treeOf(button)),
    compare: () => change({ open: named("pin") }),
    unpin: () => change({ pin: [] }),
  });
  review.addEventListener("click", (click) => {
    if (!click.target.closest(".whole") || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    change({ open: [treeOf(click.target)] });
  });
  addEventListener("popstate", show);
  review.classList.add("scripted");
  filters.hidden = false;
  show();
})();
