"""For each exercise, a wider comparison than its check's, which shares none of the check's inputs.

Each function takes the mutant's names and the model's, and says whether the mutant is as right as
the model. Where an exercise sets a goal, that means that the goal is met by a plain count.
"""

from functools import cache
from itertools import product
from random import Random

import nimkit as nk
from tests.games_with_turns import Boxes, Gamble, RollFirst, plain_value, same_mover

NOUGHTS, RACK = nk.TicTacToe(), nk.ConnectFour()


def random_tree(random, depth):
    if not depth or random.random() < 0.2:
        return random.choice([random.randint(-50, 50), random.randint(-8, 8) / 8])
    return [random_tree(random, depth - 1) for _ in range(random.randint(1, 9 - depth))]


def reachable(game):
    found = [game.start]
    seen = set(found)
    for position in found:
        found += (new := set(game.moves(position).values()) - seen)
        seen |= new
    return found


TREES = [random_tree(Random(seed), seed % 6) for seed in range(600)]
BOARDS = [board for board in reachable(NOUGHTS) if NOUGHTS.moves(board)]
NORMAL = [nk.Sticks(12, take) for take in ((1, 2, 3), (1, 4), (2, 3, 7))] + [nk.Nim(2, 3, 3)]
NORMAL += [nk.Chomp(3, 3), nk.Queen(3, 4)]
GAMES = [*NORMAL, nk.Sticks(11, misere=True), nk.Nim(1, 2, 4, misere=True), nk.TicTacToe((2, 3), 2)]
PLACES = [(game, at) for game in GAMES for at in reachable(game)]
PLACES += [(NOUGHTS, board) for board in BOARDS if board.count(".") <= 5][::3]
SCORED = PLACES + [(nk.NumberTree(tree), ()) for tree in TREES]


@cache
def worth(game, position):
    after = game.moves(position).values()
    return max(-worth(game, each) for each in after) if after else game.score(position)


def same(name, inputs, form=lambda answer: answer):
    """The two functions agree on every input. An input may be a function that makes it afresh."""

    def compare(mutant, model):
        def answers(names):
            return (form(names[name](*(each() if callable(each) else each))) for each in inputs)

        return all(ours == its for ours, its in zip(answers(model), answers(mutant), strict=True))

    return compare


def value_of(name, form=lambda answer: answer):
    return lambda mutant, model: form(mutant[name]) == form(model[name])


def plays_best(name, places, with_game=False):
    def compare(mutant, model):
        for game, at in places:
            if moves := game.moves(at):
                move = mutant[name](*[game][:with_game], at)
                if -worth(game, moves[move]) != worth(game, at):
                    return False
        return True

    return compare


def everywhere(game):
    return [(game, at) for at in reachable(game)]


def leaves_read(search, tree):
    game, read = nk.NumberTree(tree), set()
    score = game.score
    game.score = lambda at: read.add(at) or score(at)
    search(game, ())
    return len(read)


def prunes(name):
    """Right values, and no more leaves than the model reads where no two leaves tie."""
    trees = [untied(tree, iter(Random(0).sample(range(-2500, 2500), 5000))) for tree in TREES]

    def compare(mutant, model):
        return same(name, SCORED)(mutant, model) and all(
            leaves_read(mutant[name], tree) <= our_leaves(tree) for tree in trees
        )

    return compare


def untied(tree, numbers):
    return (
        [untied(each, numbers) for each in tree] if isinstance(tree, list) else next(numbers) / 50
    )


def our_leaves(tree):
    return sum(step.kind == "leaf" for step in nk.alphabeta(nk.NumberTree(tree)).steps)


def thrifty(mutant, model):
    game, asked = nk.TicTacToe(), []
    game.moves = lambda board: asked.append(board) or NOUGHTS.moves(board)
    on_boards = same("thrifty", [(NOUGHTS, board) for board in BOARDS[::7]] + SCORED)
    return (
        mutant["thrifty"](game, game.start) == 0 and len(asked) < 2000 and on_boards(mutant, model)
    )


