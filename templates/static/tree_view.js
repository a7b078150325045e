// The drawing of a tree. It is Graphviz's first view for as long as that holds all that is wanted, and then our own.
"use strict";

(() => {
  // What a large tree shows as it is stepped through.
  const FOLLOWED = { firstNodes: 5, steps: 7, ancestors: 9, children: 12 };
  const LONGEST_DROP = 34;

  puzzlepress.TreeView = class {
    constructor(svg, record) {
      Object.assign(this, { svg, record, firstMarkup: [...svg.children], drawn: new Map() });
      this.firstSize = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
      /** The nodes that the reader has opened, by the node whose stub they came out of. */
      this.opened = new Map();
      this.firstNodes = new Set(record.data.firstView.filter((node) => node !== null));
      this.holdsEveryStep = !record.data.laterSteps && record.takenAt.every((node) => this.firstNodes.has(node));
      this.items = this.firstItems = this.readFirstView();
    }

    /** The first view's elements, as items like those that folding makes. */
    readFirstView() {
      const { firstView } = this.record.data;
      const stubs = [];
      for (const pending = puzzlepress.folding.items(this.record, this.firstNodes, Infinity, this.opened); pending.length; ) {
        const item = pending.pop();
        pending.push(...item.children);
        if (item.kind !== "node") stubs.push(item);
      }
      return [...this.svg.querySelectorAll("[data-item]")].map((element) => {
        const [node, parent] = [element.dataset.item, element.dataset.parent].map((position) => firstView[position] ?? null);
        if (node !== null) return { kind: "node", key: `node ${node}`, node, element };
        if (!element.matches(".stub")) return { kind: "forbidden", parent, element };
        const kind = element.matches(".solution, .chain") ? "route" : "stub";
        return { ...stubs.find((stub) => stub.parent === parent && stub.kind === kind), element, words: element.textContent };
      });
    }

    itemOf(element) {
      return this.items.find((item) => item.element.contains(element));
    }

    elementOf(node) {
      return this.items.find((item) => item.node === node)?.element;
    }

    /** Opens a stub, or closes all that was opened from it and below it. */
    toggle(stub) {
      const { record, opened } = this;
      if (stub.kind !== "close") {
        opened.set(stub.parent, [...(opened.get(stub.parent) ?? []), ...puzzlepress.folding.opening(record, stub)]);
        return;
      }
      for (const closing = [stub.parent]; closing.length; ) {
        const parent = closing.pop();
        closing.push(...(opened.get(parent) ?? []));
        opened.delete(parent);
      }
    }

    /** What stands in the place of a stub once it has been toggled. */
    successorOf({ kind, parent }) {
      const beside = this.items.filter((item) => item.parent === parent && item.element.matches(".stub"));
      return (beside.find((item) => (item.kind === "close") !== (kind === "close")) ?? beside[0])?.element;
    }

    /** `step` is the last that is over, or `Infinity` for the finished tree. The `choices` are shown too. */
    show(step, { node: current = null, stack = [] } = {}, choices = []) {
      const startsFromFirstView = this.holdsEveryStep || step === Infinity;
      const wanted = new Set([...(startsFromFirstView ? this.firstNodes : this.followed(step)), ...[...this.opened.values()].flat(), ...choices]);
      if (current !== null) wanted.add(current);
      if (startsFromFirstView && wanted.size === this.firstNodes.size && !this.opened.size) this.showFirstView(step);
      else this.draw(puzzlepress.folding.items(this.record, wanted, step, this.opened), step);
      const onStack = new Set(stack);
      for (const { element, node, kind, nodes } of this.items) {
        element.classList.toggle("current", node === current);
        element.classList.toggle("pending", kind === "node" && this.record.isWaiting(node, step));
        element.classList.toggle("on-stack", onStack.has(kind === "route" ? nodes[0] : node));
      }
    }

    *followed(step) {
      const { record } = this;
      yield* record.byRank.length > FOLLOWED.firstNodes ? this.firstKept() : record.byRank;
      for (let earlier = Math.max(0, step - FOLLOWED.steps); earlier <= step; earlier++) yield record.takenAt[earlier];
      if (step < 0) return;
      const current = record.takenAt[step];
      let ancestors = 0;
      for (const node of record.lineage(current)) {
        if (ancestors++ > FOLLOWED.ancestors) break;
        yield node;
      }
      yield record.rootOf[current];
      yield* record.children(current).slice(0, FOLLOWED.children);
    }

    *firstKept() {
      for (let node = 0, found = 0; found < FOLLOWED.firstNodes; node++) {
        if (!this.record.isKept(node)) continue;
        found++;
        yield node;
      }
    }

    showFirstView(step) {
      const { record } = this;
      if (this.items !== this.firstItems) this.place(this.firstMarkup, this.firstSize);
      this.items = this.firstItems;
      for (const { element, node, parent, words, nodes } of this.items) {
        const born = node === undefined ? (record.data.taken[parent] ?? record.born[nodes[0]]) : record.born[node];
        (words ? element.parentElement : element).classList.toggle("future", born > step);
        // A stub's count is that of the finished search, unless all that it holds was there from the first.
        const isSettled = step === Infinity || nodes?.every((each) => !record.childCount[each] && record.born[each] <= step);
        if (words) element.querySelector("text").textContent = isSettled ? words : "…";
      }
    }

    draw(roots, step) {
      const { record } = this;
      for (const pending = [...roots]; pending.length; ) {
        const item = pending.pop();
        if (item.kind === "node") item.children.push(...this.forbiddenUnder(item.node, step));
        Object.assign(item, this.boxOf(item));
        pending.push(...item.children);
      }
      const onSolution = ({ node, kind, nodes }) => step === Infinity && record.onSolution.has(kind === "route" ? nodes[0] : node);
      const { items, ...size } = puzzlepress.layOutTree(roots, onSolution);
      for (const { group, box, x, y, above } of items) {
        update(group, "transform", `translate(${x} ${y})`);
        update(group.querySelector(".edge"), "d", above ? edge(above.x - x, above.y - y, -box.height) : "");
      }
      this.items = items;
      this.place(items.map(({ group }) => group), size);
    }

    forbiddenUnder(node, step) {
      const { record } = this;
      if (!record.data.illegal || record.data.taken[node] > step || record.root(node).backward || !record.isExpanded(node)) return [];
      const moves = record.position(node).moves.filter(({ reason }) => reason !== undefined);
      return moves.map((move) => ({ kind: "forbidden", key: `forbidden ${node} ${move.number}`, move, children: [] }));
    }

    /** Elements are kept, so that a step draws only what is new. */
    boxOf(item) {
      const key = `${item.key} ${item.count}`;
      if (!this.drawn.has(key)) {
        const box = this.newBox(item);
        const group = document.createElementNS(this.svg.namespaceURI, "g");
        group.classList.add(...box.looks);
        group.innerHTML = box.markup;
        const stub = group.querySelector(".stub");
        if (stub) puzzlepress.makeStubPressable(stub, item.kind === "close");
        if (item.count) stub.dataset.folded = item.count;
        this.drawn.set(key, { box, group, element: stub ?? group });
      }
      return this.drawn.get(key);
    }

    newBox({ kind, node, move, nodes, count }) {
      const { record } = this;
      const { words } = record.data;
      if (kind === "node") return puzzlepress.treeBoxes.node(record, node);
      if (kind === "forbidden") return puzzlepress.treeBoxes.forbidden(record, move);
      if (kind === "close") return puzzlepress.treeBoxes.stub(`− ${words.fold}`, ["open"]);
      const holdsOnly = (fate) => nodes.length && nodes.every((each) => record.fate(each) === fate);
      let message = words.more;
      if (holdsOnly("repeat")) message = words.repeats;
      if (holdsOnly("illegal")) message = words.illegals;
      const looks = kind === "route" && record.onSolution.has(nodes.at(-1)) ? ["solution"] : [];
      return puzzlepress.treeBoxes.stub(puzzlepress.wording(message, { count }), nodes.length ? looks : ["shut"]);
    }

    place(elements, { width, height }) {
      const wanted = new Set(elements);
      for (const child of [...this.svg.children]) if (!wanted.has(child)) child.remove();
      this.svg.append(...elements.filter((element) => !element.parentNode));
      update(this.svg, "viewBox", `0 0 ${width} ${height}`);
      puzzlepress.sizeDrawing(this.svg);
    }
  };

  /** Setting an attribute to what it is would still have the element laid out again. */
  function update(element, name, value) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  /** From the foot of the box above, to the top of the one whose foot is at the origin. */
  function edge(fromX, fromY, top) {
    const drop = Math.min(top - fromY, LONGEST_DROP);
    return `M${fromX} ${fromY}C${fromX} ${fromY + drop * 0.7} 0 ${fromY + drop * 0.25} 0 ${fromY + drop}V${top}`;
  }
})();
