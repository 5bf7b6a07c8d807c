"""The `nimkit` command: read the arguments, and pass them to the subcommand."""

import argparse
from typing import Any

from nimkit.classroom.homework.check_stick import SECONDS, check_stick
from nimkit.commands.console import run
from nimkit.commands.lab import DEFAULT_FOLDER, lab
from nimkit.commands.playroom import playroom
from nimkit.referee.files.disk import read_path

KINDS = ("sticks", "playroom", "forks", "minimax", "alphabeta", "expectimax")


def main(arguments: list[str] | None = None) -> int:
    return run(lambda: dispatch(arguments))


def dispatch(arguments: list[str] | None) -> int | None:
    """Call the function that has the subcommand's name, with its options as arguments."""
    parser = make_parser()
    parsed, others = parser.parse_known_args(arguments)
    options = vars(parsed)
    command = options.pop("command")
    if command == "lab":
        return lab(others, **options)
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if command == "check-stick":
        print(report := check_stick(**options))
        return 0 if report.passed else 1
    if command == "playroom":
        return playroom(**options)
    if command:
        from nimkit.commands import instructor  # Jupyter's libraries are slow to load

        code: int | None = getattr(instructor, command)(**options)
        return code
    parser.print_help()
    return 0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nimkit",
        description="Lessons on game strategy. Begin with: nimkit lab",
        epilog="To play in this terminal, run stick or tictactoe.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        # No abbreviations: `--i` may be meant for JupyterLab.
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    def path(to: argparse.ArgumentParser, name: str, shown: str, about: str, **more: Any) -> None:
        to.add_argument(name, metavar=shown, type=read_path, help=about, **more)

    # FOLDER is not declared, since argparse would take the 9999 of `--port 9999` for it.
    each = command("lab", "copy the lessons to a folder and open them in JupyterLab")
    each.usage = "nimkit lab [FOLDER] [--instructor] [JupyterLab's options]"
    each.epilog = f"FOLDER is {DEFAULT_FOLDER} by default. No file in it is ever overwritten."
    each.add_argument("--instructor", action="store_true", help="copy the solutions too")

    each = command("playroom", "serve a page of games for children, with no code to see")
    each.add_argument("--share", action="store_true", help="let tablets on your network reach it")
    each.add_argument("--port", metavar="N", type=int, default=8866, help="default: %(default)s")

    each = command("check-stick", "check your own stick program, rule by rule")
    path(each, "path", "PATH", "a Python or bash program")
    each.add_argument(
        "--seconds", type=float, default=SECONDS, help="time for one game (default: %(default)s)"
    )
    each.add_argument("--own-work", action="store_true", help="it may not use nimkit")
    each.add_argument("--take", default="1,2,3", help="what may be taken (default: %(default)s)")
    each.add_argument("--misere", action="store_true", help="the last move loses")
    each.add_argument("--least", type=int, default=10, help="the fewest sticks (default: 10)")
    each.add_argument("--skip", default="", help="rules to leave out, as in 1,2 or header,greeting")

    each = command("mark", "mark a class's notebooks, and write feedback and a class page")
    path(each, "downloads", "DOWNLOADS", "a folder or a zip")
    path(each, "--into", "COURSE", "default: course, or here if this is one")
    path(each, "--lesson", "SOLVED.ipynb", "add your own lesson to the course", action="append")
    path(each, "--class-list", "EXPORT.csv", "from Canvas or Moodle; the marks go to upload.csv")

    each = command("release", "write the students' version of a solved lesson")
    path(each, "solved", "SOLVED.ipynb", "the lesson with its solutions")
    path(each, "--out", "FILE", "default: SOLVED-students.ipynb")

    each = command("site", "build a web site where the lessons run in the student's browser")
    path(each, "folder", "FOLDER", "a new folder, or one that this command made")
    path(each, "--lesson", "PATH", "add your own notebook, file or folder", action="append")
    path(each, "--pyodide", "FOLDER", "serve this unpacked Pyodide from the site itself")

    each = command("course", "lay out an nbgrader course from the solved lessons")
    path(each, "folder", "FOLDER", "where the course goes")

    each = command("collect", "copy students' notebooks into an nbgrader course")
    path(each, "heap", "FOLDER", "a folder or a zip")
    path(each, "--into", "COURSE_DIR", "default: the current folder", default=".")

    each = command("worksheet", "write a worksheet and its answer key as PDFs")
    each.add_argument("kind", metavar="KIND", type=str.lower, choices=KINDS, help=", ".join(KINDS))
    each.add_argument("--seed", metavar="N", type=int, default=1, help="default: 1")
    each.add_argument("--copies", metavar="N", type=int, default=1, help="each differs; default: 1")
    path(each, "--out", "FILE", "default: KIND.pdf")
    each.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    return parser
