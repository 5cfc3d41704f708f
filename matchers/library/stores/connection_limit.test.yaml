rule: server-logs-it-is-full
cases:
  - name: PostgreSQL's three limits
    kind: match
    blames: db
    logs:
      db: |
        2025-03-01 10:00:00.000 UTC [70] shop@shop FATAL:  sorry, too many clients already
        2025-03-01 10:00:01.000 UTC [71] shop@shop FATAL:  remaining connection slots are reserved for non-replication superuser connections
        2025-03-01 10:00:02.000 UTC [72] shop@shop FATAL:  too many connections for role "shop"
  - name: nginx
    kind: other_words
    events:
      - {at: 0s, message: '[alert] 7#7: 512 worker_connections are not enough'}
      - {at: 1s, message: '[alert] 7#7: 512 worker_connections are not enough'}
      - {at: 2s, message: '[alert] 7#7: 512 worker_connections are not enough'}
  - name: psycopg passes the same words on
    kind: near_miss
    events:
      - {at: 0s, message: 'psycopg.OperationalError: connection failed: connection to server at "api", port 8080 failed: FATAL:  too many connections for role "lim"'}
      - {at: 1s, message: 'psycopg.OperationalError: connection failed: connection to server at "api", port 8080 failed: FATAL:  remaining connection slots are reserved for non-replication superuser connections'}
      - {at: 2s, message: 'psycopg.OperationalError: connection failed: connection to server at "api", port 8080 failed: FATAL:  sorry, too many clients already'}
---
rule: full-by-its-metrics
cases:
  - name: Redis
    kind: match
    blames: db
    topology: [app calls db]
    events:
      - {at: 0s, entity: db, event: saturation_rose, signal: metrics, strength: 0.8, metric: redis_connected_clients}
      - {at: 1s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
      - {at: 2s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
      - {at: 3s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
  - name: MySQL
    kind: other_words
    topology: [app calls db]
    events:
      - {at: 0s, entity: db, event: saturation_rose, signal: metrics, strength: 0.8, metric: mysql_global_status_threads_connected}
      - {at: 1s, message: 'pymysql.err.OperationalError: (1040, ''Too many connections'')'}
      - {at: 2s, message: 'Error 1040: Too many connections'}
      - {at: 3s, message: 'Error: Too many connections'}
  - name: some other gauge rose
    kind: near_miss
    topology: [app calls db]
    events:
      - {at: 0s, entity: db, event: saturation_rose, signal: metrics, strength: 0.8, metric: pg_locks_count}
      - {at: 1s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
      - {at: 2s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
      - {at: 3s, message: 'redis.exceptions.MaxClientsReachedError: max number of clients reached'}
  - name: connections rose, and nobody is turned away
    kind: near_miss
    topology: [app calls db]
    events:
      - {at: 0s, entity: db, event: saturation_rose, signal: metrics, strength: 0.8, metric: redis_connected_clients}
      - {at: 1s, message: GET /a 200}
---
rule: client-told-server-is-full
cases:
  - name: the server is called after its product
    kind: match
    blames: mysql
    topology: [app calls mysql]
    events:
      - {at: 1s, message: 'pymysql.err.OperationalError: (1040, ''Too many connections'')'}
      - {at: 2s, message: 'Error 1040: Too many connections'}
      - {at: 3s, message: 'Error: Too many connections'}
  - name: PostgreSQL's clients
    kind: other_words
    blames: app
    events:
      - {at: 0s, message: 'error: too many connections for role "lim"'}
      - {at: 1s, message: 'pq: remaining connection slots are reserved for non-replication superuser connections'}
      - {at: 2s, message: 'org.postgresql.util.PSQLException: FATAL: sorry, too many clients already'}
  - name: the client's own pool is empty
    kind: other_mechanism
    events:
      - {at: 0s, message: 'HikariPool-1 - Connection is not available, request timed out after 2501ms.'}
      - {at: 1s, message: 'HikariPool-1 - Connection is not available, request timed out after 2501ms.'}
      - {at: 2s, message: 'HikariPool-1 - Connection is not available, request timed out after 2501ms.'}
---
rule: stopped-not-full
cases:
  - name: Redis stopped
    kind: match
    blames: api
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 1s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 2s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 3s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
  - name: it was full, and was restarted for that
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, message: 'Redis is now ready to exit, bye bye...'}
      - {at: 0s, event: too_many_connections}
      - {at: 1s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 2s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
      - {at: 3s, message: 'redis.exceptions.ConnectionError: Error 111 connecting to api:8080. Connection refused.'}
