import gzip
from datetime import timedelta

from faultchain.telemetry.sources.files import MOST_BYTES, Files
from faultchain.telemetry.sources.source import DAY
from tests.telemetry.sources.asked import END, MINUTE, ONSET, about


def line(time, text):
    return f"{time:%Y-%m-%d %H:%M:%S.%f} ERROR {text}\n"


def read(folder, **changes):
    reading = Files(logs={"orders": f"{folder}/*"}).fetch(about("orders", **changes))
    return reading, b"".join(reading.files.values()).decode()


def test_only_the_windows_are_kept_and_a_record_keeps_its_stack(tmp_path):
    wanted = line(ONSET - DAY, "yesterday") + line(ONSET, "boom") + "\tat Shop.buy(Shop.java:1)\n"
    (tmp_path / "a.log").write_text(line(ONSET - 2 * DAY, "old") + wanted + line(END + MINUTE, "x"))
    reading, text = read(tmp_path)
    assert (text, list(reading.files), reading.gaps) == (wanted, ["logs/orders.0-a.log"], [])


def test_times_without_a_zone_are_in_the_configured_one(tmp_path):
    (tmp_path / "a.log").write_text(line(ONSET + timedelta(hours=8), "boom"))
    assert "boom" in read(tmp_path, zone="Asia/Shanghai")[1]


def test_rotated_files_are_read_and_a_link_is_not_read_twice(tmp_path):
    (tmp_path / "a.log.1.gz").write_bytes(gzip.compress(line(ONSET, "first").encode()))
    (tmp_path / "a.log").write_text(line(END, "second"))
    (tmp_path / "current").symlink_to("a.log")
    assert sorted(read(tmp_path)[1].splitlines(True)) == [line(ONSET, "first"), line(END, "second")]


def test_a_log_in_utf_16_is_read(tmp_path):
    (tmp_path / "a.log").write_text(line(ONSET, "Zürich"), encoding="utf-16")
    (tmp_path / "b.log.gz").write_bytes(gzip.compress(line(END, "北京").encode("utf-16")))
    reading, text = read(tmp_path)
    assert (text, reading.gaps) == (line(ONSET, "Zürich") + line(END, "北京"), [])


def test_a_large_file_is_read_around_the_onset(tmp_path):
    padding, count = "x" * 2000, 3 * MOST_BYTES // 2000
    times = [ONSET + 8 * MINUTE * (2 * n / count - 1) for n in range(count)]
    lines = [line(ONSET - DAY, "yesterday"), *(line(time, padding) for time in times)]
    (tmp_path / "a.log").write_text("".join(lines))
    reading, text = read(tmp_path)
    [cut] = reading.cuts
    assert times[0] < cut.start < ONSET - 4 * MINUTE < ONSET + 4 * MINUTE < cut.end < times[-1]
    assert text.count(padding) == sum(cut.start <= time <= cut.end for time in times)
    assert "yesterday" in text
    assert reading.gaps[0].endswith("a.log has too many lines")


def test_what_cannot_be_read_is_a_gap(tmp_path):
    assert read(tmp_path)[0].gaps == [f"No file matches {tmp_path}/*"]
    (tmp_path / "a.log").write_text("no time here\n")
    (tmp_path / "b.gz").write_text("plain")
    assert read(tmp_path)[0].gaps == [
        f"{tmp_path}/b.gz was not read: Not a gzipped file (b'pl')",
        f"{tmp_path}/a.log was not read: no line has a time stamp",
    ]
