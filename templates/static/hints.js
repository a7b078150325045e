// What the build knows of the way to the goal: true distances, or else one route. Nothing is searched here.
"use strict";

(() => {
  function listed(groups) {
    const distances = new Map();
    for (const [cost, moves, keys] of groups) {
      const distance = { cost: BigInt(cost), moves };
      for (const key of keys.split(" ")) distances.set(key, distance);
    }
    return (position) => distances.get(position.key);
  }

  /** See figures/shared/packed_distances.py. */
  async function packed(address) {
    const { rows, columns, price, table } = await puzzlepress.load(address);
    const planes = new Uint8Array((await puzzlepress.unpack([1, table])).buffer);

    function read(row) {
      let plane = 0;
      return columns.map(({ least, bytes }) => {
        let value = 0n;
        for (let n = 0; n < bytes; n++) value = value * 256n + BigInt(planes[plane++ * rows + row]);
        return value + BigInt(least);
      });
    }

    return ({ state }) => {
      for (let [low, high] = [0, rows]; low < high; ) {
        const middle = (low + high) >> 1;
        const row = read(middle);
        const differs = state.findIndex((value, slot) => value !== row[slot]);
        const [moves, cost] = row.slice(state.length);
        if (differs < 0) return { moves: Number(moves), cost: cost ?? moves * BigInt(price) };
        if (state[differs] < row[differs]) high = middle;
        else low = middle + 1;
      }
    };
  }

  function alongRoute(interpreter, route, best) {
    const distances = new Map();
    let [position, cost] = [interpreter.start, BigInt(best.cost)];
    for (const [made, number] of route.entries()) {
      distances.set(position.key, { cost, moves: route.length - made });
      cost -= position.value(interpreter.data.moves[number].cost);
      position = interpreter.at(position.after(number));
    }
    distances.set(position.key, { cost: 0n, moves: 0 });
    return ({ key }) => distances.get(key);
  }

  puzzlepress.Hints = class {
    constructor(game, data) {
      Object.assign(this, { game, data, isUnsolvable: Boolean(data.unsolvable), knowsEveryState: !data.route });
      this.best = data.best && { ...data.best, cost: BigInt(data.best.cost) };
    }

    /** After this, `distanceOf` gives a position's cost and moves to the goal, if they are known. */
    async load() {
      this.loading ??= this.readDistances();
      try {
        this.distanceOf = await this.loading;
      } catch (failure) {
        this.loading = null;
        throw failure;
      }
    }

    readDistances() {
      const { data } = this;
      if (data.packed) return packed(data.packed);
      if (data.route) return alongRoute(this.game.interpreter, data.route, data.best);
      return listed(data.listed ?? []);
    }

    /** The first move of the best route known, and that route's length. */
    get next() {
      const routes = this.game.legalIn().flatMap((move) => {
        const rest = this.distanceOf(move.result);
        return rest ? [{ move, length: { moves: rest.moves + 1, cost: rest.cost + move.cost } }] : [];
      });
      return routes.sort((a, b) => Number(a.length.cost - b.length.cost) || a.length.moves - b.length.moves)[0];
    }

    /** How many moves ago the game last stood where the way is known. */
    get movesAstray() {
      const { history } = this.game;
      return history.length - 1 - history.findLastIndex(({ position }) => this.distanceOf(position));
    }

    /** A move to the earliest position that the game has been in since it strayed. */
    get moveBack() {
      const astray = this.game.history.slice(-this.movesAstray).map(({ position }) => position.key);
      const earlier = astray.slice(0, astray.indexOf(this.game.position.key));
      const legal = this.game.legalIn();
      return earlier.map((key) => legal.find((move) => move.result.key === key)).find(Boolean);
    }
  };
})();
