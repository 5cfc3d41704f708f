rule: errors-follow-setting
cases:
  - name: a flag opens a path that fails
    kind: match
    blames: app
    says: [Turn on split-payments, order is null]
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: flag, message: 'flag "Turn on split-payments", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 30s, level: error, message: 'java.lang.NullPointerException: order is null'}
  - name: only spans show the errors
    kind: other_words
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: config, message: 'config "Set CURRENCY to EUR", 30 s before the first fault here'}
      - {at: 30s, event: own_errors_rose, signal: spans, strength: 0.8, operation: POST /orders, error: 'KeyError: ''EUR''', message: '30 of 90 POST /orders requests failed in its own code (none before): "KeyError: ''EUR''"'}
  - name: a harmless setting
    kind: near_miss
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: flag, message: 'flag "Turn on split-payments", 30 s before the first fault here'}
      - {at: 30s, event: errors_steady, signal: metrics, strength: 0}
  - name: a peer fails just then
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: flag, message: 'flag "Turn on split-payments", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'ConnectionError: connect ECONNREFUSED 10.0.0.7:8080', peer: api, message: 'logged "ConnectionError: connect ECONNREFUSED 10.0.0.7:8080" 40 times (never before)'}
      - {at: 30s, level: error, message: 'ConnectionError: connect ECONNREFUSED 10.0.0.7:8080'}
  - name: a call fails, and names no known peer
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: flag, message: 'flag "Turn on split-payments", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: Read timed out, message: 'logged "Read timed out" 40 times (never before)'}
      - {at: 30s, level: error, message: Read timed out}
  - name: a release, not a setting
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, kind: deploy, version: 2.5.0, message: 'deploy 2.5.0 "Release 2.5.0", 30 s before the first fault here'}
      - {at: 30s, event: error_logs_rose, signal: logs, strength: 0.8, level: error, error: 'java.lang.NullPointerException: order is null', message: 'logged "java.lang.NullPointerException: order is null" 40 times (never before)'}
      - {at: 30s, level: error, message: 'java.lang.NullPointerException: order is null'}
---
rule: resource-is-gone
cases:
  - name: a bucket
    kind: match
    blames: app
    says: NoSuchBucket
    events:
      - {at: 0s, level: error, message: 'An error occurred (NoSuchBucket) when calling the PutObject operation: The specified bucket does not exist'}
      - {at: 1s, level: error, message: 'An error occurred (NoSuchBucket) when calling the PutObject operation: The specified bucket does not exist'}
      - {at: 2s, level: error, message: 'An error occurred (NoSuchBucket) when calling the PutObject operation: The specified bucket does not exist'}
  - name: RabbitMQ's queue
    kind: other_words
    says: 'no queue ''invoices'''
    events:
      - {at: 0s, level: error, message: 'Channel closed by server: 404 NOT_FOUND - no queue ''invoices'' in vhost ''/'''}
      - {at: 1s, level: error, message: 'Channel closed by server: 404 NOT_FOUND - no queue ''invoices'' in vhost ''/'''}
      - {at: 2s, level: error, message: 'Channel closed by server: 404 NOT_FOUND - no queue ''invoices'' in vhost ''/'''}
  - name: a missing object is an ordinary answer
    kind: near_miss
    events:
      - {at: 0s, level: error, message: 'An error occurred (NoSuchKey) when calling the GetObject operation: The specified key does not exist.'}
      - {at: 1s, level: error, message: 'An error occurred (NoSuchKey) when calling the GetObject operation: The specified key does not exist.'}
      - {at: 2s, level: error, message: 'An error occurred (NoSuchKey) when calling the GetObject operation: The specified key does not exist.'}
  - name: the bucket is there, and closed to it
    kind: other_mechanism
    events:
      - {at: 0s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
      - {at: 1s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
      - {at: 2s, level: error, message: 'ClientError: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'}
