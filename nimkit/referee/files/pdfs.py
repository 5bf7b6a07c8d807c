"""Write PDFs, and never over one that is somebody's own work."""

from pathlib import Path

from nimkit.core.errors import NimkitError
from nimkit.drawing.pdf import is_ours
from nimkit.referee.files.disk import write_over


def write_pdfs(files: dict[Path, bytes]) -> None:
    """Write them all, or none if one would replace a file that is not just as we wrote it."""
    for path in filter(Path.is_file, files):
        if not is_ours(path.read_bytes()):
            raise NimkitError(
                f"{path} would be lost, for nimkit did not write it or it has been changed since: "
                "choose another name, or delete that file."
            )
    for path, content in files.items():
        write_over(path, content)
