import pytest

from faultchain.graph.kinds import kind_of, kind_of_image, product_called, product_in


@pytest.mark.parametrize(
    ("described", "kind"),
    [
        ("Linux Server", "host"),
        ("cmdb_ci_db_instance", "database"),
        ("sessions-redis", "cache"),
        ("RabbitMQ", "queue"),
        ("postgres-exporter", "service"),
        ("kafka-ui", "service"),
        ("feedback", None),
    ],
)
def test_a_kind_is_read_from_whole_words(described, kind):
    assert kind_of(described) == kind


@pytest.mark.parametrize(
    ("image", "kind"),
    [("docker.io/library/postgres:16", "database"), ("redis/till:1", None), ("node:22", None)],
)
def test_only_an_images_own_name_tells_its_kind(image, kind):
    assert kind_of_image(image) == kind


def test_a_product_has_several_spellings():
    assert {product_called(name).name for name in ("Postgres", "pg")} == {"postgresql"}
    assert (product_called("pg-main"), product_called(None)) == (None, None)
    assert (product_in("pg-main").name, product_in("upgrades")) == ("postgresql", None)