def never_loses(rules, board, its_turn):
    if not (moves := NOUGHTS.moves(board)):
        return NOUGHTS.score(board) * (1 if its_turn else -1) >= 0
    tried = rules(NOUGHTS, board) if its_turn else moves
    return all(never_loses(rules, moves[move], not its_turn) for move in tried)


def is_sound(rules):
    return never_loses(rules, NOUGHTS.start, True) and never_loses(rules, NOUGHTS.start, False)


def mistakes(rules):
    def is_wrong(board, move):
        return -worth(NOUGHTS, NOUGHTS.moves(board)[move]) < worth(NOUGHTS, board)

    return sum(any(is_wrong(board, move) for move in rules(NOUGHTS, board)) for board in BOARDS)


def sets_traps(mutant, model):
    rules = nk.Rules([*nk.newell_simon[:3], mutant["set_a_trap"], *nk.newell_simon[3:]])
    return is_sound(rules) and mistakes(rules) < mistakes(nk.newell_simon)


def orders_well(mutant, model):
    return nk.alphabeta(NOUGHTS, order=mutant["my_order"]).visited < 8000


def learns(mutant, model):
    """The same beads in every box, through a whole training."""
    random = Random(1)
    ours, its = ({pile: model["new_box"](pile) for pile in range(1, 14)} for _ in range(2))
    for _ in range(2000):
        drawn = [(n, random.choice(ours[n])) for n in random.sample([*ours], random.randint(1, 7))]
        won = random.random() < 0.15  # so seldom that boxes run empty
        model["learn"](ours, drawn, won)
        mutant["learn"](its, drawn, won)
        if any(sorted(ours[pile]) != sorted(its[pile]) for pile in ours):
            return False
    return True


def favours(mutant, model):
    random = Random(1)
    for _ in range(300):
        boxes = {n: dict(enumerate(random.sample(range(40), 3), 1)) for n in range(4, 12)}
        for names in (mutant, model):
            names["learned"] = boxes
        if not same("favourite", [(n,) for n in range(1, 14)])(mutant, model):
            return False
    return True


def learns_fast(mutant, model):
    game, wins = nk.Sticks(21), []
    for seed in range(5):
        rewards = mutant["reward_for_a_win"], 1, -1
        learner = nk.Menace(game, seed=seed, beads=mutant["starting_beads"], rewards=rewards)
        learner.train(nk.perfect, 300)
        wins.append(nk.odds(game, learner, nk.perfect).first)
    return sorted(wins)[2] > 0.9


def is_worth_playing(mutant, model):
    game = mutant["MyGame"]()
    positions, first_moves = reachable(game), game.moves(game.start).values()
    matters = len({worth(game, after) for after in first_moves}) > 1
    return len(positions) >= 15 and min(positions) >= 0 and matters


def has_a_board(mutant, model):
    game = mutant["MyBoard"]()
    grids = {at: game.position_grid(at) for at in reachable(game)}
    cells = [(at, cell) for at in grids for m in game.moves(at) for cell in game.move_cells(at, m)]
    on_the_grid = all(0 <= row < 1 and 0 <= at_ < len(grids[at][row]) for at, (row, at_) in cells)
    return on_the_grid and len(set(map(str, grids.values()))) > 1


def presses(mutant, model):
    for match in (nk.Match(nk.Nim(2, 3)), nk.Match(NOUGHTS, moves=[4])):
        for move in match.game.moves(match.position):
            shown = []
            button = mutant["make_button"](match, move, shown.append)
            button.click()
            if (button.description, shown) != (str(move), [match.after(move)]):
                return False
    return True


def pairs_up(mutant, model):
    (a, b), (c, d) = mutant["winning_pair"], mutant["losing_pair"]
    return all(pile % 4 for pile in (a, b, c, d)) and a % 4 != b % 4 and c % 4 == d % 4


