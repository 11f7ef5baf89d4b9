"""Makes a PDF off the window's thread. The thread touches nothing of Qt's: the window looks in on it."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from sheetapp.printing.printout import Printout, Progress
from sheetapp.problems import BadInput

LOOK_MS = 20
LONG_SECONDS = 0.4

_THREAD = ThreadPoolExecutor(1, "printing")
_unfinished: list[Future[Printout]] = []


class _Cancelled(Exception):
    pass


@dataclass(slots=True)
class _Job:
    work: Callable[[Progress], Printout]
    done: Callable[[Printout], None]
    refused: Callable[[BadInput], None]
    begun: float = field(default_factory=monotonic)
    progress: tuple[int, int] = (0, 0)
    cancelled: bool = False


def _report(job: _Job, done: int, total: int) -> None:
    if job.cancelled:
        raise _Cancelled
    job.progress = (done, total)


def _submit(job: _Job) -> Future[Printout]:
    """Garbage is not collected meanwhile: whichever thread sets the collector off would destroy Qt's objects."""
    if not _unfinished:
        gc.disable()
        QTimer.singleShot(LOOK_MS, _collect_again)
    _unfinished.append(_THREAD.submit(job.work, partial(_report, job)))
    return _unfinished[-1]


def _collect_again() -> None:
    _unfinished[:] = [future for future in _unfinished if not future.done()]
    if _unfinished:
        QTimer.singleShot(LOOK_MS, _collect_again)
    else:
        gc.enable()


class Worker(QObject):
    stirred = Signal()
    """`busy` or `progress` may be different."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._future: Future[Printout] | None = None
        self._ending: Future[Printout] | None = None
        self._timer = QTimer(self, interval=LOOK_MS)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def progress(self) -> tuple[int, int] | None:
        """None until a job has lasted long enough to be worth a bar."""
        return self._job.progress if self._job and monotonic() - self._job.begun >= LONG_SECONDS else None

    def start(
        self,
        work: Callable[[Progress], Printout],
        done: Callable[[Printout], None],
        refused: Callable[[BadInput], None],
    ) -> None:
        """In place of any job under way. `done` and `refused` are called on the window's thread."""
        self.cancel()
        self._job = _Job(work, done, refused)
        self._future = _submit(self._job)
        self._timer.start()

    def cancel(self) -> None:
        if self._job and self._future:
            self._job.cancelled, self._job = True, None
            if not self._future.cancel():
                self._ending = self._future
            self._timer.stop()
            self.stirred.emit()

    def stop(self) -> None:
        """Cancels, and waits for the card in hand."""
        self.cancel()
        if self._ending:
            wait([self._ending])

    def _look(self) -> None:
        job, future = self._job, self._future
        if not (job and future and future.done()):
            return self.stirred.emit()
        self._job = self._future = None
        self._timer.stop()
        self.stirred.emit()
        try:
            printout = future.result()
        except BadInput as error:
            return job.refused(error)
        return job.done(printout)
