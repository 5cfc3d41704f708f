import shutil
from datetime import timedelta

import polars as pl
import pytest

from faultchain.core.settings import Settings
from faultchain.engine.evidence.exhibits import LONGEST_CITED, MOST_POINTS, Exhibits, find_exhibits
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.graph.topology import Edge
from tests.shop import Shop, at

pytestmark = pytest.mark.slow


def exhibited(bundle):
    diagnosis = diagnose(bundle)
    return diagnosis, find_exhibits(diagnosis, bundle, Settings())


def plot_of(bundle, words):
    diagnosis, exhibits = exhibited(bundle)
    return exhibits.plots[next(each.id for each in diagnosis.evidence if words in each.fact)]


def values(points):
    return [value for _, value in points]


def test_a_metric_is_split_into_its_baseline_and_the_incident():
    plot = plot_of(DEMO, "db_pool_connections_in_use")
    assert set(values(plot.baseline)) == {0}
    assert values(plot.incident)[-1] == 5
    assert plot.baseline[-1][0] < plot.incident[0][0]


def test_a_counter_is_plotted_as_the_rate_that_the_evidence_quotes():
    assert max(values(plot_of(DEMO, "request_errors_total rose from 0/s to 8/s").incident)) == 8


@pytest.mark.parametrize("busy", ["a", "b", "c"])
def test_of_several_instances_the_cited_one_is_plotted_thinned_but_with_its_spike(tmp_path, busy):
    def cpu(instance, second):
        return 95 if instance == busy and second >= 0 else 40 if second == -777 else 20

    rows = [
        {"time": at(s), "entity": "web", "instance": i, "metric": "cpu_percent", "value": cpu(i, s)}
        for s in range(-3000, 300)
        for i in "abc"
    ]
    pl.DataFrame(rows).write_parquet(Shop().write(tmp_path, signals=()) / "metrics.parquet")
    plot = plot_of(tmp_path, "cpu_percent rose")
    assert (set(values(plot.incident)), set(values(plot.baseline))) == ({95}, {20, 40})
    assert len(plot.baseline) <= MOST_POINTS


def test_network_time_is_plotted_and_not_the_whole_call(tmp_path):
    plot = plot_of(Shop("delay").write(tmp_path), "outside any span")
    assert plot.scattered
    assert max(values(plot.baseline)) < 5
    assert 300 < min(values(plot.incident)) <= max(values(plot.incident)) < 305


def test_the_counts_of_a_log_line_add_up_to_the_evidence():
    plot = plot_of(DEMO, "26 times")
    assert (sum(values(plot.baseline)), sum(values(plot.incident))) == (0, 26)
    assert plot.step == timedelta(seconds=1)


def test_a_cited_line_comes_with_the_records_around_it():
    diagnosis, exhibits = exhibited(DEMO)
    cited = diagnosis.evidence[0].source.lines[0]
    lines = exhibits.excerpts[diagnosis.evidence[0].id]
    assert [line.number for line in lines] == list(range(cited - 3, cited + 4))
    assert [line.number for line in lines if line.cited] == [cited]


def test_a_cited_row_is_found_in_a_table_without_line_numbers(tmp_path):
    shop = Shop("error")
    shop.logs.write_parquet(shop.write(tmp_path, ("metrics", "spans")) / "logs.parquet")
    lines = [line for lines in exhibited(tmp_path)[1].excerpts.values() for line in lines]
    assert {line.level for line in lines if line.cited} == {"error"}


@pytest.mark.parametrize(
    "secret",
    [
        {"message": "connecting to postgres://app:hunter2hunter2@db/orders"},
        {"message": "x" * 215 + " postgres://app:hunter2hunter2hunter2@db/orders"},
        {"message": "hunter2" * 9 + "A"},
        {"api_key": "hunter2"},
        {"headers": "Authorization: Bearer hunter2hunter2"},
    ],
)
def test_secrets_in_neighbouring_lines_are_masked(tmp_path, secret):
    shop = Shop("error")
    routine = pl.col("level") == "info"
    shop.logs = shop.logs.with_columns(
        pl.when(routine).then(pl.lit(text)).otherwise("message").alias(name)
        for name, text in secret.items()
    )
    shown = str(exhibited(shop.write(tmp_path))[1].excerpts)
    assert "[masked]" in shown
    assert "hunter" not in shown


def test_a_long_record_is_cut(tmp_path):
    shop = Shop("error")
    shop.logs = shop.logs.with_columns(pl.col("message") + "\n at frame" * 500)
    lines = [line for each in exhibited(shop.write(tmp_path))[1].excerpts.values() for line in each]
    assert max(len(line.text) for line in lines) == LONGEST_CITED + 1


def test_a_field_called_template_is_only_a_field(tmp_path):
    log = shutil.copytree(DEMO, tmp_path / "bundle") / "logs/order-service.log"
    log.write_text(log.read_text().replace('"version"', '"template": 7, "version"'))
    diagnosis, exhibits = exhibited(tmp_path / "bundle")
    assert "template" in diagnosis.evidence[0].fields
    assert ("e1" in exhibits.excerpts, "e1" in exhibits.plots) == (True, False)


def test_the_edges_are_those_that_touch_the_path():
    assert Edge("order-service", "redis") in exhibited(DEMO)[1].edges


def test_nothing_is_shown_from_a_bundle_that_changed_or_is_gone(tmp_path):
    bundle = shutil.copytree(DEMO, tmp_path / "bundle")
    diagnosis = diagnose(bundle)
    (bundle / "logs/redis.log").write_text("2026-03-01 12:00:00 something else\n")
    changed = Exhibits(missing="The bundle has changed since it was diagnosed.")
    assert find_exhibits(diagnosis, bundle, Settings()) == changed
    shutil.rmtree(bundle)
    gone = Exhibits(missing="The bundle is gone, or can no longer be read.")
    assert find_exhibits(diagnosis, bundle, Settings()) == gone


def test_a_finding_that_quotes_another_entitys_metric_plots_that_one():
    diagnosis = diagnose(DEMO)
    quoted = next(each for each in diagnosis.evidence if "request_errors_total" in each.fact)
    moved = quoted.model_copy(update={"entity": "order-service"})
    exhibits = find_exhibits(diagnosis.model_copy(update={"evidence": (moved,)}), DEMO, Settings())
    plot = exhibits.plots[moved.id]
    assert plot.name.endswith(" of gateway") and max(values(plot.incident)) == 8
