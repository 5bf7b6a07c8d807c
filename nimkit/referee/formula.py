"""Read a conjecture about a number n, typed in Python, in maths or in a few words.

Each clause that we know is rewritten as Python. The result must then be a plain test of n, so
whatever is left over is refused, and nothing is given a meaning by accident.
"""

import ast
import re
import unicodedata
from functools import partial

from nimkit.core.errors import NimkitError, brief

LONGEST = 200  # characters
SIGNS = str.maketrans(
    {"×": "*", "−": "-", "≡": "=", "≢": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "∈": " in "}
)
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
SYNONYMS = {
    r"^(lambda n ?:|return\b|(n is )?losing (when|if)\b)|[.!;]$": "",
    r"^(the )?losing piles are\b": "n is",
    r"\b(the pile|it)\b": "n",
    r"(?<=\bis)n['’]?t\b": " not",
    r"\b(equal|congruent) to\b": "",
    r"\bequals\b": "is",
    r"(?<![=!<>])=(?!=)": "==",
    r"(?<![a-z])mod(ulo)?(?![a-z])": " mod ",
    r"\bthe remainder (?:of n divided|when n is divided) by (\d+)": r"n % \1",
    r"\bn (?:has|leaves) (?:a )?remainder (?:of )?(.+?) when divided by (\d+)": r"n is \1 mod \2",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(NUMBER_WORDS.split())},
    r"\s+": " ",
}
NUMBER, K = r"-?(?:0|[1-9]\d*)", r"(?P<k>[1-9]\d*)"
NEXT = r"(?: ?, ?(?:or |and )?| or | and )"
NUMBERS = rf"(?P<numbers>{NUMBER}(?:{NEXT}{NUMBER})*)"
IS = r"(?: is | ?== ?|(?P<no> is not | ?!= ?))"
# "n is" may be left out, as in "even and not a multiple of 4".
N_IS = rf"(?:n{IS})?(?:an? |any )?"
MULTIPLE = rf"(?:multiples? of|divisible by) {K}"
# Each clause, with the sum that it is about and the values that this may have.
CLAUSES = [
    (rf"{N_IS}{NUMBERS} ?(?P<bracket>\( ?)?mod {K}(?(bracket) ?\))", "n % {k}", "{remainders}"),
    (rf"n ?(?:mod|%) ?{K}{IS}{NUMBERS}", "n % {k}", "{numbers}"),
    (rf"{N_IS}{NUMBERS} more than a {MULTIPLE}", "n % {k}", "{remainders}"),
    (rf"{N_IS}{MULTIPLE}", "n % {k}", "0"),
    (rf"{N_IS}{K} ?\*? ?k", "n % {k}", "0"),
    (rf"{N_IS}{K} ?\*? ?k ?\+ ?{NUMBERS}", "n % {k}", "{remainders}"),
    (rf"{N_IS}even(?: numbers?)?", "n % 2", "0"),
    (rf"{N_IS}odd(?: numbers?)?", "n % 2", "1"),
    (rf"n{IS}{NUMBERS}", "n", "{numbers}"),
    (r"(?<=== \(0\)\) or )0", "n", "0"),  # "a multiple of 4 or 0"; "or 5" would have two meanings
    (rf"^(?={NUMBER}{NEXT}){NUMBERS}$", "n", "{numbers}"),
]
COMPARISONS = {"(?:greater|more|bigger) than": ">", "(?:less|fewer|smaller) than": "<"}
BEGINS = r"(?:^|(?<=\()|(?<=\band )|(?<=\bor )|(?<=\bnot )(?<!is not ))"
ENDS = r"(?= ?(?:$|\)|and\b|or\b))"
# Does the "not" of "n is not even or a multiple of 3" reach the second part? Nobody can tell.
HALF_DENIED = (
    r"\bnot (?:an? )?(?:even|odd|multiple of \d+|divisible by \d+) (?:or|and) (?!\(|n\b|not\b)"
)
SUMS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)


def read_formula(typed: str) -> str:
    """The conjecture as Python, which can only do sums: under Voilà nobody may get to run code.

    >>> read_formula("n ≡ 0 or 2 (mod 7)"), read_formula("Even, and not a multiple of four.")
    ('n % 7 in (0, 2)', 'n % 2 == 0 and (not n % 4 == 0)')
    """
    try:
        test = ast.parse(_as_python(typed), mode="eval").body if len(typed) <= LONGEST else None
    except (SyntaxError, ValueError):
        test = None
    if test is None or not (_is_test(test) or _is_sum_of_n(test)):
        raise NimkitError(
            f"{brief(typed)} cannot be read for sure: write a test of n, such as “n is odd”, "
            "“n is a multiple of 5”, “n > 5 and n < 9” or “n mod 7 is 1 or 3”."
        )
    return ast.unparse(test)


def _as_python(typed: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().translate(SIGNS).split())
    for words, plain in SYNONYMS.items():
        text = re.sub(words, plain, text).strip()
    text = re.sub(r"(?<!\d), (?=and |or )", " ", text)
    if re.search(HALF_DENIED, text):
        return ""
    for pattern, subject, values in CLAUSES:
        text = re.sub(BEGINS + pattern + ENDS, partial(_clause, subject, values), text)
    for words, sign in COMPARISONS.items():
        text = re.sub(rf"{BEGINS}n is {words} ({NUMBER}){ENDS}", rf"n {sign} \1", text)
    return text.replace(" mod ", " % ").replace(" is in ", " in ")


def _clause(subject: str, values: str, found: re.Match[str]) -> str:
    parts = found.groupdict()
    numbers, k = list(map(int, re.findall(NUMBER, parts.get("numbers") or ""))), parts.get("k")
    remainders = [number % int(k or 1) for number in numbers]
    listed = values.format(numbers=str(numbers)[1:-1], remainders=str(remainders)[1:-1])
    signs = ("in", "not in") if "," in listed else ("==", "!=")
    return f"({subject.format(k=k)} {signs[bool(parts.get('no'))]} ({listed}))"


def _is_test(node: ast.expr) -> bool:
    """Is this true or false, and made only of sums that are compared?"""
    match node:
        case ast.BoolOp(values=parts):
            return all(map(_is_test, parts))
        case ast.UnaryOp(op=ast.Not(), operand=inner):
            return _is_test(inner) or _is_sum_of_n(inner)
        case ast.Compare(
            left, [ast.In() | ast.NotIn()], [ast.Tuple(all_of) | ast.List(all_of) | ast.Set(all_of)]
        ):
            return all(map(_is_sum, [left, *all_of]))
        case ast.Compare(left, signs, others):
            plain = not any(isinstance(s, ast.Is | ast.IsNot | ast.In | ast.NotIn) for s in signs)
            return plain and _has_n(node) and all(map(_is_sum, [left, *others]))
    return False


def _is_sum_of_n(node: ast.expr) -> bool:
    return _is_sum(node) and _has_n(node)


def _is_sum(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(op=ast.Mod()) if not _has_n(node):
            return False  # in "n + 1 % 4" and "n == 0 % 4", Python would not do what is meant
        case ast.BinOp(left, sign, right):
            return isinstance(sign, SUMS) and _is_sum(left) and _is_sum(right)
        case ast.UnaryOp(ast.USub() | ast.UAdd(), inner):
            return _is_sum(inner)
        case ast.Constant(value):
            return type(value) is int
    return isinstance(node, ast.Name) and node.id == "n"


def _has_n(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Name) for each in ast.walk(node))