def bowls(mutant, model):
    game, values, random = model["Kayles"](), model["kayles_values"](100), Random(1)

    def nim_sum(pins):
        total = 0
        for row in pins.split("."):
            total ^= values[len(row)]
        return total

    for _ in range(150):
        pins = "I" + "".join(random.choices("I.", (6, 1), k=random.randint(0, 60)))
        after = game.moves(pins)[mutant["kayles_move"](game, pins)]
        if nim_sum(pins) and nim_sum(after):
            return False
    return True


def points(strategy, rival, seeds):
    won = 0
    for seed, seat in product(seeds, (1, 2)):
        winner = nk.play_out(RACK, *[strategy, rival][:: 1 if seat == 1 else -1], seed=seed).winner
        won += {seat: 1, None: 0.5}.get(winner, 0)
    return won / 2 / len(seeds)


def evaluates(mutant, model):
    """The goal is 70% of the points. Other games may give a little less."""
    guesses = [
        mutant["evaluate"](RACK, board) for each in RACK_GAMES for board in each.positions[:-1]
    ]
    helped = nk.lookahead(2, mutant["evaluate"])
    matches = (range(100, 106), range(200, 300))  # the long one only if the short one leaves doubt
    gains = any(points(helped, nk.lookahead(2), seeds) > 0.65 for seeds in matches)
    return max(map(abs, guesses)) < 1 and gains


def enters(mutant, model):
    """The goal is 7 of 8 points. Other games may give less, but must still be a clear gain."""
    return points(mutant["strategy"], nk.random_move, range(100, 106)) > 0.6


def plays_at_random(mutant, model):
    def average(names, place):
        return sum(names["playout"](*place) for _ in range(1500)) / 1500

    return all(abs(average(mutant, at) - average(model, at)) < 0.17 for at in PLACES[::25])


def estimate(game, position):
    return Random(f"wider {position}").random() - 0.5


def deepens(mutant, model):
    """On Connect Four, with a clock that runs out when it has been read so many times."""
    for match, depth in product(RACK_GAMES[:12], (1, 2, 3)):
        board, clock = match.positions[3], iter([False] * (depth - 1) + [True])
        move = mutant["deepen"](RACK, board, estimate, clock.__next__)
        if move not in nk.lookahead(depth, estimate)(RACK, board):
            return False
    return True


def with_turns():
    """Positions of games with dice or extra turns, each with its game's plain value function."""
    games = [Gamble(14), RollFirst(), Boxes()]
    values = {game: plain_value(game) for game in games}
    return [(game, at, values[game]) for game in games for at in reachable(game)]


def averages(mutant, model):
    return all(
        abs(mutant["expectimax"](game, at) - value(at)) < 1e-9 for game, at, value in with_turns()
    )


def costs(mutant, model):
    for game, at, value in with_turns():
        for move, after in ({} if game.chances(at) else game.moves(at)).items():
            lost = value(at) - value(after) * (1 if same_mover(game, at, after) else -1)
            if abs(mutant["cost"](game, at, move) - lost) > 1e-9:
                return False
    return True


def fades(mutant, model):
    value = plain_value(model["DiceSticks"](200))
    return all(mutant["pile_value"](n) == value((n, "Red", False)) for n in range(200))


def random_labels(seed, number):
    return Random(seed).choices(["win", "loss", "unknown"], [8, 1, 1], k=number)


def half_labelled(seed):
    random, size = Random(seed), 9 + seed % 20
    graph = {at: random.sample(range(size), random.randrange(4)) for at in range(size)}
    return graph, dict(enumerate(random_labels(seed, size)))


def hurry(seed):
    losses = Random(seed).sample(range(20), 12)
    return {-at: at for at in range(12)}, {at: number for number, at in enumerate(losses)}


