# Puzzles whose answers are known. `source` credits the published figure; the others were computed elsewhere.

jugs-16-9-7:
  block: |
    kind: jugs
    capacities: [16, 9, 7]
    start: [16, 0, 0]
    goal: [8, 8, 0]
    strategies:
      iterative: {}
      recursive: {}
      heuristic: {}
      exhaustive: {}
      all_routes: {method: exhaustive, depth_first: true, repeats: path}
  answers:
    space.states: 32
    best.moves: 15
    best.solutions: 1
    best.path: ["16 0 0", "7 9 0", "7 2 7", "14 2 0", "14 0 2", "5 9 2", "5 4 7", "12 4 0", "12 0 4", "3 9 4", "3 6 7", "10 6 0", "10 0 6", "1 9 6", "1 8 7", "8 8 0"]
    runs.iterative.path: ["16 0 0", "7 9 0", "7 2 7", "14 2 0", "14 0 2", "5 9 2", "5 4 7", "12 4 0", "12 0 4", "3 9 4", "3 6 7", "10 6 0", "10 0 6", "1 9 6", "1 8 7", "8 8 0"]
    runs.recursive.moves: 18
    runs.recursive.optimal: false
    runs.heuristic.moves: 15
    runs.exhaustive.path: ["16 0 0", "7 9 0", "7 2 7", "14 2 0", "14 0 2", "5 9 2", "5 4 7", "12 4 0", "12 0 4", "3 9 4", "3 6 7", "10 6 0", "10 0 6", "1 9 6", "1 8 7", "8 8 0"]
    runs.exhaustive.visited: 32
    runs.all_routes.found: 32
    runs.all_routes.visited: 625
    runs.all_routes.path: ["16 0 0", "7 9 0", "7 2 7", "14 2 0", "14 0 2", "5 9 2", "5 4 7", "12 4 0", "12 0 4", "3 9 4", "3 6 7", "10 6 0", "10 0 6", "1 9 6", "1 8 7", "8 8 0"]

swap-local-minimum:
  block: |
    kind: swap
    start: 2413
    strategies: [hill_climbing]
  answers:
    runs.hill_climbing.outcome: "stuck"
    best.moves: 3

knights-tour-of-a-cross:
  block: |
    kind: maze
    steps: knight
    tour: closed
    board: "#S.# / .... / .... / #..#"
  answers:
    best.solutions: 4
    best.moves: 12

jugs-impossible:
  source: Exercism's two-bucket data
  block: |
    kind: jugs
    capacities: [6, 15]
    tap: true
    goal: 5
  answers:
    best.solvable: false
    space.states: 14
    runs.iterative.outcome: "unsolvable"
    runs.recursive.outcome: "unsolvable"
    runs.heuristic.outcome: "unsolvable"
    runs.exhaustive.outcome: "unsolvable"

jugs-tap:
  source: aima-python
  block: |
    kind: jugs
    capacities: [3, 5]
    tap: true
    goal: 4
  answers:
    best.solvable: true
    best.moves: 6
    best.solutions: 1
    space.states: 16
    runs.exhaustive.moves: 6

swap-1432:
  block: |
    kind: swap
    start: 1432
    strategies:
      exhaustive: {}
      bounded: {method: exhaustive, depth_first: true}
      pruned: {method: exhaustive, depth_first: true, repeats: visited, worse: refuse}
  answers:
    runs.exhaustive.moves: 3
    runs.bounded.moves: 3
    runs.exhaustive.optimal: true
    runs.pruned.moves: 5
    runs.pruned.optimal: false

swap-2413:
  block: |
    kind: swap
    start: 2413
    strategies:
      heuristic: {}
      strict: {method: heuristic, worse: refuse}
  answers:
    best.moves: 3
    runs.heuristic.outcome: "solved"
    runs.strict.outcome: "gave_up"
    runs.strict.moves: null

