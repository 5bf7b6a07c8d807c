"""Run a tournament's jobs here, or in several processes with joblib.

When a worker ends, joblib does not say which job ended it. So each job keeps a note in a file of
whose code is running, and the jobs that were cut short are run again, one at a time.
"""

import pickle
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from nimkit.referee.pyodide import IN_BROWSER
from nimkit.referee.tournaments.jobs import Job, Outcome

MOST_WORKERS = 8  # by default, since each has its own memory
WORTH_WORKERS = 1.0  # seconds for one job; starting them takes about as long
ENDED = "It ended the Python process that was running it."
Results = Iterator[tuple[Job, Outcome]]


class WorkerLost(Exception):
    """A worker has ended, and no entry can be blamed."""


class Workers:
    """Use it in a `with` block, which leaves no worker running.

    By default files go to workers at once, since one of them may end its process. Functions are
    played here until a job proves slow.
    """

    def __init__(
        self,
        number: int | None,
        has_files: bool,
        is_wanted: Callable[[Job], bool],
        show: Callable[[Job], None],
    ) -> None:
        self._number, self._is_wanted, self._show = number, is_wanted, show
        self._may_share = number != 1 and not IN_BROWSER
        self._is_sharing = self._may_share and (has_files or number is not None)
        self._outcomes: Generator[Outcome | None, None, None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._outcomes:
            from joblib.externals.loky import get_reusable_executor

            with warnings.catch_warnings(action="ignore"):  # that some jobs were not finished
                self._outcomes.close()
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)

    def run(self, jobs: list[Job]) -> Results:
        """The outcomes of the jobs that are still wanted when their turn comes, in order."""
        waiting = list(jobs)
        while waiting and not self._is_sharing:
            if self._is_wanted(job := waiting.pop(0)):
                began = time.monotonic()
                yield job, self._run_here(job)
                self._is_sharing = self._may_share and time.monotonic() - began > WORTH_WORKERS
        suspects = 0  # so many of the jobs at the front must run alone
        while waiting:
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                notes = [Path(folder, str(at)) for at in range(1 if suspects else len(waiting))]
                try:
                    for outcome in self._share_out(waiting[: len(notes)], list(notes)):
                        job, _ = waiting.pop(0), notes.pop(0)
                        self._show(waiting[0] if waiting else job)
                        if self._is_wanted(job):  # one that could not be sent is run here
                            yield job, outcome or self._run_here(job)
                    suspects = max(suspects - 1, 0)
                except BrokenExecutor:
                    running = {at: seat for at, note in enumerate(notes) if (seat := _read(note))}
                    if not running:
                        raise WorkerLost from None
                    if suspects:
                        job = waiting.pop(0)
                        yield job, Outcome(forfeits={job.names[running[0] - 1]: ENDED})
                    suspects = suspects - 1 if suspects else max(running) + 1

    def _run_here(self, job: Job) -> Outcome:
        return job.run(lambda seat: self._show(job))

    def _share_out(self, jobs: list[Job], notes: list[Path]) -> Iterator[Outcome | None]:
        import joblib

        number = self._number or min(joblib.cpu_count(), MOST_WORKERS)
        # With n_jobs=1 joblib would run them here, so it is pre_dispatch that sets the number.
        parallel = joblib.Parallel(
            max(number, 2), return_as="generator", pre_dispatch=number, batch_size=1
        )
        outcomes: Generator[Outcome | None, None, None] = parallel(
            joblib.delayed(_run_there)(_packed(job) if self._is_wanted(job) else b"", note)
            for job, note in zip(jobs, notes, strict=True)
        )
        self._outcomes = outcomes
        return outcomes


def _packed(job: Job) -> bytes:
    """Packed here, so that a job that cannot be sent is not taken for a worker that ended."""
    import cloudpickle

    with suppress(Exception):  # an entry may hold what cannot be sent, such as an open file
        return bytes(cloudpickle.dumps(job))
    return b""


def _run_there(packed: bytes, note: Path) -> Outcome | None:
    try:
        job: Job = pickle.loads(packed)
    except Exception:  # nothing was sent, or it needs a module that only the sender has
        return None
    note.parent.mkdir(parents=True, exist_ok=True)  # on a cluster, this is another machine
    with note.open("wb", buffering=0) as file:

        def running(seat: int) -> None:
            file.seek(0)
            file.write(b"%d" % seat)

        return job.run(running)


def _read(note: Path) -> int:
    return int(note.read_bytes() or 0) if note.exists() else 0
