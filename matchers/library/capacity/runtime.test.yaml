rule: requests-wait-for-workers
cases:
  - name: a slow route holds every worker
    kind: match
    blames: app
    says: [waits 700 ms, GET /report]
    events:
      - {at: 0s, event: queue_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, at_capacity: true, expected: 1 ms, observed: 700 ms, message: 'the time outside any span in calls from gateway to app rose from 1 ms to 700 ms (80 of 90), all of it before app took them up, with its hands full'}
      - {at: 0s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: the same gap at a server with free workers
    kind: other_mechanism
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, expected: 1 ms, observed: 700 ms}
  - name: more demand keeps them busy
    kind: other_mechanism
    events:
      - {at: 0s, event: queue_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, at_capacity: true, expected: 1 ms, observed: 700 ms, message: 'the time outside any span in calls from gateway to app rose from 1 ms to 700 ms (80 of 90), all of it before app took them up, with its hands full'}
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
  - name: they have no CPU
    kind: other_mechanism
    events:
      - {at: 0s, event: queue_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, at_capacity: true, expected: 1 ms, observed: 700 ms, message: 'the time outside any span in calls from gateway to app rose from 1 ms to 700 ms (80 of 90), all of it before app took them up, with its hands full'}
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
---
rule: event-loop-lags
cases:
  - name: a synchronous route
    kind: match
    blames: app
    says: ['640 ms, up from 11 ms', starting with GET /report]
    events:
      - {at: 0s, event: event_loop_rose, signal: metrics, strength: 0.8, metric: nodejs_eventloop_lag_p99_seconds, expected: 11 ms, observed: 640 ms, message: nodejs_eventloop_lag_p99_seconds rose from 11 ms to 640 ms}
      - {at: 0s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: a slow route that does not block
    kind: near_miss
    events:
      - {at: 0s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: the whole process is paused at its CPU limit
    kind: other_mechanism
    events:
      - {at: 0s, event: event_loop_rose, signal: metrics, strength: 0.8, metric: nodejs_eventloop_lag_p99_seconds, expected: 11 ms, observed: 640 ms, message: nodejs_eventloop_lag_p99_seconds rose from 11 ms to 640 ms}
      - {at: 0s, event: throttling_rose, signal: metrics, strength: 0.8, metric: container_cpu_cfs_throttled_periods_total, expected: 0%, observed: 70%, percent: 70, at_capacity: true, message: container_cpu_cfs_throttled_periods_total rose from 0% to 70%}
---
rule: time-spent-collecting
cases:
  - name: pauses take much of its time
    kind: match
    blames: app
    says: from 1% to 45%
    events:
      - {at: 0s, event: gc_rose, signal: metrics, strength: 0.8, metric: jvm_gc_pause_seconds_sum, expected: 1%, observed: 45%, message: jvm_gc_pause_seconds_sum rose from 1% to 45%}
  - name: a little more collection
    kind: near_miss
    events:
      - {at: 0s, event: gc_rose, signal: metrics, strength: 0.3, metric: jvm_gc_pause_seconds_sum, expected: 1%, observed: 4%, message: jvm_gc_pause_seconds_sum rose from 1% to 4%}
  - name: a heap that only grew
    kind: near_miss
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 358 MiB, percent: 70, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 358 MiB, 70% of its limit'}
---
rule: descriptors-refused
cases:
  - name: Python
    kind: match
    blames: app
    says: Too many open files
    events:
      - {at: 0s, level: error, message: 'OSError: [Errno 24] Too many open files'}
      - {at: 1s, level: error, message: 'OSError: [Errno 24] Too many open files'}
      - {at: 2s, level: error, message: 'OSError: [Errno 24] Too many open files'}
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: process_open_fds, expected: '40', observed: '1024', resource: file_descriptors, limit: 1024, percent: 100, message: 'process_open_fds rose from 40 to 1024, 100% of its limit'}
  - name: Node
    kind: other_words
    events:
      - {at: 0s, level: error, message: 'Error: accept EMFILE'}
      - {at: 1s, level: error, message: 'Error: accept EMFILE'}
      - {at: 2s, level: error, message: 'Error: accept EMFILE'}
  - name: one refusal
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'OSError: [Errno 24] Too many open files'}
  - name: it is the database's connections that ran out
    kind: other_mechanism
    events:
      - {at: 0s, level: error, message: 'OperationalError: (1040, ''Too many connections'')'}
      - {at: 1s, level: error, message: 'OperationalError: (1040, ''Too many connections'')'}
      - {at: 2s, level: error, message: 'OperationalError: (1040, ''Too many connections'')'}
