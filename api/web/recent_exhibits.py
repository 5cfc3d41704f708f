"""The exhibits of the diagnoses that were viewed lately, so that a bundle is read once.

They are in the server's memory alone, and are found only while the bundle's files are untouched.
"""

import logging
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from faultchain.api.http.access import app_state
from faultchain.core.input_files import InputFiles
from faultchain.core.settings import Settings
from faultchain.engine.evidence.exhibits import GONE, Exhibits
from faultchain.engine.store import Record
from faultchain.service.diagnoses import bundle_of
from faultchain.service.exhibits import exhibits_of
from faultchain.service.jobs.runner import Runner

log = logging.getLogger(__name__)

# Nobody waits longer for a page. It is then shown without its exhibits, and the reading goes on.
EXHIBIT_SECONDS = 20.0
# More than a team looks at in a day. Each takes some 30 kB for a plot, whatever its bundle's size.
MOST_KEPT = 100

_NOT_YET = Exhibits(missing="The bundle is still being read. Load this page again in a minute.")
_FAILED = Exhibits(missing="The bundle could not be read again. The server's log says why.")


class _Reading(NamedTuple):
    result: Future[Exhibits]
    awaited_until: float


class RecentExhibits:
    """Reads a diagnosis's bundle in another process, once for all who view its page."""

    def __init__(self, settings: Settings, runner: Runner) -> None:
        self._settings, self._runner = settings, runner
        self._readings: OrderedDict[Hashable, _Reading] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, record: Record) -> Exhibits:
        """What its page shows, or why there is nothing to show."""
        if (bundle := bundle_of(self._settings, record)) is None:
            return GONE
        key = record.diagnosis.id, hash(frozenset(_stamps(bundle.paths)))
        result, deadline = self._reading(key, record, bundle)
        try:
            found = _FAILED if result.exception(deadline - time.monotonic()) else result.result()
        except TimeoutError:
            return _NOT_YET
        if found in (_FAILED, GONE):
            # The cause, such as a full temporary folder, may have passed by the next view.
            with self._lock:
                self._readings.pop(key, None)
        return found

    def _reading(self, key: Hashable, record: Record, bundle: InputFiles) -> _Reading:
        with self._lock:
            if (reading := self._readings.pop(key, None)) is None:
                read = partial(exhibits_of, record.diagnosis, bundle, self._settings)
                result = self._runner.begin_aside(read)
                result.add_done_callback(partial(_log_failure, record.diagnosis.id))
                reading = _Reading(result, time.monotonic() + EXHIBIT_SECONDS)
            self._readings[key] = reading
            if len(self._readings) > MOST_KEPT:
                self._readings.popitem(last=False)
            return reading


def _stamps(paths: Iterable[Path | os.DirEntry[str]]) -> Iterator[Hashable]:
    """One for each file. Unlike the time of modification, that of change cannot be set back."""
    for path in paths:
        with suppress(OSError):
            if not path.is_dir():
                status = path.stat()
                yield os.fspath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
            # As in reading a bundle, a link to a folder is followed only if the user gave it.
            elif isinstance(path, Path) or not path.is_symlink():
                yield from _stamps(list(os.scandir(path)))


def _log_failure(id: str, result: Future[Exhibits]) -> None:
    if not result.cancelled() and (error := result.exception()):
        log.error("A page has no exhibits", exc_info=error, extra={"diagnosis": id})


Recent = Annotated[RecentExhibits, app_state("exhibits")]
