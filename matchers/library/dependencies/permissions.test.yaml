rule: calls-denied
cases:
  - name: the caller is blamed, for the reason that the peer logs
    kind: match
    blames: app
    says: [status 403, orders.write]
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '403'}
      - {at: 0s, entity: api, event: error_logs_rose, signal: logs, strength: 0.8, level: warning, error: permission orders.write is missing, message: 'logged "permission orders.write is missing" 40 times (never before)'}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: gRPC
    kind: other_words
    blames: app
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: PERMISSION_DENIED}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: the caller does without the answer
    kind: near_miss
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '403'}
  - name: its token is not accepted
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '401'}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
---
rule: token-rejected
cases:
  - name: the caller is blamed, for the reason that the peer logs
    kind: match
    blames: app
    says: [status 401, jwt expired]
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '401'}
      - {at: 0s, entity: api, event: error_logs_rose, signal: logs, strength: 0.8, level: warning, error: jwt expired, message: 'logged "jwt expired" 40 times (never before)'}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: gRPC
    kind: other_words
    blames: app
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: UNAUTHENTICATED}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
  - name: it is known, and lacks the rights
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '403'}
      - {at: 0s, event: errors_rose, signal: spans, strength: 0.8, operation: POST /orders, message: 30 of 90 POST /orders requests failed (none before)}
---
rule: access-denied
cases:
  - name: an object store
    kind: match
    blames: app
    says: PutObject
    events:
      - {at: 0s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
      - {at: 1s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
      - {at: 2s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
  - name: PostgreSQL
    kind: other_words
    says: table orders
    events:
      - {at: 0s, level: error, message: 'psycopg.errors.InsufficientPrivilege: permission denied for table orders'}
      - {at: 1s, level: error, message: 'psycopg.errors.InsufficientPrivilege: permission denied for table orders'}
      - {at: 2s, level: error, message: 'psycopg.errors.InsufficientPrivilege: permission denied for table orders'}
  - name: one denial
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
  - name: a file that it may not open
    kind: other_mechanism
    events:
      - {at: 0s, level: error, message: 'PermissionError: [Errno 13] Permission denied: ''/data/orders.db'''}
      - {at: 1s, level: error, message: 'PermissionError: [Errno 13] Permission denied: ''/data/orders.db'''}
      - {at: 2s, level: error, message: 'PermissionError: [Errno 13] Permission denied: ''/data/orders.db'''}
  - name: a wrong password
    kind: other_mechanism
    events:
      - {at: 0s, level: error, message: 'Access denied for user ''shop''@''10.0.0.4'' (using password: YES)'}
      - {at: 1s, level: error, message: 'Access denied for user ''shop''@''10.0.0.4'' (using password: YES)'}
      - {at: 2s, level: error, message: 'Access denied for user ''shop''@''10.0.0.4'' (using password: YES)'}
  - name: a file that Java may not open
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'java.nio.file.AccessDeniedException: /data/orders.db'}
      - {at: 1s, level: error, message: 'java.nio.file.AccessDeniedException: /data/orders.db'}
      - {at: 2s, level: error, message: 'java.nio.file.AccessDeniedException: /data/orders.db'}
