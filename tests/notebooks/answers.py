"""Answers as students might write them (model-written), with words that each must be told.

For each lesson, by the id of its check cell. Just those told RIGHT must earn the marks.
"""

RIGHT = "Right."
BORROWED = "asks nimkit for the answer"

VALUE = """
def value(game, position):
    if game.moves(position) == {{}}:
        return {end}
    best = {best}
    for move, after in game.moves(position).items():
        worth = {sign}value(game, after)
        if {better}:
            best = worth
    return best
"""
PLAIN = {"end": "game.score(position)", "best": "-99", "sign": "-", "better": "worth > best"}
STOP_AT_1 = "        if best >= 1:\n            break\n"
NOT_A_LIST = "not isinstance(position, list)"
MEMO = """
def value(game, position, memory):
    if {look_up}:
        return memory[position]
    moves = game.moves(position)
    if not moves:
        return game.score(position)
    best = max(-value(game, after, {passed}) for after in moves.values())
    {store}
    return best
"""
SOUND = {"look_up": "position in memory", "passed": "memory", "store": "memory[position] = best"}
PAIR = """
def max_value(game, position, alpha, beta):
    if game.moves(position) == {{}}:
        return game.score(position)
    for move, after in game.moves(position).items():
        alpha = max(alpha, min_value(game, after, alpha, {beta}))
        if alpha {cut} beta:
            return beta
    return alpha
def min_value(game, position, alpha, beta):
    if game.moves(position) == {{}}:
        return {sign}game.score(position)
    for move, after in game.moves(position).items():
        beta = min(beta, max_value(game, after, {alpha}, beta))
        if alpha {cut} beta:
            return alpha
    return beta
def my_search(game, position):
    return max_value(game, position, -inf, inf)
"""
CUTS = {"alpha": "alpha", "beta": "beta", "cut": ">=", "sign": "-"}
TRAP = """
def set_a_trap(game, board):
    me, found = game.turn(board), set()
    for cell, after in game.moves(board).items():
        for block in threats(after, me):
            later = place(after, block, game.turn(after))
            if not threats(later, game.turn(after)) and {fork}:
                found.add(cell)
    return found
"""
THRIFTY = """
def thrifty(game, position):
    memory = {{}}
    def search(at, alpha, beta, is_max):
        if (key := {key}) not in memory:
            moves = game.moves(at)
            best = -inf if moves else game.score(at)
            for move in sorted(moves, key=lambda move: (move != 4, move not in (0, 2, 6, 8))):
                best = max(best, -search(moves[move], -beta, -max(alpha, best), not is_max))
                if best >= beta:
                    break
            memory[key] = best
        return memory[key]
    return search(position, -inf, inf, True)
"""
DEPTH_6 = """
def my_search(game, position, alpha=-inf, beta=inf, depth=0):
    if depth > 6:
        return 0
    if not game.moves(position):
        return game.score(position)
    for after in game.moves(position).values():
        alpha = max(alpha, -my_search(game, after, -beta, -alpha, depth + 1))
        if alpha >= beta:
            break
    return alpha
"""
SEARCH = """
def search(game, at, depth, guess):
    if not game.moves(at):
        return {end}
    if depth == 0:
        return guess(game, at)
    return max(-search(game, after, depth - 1, guess) for after in game.moves(at).values())
"""
LEARN = """
def learn(boxes, drawn, won):
    for pile, bead in drawn:
        box = {box}
        if won:
            {reward}
        else:
            {punish}
        if len(box) == 0:
            box.extend({refill})
"""
BY_THE_RULES = {
    "box": "boxes[pile]",
    "reward": "box[:0] = [bead, bead, bead]",
    "punish": "box.remove(bead)",
    "refill": "new_box(pile)",
}
DEEPEN = """
def deepen(game, position, guess, time_is_up):
    depth, moves = 0, game.moves(position)
    while {go_on}:
        depth += 1
        choice = {pick}(moves, key=lambda move: search(game, moves[move], {left}, guess))
    return choice
"""
IN_TURN = {"go_on": "depth == 0 or not time_is_up()", "pick": "min", "left": "depth - 1"}
EVALUATE = """
def evaluate(game, board):
    me, total = {me}, 0
    for line in game.lines:
        marks = set(board[cell] for cell in line) - {{"."}}
        if len(marks) == 1:
            total += 1 if me in marks else -1
    return {result}
"""
PLAYOUT = """
def playout(game, position):
    sign = 1
    while game.moves(position):
        position, sign = {pick}(list(game.moves(position).values())), {turn}sign
    return sign * game.score(position)
"""
ENTRY = "%%writefile $entry_file\n{}\ndef strategy(game, board):\n    return {}"
QUEEN = """
def queen_squares(x, y):
    found = []
    for a in range(x + 1):
        for b in range(y + 1):
            if {test}:
                found.append({square})
    return found
"""
IN_LINE = "(a == x or b == y or x - a == y - b)"
BOARD = """
class MyBoard(MyGame):
    def position_grid(self, position):
        return {grid}
    def move_cells(self, position, move):
        return {cells}
"""
BUTTON = """
def make_button(match, move, show):
    made = widgets.Button(description={text})
    made.on_click({action})
    return made
"""
HOMEWORK = '''
open(program, "w").write("""\\
# Name: A Student
# Course: Games
# Date: 1 March
# Assignment: 1
# Synopsis: The stick game.
print("Welcome to the stick game!")
sticks = 0
while sticks < 10:
    typed = input("How many sticks? ").strip()
    sticks = int(typed) if typed.isdecimal() else 0
turn = ""
while turn != "c" and turn != "u":
    turn = input("Who goes first, c or u? ").strip().lower()
while sticks > 0:
    if turn == "c":
        take = {take}
        print("The computer takes", take)
    else:
        typed = input("How many do you take? ").strip()
        if typed not in ("1", "2", "3"):
            typed = input("Please take 1, 2 or 3: ").strip()
            if typed not in ("1", "2", "3"):
                print("You forfeit.")
                break
        take = int(typed)
    sticks = sticks - take
    print("|" * sticks + " (" + str(sticks) + ")")
    if sticks == 0:
        print("You win!" if turn == "u" else "The computer wins.")
    turn = "c" if turn == "u" else "u"
""")
'''

