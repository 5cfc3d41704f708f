import gzip
import tracemalloc

import pytest

from faultchain.core.errors import InputError
from faultchain.formats.topology import files

LIMIT = 2**24


@pytest.fixture
def packed(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", LIMIT)
    return tmp_path / "edges.csv.gz"


def test_a_gzipped_file_at_the_limit_is_read_whole(packed):
    packed.write_bytes(gzip.compress(b"a" * LIMIT))
    assert files.File(packed).data == b"a" * LIMIT


def test_a_gzipped_file_past_the_limit_is_refused_without_being_held(packed):
    packed.write_bytes(gzip.compress(b"a" * (LIMIT + 1)))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"It is larger than 1 GB\. Import it in parts\."):
            files.File(packed)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < LIMIT / 4
