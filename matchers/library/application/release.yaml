id: errors-follow-release
title: Errors began just after a release, or only its instances fail
mechanism: bad_release
weight: 1
within: 1h
ordered: false
# These say how it broke, and the release becomes their trigger or their evidence.
unless: [pool-connection-leak, overdue-connection-never-returned, connection-held-too-long,
         deadlocks-abort-transactions, login-rejected, refused-on-another-port,
         refused-at-new-address, name-unknown-after-change, cannot-bind, killed-for-memory,
         killed-on-its-node, oom-kills-counted, retries-multiply-load, descriptors-refused,
         one-query-for-each-row, pool-shrank, cpu-throttled, access-denied, calls-denied,
         token-rejected]
steps:
  release:
    event: [change_preceded_fault, new_instances_differ]
    where:
      kind: {matches: '(?i)deploy|release|rollout|upgrade|image|version|canary'}
    role: trigger
    says: '{entity} changed: {release.message}.'
  errors:
    event: [own_errors_rose, error_logs_rose, step_skipped]
    level: {not: warning}
    strength: {at_least: 0.25}
    where: {peer: {exists: false}}
    # A proxy's access log says that a call failed, and not why.
    message: {not: {matches: ' HTTP/[0-9.]+" 50[234]'}}
    role: mechanism
    says: 'The new code fails where the old did not: {errors.message}.'
  only_new: {event: new_instances_differ, optional: true}
  logged: {event: error_logs_rose, optional: true}
absent:
  # An error that tells of a failed call is no new fault of the code that was released.
  - event: [call_failed, connection_refused, connection_timed_out, response_timed_out, pool_acquire_timeout]
    same: {time: errors}
    during: errors
says: 'It began to fail with its release of {release.version|a new version}.'
next_checks:
  - Compare release {release.version|of the cited change} with the one before it, starting at the cited error.
recovery:
  - {action: rollback, says: 'Roll {entity} back to the release before.'}
---
id: older-callers-unharmed-by-change
title: A dependency changed, and only its caller's new instances fail
mechanism: bad_release
verdict: refutes
weight: 0.9
within: 30m
ordered: false
steps:
  only_new: {event: new_instances_differ, strength: {at_least: 0.5}}
  change: {event: change, on: {dependency_of: only_new}}
blame: change
says: >-
  It was changed at about that time, but the older instances of {only_new.entity} use it too and
  do not fail.
---
id: only-new-instances-suffer
title: The instances of a release are slow or fail, and the older ones beside them are not
mechanism: bad_release
weight: 1
within: 1h
ordered: false
unless: [pool-connection-leak, overdue-connection-never-returned, connection-held-too-long,
         deadlocks-abort-transactions, login-rejected, refused-on-another-port,
         refused-at-new-address, name-unknown-after-change, cannot-bind, killed-for-memory,
         killed-on-its-node, oom-kills-counted, retries-multiply-load, descriptors-refused,
         one-query-for-each-row, pool-shrank, cpu-throttled, access-denied, calls-denied,
         token-rejected]
steps:
  release:
    event: new_instances_differ
    where:
      kind: {matches: '(?i)deploy|release|rollout|upgrade|image|version|canary'}
    role: trigger
    says: '{entity} changed: {release.message}.'
  worse:
    event: [own_time_rose, own_errors_rose, errors_rose, latency_rose]
    strength: {at_least: 0.25}
    role: mechanism
    says: 'The new instances do worse than the old ones beside them: {worse.message}.'
says: 'Only the instances of {release.version|its last release} are affected: {worse.message}.'
next_checks:
  - Compare release {release.version|of the cited change} with the one before it.
recovery:
  - {action: rollback, says: 'Roll {entity} back to the release before.'}
---
id: slower-since-release
title: An entity has been slow or failing since a release
mechanism: bad_release
weight: 0.6
within: 1h
ordered: false
unless: [pool-connection-leak, overdue-connection-never-returned, connection-held-too-long,
         deadlocks-abort-transactions, login-rejected, refused-on-another-port,
         refused-at-new-address, name-unknown-after-change, cannot-bind, killed-for-memory,
         killed-on-its-node, oom-kills-counted, retries-multiply-load, descriptors-refused,
         one-query-for-each-row, pool-shrank, cpu-throttled, access-denied, calls-denied,
         token-rejected]
steps:
  release:
    event: change_preceded_fault
    strength: {at_least: 0.5}
    where:
      kind: {matches: '(?i)deploy|release|rollout|upgrade|image|version|canary'}
    role: trigger
    says: '{entity} changed: {release.message}.'
  worse:
    event: [own_time_rose, own_errors_rose, errors_rose, latency_rose]
    strength: {at_least: 0.25}
    role: mechanism
    says: 'It has done worse from that moment: {worse.message}.'
says: 'It has done worse since its release of {release.version|a new version}: {worse.message}.'
next_checks:
  - Run one instance of the release before beside it. If that one is well, the release is at fault.
recovery:
  - {action: rollback, says: 'Roll {entity} back to the release before.'}
---
# It may look healthy itself: it answers, and its caller cannot use the answer.
id: release-breaks-caller
title: A caller began to fail in its own code just after its dependency was released
mechanism: bad_release
weight: 0.6
within: 1h
ordered: false
steps:
  release:
    event: change_preceded_callers_fault
    strength: {at_least: 0.65}
    where:
      kind: {matches: '(?i)deploy|release|rollout|upgrade|image|version|canary'}
    role: trigger
    says: '{entity} changed: {release.message}.'
  broken:
    event: [own_errors_rose, error_logs_rose, errors_rose]
    on: {named_by: release.caller}
    strength: {at_least: 0.25}
    where: {peer: {exists: false}}
    role: impact
    says: 'So {broken.entity} fails: {broken.message}.'
absent:
  - event: [call_failed, connection_refused, connection_timed_out, response_timed_out, pool_acquire_timeout]
    on: {entity_of: broken}
    same: {time: broken}
    during: broken
chain:
  mechanism: '{entity} still answers, but likely in a way that {broken.entity} cannot use.'
says: >-
  It looks healthy. But since its release of {release.version|a new version}, its caller
  {broken.entity} fails: {broken.message}.
next_checks:
  - Compare what {entity} answers to {broken.entity} before and after the release.
recovery:
  - {action: rollback, says: 'Roll {entity} back to the release before.'}
---
id: release-serves-nothing
title: The instances of a release are not seen to serve
mechanism: bad_release
weight: 0.6
within: 1h
ordered: false
steps:
  release:
    event: new_instances_idle
    role: trigger
    says: '{entity} changed: {release.message}.'
  own:
    event: [errors_rose, latency_rose]
    optional: true
  worse:
    event: [errors_rose, latency_rose]
    on: {dependant_of: release, direct: true}
    optional: true
    role: impact
    says: 'Since then, in {worse.entity}, {worse.message}.'
chain:
  mechanism: Its new instances either do not start or report nothing.
says: No instance of its release {release.version} is seen to serve a request.
next_checks:
  - Check that the new instances of {entity} are running, and read their logs.
recovery:
  - {action: rollback, says: 'Roll {entity} back to the release before.'}
