"""Two small games with dice, on which a search must ask whose turn it is."""

from nimkit.core.game import Game

Place = tuple[int, str, bool]  # the pile, whose turn it is, and whether the die is rolling
OTHER = {"Blue": "Red", "Red": "Blue"}


class DiceSticks(Game):
    """Lesson 11's game. Unlike a `NumberTree`, it hands the turn over after a roll, not before."""

    def __init__(self, pile: int) -> None:
        self.start = (pile, "Blue", False)

    def turn(self, position: Place) -> str:
        return position[1]

    def chances(self, position: Place) -> dict[int, int] | None:
        return {1: 1, 2: 1, 3: 1, 4: 1} if position[2] else None

    def moves(self, position: Place) -> dict[int | str, Place]:
        pile, me, rolling = position
        takes = range(1, min(pile, 4 if rolling else 3) + 1)
        moves: dict[int | str, Place] = {take: (pile - take, OTHER[me], False) for take in takes}
        return moves | {"roll": (pile, me, True)} if pile >= 4 and not rolling else moves

    def rules_in_words(self) -> str:
        return (
            "Take 1, 2 or 3 sticks, or roll a die with four faces and take that many. "
            "It is still your turn while the die rolls, and your opponent's after that."
        )


class LoadedSticks(DiceSticks):
    """With extra turns, and weights whose total is no power of two, so that rounding shows."""

    def chances(self, position: Place) -> dict[int, int] | None:
        return {1: 3, 2: 1, 3: 1, 4: 2} if position[2] else None

    def moves(self, position: Place) -> dict[int | str, Place]:
        pile, me, _ = position
        return super().moves(position) | ({3: (pile - 3, me, False)} if pile > 5 else {})

    def rules_in_words(self) -> str:
        return (
            "Take 1, 2 or 3 sticks, or roll a die whose faces 1 to 4 have the weights 3, 1, 1 and "
            "2. Whoever takes 3 from a pile of more than 5 moves again."
        )


def dice_places(*kinds: type[DiceSticks]) -> list[tuple[Game, Place]]:
    return [
        (kind(pile), (pile, me, rolling))
        for kind in kinds
        for pile in range(9)
        for me, rolling in (("Blue", False), ("Red", False), ("Blue", True))
        if pile >= 4 or not rolling
    ]
