rule: own-exception
cases:
  - name: an exception in its log
    kind: match
    blames: app
    says: 'java.lang.NullPointerException: order is null'
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 0s, level: error, message: 'java.lang.NullPointerException: order is null'}
  - name: a panic in its spans
    kind: other_words
    says: index out of range
    events:
      - {at: 0s, event: own_errors_rose, signal: spans, strength: 0.8, operation: POST /orders, error: 'panic: runtime error: index out of range [3] with length 3', message: '30 of 90 POST /orders requests failed in its own code (none before): "panic: runtime error: index out of range [3] with length 3"'}
  - name: a new error that names no exception
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: could not finish the order, message: 'logged "could not finish the order" 40 times (never before)'}
      - {at: 0s, level: error, message: could not finish the order}
  - name: an exception that it logs as a warning
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: warning, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 0s, level: warning, message: 'java.lang.NullPointerException: order is null'}
  - name: the exception names a peer
    kind: other_mechanism
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'HTTPError: 500 Server Error for url: http://api/prices', peer: api, status: '500', message: 'logged "HTTPError: 500 Server Error for url: http://api/prices" 40 times (never before)'}
      - {at: 0s, level: error, message: 'HTTPError: 500 Server Error for url: http://api/prices'}
  - name: the exception tells of a limit
    kind: other_mechanism
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'OSError: [Errno 24] Too many open files', message: 'logged "OSError: [Errno 24] Too many open files" 40 times (never before)'}
      - {at: 0s, level: error, message: 'OSError: [Errno 24] Too many open files'}
  - name: the exception tells of a permission
    kind: other_mechanism
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied', message: 'logged "ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied" 40 times (never before)'}
      - {at: 0s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
  - name: a release brought it
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 30s, level: error, message: 'java.lang.NullPointerException: order is null'}
  - name: a bucket is gone
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'S3Exception: NoSuchBucket: The specified bucket does not exist', message: 'logged "S3Exception: NoSuchBucket: The specified bucket does not exist" 40 times (never before)'}
      - {at: 0s, level: error, message: 'S3Exception: NoSuchBucket: The specified bucket does not exist'}
---
rule: own-errors
cases:
  - name: a new exception
    kind: match
    blames: app
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'java.lang.NullPointerException: order is null'}
      - {at: 0s, message: 'java.lang.NullPointerException: order is null', level: error}
  - name: beside an exporter that is always refused
    kind: match
    events:
      - {at: 0s, message: 'dial tcp 10.0.0.9:4317: connect: connection refused'}
      - {at: 5s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'java.lang.NullPointerException: order is null'}
      - {at: 5s, message: 'java.lang.NullPointerException: order is null', level: error}
  - name: beside its own access log
    kind: match
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'java.lang.NullPointerException: order is null'}
      - {at: 0s, message: 'java.lang.NullPointerException: order is null', level: error}
      - {at: 1s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: '10.0.0.1 - - "GET /a HTTP/1.1" 500 2'}
      - {at: 1s, message: '10.0.0.1 - - "GET /a HTTP/1.1" 500 2', level: error}
  - name: a warning
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: warning, message: cache is cold}
  - name: an access log alone
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: '10.0.0.1 - - "GET /a HTTP/1.1" 500 2'}
      - {at: 0s, message: '10.0.0.1 - - "GET /a HTTP/1.1" 500 2', level: error}
  - name: a client's mistake in PostgreSQL's log
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: '[71] shop@shop ERROR:  syntax error at or near "FORM"'}
      - {at: 0s, message: '[71] shop@shop ERROR:  syntax error at or near "FORM"', level: error}
  - name: a failed call, and a vaguer line that goes with it
    kind: other_mechanism
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: read ECONNRESET}
      - {at: 0s, message: read ECONNRESET, level: error}
      - {at: 1s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: request failed}
      - {at: 1s, message: request failed, level: error}
  - name: a release explains it
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy}
      - {at: 5s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'java.lang.NullPointerException: order is null'}
      - {at: 5s, message: 'java.lang.NullPointerException: order is null', level: error}
---
rule: skipped-step
cases:
  - name: an operation returns early
    kind: match
    blames: app
    says: [only 0 of 40 runs, stopped calling mail]
    events:
      - {at: 0s, event: step_skipped, signal: spans, strength: 0.8, expected: 40 of 40 runs, observed: 0 of 40 runs, operation: POST /orders, message: 'POST /orders stopped calling mail for `POST /send`: 0 of 40 runs, down from 40 of 40 runs'}
  - name: it stops at a call that fails
    kind: other_mechanism
    events:
      - {at: 0s, event: step_skipped, signal: spans, strength: 0.8, expected: 40 of 40 runs, observed: 0 of 40 runs, operation: POST /orders}
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: Read timed out}
      - {at: 0s, message: Read timed out, level: error}
  - name: a flag was turned on
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: flag, message: 'flag "Turn on split-payments", 30 s before the first fault here'}
      - {at: 30s, event: step_skipped, signal: spans, strength: 0.8, operation: x}
---
rule: errors-report-something-else
cases:
  - name: a timeout
    kind: match
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'Get "http://api:8080/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)'}
      - {at: 0s, message: 'Get "http://api:8080/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)', level: error}
  - name: a gRPC error
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'rpc error: code = Unavailable desc = no healthy upstream'}
      - {at: 0s, message: 'rpc error: code = Unavailable desc = no healthy upstream', level: error}
  - name: a callee's failure, in Spring
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'HttpServerErrorException$InternalServerError: 500'}
      - {at: 0s, message: 'HttpServerErrorException$InternalServerError: 500', level: error}
  - name: a callee's failure, in axios
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: Request failed with status code 503}
      - {at: 0s, message: Request failed with status code 503, level: error}
  - name: a rate limit
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 429 Too Many Requests}
      - {at: 0s, message: 429 Too Many Requests, level: error}
  - name: an empty pool
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'QueuePool limit of size 5 overflow 0 reached, connection timed out'}
      - {at: 0s, message: 'QueuePool limit of size 5 overflow 0 reached, connection timed out', level: error}
  - name: a file that it may not open
    kind: other_words
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'PermissionError: [Errno 13] Permission denied: ''/data/a'''}
      - {at: 0s, message: 'PermissionError: [Errno 13] Permission denied: ''/data/a''', level: error}
  - name: a bug whose line holds a setting called timeout
    kind: near_miss
    events:
      - {at: 0s, event: error_logs_rose, signal: logs, strength: 0.8, expected: 0 such lines, observed: 40 such lines, level: error, message: 'KeyError in load(timeout=30)'}
      - {at: 0s, message: 'KeyError in load(timeout=30)', level: error}
