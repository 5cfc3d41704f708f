rule: reads-go-past-the-cache
cases:
  - name: nearly every request reaches the database
    kind: match
    blames: redis
    says: 0.95 calls to postgres
    topology: [app calls redis, app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /products, callee: postgres, callee_kind: database, usual: 0.1, value: 0.95, cache: redis, message: 'each GET /products now makes 0.95 calls to postgres for `SELECT * FROM products WHERE id = ?`, up from 0.1, at 3 ms a call'}
      - {at: 0s, entity: redis, event: cache_misses_rose, signal: metrics, strength: 0.8, metric: redis_keyspace_misses_total, expected: 4%, observed: 92%, percent: 92, message: redis_keyspace_misses_total rose from 4% to 92%}
  - name: the operation uses no cache
    kind: near_miss
    topology: [app calls redis, app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: postgres, callee_kind: database, usual: 0.1, value: 0.95, message: 'each GET /orders now makes 0.95 calls to postgres for `SELECT * FROM items WHERE order_id = ?`, up from 0.1, at 3 ms a call'}
  - name: a query for each row
    kind: other_mechanism
    topology: [app calls redis, app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: postgres, callee_kind: database, usual: 1, value: 40, cache: redis, message: 'each GET /orders now makes 40 calls to postgres for `SELECT * FROM items WHERE order_id = ?`, up from 1, at 3 ms a call'}
  - name: the cache is down
    kind: other_mechanism
    topology: [app calls redis, app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /products, callee: postgres, callee_kind: database, usual: 0.1, value: 0.95, cache: redis, message: 'each GET /products now makes 0.95 calls to postgres for `SELECT * FROM products WHERE id = ?`, up from 0.1, at 3 ms a call'}
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Error 111 connecting to redis:6379. Connection refused.'}
---
rule: cache-misses-rose
cases:
  - name: most reads miss
    kind: match
    blames: redis
    says: from 4% to 92%
    events:
      - {at: 0s, entity: redis, event: cache_misses_rose, signal: metrics, strength: 0.8, metric: redis_keyspace_misses_total, expected: 4%, observed: 92%, percent: 92, message: redis_keyspace_misses_total rose from 4% to 92%}
  - name: most reads still hit
    kind: near_miss
    events:
      - {at: 0s, entity: redis, event: cache_misses_rose, signal: metrics, strength: 0.8, metric: redis_keyspace_misses_total, expected: 4%, observed: 20%, percent: 20, message: redis_keyspace_misses_total rose from 4% to 20%}
---
rule: cache-does-not-answer
cases:
  - name: redis-py is refused
    kind: match
    blames: redis
    says: connections of app
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Error 111 connecting to redis:6379. Connection refused.'}
  - name: it answers, and is full
    kind: other_mechanism
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
  - name: it is slow
    kind: other_mechanism
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Timeout reading from redis:6379', timed_out: true}
  - name: a read times out
    kind: near_miss
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'JedisConnectionException: java.net.SocketTimeoutException: Read timed out', timed_out: true}
