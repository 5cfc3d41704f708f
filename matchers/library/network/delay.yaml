id: time-lost-between-spans
title: Calls lose time between the caller's span and the callee's
mechanism: network_delay
weight: 1
unless: retransmits-rose
steps:
  gap:
    event: network_time_rose
    strength: {at_least: 0.2}
    signal: spans
    # One replica that is paused now and then is slow to read its sockets, and looks the same.
    where: {only_instance: {exists: false}}
    role: mechanism
    says: >-
      The time is in neither the caller's work nor the callee's, and nothing shows a wait for a worker.
      So it is lost on the network of {entity}, at {gap.observed} a call instead of {gap.expected}.
chain:
  impact: So calls from {gap.caller} to {gap.callee} took that much longer.
says: The network to it takes {gap.observed} a call, up from {gap.expected}.
next_checks:
  - Measure the round trip from {gap.caller} to {gap.callee}, and look for retransmissions.
  - Check the queueing rules, sidecar and node of {entity}.
confirm: ping -c 10 {entity}
recovery:
  - {action: reschedule, says: 'Move {entity} or its traffic off the slow host or link.'}
---
id: starved-not-distant
title: The time between spans was lost by a process that had no CPU
mechanism: network_delay
verdict: refutes
weight: 1
within: 1h
ordered: false
steps:
  gap: {event: network_time_rose}
  cpu: {event: [cpu_rose, throttling_rose, event_loop_rose, gc_rose], strength: {at_least: 0.2}}
says: >-
  A starved or paused process is slow to read its sockets, which looks like network time: {cpu.message}.
---
id: full-not-distant
title: The time between spans was lost before a server that had no free worker
mechanism: network_delay
verdict: refutes
weight: 1
within: 1h
ordered: false
steps:
  gap: {event: network_time_rose}
  full: {event: saturation_rose, where: {resource: workers, at_capacity: true}}
says: 'A wait for a worker looks like network time, and it had none free: {full.message}.'
---
id: busy-not-distant
title: The time between spans was lost by a process that is slow in its own work too
mechanism: network_delay
verdict: refutes
weight: 0.95
within: 1h
ordered: false
steps:
  gap: {event: network_time_rose}
  work: {event: own_time_rose, strength: {at_least: 0.6}}
says: Its own work slowed too, from {work.expected} to {work.observed}, which a network cannot cause.
---
# Metrics cannot tell the network from a wait for a worker, which a server does not time either.
id: callers-time-more-than-server
title: Callers time calls as slow that the server times as before
mechanism: network_delay
weight: 0.6
unless: retransmits-rose
steps:
  gap:
    event: network_time_rose
    strength: {at_least: 0.25}
    signal: metrics
    role: mechanism
    says: The time is lost outside the server's own timing, on the network of {entity} or in its backlog.
says: Calls between {gap.caller} and {gap.callee} take {gap.observed}, up from {gap.expected}, and the server does not see it.
next_checks:
  - Measure the round trip from {gap.caller} to {gap.callee}, and count the busy workers of {gap.callee}.
confirm: ping -c 10 {entity}
