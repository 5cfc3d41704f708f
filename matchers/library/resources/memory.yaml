id: memory-near-limit
title: Memory use rose to near its limit
mechanism: memory_pressure
weight: 0.9
unless: [killed-for-memory, killed-on-its-node, oom-kills-counted, restarted-at-memory-limit]
steps:
  memory:
    event: memory_rose
    strength: {at_least: 0.25}
    where: {percent: {at_least: 85}}
    role: mechanism
    says: With its memory at {memory.observed}, up from {memory.expected}, {entity} has next to none left.
says: 'Its memory is used up: {memory.message}.'
next_checks:
  - Find what grew in the memory of {entity}, and see whether it is still climbing.
recovery:
  - {action: scale, says: 'Raise the memory limit of {entity}.'}
---
# A rise is not a shortage: requests that pile up in a victim take memory too.
id: memory-rose
title: Memory use rose far past its normal range
mechanism: memory_pressure
weight: 0.6
unless: [killed-for-memory, killed-on-its-node, oom-kills-counted, restarted-at-memory-limit]
steps:
  memory:
    event: memory_rose
    strength: {at_least: 0.25}
    where: {percent: {not: {below: 40}}}
    role: mechanism
    says: >-
      With its memory at {memory.observed}, up from {memory.expected}, {entity} may have had too
      little left.
says: Its memory use rose from {memory.expected} to {memory.observed}.
next_checks:
  - Take a heap profile of {entity}, and see whether its memory is still climbing.
recovery:
  - {action: restart, says: 'Restart {entity} to free its memory, after taking a heap profile.'}
---
id: allocation-failed
title: A process asked for memory and got none
mechanism: memory_pressure
weight: 0.9
within: 10m
ordered: false
unless: [killed-for-memory, killed-on-its-node, oom-kills-counted]
steps:
  failed:
    event: out_of_memory
    role: mechanism
    says: '{entity} has used all the memory that it may, so its next allocation failed.'
  # One request that asks for too much is not an incident.
  again: {event: [out_of_memory, server_stopped, memory_rose, restarts_rose, up_fell, unreachable]}
says: It has run out of memory, and its allocations fail.
next_checks:
  - Take a heap dump of {entity}. Memory that climbs steadily is a leak; a sudden jump is one large request.
recovery:
  - {action: restart, says: 'Restart {entity} to free its memory, after taking a heap dump.'}
  - {action: scale, says: 'Raise the heap or the memory limit of {entity}.'}
---
id: redis-at-maxmemory
title: Redis refuses writes because it is at maxmemory
mechanism: memory_pressure
weight: 0.6
within: 10m
steps:
  refused: {event: maxmemory_reached, count: 3}
blame: refused.db_system
chain:
  mechanism: Redis is at its maxmemory, and has no key that its policy lets it evict.
  impact: So it refuses the writes of {refused.entity}.
says: The Redis that {refused.entity} writes to is at its maxmemory.
next_checks:
  - Read INFO memory on that server, and look for large keys and keys with no expiry.
recovery:
  - {action: config_change, says: 'Raise maxmemory, or choose a maxmemory-policy that evicts.'}
---
id: full-cache-refuses-writes
title: Redis is measured at its memory limit, and refuses writes for it
mechanism: memory_pressure
weight: 1
within: 10m
ordered: false
steps:
  full:
    event: [memory_rose, calls_failed]
    signal: [metrics, spans]
    where: {entity_kind: cache}
    strength: {at_least: 0.25}
  refused:
    event: maxmemory_reached
    on: {dependant_of: full, direct: true}
    count: 3
    role: mechanism
    says: '{entity} is at its maxmemory, and has no key that its policy lets it evict.'
chain:
  impact: So it refuses the writes of {refused.entity}.
says: It is at its maxmemory, and refuses the writes of {refused.entity}.
next_checks:
  - Read INFO memory on {entity}, and look for large keys and keys with no expiry.
recovery:
  - {action: config_change, says: 'Raise maxmemory, or choose a maxmemory-policy that evicts.'}