EXPECTIMAX = """
from fractions import Fraction
@cache
def expectimax(game, at):
    moves, weights = game.moves(at), game.chances(at)
    if not moves:
        return game.score(at)
    mine = {{m: expectimax(game, to) * (1 if {same} else -1) for m, to in moves.items()}}
    return {average} if weights else max(mine.values())
"""
WEIGHED = "sum(weights[m] * mine[m] for m in moves)"
FAIR = {
    "same": "game.turn(to) == game.turn(at)",
    "average": f"Fraction({WEIGHED}) / sum(weights.values())",
}
WORTHS = "worths = {{'take 1': {}, 'roll': {}, 'loaded roll': {}}}"
COST = """
def cost(game, at, move):
    to = game.moves(at)[move]
    return expectimax(game, at) - expectimax(game, to) * (1 if {} else -1)
"""
TEXTBOOK = """
@cache
def expectimax(game, position):
    me = game.turn(position)
    def for_me(at):
        moves, weights = game.moves(at), game.chances(at)
        if not moves:
            return game.score(at) * (1 if game.turn(at) == me else -1)
        if weights:
            return sum(weights[m] * for_me(moves[m]) for m in moves) / sum(weights.values())
        return (max if game.turn(at) == me else min)(for_me(to) for to in moves.values())
    return for_me(position)
"""
HALVING = """
def pile_value(n):
    size = 1
    for pile in range(1, n + 1):
        if pile % 4 == 0:
            size = size / 2
    return size if n % 4 else -size
"""
BY_A_HELPER = """
def look_up(n, game=DiceSticks(99)):
    return expectimax(game, (n, "Blue", False))
def pile_value(n):
    return look_up(n)
"""
BY_A_TABLE = """
def pile_value(n):
    v = [-1, 1, 1, 1]
    for _ in range(n):
        v.append(max(-min(v[-3:]), -sum(v[-4:]) / 4))
    return v[n]
"""
BOTH_PLAYERS = """
def evaluate(game, board):
    total = 0
    for line in game.lines:
        marks = [board[cell] for cell in line if board[cell] != "."]
        if len(set(marks)) == 1:
            total += len(marks) ** 2
    return total / 1000
"""
CENTRE = """
def evaluate(game, board):
    me, total = game.turn(board), 0
    for cell, mark in enumerate(board):
        if mark != ".":
            total += (3 - abs(cell % 7 - 3)) * (1 if mark == me else -1)
    return total / 100
"""
FROM_MINUS_TWO = """
def best_move(game, position):
    best, choice = -2, None
    for move, after in game.moves(position).items():
        if -value(game, after) > best:
            best, choice = -value(game, after), move
    return choice
"""

LABEL_OF = """
def label_of(options):
    for each in options:
        if each == "loss":
            return "win"
    return "{loss}" if {test} else "unknown"
"""
ONE_ROUND = """
def one_round(graph, labels):
    new = {new}
    for position, onward in graph.items():
        if new[position] == "unknown":
            new[position] = label_of([{old}[after] for after in onward])
    return new
"""
QUICKEST = """
def quickest(moves, lost_in):
    return {best}(moves, key=lambda move: lost_in.get(moves[move], {other}))
"""