RACK_GAMES = [nk.play_out(RACK, nk.random_move, nk.lookahead(1), seed=n) for n in range(100, 130)]
PILES = [(n,) for n in [*range(3000), *range(10**12, 10**12 + 30)]]
HEAPS = [
    (tuple(Random(n).choices(range(2**40 if n % 2 else 40), k=1 + n % 11)),) for n in range(999)
]
BOXES = [(Random(n).choices((1, 2, 3), k=1 + n), move) for n in range(200) for move in (1, 2, 3)]
LISTS = [(Random(n).choices(range(1 + n % 17), k=n % 60),) for n in range(2000)]
MARKED = [
    (board, mark) for board in BOARDS for mark in "XO" if not nk.threats(NOUGHTS, board, mark)
]
WIDER = {
    "02 my_labels": value_of("my_labels", lambda labels: [labels[n] for n in range(8)]),
    "02 is_losing": same("is_losing", PILES),
    "02 my_move": plays_best("my_move", everywhere(nk.Sticks(300))[::-1]),
    "02 moves_left": same("moves_left", PILES),
    "03 misere_move": plays_best("misere_move", everywhere(nk.Sticks(300, misere=True))[::-1]),
    "03 is_losing": same("is_losing", PILES),
    "03 third_heap": value_of("third_heap"),
    "03 nim_sum": same("nim_sum", HEAPS),
    "03 winning_move": value_of("winning_move"),
    "03 nim_move": plays_best(
        "nim_move", everywhere(nk.Nim(5, 9, 18)) + everywhere(nk.Nim(2, 1, 3, 2, 1, 4))
    ),
    "04 fork_cells": value_of("fork_cells", set),
    "04 forks": same("forks", MARKED, set),
    "04 careful_block": lambda mutant, _: is_sound(mutant["with_rule_4"](mutant["careful_block"])),
    "04 set_a_trap": sets_traps,
    "05 move_values": value_of("move_values"),
    "05 largest": same("largest", [(tree,) for tree in TREES]),
    "05 back_up": same("back_up", list(product(TREES, (True, False)))),
    "05 value": same("value", SCORED),
    "05 best_move": plays_best("best_move", SCORED, with_game=True),
    "05 count_games": same("count_games", SCORED),
    "06 skipped_leaves": value_of("skipped_leaves", set),
    "06 alphabeta": prunes("my_search"),
    "06 my_order": orders_well,
    "06 value": same("value", [lambda at=at: (*at, {}) for at in [*SCORED, (nk.Sticks(200), 200)]]),
    "06 thrifty": thrifty,
    "07 box_for_5": value_of("box_for_5"),
    "07 learn": learns,
    "07 chance": same("chance", BOXES),
    "07 favourite": favours,
    "07 settings": learns_fast,
    "08 queen_squares": same("queen_squares", list(product(range(30), repeat=2)), set),
    "08 MyGame": is_worth_playing,
    "08 MyBoard": has_a_board,
    "08 make_button": presses,
    "09 pairs": pairs_up,
    "09 mex": same("mex", LISTS),
    "09 grundy": same("grundy", [place for place in PLACES if place[0] in NORMAL]),
    "09 kayles_values": same("kayles_values", [(n,) for n in (*range(30), 77, 200)]),
    "09 kayles_move": bowls,
    "10 evaluate": evaluates,
    "10 playout": plays_at_random,
    "10 entry": enters,
    "10 search": same("search", [(*at, depth, estimate) for at in SCORED for depth in range(7)]),
    "10 deepen": deepens,
    "11 worths": value_of("worths"),
    "11 expectimax": averages,
    "11 pile_value": fades,
    "11 cost": costs,
    "12 by_hand": value_of("by_hand"),
    "12 label_of": same("label_of", [(random_labels(n, n % 12),) for n in range(999)]),
    "12 one_round": same("one_round", [half_labelled(n) for n in range(300)]),
    "12 best_chance": same("best_chance", list(product([n / 16 for n in range(17)], repeat=3))),
    "12 quickest": same("quickest", [hurry(n) for n in range(300)]),
}
