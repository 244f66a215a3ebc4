/* A plain solver for the tests to compare with. It shares no code with the product. */

export function lastGoal(cells) {
  return Array.from({ length: cells }, (_, cell) => (cell + 1) % cells);
}

export function adjacent(width, cells, cell) {
  const column = cell % width;
  return [cell - width, cell + width, column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1].filter(
    (next) => next >= 0 && next < cells,
  );
}

function swapped(tiles, a, b) {
  return tiles.with(a, tiles[b]).with(b, tiles[a]);
}

/** The tiles after the blank's moves. It throws at an illegal one. */
export function play(start, width, moves) {
  const tiles = [...start];
  let blank = tiles.indexOf(0);
  for (const move of moves) {
    const next = blank + { U: -width, D: width, L: -1, R: 1 }[move];
    if (!adjacent(width, tiles.length, blank).includes(next)) throw new Error(`illegal move ${move}`);
    [tiles[blank], tiles[next], blank] = [tiles[next], 0, next];
  }
  return tiles;
}

function stepsFrom(tiles, width) {
  const blank = tiles.indexOf(0);
  return adjacent(width, tiles.length, blank).map((cell) => swapped(tiles, blank, cell));
}

/** Every board within `radius` moves of the goal, with its distance and its number of shortest solutions. */
export function ball(goal, width, radius = Infinity, neighbors = (tiles) => stepsFrom(tiles, width)) {
  const found = new Map([[goal.join(), { tiles: goal, distance: 0, ways: 1 }]]);
  for (const { tiles, distance, ways } of found.values()) {
    if (distance === radius) break;
    for (const next of neighbors(tiles)) {
      const known = found.get(next.join());
      if (!known) found.set(next.join(), { tiles: next, distance: distance + 1, ways });
      else if (known.distance === distance + 1) known.ways += ways;
    }
  }
  return [...found.values()];
}

export function manhattan(tiles, width, goal = lastGoal(tiles.length)) {
  const steps = (a, b) => Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
  return tiles.reduce((sum, tile, cell) => sum + (tile && steps(cell, goal.indexOf(tile))), 0);
}

/** The optimal length of a solvable board, by IDA* with Manhattan distance. */
export function distance(start, width, goal = lastGoal(start.length)) {
  const tiles = [...start];
  const steps = (a, b) => Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
  const away = tiles.map((_, tile) => tiles.map((_, cell) => (tile === 0 ? 0 : steps(cell, goal.indexOf(tile)))));
  const around = tiles.map((_, cell) => adjacent(width, tiles.length, cell));
  const search = (blank, before, estimate, left) => {
    if (estimate === 0 || estimate > left) return estimate === 0 && left >= 0;
    for (const cell of around[blank]) {
      if (cell === before) continue;
      const tile = tiles[cell];
      tiles[blank] = tile;
      const found = search(cell, blank, estimate + away[tile][blank] - away[tile][cell], left - 1);
      tiles[cell] = tile;
      if (found) return true;
    }
    return false;
  };
  const estimate = start.reduce((sum, tile, cell) => sum + away[tile][cell], 0);
  let bound = estimate;
  while (!search(start.indexOf(0), -1, estimate, bound)) bound += 2;
  return bound;
}

/** Seeded whole numbers below a count. */
export function dice(seed) {
  let state = seed + 12345;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % count;
  };
}

/** A board at most `steps` moves from the goal. */
export function scramble(goal, width, steps, seed) {
  const roll = dice(seed);
  let [tiles, before] = [goal, -1];
  for (let step = 0; step < steps; step++) {
    const blank = tiles.indexOf(0);
    const choices = adjacent(width, tiles.length, blank).filter((cell) => cell !== before);
    [tiles, before] = [swapped(tiles, blank, choices[roll(choices.length)]), blank];
  }
  return tiles;
}

/**
 * The distance of every position of a pattern, keyed by its tiles' cells and then the blank's. Moves of other tiles are
 * free, so the blank spreads before each layer is expanded.
 */
