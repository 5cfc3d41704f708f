id: demand-reached-capacity
title: More requests came from outside, and an entity ran out of what it serves them with
mechanism: overload
weight: 1
within: 1h
ordered: false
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