swap-4231:
  source: the post "Razonando como un niño"
  block: |
    kind: swap
    start: 4231
    names: [I, C, D]
    strategies:
      iterative: {}
      recursive: {}
      heuristic: {}
      exhaustive: {}
      blind: {method: iterative, repeats: allow}
      pruned: {method: exhaustive, depth_first: true, repeats: visited, worse: refuse}
  answers:
    space.states: 24
    best.solutions: 6
    runs.iterative.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "2 3 1 4", "2 1 3 4", "1 2 3 4"]
    runs.recursive.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "3 2 4 1", "3 4 2 1", "4 3 2 1", "4 3 1 2", "3 4 1 2", "3 1 4 2", "1 3 4 2", "1 4 3 2", "4 1 3 2", "4 1 2 3", "1 4 2 3", "1 2 4 3", "2 1 4 3", "2 1 3 4", "1 2 3 4"]
    runs.recursive.visited: 20
    runs.heuristic.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "2 3 1 4", "2 1 3 4", "1 2 3 4"]
    runs.heuristic.visited: 6
    runs.exhaustive.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "2 3 1 4", "2 1 3 4", "1 2 3 4"]
    runs.exhaustive.visited: 24
    runs.blind.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "2 3 1 4", "2 1 3 4", "1 2 3 4"]
    runs.blind.visited: 170
    runs.blind.generated: 508
    runs.pruned.path: ["4 2 3 1", "2 4 3 1", "2 3 4 1", "2 3 1 4", "2 1 3 4", "1 2 3 4"]
    runs.pruned.visited: 11

8p-aima-unsolvable:
  source: aima-python
  block: |
    kind: tiles
    start: |
      1 2 3
      4 5 6
      8 7 _
    goal: |
      1 2 3
      4 5 6
      7 8 _
    strategies: [iterative]
  answers:
    best.solvable: false
    space.states: 181440

8p-hardest-a:
  source: OEIS A089473
  block: |
    kind: tiles
    start: |
      8 6 7
      2 5 4
      3 _ 1
    goal: |
      1 2 3
      4 5 6
      7 8 _
    strategies: [iterative]
  answers:
    best.solvable: true
    best.moves: 31
    best.solutions: 40
    space.states: 181440

bridge-1-2-5-10:
  block: |
    kind: river
    travellers: [ann, bob, cy, dee]
    seats: 2
    times: {ann: 1, bob: 2, cy: 5, dee: 10}
  answers:
    best.solvable: true
    best.cost: 17
    best.solutions: 2
    space.states: 30
    runs.exhaustive.cost: 17

hanoi:
  source: OEIS A000225
  block: |
    kind: hanoi
    discs: 8
  answers:
    best.solvable: true
    best.moves: 255
    best.solutions: 1
    space.states: 6561
    runs.exhaustive.moves: 255

klotski-81:
  block: |
    kind: blocks
    board: |
      HAAI
      HAAI
      JBBK
      JNOK
      P..Q
    goal: |
      ....
      ....
      ....
      .AA.
      .AA.
    metric: piece
    strategies: [iterative]
  answers:
    best.moves: 81
    space.states: 25955

klotski:
  block: |
    kind: blocks
    board: |
      HAAI
      HAAI
      JBBK
      JNOK
      P..Q
    goal: |
      ....
      ....
      ....
      .AA.
      .AA.
    metric: step
    strategies: [iterative]
  answers:
    best.moves: 116
    space.states: 25955

maze:
  block: |
    kind: maze
    board: |
      S.9.G
      .###.
      .....
  answers:
    best.cost: 8
    best.moves: 8
    runs.iterative.cost: 12
    runs.iterative.optimal: false
    runs.exhaustive.cost: 8

missionaries-3-boat-2:
  source: OEIS A356480
  block: |
    kind: river
    travellers: {missionary: 3, cannibal: 3}
    seats: 2
    unsafe:
      outnumbered: cannibal > missionary > 0
  answers:
    best.solvable: true
    best.moves: 11
    best.solutions: 4
    space.states: 16

pancake-6:
  source: OEIS A092113
  block: |
    kind: pancakes
    start: [4, 6, 2, 5, 1, 3]
    strategies: [iterative]
  answers:
    best.solvable: true
    best.moves: 7
    best.solutions: 22
    space.states: 720
    space.depths: [1, 5, 20, 79, 199, 281, 133, 2]

