rule: one-query-slowed
cases:
  - name: one SELECT
    kind: match
    blames: postgres
    says: ['SELECT * FROM orders WHERE customer_id = ?', '800 ms, up from 4 ms']
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', only_operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
  - name: every statement slowed
    kind: near_miss
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
  - name: a write, which may wait for a lock
    kind: near_miss
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'UPDATE stock SET count = ? WHERE id = ?', only_operation: 'UPDATE stock SET count = ? WHERE id = ?', expected: 4 ms, observed: 800 ms}
  - name: a read that takes a lock
    kind: near_miss
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM stock WHERE id = ? FOR UPDATE', only_operation: 'SELECT * FROM stock WHERE id = ? FOR UPDATE', expected: 4 ms, observed: 800 ms}
  - name: it times out on a lock
    kind: other_mechanism
    topology: [app calls postgres]
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', only_operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
      - {at: 0s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 1s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 2s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 3s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 4s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
---
rule: statements-slowed
cases:
  - name: every statement slowed
    kind: match
    blames: postgres
    says: '800 ms, up from 4 ms'
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
  - name: a cache's command
    kind: near_miss
    events:
      - {at: 0s, entity: redis, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, operation: GET, expected: 4 ms, observed: 800 ms}
  - name: they time out on a lock
    kind: other_mechanism
    topology: [app calls postgres]
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
      - {at: 0s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 1s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 2s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 3s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
      - {at: 4s, level: error, message: 'psycopg.errors.LockNotAvailable: canceling statement due to lock timeout'}
---
rule: database-logs-slow-statements
cases:
  - name: PostgreSQL
    kind: match
    blames: postgres
    says: SELECT * FROM orders
    events:
      - {at: 0s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 1s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 2s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 3s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 4s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
  - name: MySQL
    kind: other_words
    events:
      - {at: 0s, entity: mysql, message: '# Query_time: 2.104332  Lock_time: 0.000041 Rows_sent: 1  Rows_examined: 910233'}
      - {at: 1s, entity: mysql, message: '# Query_time: 2.104332  Lock_time: 0.000041 Rows_sent: 1  Rows_examined: 910233'}
      - {at: 2s, entity: mysql, message: '# Query_time: 2.104332  Lock_time: 0.000041 Rows_sent: 1  Rows_examined: 910233'}
      - {at: 3s, entity: mysql, message: '# Query_time: 2.104332  Lock_time: 0.000041 Rows_sent: 1  Rows_examined: 910233'}
      - {at: 4s, entity: mysql, message: '# Query_time: 2.104332  Lock_time: 0.000041 Rows_sent: 1  Rows_examined: 910233'}
  - name: one slow statement
    kind: near_miss
    events:
      - {at: 0s, entity: postgres, level: info, message: 'duration: 812.407 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
  - name: it logs quick statements too
    kind: near_miss
    events:
      - {at: 0s, entity: postgres, level: info, message: 'duration: 0.412 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 1s, entity: postgres, level: info, message: 'duration: 0.412 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 2s, entity: postgres, level: info, message: 'duration: 0.412 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 3s, entity: postgres, level: info, message: 'duration: 0.412 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
      - {at: 4s, entity: postgres, level: info, message: 'duration: 0.412 ms  statement: SELECT * FROM orders WHERE customer_id = 7'}
  - name: the time is a wait for a lock
    kind: other_mechanism
    events:
      - {at: 0s, entity: mysql, message: '# Query_time: 9.104332  Lock_time: 9.100041 Rows_sent: 0  Rows_examined: 1'}
      - {at: 1s, entity: mysql, message: '# Query_time: 9.104332  Lock_time: 9.100041 Rows_sent: 0  Rows_examined: 1'}
      - {at: 2s, entity: mysql, message: '# Query_time: 9.104332  Lock_time: 9.100041 Rows_sent: 0  Rows_examined: 1'}
      - {at: 3s, entity: mysql, message: '# Query_time: 9.104332  Lock_time: 9.100041 Rows_sent: 0  Rows_examined: 1'}
      - {at: 4s, entity: mysql, message: '# Query_time: 9.104332  Lock_time: 9.100041 Rows_sent: 0  Rows_examined: 1'}
---
rule: one-query-for-each-row
cases:
  - name: forty queries where there was one
    kind: match
    blames: app
    says: [40 calls to postgres, loop in GET /orders]
    topology: [app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: postgres, callee_kind: database, usual: 1, value: 40, message: 'each GET /orders now makes 40 calls to postgres for `SELECT * FROM items WHERE order_id = ?`, up from 1, at 3 ms a call'}
  - name: more calls to a service
    kind: near_miss
    topology: [app calls prices]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: prices, callee_kind: service, usual: 1, value: 40, message: 'each GET /orders now makes 40 calls to prices for `GET /price`, up from 1, at 3 ms a call'}
  - name: reads that a cache used to answer
    kind: other_mechanism
    topology: [app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /products, callee: postgres, callee_kind: database, usual: 0.1, value: 0.95, cache: redis, message: 'each GET /products now makes 0.95 calls to postgres for `SELECT * FROM products WHERE id = ?`, up from 0.1, at 3 ms a call'}
  - name: it always made many queries
    kind: near_miss
    topology: [app calls postgres]
    events:
      - {at: 0s, event: calls_per_request_rose, signal: spans, strength: 0.8, operation: GET /orders, callee: postgres, callee_kind: database, usual: 20, value: 45, message: 'each GET /orders now makes 45 calls to postgres for `SELECT * FROM items WHERE order_id = ?`, up from 20, at 3 ms a call'}
---
rule: statement-does-not-fit-schema
cases:
  - name: PostgreSQL's column
    kind: match
    blames: postgres
    says: 'column "total_cents" does not exist'
    topology: [app calls postgres]
    events:
      - {at: 0s, level: error, message: 'psycopg.errors.UndefinedColumn: column "total_cents" does not exist'}
      - {at: 1s, level: error, message: 'psycopg.errors.UndefinedColumn: column "total_cents" does not exist'}
      - {at: 2s, level: error, message: 'psycopg.errors.UndefinedColumn: column "total_cents" does not exist'}
  - name: MySQL's table, with no such entity
    kind: other_words
    blames: app
    says: shop.coupons
    events:
      - {at: 0s, level: error, message: 'ProgrammingError: (1146, "Table ''shop.coupons'' doesn''t exist")'}
      - {at: 1s, level: error, message: 'ProgrammingError: (1146, "Table ''shop.coupons'' doesn''t exist")'}
      - {at: 2s, level: error, message: 'ProgrammingError: (1146, "Table ''shop.coupons'' doesn''t exist")'}
  - name: one mistyped statement
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'psycopg.errors.UndefinedColumn: column "total_cents" does not exist'}
  - name: a row that breaks a constraint
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'psycopg.errors.NotNullViolation: null value in column "total_cents" of relation "orders" violates not-null constraint'}
      - {at: 1s, level: error, message: 'psycopg.errors.NotNullViolation: null value in column "total_cents" of relation "orders" violates not-null constraint'}
      - {at: 2s, level: error, message: 'psycopg.errors.NotNullViolation: null value in column "total_cents" of relation "orders" violates not-null constraint'}
---
rule: replica-falls-behind
cases:
  - name: PostgreSQL
    kind: match
    blames: app
    says: from 200 ms to 95 s
    events:
      - {at: 0s, event: lag_rose, signal: metrics, strength: 0.8, metric: pg_replication_lag_seconds, expected: 200 ms, observed: 95 s, message: pg_replication_lag_seconds rose from 200 ms to 95 s}
  - name: MySQL
    kind: other_words
    events:
      - {at: 0s, event: lag_rose, signal: metrics, strength: 0.8, metric: mysql_slave_status_seconds_behind_master, expected: 0 ms, observed: 95 s, message: mysql_slave_status_seconds_behind_master rose from 0 ms to 95 s}
  - name: a consumer's lag
    kind: other_mechanism
    events:
      - {at: 0s, event: lag_rose, signal: metrics, strength: 0.8, metric: kafka_consumergroup_lag, expected: '3', observed: '5200', message: kafka_consumergroup_lag rose from 3 to 5200}
  - name: the lag of a topic named replies
    kind: near_miss
    events:
      - {at: 0s, event: lag_rose, signal: metrics, strength: 0.8, metric: 'kafka_consumergroup_lag{topic="replies"}', expected: '3', observed: '5200', message: 'kafka_consumergroup_lag{topic="replies"} rose from 3 to 5200'}
