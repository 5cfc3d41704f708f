rule: memory-rose
cases:
  - name: memory is used up
    kind: match
    blames: app
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, expected: 40%, observed: 97%}
  - name: a small rise
    kind: near_miss
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.15}
  - name: it was killed for it
    kind: other_mechanism
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, expected: 40%, observed: 97%}
      - {at: 5s, message: 'Memory cgroup out of memory: Killed process 412 (java) total-vm:4194304kB'}
      - {at: 9s, event: restarts_rose, signal: metrics, strength: 0.8}
---
rule: allocation-failed
cases:
  - name: Java, twice
    kind: match
    blames: app
    events:
      - {at: 0s, message: 'java.lang.OutOfMemoryError: Java heap space'}
      - {at: 1s, message: 'java.lang.OutOfMemoryError: Java heap space'}
  - name: Node, which exits
    kind: other_words
    events:
      - {at: 0s, message: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'}
      - {at: 9s, event: restarts_rose, signal: metrics, strength: 0.8}
  - name: one request asks for too much
    kind: near_miss
    events:
      - {at: 0s, message: MemoryError}
  - name: it is Redis that is full
    kind: other_mechanism
    events:
      - {at: 0s, message: 'redis.exceptions.OutOfMemoryError: command not allowed when used memory > ''maxmemory''.'}
      - {at: 1s, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 2s, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
  - name: the kernel then kills it
    kind: other_mechanism
    events:
      - {at: 0s, message: 'fork: Cannot allocate memory'}
      - {at: 5s, message: 'Memory cgroup out of memory: Killed process 412 (java) total-vm:4194304kB'}
      - {at: 9s, event: restarts_rose, signal: metrics, strength: 0.8}
---
rule: redis-at-maxmemory
cases:
  - name: redis-py and ioredis
    kind: match
    blames: redis
    topology: [app calls redis]
    events:
      - {at: 0s, message: 'redis.exceptions.OutOfMemoryError: command not allowed when used memory > ''maxmemory''.'}
      - {at: 1s, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 2s, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
  - name: one refused write
    kind: near_miss
    events:
      - {at: 0s, message: 'redis.exceptions.OutOfMemoryError: command not allowed when used memory > ''maxmemory''.'}
---
rule: memory-near-limit
cases:
  - name: memory is used up
    kind: match
    blames: app
    says: 96% of its limit
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 492 MiB, percent: 96, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 492 MiB, 96% of its limit'}
  - name: a rise that leaves room
    kind: near_miss
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 307 MiB, percent: 60, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 307 MiB, 60% of its limit'}
  - name: it then restarts
    kind: other_mechanism
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 492 MiB, percent: 96, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 492 MiB, 96% of its limit'}
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
---
rule: full-cache-refuses-writes
cases:
  - name: it is measured as full
    kind: match
    blames: redis
    says: refuses the writes of app
    topology: [app calls redis]
    events:
      - {at: 0s, entity: redis, event: memory_rose, signal: metrics, strength: 0.8, metric: redis_memory_used_bytes, expected: 90 MiB, observed: 256 MiB, entity_kind: cache, percent: 100, message: 'redis_memory_used_bytes rose from 90 MiB to 256 MiB, 100% of its limit'}
      - {at: 0s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 1s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 2s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
  - name: its caller's spans fail
    kind: other_words
    blames: redis
    topology: [app calls redis]
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 0s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 1s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 2s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
  - name: it is full, and evicts
    kind: near_miss
    topology: [app calls redis]
    events:
      - {at: 0s, entity: redis, event: memory_rose, signal: metrics, strength: 0.8, metric: redis_memory_used_bytes, expected: 90 MiB, observed: 256 MiB, entity_kind: cache, percent: 100, message: 'redis_memory_used_bytes rose from 90 MiB to 256 MiB, 100% of its limit'}
  - name: it is down
    kind: other_mechanism
    topology: [app calls redis]
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, error: 'Error 111 connecting to redis:6379. Connection refused.'}
      - {at: 0s, level: error, message: 'Error 111 connecting to redis:6379. Connection refused.'}
      - {at: 1s, level: error, message: 'Error 111 connecting to redis:6379. Connection refused.'}
      - {at: 2s, level: error, message: 'Error 111 connecting to redis:6379. Connection refused.'}
  - name: only a client's log tells of it
    kind: near_miss
    topology: [app calls redis]
    events:
      - {at: 0s, entity: redis, event: calls_failed, signal: logs, strength: 0.8, entity_kind: cache, caller: app, error: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 0s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 1s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
      - {at: 2s, level: error, message: 'ReplyError: OOM command not allowed when used memory > ''maxmemory''.'}