export function patternDistances(width, cells, homes, blankHome) {
  const distances = new Map();
  let layer = [[...homes, blankHome]];
  for (let depth = 0; layer.length > 0; depth++) {
    const next = [];
    for (const state of layer) {
      if (distances.has(state.join())) continue;
      distances.set(state.join(), depth);
      const blank = state.at(-1);
      for (const cell of adjacent(width, cells, blank)) {
        const moved = state.map((place) => (place === cell ? blank : place === blank ? cell : place));
        (state.includes(cell) ? next : layer).push(moved);
      }
    }
    layer = next;
  }
  return distances;
}

/**
 * The children that a plain IDA* generates in one whole iteration. It bans only moves that undo the last.
 * `estimate` takes the tiles.
 */
export function iterationNodes(start, width, estimate, bound) {
  const count = (tiles, before, depth) => {
    if (depth + estimate(tiles) > bound) return 0;
    const blank = tiles.indexOf(0);
    return adjacent(width, tiles.length, blank)
      .filter((cell) => cell !== before)
      .reduce((sum, cell) => sum + 1 + count(swapped(tiles, blank, cell), blank, depth + 1), 0);
  };
  return count(start, -1, 0);
}

/**
 * A whole IDA* as textbooks have it, which tries the blank's moves in the order U, L, R, D and stops at its first solution.
 * Each move takes the blank to a cell of the other colour, as on a chessboard, so every other bound can be left out.
 */
export function textbookSearch(start, width, estimate, goal) {
  const iterations = [];
  let expanded = 0;
  const search = (tiles, before, moves, iteration) => {
    if (moves.length + estimate(tiles) > iteration.bound) return undefined;
    if (meets(tiles, goal)) return moves;
    expanded++;
    const blank = tiles.indexOf(0);
    for (const [move, step] of Object.entries({ U: -width, L: -1, R: 1, D: width })) {
      if (blank + step === before || !adjacent(width, tiles.length, blank).includes(blank + step)) continue;
      iteration.nodes++;
      const found = search(swapped(tiles, blank, blank + step), blank, moves + move, iteration);
      if (found) return found;
    }
    return undefined;
  };
  const colourOf = (tiles) => (tiles.indexOf(0) % width) + Math.floor(tiles.indexOf(0) / width);
  for (let bound = estimate(start) + ((estimate(start) + colourOf(start) + colourOf(goal)) % 2); ; bound += 2) {
    iterations.push({ bound, nodes: 0 });
    const moves = search(start, -1, '', iterations.at(-1));
    if (moves !== undefined)
      return { moves, nodes: iterations.reduce((sum, { nodes }) => sum + nodes, 0), expanded, iterations };
  }
}

/** The sum of some patterns' distances, as a function of the tiles. */
export function patternSum(goal, width, patterns) {
  const cellsOf = (tiles, pattern) => pattern.map((tile) => tiles.indexOf(tile));
  const tables = patterns.map((pattern) =>
    patternDistances(width, goal.length, cellsOf(goal, pattern), goal.indexOf(0)),
  );
  return (tiles) =>
    patterns.reduce((sum, pattern, index) => sum + tables[index].get(cellsOf(tiles, [...pattern, 0]).join()), 0);
}

/** The boards after each slide of one or more tiles, each with the blank's direction. */
function slidesFrom(tiles, width) {
  const boards = [];
  for (const letter of 'ULRD') {
    const step = { U: -width, D: width, L: -1, R: 1 }[letter];
    let [board, blank] = [tiles, tiles.indexOf(0)];
    for (; adjacent(width, tiles.length, blank).includes(blank + step); blank += step) {
      board = swapped(board, blank, blank + step);
      boards.push([board, letter]);
    }
  }
  return boards;
}

export function countSlides(moves) {
  return moves.match(/(.)\1*/g)?.length ?? 0;
}

/** As `ball`, in the multi-tile metric. */
export function slideBall(goal, width, radius = Infinity) {
  return ball(goal, width, radius, (tiles) => slidesFrom(tiles, width).map(([board]) => board));
}

