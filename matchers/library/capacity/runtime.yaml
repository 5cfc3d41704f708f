id: requests-wait-for-workers
title: Requests wait before a server takes them up, while it has its hands full
mechanism: worker_pool_exhausted
weight: 0.8
within: 1h
ordered: false
# These say why its workers are all busy.
unless: [demand-reached-capacity, cpu-near-limit, cpu-throttled, event-loop-lags, pool-shrank,
         one-query-for-each-row, only-new-instances-suffer, descriptors-refused]
steps:
  waiting:
    event: queue_time_rose
    strength: {at_least: 0.25}
    role: mechanism
    says: A request waits {waiting.observed} for a worker of {entity}, which has others in hand.
  held:
    event: own_time_rose
    optional: true
    role: mechanism
    says: 'Meanwhile, {held.message}.'
says: Its workers are busy with {held.operation|other requests}, so a new request waits {waiting.observed} for one.
next_checks:
  - Take a thread dump of {entity}, to see what its workers are doing.
recovery:
  - {action: scale, says: 'Give {entity} more workers or replicas.'}
  - {action: code_change, says: 'Move the slow requests to workers of their own, or to a background job.'}
---
id: every-worker-is-taken
title: Calls lose time before a server that counts all its workers as busy
mechanism: worker_pool_exhausted
weight: 0.9
within: 1h
ordered: false
unless: [demand-reached-capacity, cpu-near-limit, cpu-throttled, event-loop-lags, pool-shrank,
         one-query-for-each-row, only-new-instances-suffer, descriptors-refused]
steps:
  waiting:
    event: [network_time_rose, queue_time_rose]
    strength: {at_least: 0.25}
    role: mechanism
    says: A call from {waiting.caller} loses {waiting.observed} before {entity} takes it up.
  full:
    event: saturation_rose
    where: {resource: workers, at_capacity: true}
    role: mechanism
    says: 'No worker is free: {full.message}.'
says: 'Calls wait {waiting.observed} for a worker: {full.message}.'
next_checks:
  - Take a thread dump of {entity}, to see what its workers are doing.
recovery:
  - {action: scale, says: 'Give {entity} more workers or replicas.'}
---
id: event-loop-lags
title: An event loop is blocked
mechanism: event_loop_blocked
weight: 1
within: 1h
ordered: false
unless: [cpu-throttled, demand-reached-capacity]
steps:
  lag:
    event: event_loop_rose
    strength: {at_least: 0.4}
    role: mechanism
    says: The event loop of {entity} stalls for {lag.observed}, up from {lag.expected}, and every request waits for it.
  blocking:
    event: own_time_rose
    optional: true
    role: mechanism
    says: 'Meanwhile, {blocking.message}.'
says: Its event loop stalls for {lag.observed}, up from {lag.expected}, and every request waits for it.
next_checks:
  - Profile {entity} for a synchronous call or a long computation, starting with {blocking.operation|its newest route}.
recovery:
  - {action: code_change, says: 'Make that call asynchronous, or move it to a worker thread.'}
---
id: time-spent-collecting
title: A runtime spends much of its time collecting garbage
mechanism: gc_pressure
weight: 0.95
steps:
  gc:
    event: gc_rose
    strength: {at_least: 0.4}
    role: mechanism
    says: Garbage collection in {entity} rose from {gc.expected} to {gc.observed}, and its work stops meanwhile.
says: Its time in garbage collection rose from {gc.expected} to {gc.observed}.
next_checks:
  - See how full the heap of {entity} is after a collection. One that stays full is too small, or leaks.
recovery:
  - {action: scale, says: 'Give {entity} a larger heap, after taking a heap dump.'}
---
id: descriptors-refused
title: A process is refused new file descriptors
mechanism: file_descriptors_exhausted
weight: 1
within: 10m
ordered: false
steps:
  refused:
    event: too_many_open_files
    count: 3
    role: mechanism
    says: '{entity} has as many files and sockets open as it may, and is told "Too many open files".'
  counted: {event: saturation_rose, where: {resource: file_descriptors}, optional: true}
says: 'It can open no further file or connection: "Too many open files".'
next_checks:
  - List what {entity} holds open, in /proc/PID/fd. One kind that keeps growing is a leak.
recovery:
  - {action: restart, says: 'Restart {entity} to close them. If it leaks, it will run out again.'}
  - {action: config_change, says: 'If they are all in use, raise its limit of open files.'}
---
id: descriptors-near-limit
title: A process has nearly as many file descriptors open as it may
mechanism: file_descriptors_exhausted
weight: 0.9
steps:
  counted:
    event: saturation_rose
    where: {resource: file_descriptors, percent: {at_least: 95}}
    role: mechanism
    says: '{entity} has {counted.observed} files and sockets open, which is at or near its limit.'
says: 'It is at its limit of open files: {counted.message}.'
next_checks:
  - List what {entity} holds open, in /proc/PID/fd. One kind that keeps growing is a leak.
recovery:
  - {action: restart, says: 'Restart {entity} to close them. If it leaks, it will run out again.'}
---
id: pool-shrank
title: Since a setting was changed, requests wait for a pooled connection
mechanism: pool_too_small
weight: 0.9
within: 1h
ordered: false
unless: [pool-connection-leak, overdue-connection-never-returned, pool-held-by-slow-database]
steps:
  change:
    event: [change_preceded_fault, new_instances_differ]
    where:
      kind: {matches: '(?i)config|setting|\benv'}
    role: trigger
    says: 'A setting of {entity} was changed: {change.message}.'
  waiting:
    event: [saturation_rose, error_logs_rose, own_errors_rose]
    strength: {at_least: 0.25}
    message: {matches: '(?i)(?:connection|pool).*(?:pending|acquire|wait|not available|limit of size)|acquire connection'}
    role: mechanism
    says: 'Since then, its requests wait for a connection: {waiting.message}.'
says: Since a setting was changed, its requests wait for a connection from its pool.
next_checks:
  - Compare the size of the pool of {entity} before and after the change.
recovery:
  - {action: rollback, says: 'Give the pool of {entity} its earlier size.'}
---
id: pool-held-by-slow-database
title: Requests wait for a connection while their database is slow
mechanism: pool_too_small
verdict: refutes
weight: 0.9
within: 1h
ordered: false
steps:
  change:
    event: [change_preceded_fault, new_instances_differ]
    message: {not: {matches: '(?i)pool|conn'}}
  slow:
    event: calls_slowed
    on: {dependency_of: change, direct: true}
    where: {entity_kind: database}
    strength: {at_least: 0.5}
says: 'A slow database empties a pool of any size: {slow.message}.'
