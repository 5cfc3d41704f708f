rule: stopped-answering
cases:
  - name: nginx is refused, and scrapes fail
    kind: match
    blames: api
    says: nc -vz -w 2 10.0.0.7 8080
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 1s, message: '[error] 7#7: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 2s, message: '[error] 7#7: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 3s, message: '[error] 7#7: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
  - name: Go, Node and Java, and probes fail
    kind: other_words
    blames: api
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: unreachable, signal: probes, strength: 0.6}
      - {at: 1s, message: 'Get "http://api:8080/": dial tcp api:8080: connect: connection refused'}
      - {at: 2s, message: 'Error: connect ECONNREFUSED api:8080'}
      - {at: 3s, message: 'java.net.ConnectException: Connection refused'}
  - name: Envoy, httpx and PyMySQL
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 1s, message: 'upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: delayed connect error: 111'}
      - {at: 2s, message: 'httpx.ConnectError: [Errno 111] Connection refused'}
      - {at: 3s, message: 'pymysql.err.OperationalError: (2003, "Can''t connect to MySQL server on ''api'' ([Errno 111] Connection refused)")'}
  - name: only the scrapes fail
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 1s, message: GET /a 200}
  - name: one refusal
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 1s, event: connection_refused}
  - name: connections time out, as across a broken network
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 1s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 2s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 3s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while connecting to upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
  - name: it is down because its port is taken
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_fell, signal: metrics, strength: 0.8}
      - {at: 0s, entity: api, event: address_in_use}
      - {at: 1s, event: connection_refused}
      - {at: 1s, entity: api, event: address_in_use}
      - {at: 2s, event: connection_refused}
      - {at: 3s, event: connection_refused}
---
rule: shut-down-and-stayed-down
cases:
  - name: Redis shuts down
    kind: match
    blames: api
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 5s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 6s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 7s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
  - name: PostgreSQL shuts down, and starts only much later
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'LOG:  database system is shut down'}
      - {at: 5s, message: 'psycopg.OperationalError: connection failed: connection to server at "api", port 8080 failed: Connection refused'}
      - {at: 6s, message: 'org.postgresql.util.PSQLException: Connection to api:8080 refused. Check that the hostname and port are correct and that the postmaster is accepting TCP/IP connections.'}
      - {at: 7s, message: 'dial tcp api:8080: connect: connection refused'}
      - {at: 200s, entity: api, message: 'LOG:  database system is ready to accept connections'}
  - name: nobody is refused
    kind: missing_link
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 5s, message: GET /a 200}
  - name: the refusals came first
    kind: wrong_order
    topology: [app calls api]
    events:
      - {at: 0s, event: connection_refused}
      - {at: 1s, event: connection_refused}
      - {at: 2s, event: connection_refused}
      - {at: 20s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
  - name: it was back before the refusals
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 1s, entity: api, message: Ready to accept connections tcp}
      - {at: 30s, event: connection_refused}
      - {at: 31s, event: connection_refused}
      - {at: 32s, event: connection_refused}
  - name: one instance of several stops
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 10s, entity: api, message: GET /a 200}
      - {at: 30s, event: connection_refused}
      - {at: 31s, event: connection_refused}
      - {at: 32s, event: connection_refused}
  - name: it stopped because its port is taken
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: address_in_use}
      - {at: 1s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 5s, event: connection_refused}
      - {at: 6s, event: connection_refused}
      - {at: 7s, event: connection_refused}
---
rule: up-while-calls-failed
cases:
  - name: connections are reset by a server that stays up
    kind: match
    blames: api
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_steady, signal: metrics, strength: 0}
      - {at: 1s, message: 'Get "http://api:8080/": read tcp api:8080->api:8080: read: connection reset by peer'}
      - {at: 2s, message: 'Error: read ECONNRESET'}
      - {at: 3s, message: 'java.net.SocketException: Connection reset'}
  - name: connections time out
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_steady, signal: metrics, strength: 0}
      - {at: 1s, message: 'dial tcp api:8080: i/o timeout'}
      - {at: 2s, message: 'Error: connect ETIMEDOUT'}
      - {at: 3s, message: 'java.net.SocketTimeoutException: Connect timed out'}
  - name: connections time out, in Python
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_steady, signal: metrics, strength: 0}
      - {at: 1s, message: 'requests.exceptions.ConnectTimeout: HTTPConnectionPool(host=''api'', port=8080): Max retries exceeded with url: / (Caused by ConnectTimeoutError(<HTTPConnection(host=''api'', port=8080) at 0x7f06f18ff850>, ''Connection to api timed out. (connect timeout=1)''))'}
      - {at: 2s, message: 'psycopg.errors.ConnectionTimeout: connection timeout expired'}
      - {at: 3s, message: 'pymysql.err.OperationalError: (2003, "Can''t connect to MySQL server on ''api'' (timed out)")'}
  - name: nothing failed, so there is nothing to rule out
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: up_steady, signal: metrics, strength: 0}
      - {at: 1s, message: GET /a 200}
