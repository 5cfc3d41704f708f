id: errors-follow-setting
title: A new error began just after a setting or a flag was changed
mechanism: bad_config
weight: 0.9
within: 1h
ordered: false
unless: [pool-connection-leak, overdue-connection-never-returned, connection-held-too-long,
         deadlocks-abort-transactions, login-rejected, refused-on-another-port,
         refused-at-new-address, name-unknown-after-change, cannot-bind, killed-for-memory,
         killed-on-its-node, oom-kills-counted, retries-multiply-load, descriptors-refused,
         one-query-for-each-row, pool-shrank, cpu-throttled, access-denied, calls-denied,
         token-rejected]
steps:
  change:
    event: [change_preceded_fault, new_instances_differ]
    where:
      kind: {matches: '(?i)config|flag|setting|toggle|\benv'}
    role: trigger
    says: 'A setting of {entity} was changed: {change.message}.'
  errors:
    event: [own_errors_rose, error_logs_rose, step_skipped]
    level: {not: warning}
    strength: {at_least: 0.25}
    where: {peer: {exists: false}}
    # A proxy's access log says that a call failed, and not why.
    message: {not: {matches: ' HTTP/[0-9.]+" 50[234]'}}
    role: mechanism
    says: 'With it, {entity} takes a path that fails: {errors.message}.'
absent:
  - event: [call_failed, connection_refused, connection_timed_out, response_timed_out, pool_acquire_timeout]
    same: {time: errors}
    during: errors
says: 'It began to fail when a setting was changed.'
next_checks:
  - Find where the cited error's code reads that setting.
recovery:
  - {action: rollback, says: 'Undo the change to the settings of {entity}.'}
---
id: resource-is-gone
title: Something that an entity used is no longer there
mechanism: resource_deleted
weight: 0.8
within: 10m
steps:
  missing:
    event: resource_not_found
    count: 3
    role: mechanism
    says: '{entity} asks for a bucket, a queue, a topic or an index that is not there.'
chain:
  impact: So each request that needs it fails.
says: 'What it uses is not there: {missing.said}'
next_checks:
  - Look in the provider's audit log for who deleted or renamed it, and check its name in the settings of {entity}.
recovery:
  - {action: create, says: 'Restore it, or point {entity} at what replaced it.'}
