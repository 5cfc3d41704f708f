# The default PromQL. docs/reference/live.md explains the $variables, and how to replace a query.
#
# Counters are fetched as they are, summed over the labels that only multiply series, such as the
# path. The engine takes their rates, and the mean of a histogram from its sum and count.

up: >-
  max by (__name__, $label, instance) ({__name__=~"up|(pg|mysql|redis|nginx|mongodb|kafka)_up|probe_success", $selector})

# A client's series keep the labels that name what it called.
requests: >-
  sum by (__name__, $label, instance, server_address, server_port, client_name) ({__name__=~".*(requests|calls|handled)_total|.*(request|response|server|call|handling).*_seconds_(sum|count)",
  __name__!~"(go|promhttp|prometheus|otelcol)_.*", $selector})

# A series for a status begins with its first response. The zeros give it a baseline.
server_errors_total: >-
  sum by ($label, instance) (
  {__name__=~"http_requests_total|http_server_requests_seconds_count|nginx_.*requests_total", status=~"5..", $selector}
  or {__name__=~"http_requests_total|http_request_duration_seconds_count", code=~"5..", $selector}
  or http_server_request_duration_seconds_count{http_response_status_code=~"5..", $selector}
  or http_server_duration_milliseconds_count{http_status_code=~"5..", $selector}
  or grpc_server_handled_total{grpc_code=~"Unknown|DeadlineExceeded|Internal|Unavailable|DataLoss", $selector})
  or 0 * sum by ($label, instance) ({__name__=~"http_.*(requests_total|seconds_count)|nginx_.*requests_total|grpc_server_handled_total", $selector})

# OpenTelemetry's names from before it moved to seconds.
request_duration_ms: >-
  sum by ($label, instance) (rate(http_server_duration_milliseconds_sum{$selector}[$range]) or rate(rpc_server_duration_milliseconds_sum{$selector}[$range]))
  / sum by ($label, instance) (rate(http_server_duration_milliseconds_count{$selector}[$range]) or rate(rpc_server_duration_milliseconds_count{$selector}[$range]))

failures: >-
  sum by (__name__, $label, instance) ({__name__=~".*_(errors?|failures?|failed|timeouts?|exceptions?|rejected\\w*)_total",
  __name__!~"(go|promhttp|prometheus|otelcol)_.*", $selector})

pools: >-
  sum by (__name__, $label, instance, state, db_client_connection_state) ({__name__=~".*pool.*_(in_use|used|active|idle|pending|waiting|max)|hikaricp_connections_(active|idle|pending|max)|db_client_connections?_(count|usage|max|pending_requests)|go_sql_(in_use|idle)_connections|nginx_connections_active", $selector})

process: >-
  sum by (__name__, $label, instance) ({__name__=~"process_(cpu_seconds_total|cpu_time_seconds_total|cpu_usage|resident_memory_bytes|memory_usage_bytes|open_fds|max_fds|files_open_files|files_max_files)|jvm_(memory_used_bytes|threads_live_threads|thread_count)|go_goroutines", $selector})

runtimes: >-
  sum by (__name__, $label, instance) ({__name__=~"(jvm_gc_(pause|collection|duration)|nodejs_gc_duration|go_gc_duration)_seconds_sum|nodejs_eventloop_lag_p99_seconds|tomcat_threads_(busy|config_max)_threads", $selector})

queues: >-
  sum by (__name__, $label, instance) ({__name__=~"kafka_consumergroup_lag|kafka_consumer_fetch_manager_records_lag|rabbitmq_queue_messages_ready", $selector})

stores: >-
  sum by (__name__, $label, instance, state, wait_event_type) ({__name__=~"pg_(stat_database_(numbackends|deadlocks)|stat_activity_count|settings_max_connections|replication_is_replica|replication_lag_seconds)|mysql_global_(status_threads_(connected|running)|variables_(max_connections|read_only))|redis_(connected_clients|blocked_clients|config_maxclients|commands_processed_total|keyspace_(hits|misses)_total|memory_(used|max)_bytes)", $selector})

transactions: >-
  max by (__name__, $label, instance) (pg_stat_activity_max_tx_duration{$selector})

# cAdvisor and kube-state-metrics know a workload only by the names of its pods.
containers: >-
  label_replace(sum by (__name__, pod) ({__name__=~"container_(cpu_usage_seconds_total|cpu_cfs_(throttled_)?periods_total|memory_working_set_bytes|oom_events_total)|kube_pod_container_status_restarts_total",
  container!~"POD|", pod=~"$pods"$matchers}), "entity", "$1", "pod", "$pods")

# node_exporter knows a host by its address.
node_cpu_utilization: >-
  label_replace(1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle", instance=~"$hosts"}[$range])), "entity", "$1", "instance", "$hosts")

node_memory_utilization: >-
  label_replace(max by (instance) (1 - node_memory_MemAvailable_bytes{instance=~"$hosts"} / node_memory_MemTotal_bytes{instance=~"$hosts"}), "entity", "$1", "instance", "$hosts")

node_filesystem_utilization: >-
  label_replace(max by (instance) (1 - node_filesystem_avail_bytes{fstype=~"ext.|xfs|btrfs|zfs", instance=~"$hosts"} / node_filesystem_size_bytes{instance=~"$hosts"}), "entity", "$1", "instance", "$hosts")
