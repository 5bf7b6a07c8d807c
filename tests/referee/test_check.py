import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimkit as nk
from tests.example_games import random_games, reachable, textbook

BOARD = nk.TicTacToe()


def well_known_bot(game, board):
    first_free = next(cell for cell in (4, 6, 8, 0, 2, 1, 3, 5, 7) if board[cell] == ".")
    return nk.rules.win(game, board) or nk.rules.block(game, board) or first_free


def every_game(game, table, position, its_turn):
    """The length of each game that the strategy may play, and its result for the strategy."""
    moves = game.moves(position)
    if not moves:
        yield 0, game.score(position) * (1 if its_turn else -1)
    for move in set(table[position]) if moves and its_turn else moves:
        for length, result in every_game(game, table, moves[move], not its_turn):
            yield length + 1, result


@st.composite
def games_with_strategies(draw):
    game = draw(random_games() | st.sampled_from([nk.Sticks(8), nk.TicTacToe((2, 3), 3)]))
    chance, tables = random.Random(draw(st.integers())), [{}, {}]
    care, best_moves = draw(st.sampled_from([0, 0.9, 1])), nk.solve(game).best_moves
    for position in filter(game.moves, reachable(game)):
        for table in tables:
            pool = best_moves(position) if chance.random() < care else list(game.moves(position))
            table[position] = chance.choices(pool, k=chance.randint(1, 3))
    return game, tables


@given(games_with_strategies())
def test_verdicts_agree_with_brute_force(generated):
    game, (table, _) = generated
    plain = textbook(game)
    wrong = {
        position: bad
        for position, offered in table.items()
        if (
            bad := [
                m
                for m, to in game.moves(position).items()
                if m in offered and -plain(to)[0] < plain(position)[0]
            ]
        )
    }
    defeats = [
        (length, seat)
        for seat, sign in ((1, 1), (2, -1))
        for length, result in every_game(game, table, game.start, seat == 1)
        if result < sign * plain(game.start)[0]
    ]
    report = nk.check(game, lambda position: table[position])
    assert report.verdict == ("beatable" if defeats else "sound" if wrong else "perfect")
    assert {m.position: m.played for m in report.mistakes} == {
        p: bad[0] for p, bad in wrong.items()
    }
    assert all(m.better == nk.solve(game).best_moves(m.position) for m in report.mistakes)
    assert report.verdict.capitalize() in report._repr_html_()
    if defeats:
        match = report.counterexample
        assert len(match.moves) == min(defeats)[0]
        assert (len(match.moves), report.seat) in defeats
        its_moves = list(zip(match.positions, match.moves, strict=False))[report.seat - 1 :: 2]
        assert all(move in table[position] for position, move in its_moves)
    else:
        assert (report.counterexample, report.seat) == (None, None)


@given(games_with_strategies())
def test_odds_agree_with_brute_force(generated):
    game, tables = generated

    def chances(position, turn):
        if not (moves := game.moves(position)):
            score = game.score(position) * (-1) ** turn
            return [score > 0, score == 0, score < 0]
        each = [chances(moves[move], 1 - turn) for move in tables[turn][position]]
        return [Fraction(sum(column), len(each)) for column in zip(*each, strict=True)]

    found = nk.odds(game, lambda p: tables[0][p], lambda p: tables[1][p])
    assert list(found) == chances(game.start, 0)


def test_published_odds_of_random_play():
    found = nk.odds(BOARD, nk.random_move, nk.random_move)
    assert found == (Fraction(737, 1260), Fraction(160, 1260), Fraction(363, 1260))


@pytest.mark.parametrize(
    ("game", "strategy", "verdict"),
    [
        (nk.Sticks(21), nk.mod4, "perfect"),
        (nk.Sticks(21, misere=True), nk.mod4, "beatable"),
        (BOARD, nk.newell_simon, "sound"),
        (BOARD, nk.newell_simon.without(4), "beatable"),
        (BOARD, well_known_bot, "beatable"),
    ],
)
def test_known_verdicts(game, strategy, verdict):
    assert nk.check(game, strategy).verdict == verdict


def test_the_report_tells_the_game_and_play_takes_it_up():
    report = nk.check(BOARD, well_known_bot)
    told = str(report)
    assert "Playing second, well_known_bot loses" in told
    assert "4. well_known_bot played cell 6  <- mistake" in told and "X../" not in told
    assert "Playing cell 1, 2, 7 or 8 would have been right" in told
    assert f"{len(report.mistakes)} of 4,520 positions" in told
    code = next(line for line in told.splitlines() if line.startswith("nk.play"))
    assert eval(code).match.moves == report.counterexample.moves[:4]
    assert nk.play(report.counterexample, well_known_bot).match == report.counterexample


def test_slow_winning_is_a_remark():
    solution = nk.solve(BOARD)
    report = nk.check(BOARD, solution.best_moves)
    assert (report.verdict, report.mistakes) == ("perfect", [])
    assert "more slowly" in str(report)
    assert "more slowly" not in str(nk.check(BOARD, nk.perfect))


@pytest.mark.parametrize("dice", [random, random.Random(1)])
def test_own_dice_are_noticed(dice):
    def roller(n):
        return n % 4 or dice.choice([1, 2, 3])

    assert "only a sample. For a full check, return a list" in str(nk.check(nk.Sticks(), roller))
    with pytest.raises(ValueError, match="roller chooses at random"):
        nk.odds(nk.Sticks(), nk.random_move, roller)


@pytest.mark.parametrize(
    "game", [nk.Sticks(10**9), nk.TicTacToe(4), nk.Nim(999, 999, 999)], ids=repr
)
def test_a_huge_game_is_refused_before_any_work(game, monkeypatch):
    monkeypatch.setattr("nimkit.core.solver.backwards.work_backwards", None)
    with pytest.raises(nk.TooBig, match="limit="):
        nk.check(game, nk.random_move)


def test_a_seed_fixes_a_game_whatever_the_order_of_the_offer():
    games = [nk.play_out(BOARD, nk.random_move, nk.random_move, seed=s).moves for s in (1, 1, 2)]
    assert games[0] == games[1] != games[2]

    def backwards(game, board):
        return list(game.moves(board))[::-1]

    assert nk.play_out(BOARD, backwards, backwards, seed=1).moves == games[0]