---
rule: descriptors-near-limit
cases:
  - name: at its limit
    kind: match
    blames: app
    says: '1019'
    events:
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: process_open_fds, expected: '40', observed: '1019', resource: file_descriptors, limit: 1024, percent: 100, message: 'process_open_fds rose from 40 to 1019, 100% of its limit'}
  - name: ten times as many, and far from the limit
    kind: near_miss
    events:
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: process_open_fds, expected: '40', observed: '400', resource: file_descriptors, limit: 1024, percent: 39, message: 'process_open_fds rose from 40 to 400, 39% of its limit'}
  - name: a full pool
    kind: other_mechanism
    events:
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: hikaricp_connections_active, expected: '2', observed: '10', resource: connections, limit: 10, percent: 100, message: 'hikaricp_connections_active rose from 2 to 10, 100% of its limit'}
---
rule: pool-shrank
cases:
  - name: waiters after a setting
    kind: match
    blames: app
    says: [DB_POOL_SIZE, from 0 to 35]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set DB_POOL_SIZE to 2", 30 s before the first fault here'}
      - {at: 30s, event: saturation_rose, signal: metrics, strength: 0.8, metric: hikaricp_connections_pending, expected: '0', observed: '35', resource: waiters, message: hikaricp_connections_pending rose from 0 to 35}
  - name: SQLAlchemy's timeout
    kind: other_words
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set DB_POOL_SIZE to 2", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'QueuePool limit of size 2 overflow 0 reached, connection timed out', message: 'logged "QueuePool limit of size 2 overflow 0 reached, connection timed out" 40 times (never before)'}
      - {at: 30s, level: error, message: 'QueuePool limit of size 2 overflow 0 reached, connection timed out'}
  - name: waiters, and no change
    kind: near_miss
    events:
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: hikaricp_connections_pending, expected: '0', observed: '35', resource: waiters, message: hikaricp_connections_pending rose from 0 to 35}
  - name: the setting causes another error
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set DB_POOL_SIZE to 2", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 30s, level: error, message: 'java.lang.NullPointerException: order is null'}
  - name: the database is slow
    kind: near_miss
    topology: [app calls postgres]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set LOG_LEVEL to debug", 30 s before the first fault here'}
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, metric: hikaricp_connections_pending, expected: '0', observed: '35', message: hikaricp_connections_pending rose from 0 to 35}
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
---
rule: pool-held-by-slow-database
cases:
  - name: another setting, and a slow database
    kind: match
    blames: app
    topology: [app calls postgres]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set LOG_LEVEL to debug", 30 s before the first fault here'}
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, message: calls from app to postgres slowed from 4 ms to 800 ms (80 of 90)}
  - name: the setting is the size of the pool
    kind: near_miss
    topology: [app calls postgres]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set DB_POOL_SIZE to 2", 30 s before the first fault here'}
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, message: calls from app to postgres slowed from 4 ms to 800 ms (80 of 90)}
---
rule: every-worker-is-taken
cases:
  - name: Tomcat has no free thread
    kind: match
    blames: app
    says: Calls wait 4.7 s for a worker
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 4.7 s, caller: gateway, callee: app}
      - {at: 10s, event: saturation_rose, signal: metrics, strength: 0.8, resource: workers, at_capacity: true, message: 'tomcat_threads_busy_threads rose from 2 to 200, 100% of its limit'}
  - name: more threads are busy, and most are free
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 4.7 s, caller: gateway, callee: app}
      - {at: 10s, event: saturation_rose, signal: metrics, strength: 0.8, resource: workers, at_capacity: false, message: 'tomcat_threads_busy_threads rose from 2 to 90, 45% of its limit'}