rush-no-walls-51:
  source: Michael Fogleman's database
  block: |
    kind: rush_hour
    board: GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo
    strategies: [iterative]
  answers:
    best.solvable: true
    best.moves: 51
    best.solutions: 191226816
    space.states: 4780

sokoban:
  block: |
    kind: sokoban
    board: |
      ######
      #@   #
      # $$ #
      # #. #
      #  . #
      ######
    strategies: [iterative]
  answers:
    best.solvable: true

wolf-goat-cabbage:
  block: |
    kind: river
    travellers: [farmer, wolf, goat, cabbage]
    seats: 2
    rowers: [farmer]
    unsafe:
      the wolf eats the goat: wolf and goat and not farmer
      the goat eats the cabbage: goat and cabbage and not farmer
  answers:
    best.solvable: true
    best.moves: 7
    best.solutions: 2
    space.states: 10

hanoi-12:
  block: |
    kind: hanoi
    discs: 12
    limits: {states: 10000000, visits: 1000}
    strategies: [iterative]
  answers:
    best.moves: 4095
    space.states: 531441

korf-12:
  source: Korf, 1985
  block: |
    kind: tiles
    start: |
      14 1 9 6
      4 8 12 5
      7 2 3 _
      10 11 13 15
    goal: |
      _ 1 2 3
      4 5 6 7
      8 9 10 11
      12 13 14 15
    limits: {visits: 5000000, states: 1000}
    strategies:
      idastar: {repeats: parent}
  answers:
    runs.idastar.moves: 45
    space.complete: false

tiles-2x5:
  source: OEIS A090036
  block: |
    kind: tiles
    start: |
      _ 5 3 2 1
      9 4 8 7 6
    goal: |
      1 2 3 4 5
      6 7 8 9 _
    limits: {states: 10000000, visits: 1000}
    strategies: [iterative]
  answers:
    best.solvable: true
    best.moves: 55
    best.solutions: 8
    space.states: 1814400

frogs:
  source: aima-python
  page: content/classics/frogs.md
  answers:
    best.solvable: true
    best.moves: 15
    best.solutions: 2
    space.states: 72

frogs-in-six-lines:
  block: |
    kind: grid
    board: F F F _ T T T
    moves:
      frog slides: F _ -> _ F
      frog jumps: F T _ -> _ T F
      toad slides: _ T -> T _
      toad jumps: _ F T -> T F _
    goal: T T T _ F F F
  answers:
    best.moves: 15
    space.states: 72

knights:
  page: content/your-own-rules/knights.md
  answers:
    best.moves: 16
    space.states: 280

lights:
  source: OEIS A075464
  page: content/your-own-rules/lights-out.md
  answers:
    best.solvable: true
    best.moves: 5
    space.states: 512
    space.depths: [1, 9, 36, 84, 126, 126, 84, 36, 9, 1]

pegs:
  source: Durango Bill
  page: content/classics/pegs.md
  answers:
    best.solvable: true
    best.moves: 13
    best.solutions: 29760
    space.states: 3016
    space.depths: [1, 2, 8, 35, 122, 293, 530, 679, 623, 414, 212, 75, 18, 4]

queens:
  source: OEIS A000170
  block: |
    kind: rules
    let: {n: 8}
    state:
      placed: 0
      column: = [0] * n
    moves:
      - name: column {c + 1}
        for: c in range(n)
        if: placed < n and all(column[r] != c and abs(column[r] - c) != placed - r for r in range(n) if r < placed)
        do:
          - column[placed] = c
          - placed += 1
    goal: placed == n
    strategies: [dfs]
  answers:
    space.goals: 92
    space.states: 2057
    best.moves: 8
    best.solutions: 92