---
rule: probes-passed-while-calls-failed
cases:
  - name: a probe passes between the failures
    kind: match
    blames: api
    says: port 80
    topology: [app calls api]
    events:
      - {at: 0s, event: connection_refused}
      - {at: 1s, event: connection_refused}
      - {at: 2s, event: connection_refused}
      - {at: 5s, entity: api, event: probe_ok, signal: probes, port: 80}
      - {at: 6s, event: connection_refused}
  - name: the failures are timeouts
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while reading response header from upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 1s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while reading response header from upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 2s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while reading response header from upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
      - {at: 5s, entity: api, event: probe_ok, signal: probes, port: 80}
      - {at: 6s, message: '[error] 7#7: *1 upstream timed out (110: Connection timed out) while reading response header from upstream, client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.7:8080/a"'}
  - name: nothing probed it
    kind: missing_link
    topology: [app calls api]
    events:
      - {at: 0s, event: connection_refused}
      - {at: 1s, event: connection_refused}
      - {at: 2s, event: connection_refused}
      - {at: 3s, event: connection_refused}
  - name: the probe passed after the last failure
    kind: wrong_order
    topology: [app calls api]
    events:
      - {at: 0s, event: connection_refused}
      - {at: 1s, event: connection_refused}
      - {at: 2s, event: connection_refused}
      - {at: 3s, event: connection_refused}
      - {at: 9s, entity: api, event: probe_ok, signal: probes, port: 80}
  - name: it keeps crashing
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: probe_failed, signal: probes, port: 80}
      - {at: 0s, event: connection_refused}
      - {at: 1s, event: connection_refused}
      - {at: 2s, event: connection_refused}
      - {at: 5s, entity: api, event: probe_ok, signal: probes, port: 80}
      - {at: 6s, event: connection_refused}
---
rule: unreachable-while-pods-ready
cases:
  - name: its pods were ready all along
    kind: match
    blames: api
    events:
      - {at: 0s, entity: api, event: pods_ready, signal: cluster}
      - {at: 5m, entity: api, event: unreachable, signal: probes, strength: 0.6}
  - name: its pods are ready, and nothing fails
    kind: missing_link
    events:
      - {at: 0s, entity: api, event: pods_ready, signal: cluster}
  - name: its pods started afterwards
    kind: wrong_order
    events:
      - {at: 0s, entity: api, event: unreachable, signal: probes, strength: 0.6}
      - {at: 5m, entity: api, event: pods_ready, signal: cluster}
  - name: its pods have been ready for months
    kind: other_words
    events:
      - {at: 0s, until: 90d, entity: api, event: pods_ready, signal: cluster}
      - {at: 89d, entity: api, event: unreachable, signal: probes, strength: 0.6}
  - name: its pod keeps exiting
    kind: other_mechanism
    events:
      - {at: 0s, entity: api, event: container_exited, signal: cluster, reason: OOMKilled}
      - {at: 5s, entity: api, event: unreachable, signal: probes, strength: 0.6}
---
rule: down-and-refusing-calls
cases:
  - name: its exporter finds it down, and its caller is refused
    kind: match
    blames: redis
    says: connections of app
    events:
      - {at: 0s, entity: redis, event: up_fell, signal: metrics, strength: 0.8, metric: redis_up, expected: '1', observed: '0', message: redis_up fell from 1 to 0}
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Error 111 connecting to redis:6379. Connection refused.'}
  - name: only its scrapes fail
    kind: near_miss
    events:
      - {at: 0s, entity: redis, event: up_fell, signal: metrics, strength: 0.8, metric: redis_up, expected: '1', observed: '0', message: redis_up fell from 1 to 0}
  - name: it is up, and its caller has the wrong port
    kind: other_mechanism
    events:
      - {at: 0s, entity: redis, event: up_steady, signal: metrics, strength: 0}
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Error 111 connecting to redis:6379. Connection refused.'}
---
rule: restarts-and-is-not-ready
cases:
  - name: a crash loop
    kind: match
    blames: app
    says: from 0 to 3
    events:
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
      - {at: 2m, event: up_fell, signal: metrics, strength: 0.8, metric: kube_pod_status_ready, expected: '1', observed: '0', message: kube_pod_status_ready fell from 1 to 0}
  - name: it restarts, and stays ready
    kind: near_miss
    events:
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
      - {at: 0s, event: up_steady, signal: metrics, strength: 0}
  - name: its memory was at its limit
    kind: other_mechanism
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 492 MiB, percent: 96, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 492 MiB, 96% of its limit'}
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
      - {at: 2m, event: up_fell, signal: metrics, strength: 0.8, metric: kube_pod_status_ready, expected: '1', observed: '0', message: kube_pod_status_ready fell from 1 to 0}
