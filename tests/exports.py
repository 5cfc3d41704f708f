"""The shop's telemetry, as each of the tools that people use would export it."""

import json

import polars as pl


def micros(time):
    return round(time.timestamp() * 1e6)


def attributes(**values):
    kinds = {str: "stringValue", int: "intValue", bool: "boolValue", float: "doubleValue"}
    return [
        {"key": key.replace("__", "."), "value": {kinds[type(value)]: value}}
        for key, value in values.items()
    ]


def by(rows, *keys):
    return rows.partition_by(*keys, as_dict=True, maintain_order=True).items()


def otlp(signal, name, rows, record):
    """A line for each service, as a collector's file exporter writes them."""
    return "\n".join(
        json.dumps(
            {
                f"resource{signal}": [
                    {
                        "resource": {"attributes": attributes(service__name=entity)},
                        f"scope{signal}": [{"scope": {}, name: record(own)}],
                    }
                ]
            }
        )
        for (entity,), own in by(rows, "entity")
    )


def otlp_spans(spans):
    def record(row):
        start = micros(row["time"]) * 1000
        return {
            "traceId": row["trace_id"],
            "spanId": row["span_id"],
            "parentSpanId": row["parent_id"] or "",
            "name": row["operation"],
            "startTimeUnixNano": str(start),
            "endTimeUnixNano": str(start + round(row["duration_ms"] * 1e6)),
            "status": {"code": 2} if row["status"] == "ERROR" else {},
        }

    return otlp("Spans", "spans", spans, lambda own: list(map(record, own.to_dicts())))


def otlp_logs(logs):
    def record(row):
        return {
            "timeUnixNano": str(micros(row["time"]) * 1000),
            "severityNumber": 17 if row["level"] == "error" else 9,
            "body": {"stringValue": row["message"]},
            "traceId": row["trace_id"],
            "spanId": row["span_id"],
        }

    return otlp("Logs", "logRecords", logs, lambda own: list(map(record, own.to_dicts())))


def otlp_metrics(metrics):
    def record(name, rows):
        points = [
            {"timeUnixNano": str(micros(time) * 1000), "asDouble": value}
            for time, value in rows.select("time", "value").iter_rows()
        ]
        return {"name": name, "gauge": {"dataPoints": points}}

    return otlp(
        "Metrics", "metrics", metrics, lambda own: [record(*k, v) for k, v in by(own, "metric")]
    )


def jaeger(spans):
    def record(row):
        parent = {"refType": "CHILD_OF", "traceID": row["trace_id"], "spanID": row["parent_id"]}
        return {
            "traceID": row["trace_id"],
            "spanID": row["span_id"],
            "operationName": row["operation"],
            "references": [parent] if row["parent_id"] else None,
            "startTime": micros(row["time"]),
            "duration": round(row["duration_ms"] * 1000),
            "tags": [{"key": "error", "type": "bool", "value": row["status"] == "ERROR"}],
            "processID": f"p-{row['entity']}",
        }

    traces = [
        {
            "traceID": id,
            "spans": list(map(record, own.to_dicts())),
            "processes": {f"p-{name}": {"serviceName": name, "tags": []} for name in own["entity"]},
        }
        for (id,), own in by(spans, "trace_id")
    ]
    return json.dumps({"data": traces, "errors": None}, indent=2)


def zipkin(spans):
    def record(row):
        return {
            "traceId": row["trace_id"],
            "id": row["span_id"],
            **({"parentId": row["parent_id"]} if row["parent_id"] else {}),
            "name": row["operation"],
            "timestamp": micros(row["time"]),
            "duration": round(row["duration_ms"] * 1000),
            "localEndpoint": {"serviceName": row["entity"]},
            "tags": {"error": ""} if row["status"] == "ERROR" else {},
        }

    return json.dumps([list(map(record, own.to_dicts())) for _, own in by(spans, "trace_id")])


def response(kind, result):
    return json.dumps({"status": "success", "data": {"resultType": kind, "result": result}})


def prometheus(metrics):
    return response(
        "matrix",
        [
            {
                "metric": {"__name__": name, "job": entity},
                "values": [[t.timestamp(), str(v)] for t, v in own["time", "value"].iter_rows()],
            }
            for (entity, name), own in by(metrics, "entity", "metric")
        ],
    )


def loki(logs):
    return response(
        "streams",
        [
            {
                "stream": {
                    "service_name": entity,
                    "level": level,
                    "trace_id": trace,
                    "span_id": span,
                },
                "values": [
                    [str(micros(time) * 1000), text]
                    for time, text in own["time", "message"].iter_rows()
                ],
            }
            for (entity, level, trace, span), own in by(
                logs.fill_null(""), "entity", "level", "trace_id", "span_id"
            )
        ],
    )


def hits(logs):
    found = [
        {
            "_index": "logs",
            "_source": {
                "@timestamp": row["time"].isoformat(),
                "service": {"name": row["entity"]},
                "log": {"level": row["level"]},
                "message": row["message"],
                "trace": {"id": row["trace_id"]},
                "span": {"id": row["span_id"]},
            },
        }
        for row in logs.to_dicts()
    ]
    return json.dumps({"took": 3, "_shards": {"total": 1}, "hits": {"hits": found}}, indent=1)


def grafana(metrics, metric, spell=str, zone="UTC"):
    """One panel, whose legends are the services' names."""
    local = pl.col("time").dt.convert_time_zone(zone).dt.to_string("%Y-%m-%d %H:%M:%S")
    wide = (
        metrics.filter(metric=metric)
        .with_columns(local)
        .pivot("entity", index="time", values="value")
    )
    header = ",".join(f'"{name}"' for name in ["Time", *wide.columns[1:]])
    rows = [",".join([time, *map(spell, values)]) for time, *values in wide.iter_rows()]
    return "\r\n".join([header, *rows])
