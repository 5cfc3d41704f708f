rule: errors-follow-release
cases:
  - name: errors follow a deploy
    kind: match
    blames: app
    says: release 2.5.0
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: own_errors_rose, signal: spans, strength: 0.8, operation: POST /orders, error: 'java.lang.NullPointerException: order is null', message: '30 of 90 POST /orders requests failed in its own code (none before): "java.lang.NullPointerException: order is null"'}
  - name: only the canary logs errors
    kind: other_words
    events:
      - {at: 0s, event: new_instances_differ, signal: changes, strength: 0.7, kind: Canary}
      - {at: 5s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'java.lang.NullPointerException: order is null'}
  - name: a harmless release
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0}
      - {at: 30s, event: errors_steady, signal: metrics, strength: 0}
  - name: a setting, not a release
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, version: 2.5.0}
      - {at: 30s, event: own_errors_rose, signal: spans, strength: 0.8, operation: POST /orders, error: 'java.lang.NullPointerException: order is null', message: '30 of 90 POST /orders requests failed in its own code (none before): "java.lang.NullPointerException: order is null"'}
  - name: the release holds a wrong password
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0}
      - {at: 20s, event: credentials_rejected}
      - {at: 21s, event: credentials_rejected}
      - {at: 22s, event: credentials_rejected}
      - {at: 30s, event: own_errors_rose, signal: spans, strength: 0.8, operation: POST /orders, error: 'java.lang.NullPointerException: order is null', message: '30 of 90 POST /orders requests failed in its own code (none before): "java.lang.NullPointerException: order is null"'}
  - name: its requests fail, and nothing puts that in its own code
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: a peer fails just then
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'ConnectionError: connect ECONNREFUSED 10.0.0.7:8080', peer: api, message: 'logged "ConnectionError: connect ECONNREFUSED 10.0.0.7:8080" 40 times (never before)'}
      - {at: 30s, level: error, message: 'ConnectionError: connect ECONNREFUSED 10.0.0.7:8080'}
---
rule: older-callers-unharmed-by-change
cases:
  - name: a setting changes beside a bad canary
    kind: match
    blames: db
    topology: [app calls db]
    events:
      - {at: 0s, event: new_instances_differ, signal: changes, strength: 0.7}
      - {at: 1s, entity: db, event: change, signal: changes, message: Set work_mem}
  - name: all instances fail
    kind: near_miss
    topology: [app calls db]
    events:
      - {at: 1s, entity: db, event: change, signal: changes, message: Set work_mem}
      - {at: 30s, event: errors_rose, signal: metrics, strength: 0.8, expected: 0/s, observed: 3/s}
---
rule: only-new-instances-suffer
cases:
  - name: a slow canary
    kind: match
    blames: app
    says: [2.5.0, from 20 ms to 900 ms]
    events:
      - {at: 0s, event: new_instances_differ, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0"; then only its new instances were abnormal'}
      - {at: 30s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, only_version: 2.5.0, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: the release is only recent
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: the release makes a query for each row
    kind: other_mechanism
    events:
      - {at: 0s, event: new_instances_differ, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0"; then only its new instances were abnormal'}
      - {at: 30s, event: latency_rose, signal: spans, strength: 0.8, expected: 20 ms, observed: 900 ms, message: requests slowed from 20 ms to 900 ms (80 of 90)}
      - {at: 30s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: postgres, callee_kind: database, usual: 1, value: 40, message: 'each GET /orders now makes 40 calls to postgres for `SELECT * FROM items WHERE order_id = ?`, up from 1, at 3 ms a call'}
---
rule: slower-since-release
cases:
  - name: slow from the moment of a release
    kind: match
    blames: app
    says: [2.5.0, from 20 ms to 900 ms]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: the release came long before
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.3, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 10 min before the first fault here'}
      - {at: 10m, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: it is throttled
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: own_time_rose, signal: spans, strength: 0.8, operation: GET /report, expected: 20 ms, observed: 900 ms, message: its own work for GET /report requests slowed from 20 ms to 900 ms (80 of 90)}
      - {at: 0s, event: throttling_rose, signal: metrics, strength: 0.8, metric: container_cpu_cfs_throttled_periods_total, expected: 0%, observed: 70%, percent: 70, at_capacity: true, message: container_cpu_cfs_throttled_periods_total rose from 0% to 70%}
---
rule: release-breaks-caller
cases:
  - name: its caller cannot read the new answer
    kind: match
    blames: api
    says: [2.5.0, 'KeyError: ''price''']
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: change_preceded_callers_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, caller: app, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before app began to fail'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'KeyError: ''price''', message: 'logged "KeyError: ''price''" 40 times (never before)'}
      - {at: 30s, level: error, message: 'KeyError: ''price'''}
  - name: another caller fails
    kind: near_miss
    topology: [app calls api, mail calls api]
    events:
      - {at: 0s, entity: api, event: change_preceded_callers_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, caller: app, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before app began to fail'}
      - {at: 30s, entity: mail, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'KeyError: ''price''', message: 'logged "KeyError: ''price''" 40 times (never before)'}
      - {at: 30s, entity: mail, level: error, message: 'KeyError: ''price'''}
  - name: the caller's calls time out
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: change_preceded_callers_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, caller: app, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before app began to fail'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: Read timed out, message: 'logged "Read timed out" 40 times (never before)'}
      - {at: 30s, level: error, message: Read timed out}
---
rule: release-serves-nothing
cases:
  - name: no new instance serves, and its caller fails
    kind: match
    blames: app
    says: [2.5.0, 30 of 90]
    topology: [gateway calls app]
    events:
      - {at: 0s, event: new_instances_idle, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0"; no instance that it brought is seen to serve a request'}
      - {at: 1m, entity: gateway, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: the new instances serve, and fail
    kind: near_miss
    events:
      - {at: 0s, event: new_instances_differ, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0"; then only its new instances were abnormal'}
      - {at: 1m, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
