"""The `nimkit` command: read the arguments, and pass them to the subcommand."""

import argparse
from pathlib import Path

from nimkit.classroom.homework.check_stick import SECONDS, check_stick
from nimkit.commands.console import run
from nimkit.commands.lab import DEFAULT_FOLDER, lab
from nimkit.support.files import read_path

KINDS = ("sticks", "forks", "minimax", "alphabeta")


def main(arguments: list[str] | None = None) -> int:
    """The `nimkit` command."""
    return run(lambda: dispatch(arguments))


def dispatch(arguments: list[str] | None) -> int | None:
    """Run the subcommand that `arguments` name."""
    parser = make_parser()
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    match options.command:
        case "lab":
            return lab(others, instructor=options.instructor)
        case "check-stick":
            names = ("seconds", "own_work", "take", "misere", "least")
            report = check_stick(options.path, **{name: getattr(options, name) for name in names})
            print(report)
            return 0 if report.passed else 1
        case "mark" | "release" | "collect" | "course":
            return for_the_instructor(options)
        case "worksheet":
            worksheet(options)
        case _:
            parser.print_help()
    return 0


def for_the_instructor(options: argparse.Namespace) -> int:
    """Run a command that works on notebooks."""
    from nimkit.commands import instructor  # Jupyter's libraries are slow to load

    match options.command:
        case "mark":
            return instructor.mark(options.downloads, options.into, options.lesson)
        case "collect":
            return instructor.collect(options.folder, options.into)
        case "release":
            instructor.release(options.solved, options.out)
        case "course":
            instructor.course(options.folder)
    return 0


def worksheet(options: argparse.Namespace) -> None:
    """Write a worksheet and its answer key."""
    from nimkit.classroom.worksheets.printing import write_worksheets

    out = options.out or Path(f"{options.kind}.pdf")
    sheet, key = write_worksheets(
        options.kind, out, seed=options.seed, copies=options.copies, paper=options.paper
    )
    print(f"Wrote the worksheet to {sheet} and its answer key to {key}.")


def make_parser() -> argparse.ArgumentParser:
    """Every subcommand with its options."""
    parser = argparse.ArgumentParser(
        prog="nimkit",
        description="Lessons on game strategy. Begin with: nimkit lab",
        epilog="To play in this terminal, run stick or tictactoe.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        # No abbreviations: `--i` may be meant for JupyterLab.
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    # FOLDER is not declared, since argparse would take the 9999 of `--port 9999` for it.
    each = command("lab", "copy the lessons to a folder and open them in JupyterLab")
    each.usage = "nimkit lab [FOLDER] [--instructor] [JupyterLab's options]"
    each.epilog = f"FOLDER is {DEFAULT_FOLDER} by default. No file in it is ever overwritten."
    each.add_argument("--instructor", action="store_true", help="copy the solutions too")

    each = command("check-stick", "check your own stick program, rule by rule")
    each.add_argument("path", metavar="PATH", type=read_path, help="a Python or bash program")
    each.add_argument(
        "--seconds", type=float, default=SECONDS, help="time for one game (default: %(default)s)"
    )
    each.add_argument("--own-work", action="store_true", help="it may not use nimkit")
    each.add_argument("--take", default="1,2,3", help="what may be taken (default: %(default)s)")
    each.add_argument("--misere", action="store_true", help="the last move loses")
    each.add_argument("--least", type=int, default=10, help="the fewest sticks (default: 10)")

    each = command("mark", "mark a class's notebooks, and write feedback and a class page")
    each.add_argument("downloads", metavar="DOWNLOADS", type=read_path, help="a folder or a zip")
    each.add_argument(
        "--into", metavar="COURSE", type=read_path, help="default: course, or here if this is one"
    )
    each.add_argument(
        "--lesson",
        metavar="SOLVED.ipynb",
        type=read_path,
        action="append",
        default=[],
        help="add your own lesson to the course",
    )

    each = command("release", "write the students' version of a solved lesson")
    each.add_argument("solved", metavar="SOLVED.ipynb", type=read_path)
    each.add_argument(
        "--out", metavar="FILE", type=read_path, help="default: SOLVED-students.ipynb"
    )

    each = command("course", "lay out an nbgrader course from the solved lessons")
    each.add_argument("folder", metavar="FOLDER", type=read_path, help="where the course goes")

    each = command("collect", "copy students' notebooks into an nbgrader course")
    each.add_argument("folder", metavar="FOLDER", type=read_path, help="a folder or a zip")
    each.add_argument(
        "--into",
        metavar="COURSE_DIR",
        type=read_path,
        default=".",
        help="default: the current folder",
    )

    each = command("worksheet", "write a worksheet and its answer key as PDFs")
    each.add_argument("kind", metavar="KIND", type=str.lower, choices=KINDS, help=", ".join(KINDS))
    each.add_argument("--seed", metavar="N", type=int, default=1, help="default: 1")
    each.add_argument("--copies", metavar="N", type=int, default=1, help="each differs; default: 1")
    each.add_argument("--out", metavar="FILE", type=read_path, help="default: KIND.pdf")
    each.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    return parser
