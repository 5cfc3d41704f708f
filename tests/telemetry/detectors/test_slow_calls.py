from tests.telemetry import recording


def test_calls_of_one_name_to_two_services_are_told_apart_without_instances():
    def request(second, _):
        tax = recording.call(None, 1, recording.served("tax", "GET /", 5))
        stock = recording.call(
            None, 900 if second >= 0 else 1, recording.served("stock", "GET /", 5)
        )
        return recording.served("till", "GET /", 5, tax, stock)

    found = recording.findings(spans=recording.traces(request))
    assert [entity for entity, name in found if name == "network_time_rose"] == ["stock"]
