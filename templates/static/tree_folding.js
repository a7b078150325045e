// Chooses what an opened tree shows: the wanted nodes, and stubs for all that lies between and below them.
"use strict";

(() => {
  const OPENED_AT_ONCE = { children: 24, nodes: 8, route: 150 };

  /** The folded nodes that lead to a shown one. Where two such ways meet, that node is shown too. */
  function waysDown(record, shown) {
    const ways = new Map();
    for (const node of [...shown]) {
      for (let below = node, above = record.parent(node); above !== null && !shown.has(above); below = above, above = record.parent(above)) {
        if (ways.has(above)) shown.add(above);
        else ways.set(above, below);
      }
    }
    return ways;
  }

  puzzlepress.folding = {
    /**
     * The tree once a step is over, as nested items. Each has a `kind`: a "node", a "stub" for some children of its
     * `parent`, a "route" stub for a chain of nodes, or the stub that will "close" what was opened under its parent.
     */
    items(record, wanted, step, opened) {
      const shown = new Set([...wanted].filter((node) => record.born[node] <= step));
      const [ways, sizes] = [waysDown(record, shown), record.sizes(step)];
      const nodeItem = (node) => ({ kind: "node", key: `node ${node}`, node, children: [] });
      const top = { node: null, children: [] };
      const pending = [top];

      function add(item, row) {
        row.push(item);
        pending.push(item);
      }

      function addRoute(first, row, parent) {
        const chain = [];
        let landing = first;
        for (; !shown.has(landing); landing = ways.get(landing)) chain.push(landing);
        const route = { kind: "route", key: `route ${first}`, parent, nodes: chain, count: sizes[first] - sizes[landing], children: [] };
        row.push(route);
        add(nodeItem(landing), route.children);
      }

      while (pending.length) {
        const { node: parent, children: row } = pending.pop();
        const stub = { kind: "stub", key: `stub ${parent}`, parent, nodes: [], count: 0, children: [] };
        for (const child of record.children(parent).filter((each) => sizes[each])) {
          if (child === opened.get(parent)?.[0]) row.push({ kind: "close", key: `close ${parent}`, parent, children: [] });
          if (shown.has(child) || (ways.has(child) && shown.has(ways.get(child)))) add(nodeItem(child), row);
          else if (ways.has(child)) addRoute(child, row, parent);
          else {
            if (!stub.nodes.length) row.push(stub);
            stub.nodes.push(child);
          }
        }
        stub.count = stub.nodes.reduce((sum, node) => sum + sizes[node], 0);
        const hasUnrecordedChildren = parent !== null && !record.childCount[parent] && sizes[parent] > 1;
        if (hasUnrecordedChildren) row.push(Object.assign(stub, { count: sizes[parent] - 1 }));
      }
      return top.children;
    },

    /** The nodes that a tap on a stub brings out: its own, and then the next levels as long as they are few. */
    opening(record, { kind, nodes }) {
      if (kind === "route") return nodes.slice(0, OPENED_AT_ONCE.route);
      const opened = nodes.slice(0, OPENED_AT_ONCE.children);
      for (let level = opened; level.length; opened.push(...level)) {
        level = level.flatMap((node) => record.children(node)).filter((node) => record.isKept(node));
        if (opened.length + level.length > OPENED_AT_ONCE.nodes) break;
      }
      return opened;
    },
  };
})();
