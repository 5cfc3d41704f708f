id: reads-go-past-the-cache
title: Requests that a cache used to answer now go on to the database
mechanism: cache_miss_storm
weight: 1
within: 1h
ordered: false
unless: cache-does-not-answer
steps:
  more:
    event: calls_per_request_rose
    strength: {at_least: 0.25}
    signal: spans
    where: {cache: {exists: true}, usual: {below: 0.5}, value: {below: 5}}
    role: impact
    says: 'So {more.entity} goes to {more.callee} instead: {more.message}.'
  missed: {event: cache_misses_rose, on: {named_by: more.cache}, optional: true}
blame: more.cache
chain:
  mechanism: '{entity} no longer holds what {more.entity} asks it for.'
says: 'It no longer holds what {more.entity} asks for, so {more.message}.'
next_checks:
  - Find why {entity} lost its keys. Look for a flush, a restart, evictions, or a change to the keys' names.
recovery:
  - {action: config_change, says: 'Warm {entity} up, and limit the reads that go to {more.callee} meanwhile.'}
---
id: cache-misses-rose
title: A cache misses a far larger share of its reads
mechanism: cache_miss_storm
weight: 0.85
steps:
  missed:
    event: cache_misses_rose
    strength: {at_least: 0.25}
    where: {percent: {not: {below: 40}}}
    role: mechanism
    says: The misses of {entity} rose from {missed.expected} to {missed.observed}, and each miss goes on to the store behind it.
says: Its cache misses rose from {missed.expected} to {missed.observed}.
next_checks:
  - Find why the keys are gone. Look for a flush, a restart, evictions, or a change to the keys' names.
recovery:
  - {action: config_change, says: 'Warm the cache up, and limit the reads that go past it meanwhile.'}
---
id: cache-does-not-answer
title: A cache refuses connections, so its callers read past it
mechanism: process_down
weight: 0.6
within: 10m
ordered: false
steps:
  failed:
    event: calls_failed
    strength: {at_least: 0.25}
    where:
      entity_kind: cache
      timed_out: {not: true}
      error: {matches: '(?i)refused|unable to connect|error [0-9]+ connecting|ConnectionException'}
    role: mechanism
    says: '{entity} does not accept the connections of {failed.caller}.'
says: 'It does not accept the connections of {failed.caller}: {failed.error}'
next_checks:
  - Check that {entity} is running, and read the last lines that it logged.
recovery:
  - {action: restart, says: 'Start {entity} again if it has stopped.'}
