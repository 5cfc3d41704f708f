"""OpenTelemetry's protocol as JSON, which is what a collector's file exporter writes."""