/** The optimal number of slides of a solvable board, by a search from both ends. */
export function slideDistance(start, width, goal = lastGoal(start.length)) {
  const sides = [start, goal].map((tiles) => ({ seen: new Set([tiles.join()]), layer: [tiles] }));
  for (let length = 0; ; length++) {
    const [own, other] = sides.sort((a, b) => a.layer.length - b.layer.length);
    if (own.layer.some((tiles) => other.seen.has(tiles.join()))) return length;
    const next = own.layer.flatMap((tiles) => slidesFrom(tiles, width).map(([board]) => board));
    own.layer = next.filter((tiles) => !own.seen.has(tiles.join()) && own.seen.add(tiles.join()));
    if (own.layer.some((tiles) => other.seen.has(tiles.join()))) return length + 1;
  }
}

/**
 * For a picture with 0 for the blank: the fewest slides to it from each arrangement, when they change the axis each
 * time, may move nothing, and the last is sideways or not. A key is the first slide's axis, and the cells.
 */
export function colouringDistances(picture, width, endsSideways) {
  const distances = new Map();
  let layer = [picture];
  for (let slides = 1, sideways = endsSideways; layer.length > 0; slides++, sideways = !sideways) {
    const along = (tiles) => slidesFrom(tiles, width).filter(([, letter]) => 'LR'.includes(letter) === sideways);
    const key = (tiles) => `${sideways ? 'row' : 'column'} ${tiles}`;
    layer = layer
      .flatMap((tiles) => [tiles, ...along(tiles).map(([board]) => board)])
      .filter((tiles) => !distances.has(key(tiles)) && distances.set(key(tiles), slides));
  }
  return distances;
}

/** Whether a board meets a goal, in which -1 takes whatever the goal doesn't name. */
export function meets(tiles, goal) {
  return tiles.every((tile, cell) => (goal[cell] < 0 ? !goal.includes(tile) : tile === goal[cell]));
}

/** By breadth-first search: the distance to such a goal, and the number of shortest ways, if there are any. */
export function wayToMeet(start, width, goal, metric) {
  const first = start.map((tile) => (tile === 0 || goal.includes(tile) ? tile : start.length));
  const seen = new Set([String.fromCharCode(...first)]);
  for (let [layer, distance] = [[{ tiles: first, ways: 1 }], 0]; layer.length > 0; distance++) {
    const ways = layer.reduce((sum, node) => sum + (meets(node.tiles, goal) ? node.ways : 0), 0);
    if (ways > 0) return { distance, ways };
    const next = new Map();
    for (const { tiles, ways: own } of layer) {
      for (const board of metric === 'multi'
        ? slidesFrom(tiles, width).map(([each]) => each)
        : stepsFrom(tiles, width)) {
        const key = String.fromCharCode(...board);
        if (!seen.has(key)) next.set(key, { tiles: board, ways: own + (next.get(key)?.ways ?? 0) });
      }
    }
    for (const key of next.keys()) seen.add(key);
    layer = [...next.values()];
  }
  return undefined;
}

/** What some moves cost, where `costs` has the cost of each tile from 1 on. */
export function costOfMoves(start, width, moves, costs) {
  let [tiles, sum] = [start, 0];
  for (const move of moves) {
    const after = play(tiles, width, move);
    [tiles, sum] = [after, sum + costs[after[tiles.indexOf(0)] - 1]];
  }
  return sum;
}

/** By Dijkstra's search: the least cost of each board that can reach the goal, by its tiles as characters, up to some cost. */
export function cheapestCosts(goal, width, costs, most = Infinity) {
  const found = new Map();
  // Boards are reached in order of cost, so each tile's queue is in order too.
  const queues = [[[0, String.fromCharCode(...goal)]], ...costs.map(() => [])];
  const heads = queues.map(() => 0);
  const costAt = (tile) => queues[tile][heads[tile]]?.[0] ?? Infinity;
  for (;;) {
    const first = heads.reduce((best, _, tile) => (costAt(tile) < costAt(best) ? tile : best), 0);
    if (costAt(first) === Infinity || costAt(first) > most) return found;
    const [cost, board] = queues[first][heads[first]++];
    if (found.has(board)) continue;
    found.set(board, cost);
    for (const cell of adjacent(width, goal.length, board.indexOf('\0'))) {
      const next = board.replace('\0', '#').replace(board[cell], '\0').replace('#', board[cell]);
      if (!found.has(next)) queues[board.charCodeAt(cell)].push([cost + costs[board.charCodeAt(cell) - 1], next]);
    }
  }
}
