id: demand-reached-capacity
title: More requests came from outside, and an entity ran out of what it serves them with
mechanism: overload
weight: 1
within: 1h
ordered: false
unless: full-before-demand
steps:
  demand:
    event: traffic_rose
    strength: {at_least: 0.25}
    where: {origin: outside}
    role: trigger
    says: 'More was asked of {entity}: {demand.message}.'
  full:
    event: [throttling_rose, queue_time_rose, cpu_rose, saturation_rose]
    strength: {at_least: 0.4}
    where: {at_capacity: true}
    role: mechanism
    says: 'It reached its capacity: {full.message}.'
  beneath:
    event: [calls_slowed, saturation_rose, latency_rose]
    on: {dependency_of: demand, direct: true}
    where: {entity_kind: database}
    optional: true
    role: impact
    says: That load slows {beneath.entity} too.
says: 'It is asked for more than it can serve: {demand.message}.'
next_checks:
  - Find who sends the new requests, starting with {demand.client|the busiest client}.
recovery:
  - {action: scale, says: 'Add replicas of {entity}, if the demand is real.'}
  - {action: config_change, says: 'Limit the rate of the client or the route that grew.'}
---
id: full-before-demand
title: It was at its capacity before its traffic rose
mechanism: overload
verdict: refutes
weight: 1
within: 1h
steps:
  full:
    event: [throttling_rose, queue_time_rose, cpu_rose, saturation_rose]
    strength: {at_least: 0.4}
    where: {at_capacity: true}
  demand: {event: traffic_rose, gap: {at_least: 3m}}
says: 'It was at its capacity minutes before more was asked of it: {full.message}.'