discussion:
  source: Berkeley CS188
  block: |
    kind: graph
    edges:
      S -> A: 2
      S -> B: 3
      S -> D: 5
      A -> C: 4
      B -> D: 4
      C -> D: 1
      C -> G: 2
      D -> G: 5
    start: S
    goal: G
    strategies:
      dfs: {}
      bfs: {}
      ucs: {repeats: visited, ties: name}
      early: {method: ucs, goal_test: generation}
      backwards: {method: dfs, children: reversed}
  answers:
    runs.dfs.order: ["S", "A", "C", "D", "G"]
    runs.bfs.order: ["S", "A", "B", "D", "C", "G"]
    runs.bfs.path: ["S", "D", "G"]
    runs.ucs.order: ["S", "A", "B", "D", "C", "G"]
    runs.ucs.cost: 8
    runs.early.cost: 10
    runs.backwards.path: ["S", "D", "G"]

doubling:
  source: Russell and Norvig
  block: |
    kind: rules
    state: {k: 1}
    moves:
      - {name: double, do: k = 2 * k}
      - {name: double and add one, do: k = 2 * k + 1}
    goal: k == 11
    show: "{k}"
    limits: {states: 1000}
    strategies:
      bfs: {}
      dls: {depth: 3}
      ids: {}
      shallow: {method: dls, depth: 2}
  answers:
    space.complete: false
    runs.bfs.order: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"]
    runs.dls.order: ["1", "2", "4", "8", "9", "5", "10", "11"]
    runs.ids.order: ["1", "1", "2", "3", "1", "2", "4", "5", "3", "6", "7", "1", "2", "4", "8", "9", "5", "10", "11"]
    runs.shallow.outcome: "gave_up"

reopening:
  source: Berkeley CS188
  block: |
    kind: graph
    edges:
      S -> A: 1
      S -> B: 1
      A -> C: 1
      B -> C: 2
      C -> G: 3
    start: S
    goal: G
    heuristics:
      h: {S: 2, A: 4, B: 1, C: 1, G: 0}
    strategies:
      astar: {}
      closed: {method: astar, repeats: visited}
  answers:
    runs.astar.order: ["S", "B", "C", "A", "C", "G"]
    runs.astar.cost: 5
    runs.closed.order: ["S", "B", "C", "A", "G"]
    runs.closed.cost: 6
    runs.closed.optimal: false

romania:
  source: Russell and Norvig
  block: |
    kind: graph
    edges:
      Arad -- Zerind: 75
      Arad -- Sibiu: 140
      Arad -- Timisoara: 118
      Bucharest -- Urziceni: 85
      Bucharest -- Pitesti: 101
      Bucharest -- Giurgiu: 90
      Bucharest -- Fagaras: 211
      Craiova -- Drobeta: 120
      Craiova -- Rimnicu: 146
      Craiova -- Pitesti: 138
      Drobeta -- Mehadia: 75
      Eforie -- Hirsova: 86
      Fagaras -- Sibiu: 99
      Hirsova -- Urziceni: 98
      Iasi -- Vaslui: 92
      Iasi -- Neamt: 87
      Lugoj -- Timisoara: 111
      Lugoj -- Mehadia: 70
      Oradea -- Zerind: 71
      Oradea -- Sibiu: 151
      Pitesti -- Rimnicu: 97
      Rimnicu -- Sibiu: 80
      Urziceni -- Vaslui: 142
    start: Arad
    goal: Bucharest
    heuristics:
      straight:
        Arad: 366
        Bucharest: 0
        Craiova: 160
        Drobeta: 242
        Eforie: 161
        Fagaras: 176
        Giurgiu: 77
        Hirsova: 151
        Iasi: 226
        Lugoj: 244
        Mehadia: 241
        Neamt: 234
        Oradea: 380
        Pitesti: 100
        Rimnicu: 193
        Sibiu: 253
        Timisoara: 329
        Urziceni: 80
        Vaslui: 199
        Zerind: 374
    strategies: [bfs, ucs, greedy, astar, idastar]
  answers:
    runs.bfs.cost: 450
    runs.ucs.cost: 418
    runs.greedy.path: ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    runs.astar.path: ["Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"]
    runs.idastar.cost: 418
    best.cost: 418