ANSWERS = {
    "02-work-backwards": {
        "labels-check": [
            ("my_labels = dict(enumerate('lost won wins L W win Losing w'.split()))", RIGHT),
            ("my_labels = dict(enumerate('L W W W L W W W'.split()))", "Look again at pile 3"),
            ("my_labels = {n: n % 3 > 0 for n in range(8)}", "write a word in quotes"),
            ("my_labels = ['loss', 'win', 'win']", "Give a dict"),
        ],
        "is-losing-check": [
            ("def is_losing(n):\n    print(n)\n    return not n % 4", RIGHT),
            (
                "import sys\ndef is_losing(n):\n    print(n, file=sys.stderr)\n"
                "    return n // 4 * 4 == n",
                RIGHT,
            ),
            ("def is_losing(n):\n    return n in [0, 4, 8, 12, 16, 20]", "is_losing(24) gave"),
            (
                "def is_losing(n):\n    if n == 0:\n        return True\n"
                "    raise NotImplementedError",
                "Not yet. is_losing(1) raised",
            ),
            ("def is_losing(n):\n    print(n % 4 == 0)", "gave None"),
            ("def is_losing(n):\n    return str(n % 4 == 0)", "without quotes"),
            ("is_losing = 21 % 4 == 0", "should be a function"),
            ("def is_losing(n):\n    return n in list(range(0, n + 1, 4))", "takes it longer"),
            ("def is_losing(n):\n    return n % 4 == 0 and bool(list(range(10**9)))", "memory"),
            (
                "def is_losing(n):\n    seen = []\n    while True:\n        seen.append([n] * 99)",
                "memory",
            ),
            ("def is_losing(n):\n    return is_losing(n - 4)", "recursion"),
            ("def is_losing(n):\n    return int(input('n? ')) % 4 == 0", "take input() out"),
            (
                "from functools import cache\n@cache\ndef is_losing(n):\n"
                "    return nk.solve(game).value(n) < 0\nis_losing(0)",
                BORROWED,
            ),
        ],
        "my-move-check": [
            ("import random\ndef my_move(n):\n    return n % 4 or random.randint(1, 3)", RIGHT),
            ("def my_move(n):\n    return [t for t in (1, 2, 3) if (n - t) % 4 == 0] or 1", RIGHT),
            ("def my_move(game, n):\n    return {float(n % 4 or 1)}", RIGHT),
            ("def my_move(n):\n    return n % 4", "returned 0"),
            ("def my_move(n):\n    return 1", "Beatable"),
            ("def my_move(n):\n    if n < 4:\n        exit()\n    return n % 4 or 1", "exit()"),
            ("my_move = nk.mod4", BORROWED),
        ],
        "moves-left-check": [
            ("def moves_left(n):\n    return n / 2 if n % 4 == 0 else n // 4 * 2 + 1", RIGHT),
            ("def moves_left(n):\n    return n // 2", "moves_left(1) gave 0"),
        ],
    },
    "03-change-the-rules": {
        "misere-move-check": [
            ("def misere_move(n):\n    return max(1, (n + 3) % 4)", RIGHT),
            ("def misere_move(n):\n    return n % 4 or 1", "Beatable"),
        ],
        "is-losing-check": [
            ("def is_losing(n):\n    return n % 7 in [2, 0]", RIGHT),
            ("def is_losing(n):\n    return n % 7 == 0 or 2", "is_losing(1) gave 2"),
        ],
        "third-heap-check": [
            ("third_heap = {(2, 8): 10, (5, 9): '12', (7, 13): 10, (12, 15): 3}", RIGHT),
            ("third_heap = {(2, 8): 1010, (5, 9): 1100}", "If that is binary, it is right"),
            ("third_heap = {(2, 8): 10, (5, 9): 14, (7, 13): 20, (12, 15): 27}", "pair (5, 9)"),
        ],
        "nim-sum-check": [
            (
                "def nim_sum(heaps):\n    return heaps[0] ^ nim_sum(heaps[1:]) if heaps else 0",
                RIGHT,
            ),
            (
                "def nim_sum(heaps):\n"
                "    return sum(b for b in (1, 2, 4, 8) if sum(h // b for h in heaps) % 2)",
                "gave 2, but the right answer is 18",
            ),
            ("def nim_sum(heaps):\n    return sum(heaps)", "gave 4, but the right answer is 0"),
            ("def nim_sum(heaps):\n    return nk.grundy(nk.Nim(heaps))", BORROWED),
        ],
        "nim-by-hand-check": [
            ("winning_move = [0, 2]", RIGHT),
            ("winning_move = '(0,2)'", "without quotes"),
            ("winning_move = (1, 2)", "your opponent can"),
            ("winning_move = (2, 9, 11)", "Not yet."),
        ],
        "nim-move-check": [
            (
                "def nim_move(heaps):\n    moves = nk.Nim(heaps).moves(heaps)\n"
                "    return [m for m in moves if nim_sum(moves[m]) == 0] or list(moves)",
                RIGHT,
            ),
            ("def nim_move(heaps):\n    heaps[0] -= 1\n    return heaps", "a position is a tuple"),
        ],
    },
    "04-tic-tac-toe-by-rules": {
        "fork-cells-check": [
            ('fork_cells = "5, 4"', RIGHT),
            ("fork_cells = 4", "1 more should be there"),
            ("fork_cells = [0, 4, 5]", "cell 0: it does not belong"),
        ],
        "forks-check": [
            (
                "def forks(board, mark):\n    free = {c for c in range(9) if board[c] == '.'}\n"
                "    return {c for c in free if len(threats(place(board, c, mark), mark)) > 1}",
                RIGHT,
            ),
            (
                "def forks(board, mark):\n    return [c for c in range(9) if board[c] == '.'\n"
                "        and len(nk.threats(game, place(board, c, mark), mark)) >= 2]",
                RIGHT,
            ),
            ("def forks(board, mark):\n    return threats(board, mark)", "the right answer is"),
            ("def forks(board, mark):\n    return nk.forks(game, board, mark)", BORROWED),
        ],
        "careful-block-check": [
            (
                "def careful_block(game, board):\n    theirs = careless_block(game, board)\n"
                "    if len(theirs) < 2:\n        return theirs\n"
                "    me, safe = game.turn(board), set()\n"
                "    for cell, after in game.moves(board).items():\n"
                "        if set(threats(after, me)) - set(theirs):\n"
                "            safe.add(cell)\n    return safe",
                RIGHT,
            ),
            ("careful_block = careless_block", "Beatable"),
            ("def careful_block(game, board):\n    return []", "offers no cell"),
            ("careful_block = nk.rules.block_fork", BORROWED),
        ],
        "set-a-trap-check": [
            ("def set_a_trap(game, board):\n    return [6] * (board == 'X.O......')", "are: none"),
            (TRAP.format(fork="nk.forks(game, later, me)"), RIGHT),
            (TRAP.format(fork="True"), "go threat, block, fork are: "),
            ("def set_a_trap(game, board):\n    return nk.perfect(game, board)", BORROWED),
        ],
    },
    "05-minimax": {
        "by-hand-check": [
            ("move_values = {1: -1.0, 6: '0', 8: '-1'}", RIGHT),
            ("move_values = {1: 'loss', 6: 'draw', 8: 'loss'}", "-1 for a loss"),
            ("move_values = {1: 1, 6: 0, 8: 1}", "Look again at cell 1"),
        ],
        "largest-check": [
            ("def largest(t):\n    return t if type(t) is int else max(map(largest, t))", RIGHT),
            (
                "def largest(t):\n    return t if type(t) is int else max(t)",
                "raised TypeError",
            ),
            ("def largest(tree):\n    return largest(tree)", "endless recursion"),
        ],
        "back-up-check": [
            ("def back_up(tree, max_to_move):\n    return largest(tree)", "answer is 2"),
        ],
        "value-check": [
            (VALUE.format(**PLAIN), RIGHT),
            (
                "memo = {}\ndef value(game, at):\n    if at not in memo:\n"
                "        later = [-value(game, after) for after in game.moves(at).values()]\n"
                "        memo[at] = max(later) if later else game.score(at)\n    return memo[at]",
                "gave",
            ),
            (VALUE.format(**PLAIN | {"sign": ""}), "value(Sticks(1), 1) gave -1"),
            (VALUE.format(**PLAIN | {"best": "-1"}), "gave -1, but the right answer is -"),
            (
                VALUE.format(**PLAIN).replace("    return best", STOP_AT_1 + "    return best"),
                "but the right answer is",
            ),
            (
                VALUE.format(**PLAIN).replace("game.moves(position) == {}", NOT_A_LIST),
                "gave -1, but the right answer is 1.\nThe rules: ",
            ),
            (
                VALUE.format(**PLAIN).replace("move, after in", "after in").replace(".items()", ""),
                "call value with position=1, but that is a move",
            ),
            (VALUE.format(**PLAIN | {"end": "-1"}), "gave"),
            (
                VALUE.format(**PLAIN | {"best": "None", "better": "best"}),
                "gave None, but the right answer is 1",
            ),
            ("def value(game, position):\n    return nk.minimax(game, position).value", BORROWED),
        ],
        "best-move-check": [
            (
                "def best_move(game, position):\n    moves = game.moves(position)\n"
                "    best = value(game, position)\n"
                "    return [move for move in moves if -value(game, moves[move]) == best]",
                RIGHT,
            ),
            ("def best_move(game, position):\n    return value(game, position)", "Broken"),
            (FROM_MINUS_TWO, "Broken. At "),
        ],
        "count-games-check": [
            (
                "def count_games(game, position):\n    later = game.moves(position).values()\n"
                "    return sum(count_games(game, after) for after in later) or 1",
                RIGHT,
            ),
            ("def count_games(game, position):\n    return len(game.moves(position))", "gave 0"),
        ],
    },
    "06-search-less": {
        "skipped-check": [
            ("skipped_leaves = 1, 10, 11", RIGHT),
            ("skipped_leaves = [11, 1]", "1 more should be there"),
        ],
        "alphabeta-check": [
            (PAIR.format(**CUTS), RIGHT),
            (PAIR.format(**CUTS | {"cut": ">"}), RIGHT),
            (PAIR.format(**CUTS | {"sign": ""}), "the value for MAX is"),
            (PAIR.format(**CUTS | {"alpha": "-inf", "beta": "inf"}), "deep cut"),
            (DEPTH_6, "The first leaf is 7 moves from the root"),
            (
                PAIR.format(**CUTS).replace("move, after in", "after in").replace(".items()", ""),
                "is a move",
            ),
            ("my_search = plain_max", "which alpha-beta skips"),
            ("def my_search(game, at):\n    return nk.alphabeta(game, at).value", BORROWED),
        ],
        "order-check": [
            ("my_order = (4, 8, 6, 2, 0)", RIGHT),
            ("my_order = list(range(9))", "The goal is under 8,000"),
            ("my_order = [5, 1, 3, 7, 9]", "each from 0 to 8"),
        ],
        "remember-check": [
            (MEMO.format(**SOUND), RIGHT),
            (MEMO.format(**SOUND).replace("game.score(position)", "-1"), "gave -1, but"),
            (MEMO.format(**SOUND | {"look_up": "memory.get(position)"}), "whatever its value"),
            (MEMO.format(**SOUND | {"look_up": "False"}), "held 15 values, and it had"),
            (MEMO.format(**SOUND | {"passed": "{}"}), "held 1 value, and it had"),
            (MEMO.format(**SOUND | {"store": "pass"}), "`memory` was still empty"),
            (
                "def value(game, position, memory):\n    if position not in memory:\n"
                "        memory[position] = nk.solve(game).value(position)\n"
                "    return memory[position]",
                BORROWED,
            ),
        ],
        "thrifty-check": [
            ("def thrifty(g, at):\n    return my_search(g, at) * (0 in g.moves(at))", "returned 0"),
            (THRIFTY.format(key="(at, alpha, beta)"), RIGHT),
            (THRIFTY.format(key="at"), "thrifty(Graph("),
            (THRIFTY.format(key="(at, is_max, alpha if is_max else beta)"), "thrifty(Graph("),
            (THRIFTY.format(key="(at, is_max, beta if is_max else alpha)"), "thrifty(Graph("),
            ("thrifty = my_search", "calls game.moves 18,297 times"),
            ("def thrifty(game, at):\n    return value(game, at, {})", "alpha-beta skips"),
        ],
    },
    "07-learn-by-losing": {
        "by-hand-check": [
            ("box_for_5 = {3: 3, 2: 1, 1: 6}", RIGHT),
            ("box_for_5 = {1: 4, 2: 1, 3: 3}", "Look again at move 1"),
        ],
        "learn-check": [
            (LEARN.format(**BY_THE_RULES), RIGHT),
            (
                LEARN.format(**BY_THE_RULES | {"box": "list(boxes[pile])"}),
                "Nothing in `boxes` had changed.",
            ),
            (
                LEARN.format(**BY_THE_RULES).replace("if won", "if won == 'True'"),
                "was [1, 3], but it should hold [1, 2, 2, 2, 2, 3].",
            ),
            (LEARN.format(**BY_THE_RULES | {"reward": "box.append([bead] * 3)"}), "[2, 2, 2]]"),
            (LEARN.format(**BY_THE_RULES | {"punish": "box.pop()"}), "should hold [1, 3]"),
            (
                LEARN.format(**BY_THE_RULES | {"punish": "pass"}),
                "should hold [1, 3]. Nothing in `boxes` had",
            ),
            (LEARN.format(**BY_THE_RULES | {"refill": "[]"}), "the box for 5 was []"),
            (LEARN.format(**BY_THE_RULES | {"refill": "[1, 2, 3] * 3"}), "the box for 2 was"),
            (LEARN.format(**BY_THE_RULES) + "        return boxes", "the box for 2 was [1, 2],"),
        ],
        "chance-check": [
            (
                "def chance(box, move):\n    total, found = len(box), 0\n"
                "    while box:\n        found += box.pop() == move\n    return found / total",
                RIGHT,
            ),
            (
                "def chance(box, move):\n    return round(box.count(move) / len(box), 2)",
                "gave 0.67",
            ),
            ("def chance(box, move):\n    return 100 * box.count(move) / len(box)", "gave 50.0"),
        ],
        "favourite-check": [
            (
                "def favourite(n):\n    box = learned.get(n, {1: 1})\n"
                "    return [move for move in box if box[move] == max(box.values())]",
                RIGHT,
            ),
            ("def favourite(n):\n    return n % 4 or 1", "The check set learned["),
            (
                "def favourite(n):\n"
                "    return next((m for m, beads in learned.get(n, {}).items() if beads > 5), 1)",
                "The check set learned[",
            ),
            ("def favourite(n):\n    return max(learned[n])", "Not yet."),
        ],
        "settings-check": [
            ("starting_beads = 1\nreward_for_a_win = 100", RIGHT),
            ("starting_beads = 3\nreward_for_a_win = 3", "The goal is three above 90%"),
            ("starting_beads = 0\nreward_for_a_win = 30", "1 or more"),
        ],
    },
    "08-invent-a-game": {
        "queen-check": [
            (QUEEN.format(test=f"{IN_LINE} and (a, b) != (x, y)", square="[a, b]"), RIGHT),
            (QUEEN.format(test=IN_LINE, square="(a, b)"), "the right answer is [(0, 0)]"),
            (
                QUEEN.format(test=f"{IN_LINE} and (a, b) != (x, y)", square="str((a, b))"),
                "without quotes",
            ),
            (
                QUEEN.format(test=f"{IN_LINE} and (a, b) != (x, y)", square="(a, b)").replace(
                    "return found", "return found or None"
                ),
                "queen_squares(0, 0) gave None",
            ),
            ("def queen_squares(r, c):\n    return list(nk.Queen().moves((r, c)))", BORROWED),
        ],
        "my-game-check": [
            (
                "class MyGame(nk.Game):\n    start = 20\n    def moves(self, n):\n"
                "        return {take: n - take for take in (1, 4)} if n > 0 else {}",
                "A pile may not go below 0",
            ),
            (
                "class MyGame(nk.Game):\n    start = 2\n    def moves(self, n):\n"
                "        return {} if n == 100 else {'add': n + 1, 'square': n * n}",
                "is still going after",
            ),
            (
                "class MyGame(nk.Game):\n    start = 19\n    def moves(self, n):\n"
                "        return {'one': n - 1, 'four': n - 4} if n != 0 else {}",
                "still going after 200 moves, at -",
            ),
            (
                "class MyGame(nk.Game):\n    start = 20\n    def moves(self, n):\n"
                "        return {take: n - take for take in (1, 2) if take <= n}",
                RIGHT,
            ),
            (
                "class MyGame(nk.Game):\n    start = 20\n    def moves(self, n):\n"
                "        return {1: n - 1} if n else {}",
                "no first move is worse",
            ),
            (
                "class MyGame(nk.Game):\n    start = 20\n    def moves(self, n):\n"
                "        return {take: n - take for take in range(3) if take <= n} if n else {}",
                "but this game must always end",
            ),
            (
                "import random\nclass MyGame(nk.Game):\n    start = 30\n    def moves(self, n):\n"
                "        return {1: n - 1, 'roll': n - random.randint(1, 6)} if n > 0 else {}",
                "depend on the position alone",
            ),
        ],
        "my-board-check": [
            (BOARD.format(grid="['|' * position]", cells="[(0, position - move)]"), RIGHT),
            (BOARD.format(grid="'|' * position", cells="(0, position - move)"), RIGHT),
            (BOARD.format(grid="['|' * position]", cells="[(0, position)]"), "not a cell of"),
            (BOARD.format(grid="['|' * position]", cells="[(0, 0)]"), "a cell to itself"),
            (BOARD.format(grid="['|' * 19]", cells="[(0, move)]"), "the same grid"),
            (BOARD.format(grid="position", cells="[]"), "return a list of rows"),
            (BOARD.format(grid="print(position)", cells="[]"), "return a list of rows"),
            (BOARD.format(grid="['|' * coins]", cells="[]"), "position_grid(19)"),
            (BOARD.format(grid="['|'] * position", cells="[(0, 5)]"), "19 rows and 1 column"),
            (BOARD.format(grid="['| ' * position]", cells="[(0, 5)]"), "a space or None"),
            (BOARD.format(grid="['|' * 50]", cells="[]"), "over several rows"),
            (BOARD.format(grid="[]", cells="[]").replace("_grid", "_gird"), "how you spelt it"),
        ],
        "button-check": [
            (
                BUTTON.format(text="str(move)", action="lambda _: show(match=match.after(move))"),
                RIGHT,
            ),
            (
                BUTTON.format(text="str(move)", action="lambda _: show(last)").replace(
                    "    made =", "    global last\n    last = match.after(move)\n    made ="
                ),
                "once another had been made",
            ),
            (BUTTON.format(text="str(move)", action="lambda _: show(match.after(move))"), RIGHT),
            (BUTTON.format(text="'move'", action="lambda _: show(match.after(move))"), "'move'"),
            (BUTTON.format(text="str(move)", action="show(match.after(move))"), "before the"),
            (BUTTON.format(text="str(move)", action="lambda _: show(match)"), "match.after"),
            (BUTTON.format(text="str(move)", action="lambda _: None"), "did not call show"),
            (BUTTON.format(text="str(move)", action="lambda _: show(matsh)"), "matsh"),
        ],
    },
    "09-add-games": {
        "pairs-check": [
            ("winning_pair, losing_pair = [5, 7], '2, 2'", RIGHT),
            ("winning_pair, losing_pair = (12, 20), (2, 2)", "Not yet."),  # the comment's example
            ("winning_pair, losing_pair = (1, 2), (12, 20)", "Not yet."),
            ("winning_pair, losing_pair = (1, 4), (2, 2)", "a pile of 4 is losing on its own"),
            ("winning_pair, losing_pair = (1, 2), (2, 3)", "2 and 3 are not losing"),
            ("winning_pair, losing_pair = (1, 2), ...", "losing_pair has no answer yet"),
        ],
        "mex-check": [
            ("def mex(ns):\n    return min(set(range(len(ns) + 1)) - set(ns))", RIGHT),
            ("def mex(ns):\n    return 1.0 * min({*range(999)} - {*ns})", "Use ints"),
            (
                "def mex(ns):\n    return next(n for n, x in enumerate([*set(ns), -1]) if n != x)",
                "but the right answer is",
            ),
            ("def mex(numbers):\n    return max(numbers) + 1", "gave 4, but the right answer is 2"),
        ],
        "grundy-check": [
            (
                "def grundy(game, position):\n    return mex(game.moves(position).values())",
                "gave 0",
            ),
            ("def grundy(game, position):\n    return nk.grundy(game, position)", BORROWED),
        ],
        "kayles-values-check": [
            ("def kayles_values(n):\n    return list(range(n + 1))", "[0, 1, 2, 3, 1]"),
        ],
        "kayles-move-check": [
            ("def kayles_move(game, pins):\n    return (pins.index('I'), 1)", "Beatable"),
        ],
    },
    "10-too-big-to-solve": {
        "evaluate-check": [
            (EVALUATE.format(me="game.turn(board)", result="total / 70"), RIGHT),
            (EVALUATE.format(me="game.turn(board)", result="total"), "strictly between −1 and 1"),
            (EVALUATE.format(me="game.turn(board)", result="total / 2.5"), "Dividing every total"),
            ("def evaluate(game, board):\n    total = 0", "gave None: return a number"),
            (EVALUATE.format(me="'X'", result="total / 70"), "where O is to move"),
            (EVALUATE.format(me="game.turn(board)", result="-total / 70"), "where X is to move"),
            (BOTH_PLAYERS, "higher 0 times, and lower 0"),
            (CENTRE, RIGHT),
            (
                EVALUATE.format(me="game.turn(board)", result="total / 70 * (me == 'X')"),
                "boards with O to move",
            ),
            ("def evaluate(game, board):\n    return 0", "gave 0 for all"),
            ("def evaluate(game, board):\n    return game.estimate(board)", BORROWED),
        ],
        "playout-check": [
            (PLAYOUT.format(pick="random.choice", turn="-"), RIGHT),
            (PLAYOUT.format(pick="random.choice", turn=""), "the right answer is 1"),
            (
                "def playout(game, at):\n"
                "    later = [-playout(game, after) for after in game.moves(at).values()]\n"
                "    return random.choice(later) if later else game.score(at)",
                "but a playout plays one",
            ),
            (
                PLAYOUT.format(pick="random.choice", turn="-").replace(
                    "sign = 1", "sign, early = 1, game.score(position)"
                ),
                "Only a finished game has a score",
            ),
            (PLAYOUT.format(pick="min", turn="-"), "but random play does not"),
        ],
        "entry-file-check": [
            (ENTRY.format("", "monte_carlo(game, board, 5)"), "uses monte_carlo, but"),
            (ENTRY.format("", "3"), "Not yet."),
            (ENTRY.format("import nimkit as nk", "nk.lookahead(2)(game, board)"), BORROWED),
            (
                ENTRY.format("import time", "time.sleep(0.35) or list(game.moves(board))"),
                "s a move",
            ),
        ],
        "search-check": [
            (SEARCH.format(end="game.score(at)"), RIGHT),
            (SEARCH.format(end="-1"), "gave -1, but"),
            (
                "def search(game, at, depth, guess):\n    return guess(game, at)",
                "0, estimate) gave",
            ),
        ],
        "deepen-check": [
            (DEEPEN.format(**IN_TURN), RIGHT),
            (DEEPEN.format(**IN_TURN | {"pick": "max"}), "the best move at depth 1 is"),
            (DEEPEN.format(**IN_TURN | {"left": "depth"}), "count your own move as the first"),
            (DEEPEN.format(**IN_TURN | {"left": "0"}), "no guess beyond depth 1"),
            (
                DEEPEN.format(**IN_TURN | {"go_on": "depth < 4"}),
                "time was up by the end of depth 1",
            ),
            (DEEPEN.format(**IN_TURN | {"go_on": "not time_is_up()"}), "Search depth 1 even so"),
            (
                DEEPEN.format(**IN_TURN | {"go_on": "depth == 0 or not time_is_up"}),
                "never called time_is_up().",
            ),
            (
                DEEPEN.format(**IN_TURN).replace(
                    "return choice", "return guess(game, moves[choice])"
                ),
                "which is not a legal move",
            ),
        ],
    },
    "11-roll-the-dice": {
        "worths-check": [
            (WORTHS.format("-1 / 2", "'-1/4'", "1 / 8"), RIGHT),
            (WORTHS.format(0.5, 0.25, -0.125), "Look again at move take 1"),
            (WORTHS.format(-0.5, -0.25, 0.25), "Look again at move loaded roll"),
        ],
        "expectimax-check": [
            (EXPECTIMAX.format(**FAIR), RIGHT),
            (EXPECTIMAX.format(**FAIR | {"same": "False"}), "still your turn while the die"),
            (EXPECTIMAX.format(**FAIR | {"average": WEIGHED}), "the right answer is -0.5"),
            (
                EXPECTIMAX.format(**FAIR | {"average": "sum(mine.values()) / len(mine)"}),
                "have the weights 3, 1, 1",
            ),
            (EXPECTIMAX.format(**FAIR | {"same": "m == 'roll'"}), "moves again"),
            (
                EXPECTIMAX.format(
                    **FAIR | {"average": f"Fraction({WEIGHED}, sum(weights.values()))"}
                ),
                RIGHT,
            ),
            (TEXTBOOK, RIGHT),
            ("def expectimax(game, at):\n    return nk.solve(game).value(at)", BORROWED),
        ],
        "pile-value-check": [
            ("def pile_value(n):\n    return (1 if n % 4 else -1) / 2 ** (n // 4)", RIGHT),
            (HALVING, RIGHT),
            (
                "def pile_value(n):\n    return pile_value(n - 4) / 2 if n > 3 else 1 if n else -1",
                RIGHT,
            ),
            (BY_A_HELPER, "a formula needs only a few"),
            (BY_A_TABLE, "a formula needs only a few"),
            ("def pile_value(n):\n    return 1 if n % 4 else -1", "the right answer is -0.5"),
            ("def pile_value(n):\n    return (1 if n % 4 else -1) / (1 + n // 4)", "pile_value(8)"),
        ],
        "cost-check": [
            (COST.format(FAIR["same"]), RIGHT),
            (COST.format("False"), "'roll') gave -1"),
            (COST.format("move == 'roll'"), "moves again"),
        ],
    },
    "12-go-round-in-circles": {
        "by-hand-check": [
            ('by_hand = dict(zip("ABCDEF", ["lost", "Win", "L", "tie", "draw", "won"]))', RIGHT),
            ('by_hand = dict(zip("ABCDEF", "LDDDDD"))', "position B"),
            ('by_hand = dict(zip("ABCDEF", "LWLWLW"))', "position D"),
        ],
        "label-of-check": [
            (LABEL_OF.format(test='all(each == "win" for each in options)', loss="loss"), RIGHT),
            (LABEL_OF.format(test='"win" in options', loss="loss"), "label_of([]) gave 'unknown'"),
            (LABEL_OF.format(test="True", loss="loss"), "the right answer is 'unknown'"),
            (LABEL_OF.format(test='"unknown" not in options', loss="lost"), "spell each label"),
        ],
        "one-round-check": [
            (ONE_ROUND.format(new="dict(labels)", old="labels"), RIGHT),
            (ONE_ROUND.format(new="labels", old="labels"), "changed the `labels`"),
            (ONE_ROUND.format(new="dict(labels)", old="new"), "the right answer is"),
            (ONE_ROUND.format(new="{}", old="labels"), "KeyError"),
        ],
        "best-chance-check": [
            ("def best_chance(h, t, hold):\n    return max(h / 2 + (1 - t) / 2, 1 - hold)", RIGHT),
            ("def best_chance(h, t, hold):\n    return max((h + t) / 2, hold)", "gave 0.4375"),
            ("def best_chance(h, t, hold):\n    return max(h, 1 - t, 1 - hold)", "is 0.8125"),
        ],
        "quickest-check": [
            (QUICKEST.format(best="min", other=99), RIGHT),
            (QUICKEST.format(best="max", other=-1), "the right answer is"),
            (QUICKEST.format(best="min", other=0), "the right answer is"),
        ],
    },
    "homework-stick-game": {
        "program-check": [
            (HOMEWORK.format(take="max(1, sticks % 4)"), RIGHT),
            (HOMEWORK.format(take="1"), "Not yet."),
        ],
    },
}
