// Paints a search on a map: a maze's board, a graph, or a gathered space. A spot is a cell, counted row by row, a node or a dot.
"use strict";

(() => {
  function paintGraph(viewport, { visited, waiting, current }) {
    const [seen, queued] = [new Set(visited), new Set(waiting)];
    viewport.querySelectorAll(".spot").forEach((element, spot) => {
      element.classList.toggle("seen", seen.has(spot) && !queued.has(spot));
      element.classList.toggle("queued", queued.has(spot));
      element.classList.toggle("again", seen.has(spot) && queued.has(spot));
      element.classList.toggle("here", spot === current);
    });
  }

  /** One stroke for each stretch of these spots in a row. */
  function stretches(spots, cells, columns) {
    const marked = new Uint8Array(cells);
    for (const spot of spots) marked[spot] = 1;
    const strokes = [];
    for (let first = 0; first < marked.length; first += columns) {
      let stroke = `M0 ${first / columns}.5`;
      for (let column = 0, pen = 0; column < columns; column++) {
        if (!marked[first + column]) continue;
        const start = column;
        while (column < columns && marked[first + column]) column++;
        stroke += hop(start - pen, column - start);
        pen = column;
      }
      strokes.push(stroke);
    }
    return strokes.join("");
  }

  // A large maze repeats the same few short hops many thousands of times.
  const hops = [];
  const hop = (gap, length) => ((hops[gap] ??= [])[length] ??= `m${gap} 0h${length}`);

  function paintBoard(board, { visited, waiting, current }) {
    const columns = Number(board.dataset.columns);
    const cells = columns * board.dataset.rows;
    const square = (spot) => `M${spot % columns} ${Math.floor(spot / columns)}h1v1h-1z`;
    const draw = (look, path) => board.querySelector(look).setAttribute("d", path);
    for (const finish of board.querySelectorAll(".bitmap")) finish.remove();
    draw(".flooded", stretches(visited, cells, columns));
    draw(".queued", board.matches(".fine") ? stretches(waiting, cells, columns) : Array.from(new Set(waiting), square).join(""));
    draw(".here", current === undefined ? "" : square(current));
  }

  /** `visited` and `waiting` list spots, and one that is in both waits. The route shows once the run has `finished`. */
  puzzlepress.paintMap = (viewport, moment) => {
    const board = viewport.querySelector(".board-map");
    if (board) paintBoard(board, moment);
    else paintGraph(viewport, moment);
    viewport.classList.toggle("unfinished", !moment.finished);
  };

  /** The spots whose count is not 0. */
  puzzlepress.occupied = (counts) => {
    const spots = [];
    for (let spot = 0; spot < counts.length; spot++) if (counts[spot]) spots.push(spot);
    return spots;
  };

  /** The dots of a gathered space, as the build draws them for the finish. Here `visited` and `waiting` are counts by spot. */
  puzzlepress.paintDots = (map, { rows, pitch, radii, growth, fullest, counts }, { visited, waiting, current }) => {
    const { occupied } = puzzlepress;
    const centre = (spot) => [(Math.floor(spot / rows) + 0.5) * pitch[0], (rows - (spot % rows) - 0.5) * pitch[1]].map(Math.round);
    const circle = ([x, y], radius) => `M${x} ${Math.round((y - radius) * 10) / 10}a${radius} ${radius} 0 1 0 .1 0z`;
    const dot = (spot, count) => {
      const radius = Math.max(radii[0], radii[1] * (Math.min(count, counts[spot]) / fullest) ** growth);
      return circle(centre(spot), Math.round(radius * 10) / 10);
    };
    const draw = (look, dots) => map.querySelector(look).setAttribute("d", dots.join(""));
    draw(".flooded", occupied(visited).map((spot) => dot(spot, visited[spot])));
    draw(".queued", occupied(waiting).map((spot) => dot(spot, visited[spot] + waiting[spot])));
    draw(".here", current === undefined ? [] : [circle(centre(current), radii[1] + 2)]);
  };

  /** The spot under a click, if there is one. */
  puzzlepress.spotAt = (viewport, click) => {
    const board = viewport.querySelector(".board-map");
    if (!board) {
      const spot = [...viewport.querySelectorAll(".spot")].indexOf(click.target.closest(".spot"));
      return spot < 0 ? undefined : spot;
    }
    const { left, top, width, height } = board.querySelector(".open").getBoundingClientRect();
    const [across, down] = [(click.clientX - left) / width, (click.clientY - top) / height];
    if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return undefined;
    const { columns, rows } = board.dataset;
    return Math.floor(down * rows) * columns + Math.floor(across * columns);
  };
})();
