"""Make small changes to a program, one at a time.

mutmut and Cosmic Ray change a package's files and run its test suite. Here the program is a few
lines of a notebook's cell or a bash script, and the judge is a function, so `ast` and `re` do it.
"""

import ast
import re
from copy import deepcopy

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.BitOr, ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
NAMES = {"max": ["min"], "min": ["max"], "inf": ["1", "0", "10"], "alpha": ["beta"]}
NAMES |= {"beta": ["alpha"], "me": ["them"], "them": ["me"], "row": ["column"], "left": ["right"]}
WORDS = {"X": "O", "O": "X", "c": "u", "u": "c", "win": "loss", "loss": "win", "|": "I", ".": "X"}
WORDS |= {"1": "0", "2": "4", "3": "4"}


def expression(code):
    return ast.parse(code, mode="eval").body


def changed(node, **fields):
    copy = deepcopy(node)
    vars(copy).update(fields)
    return copy


def replacements(node):
    """What may stand in a node's place."""
    match node:
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in OPERATORS.get(type(op), ()))
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), ()))
            yield from getattr(node, "values", ())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=int() as number):
            yield from (expression(str(number + step)) for step in (1, -1))
        case ast.Constant(value=str() as word) if word in WORDS:
            yield ast.Constant(WORDS[word])
        case ast.Name(id=name, ctx=ast.Load()):
            yield from map(expression, NAMES.get(name, ()))
        case ast.Call():
            yield from map(expression, ("0", "1", "-1"))
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(each)) for each in (True, False))
        case ast.While():
            yield ast.If(node.test, node.body, [])
        case ast.For(iter=items):
            for bound in ("[1:]", "[:-1]", "[:3]"):
                yield changed(node, iter=expression(f"list({ast.unparse(items)}){bound}"))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Return):
        yield ast.Pass()


def python_mutants(source, lines=None):
    """Each (line number, changed program), for changes on `lines`. Comments at the top are kept."""
    tree, found = ast.parse(source), {}
    header = re.match(r"(#.*\n)*", source)[0]
    for parent in list(ast.walk(tree)):
        for name, value in ast.iter_fields(parent):
            holder, keys = (value, range(len(value))) if isinstance(value, list) else (None, [name])
            holder = vars(parent) if holder is None else holder
            for key in keys:
                node = holder[key]
                if not hasattr(node, "lineno") or (lines and node.lineno not in lines):
                    continue
                if isinstance(parent, ast.Expr):  # a call for its effect is dropped as a statement
                    continue
                for holder[key] in replacements(node):
                    found.setdefault(header + ast.unparse(tree) + "\n", node.lineno)
                holder[key] = node
    found.pop(header + ast.unparse(tree) + "\n", None)
    return [(line, code) for code, line in found.items() if compiles(code)]


def compiles(code):
    try:
        return bool(compile(code, "mutant", "exec"))
    except SyntaxError:  # such as a `break` whose loop has become an `if`
        return False


BASH = [
    (r"-gt", ["-ge", "-lt"]),
    (r"-ge", ["-gt", "-le"]),
    (r"-eq", ["-ne", "-ge"]),
    (r" != ", [" == "]),
    (r" = ", [" != ", "="]),
    (r" < ", [" <= "]),
    (r" - ", [" + "]),
    (r" % ", [" / "]),
    (r"&&", ["||"]),
    (r"(?<=[ =])[cu]\b", ["c", "u"]),
    (r"\[123\]", ["[12]", "[0123]", "[1234]", "[123]*"]),
    (r"\buntil\b", ["while"]),
    (r"(?<=[ =])\d+(?=[ ;)]|$)", lambda n: [str(int(n) + 1), str(int(n) - 1)]),
    (r"(?<=last=)\w+", ["user", "computer"]),
    (r"\$\(\(.*\)\)", ["1"]),
    (r"\bexit \d", [":"]),
    (r"^ *(show|echo .*|read .*|\w+=.*|\[.*)$", [":"]),
]


def bash_mutants(source):
    """The same for a script. Comments and quoted words are left alone."""
    lines, found = source.splitlines(), {}
    for number, line in enumerate(lines):
        quoted = [each.span() for each in re.finditer(r'"[^"$]*"|^#.*', line)]
        for pattern, others in BASH:
            for hit in re.finditer(pattern, line):
                if any(start <= hit.start() < end for start, end in quoted):
                    continue
                for other in others(hit[0]) if callable(others) else others:
                    new = line[: hit.start()] + other + line[hit.end() :]
                    code = "\n".join([*lines[:number], new, *lines[number + 1 :], ""])
                    found.setdefault(code, number + 1)
    found.pop(source, None)
    return [(line, code) for code, line in found.items()]
