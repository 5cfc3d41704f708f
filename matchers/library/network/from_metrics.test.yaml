rule: tenants-slow-together
cases:
  - name: they slow
    kind: match
    blames: node-1
    events:
      - {event: tenants_slowed, signal: metrics, strength: 0.8, entity: node-1}
  - name: the node drops packets
    kind: near_miss
    events:
      - {event: tenants_slowed, signal: metrics, strength: 0.8, entity: node-1}
      - {event: retransmits_rose, signal: metrics, strength: 0.8, entity: node-1}
---
rule: callees-slow-together
cases:
  - name: they slow
    kind: match
    blames: app
    events:
      - {event: dependencies_slowed, signal: metrics, strength: 0.8}
  - name: it is starved of CPU
    kind: near_miss
    events:
      - {event: dependencies_slowed, signal: metrics, strength: 0.8}
      - {event: throttling_rose, signal: metrics, strength: 0.8}
---
rule: slow-while-idle
cases:
  - name: its CPU is steady
    kind: match
    blames: app
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
      - {event: cpu_steady, signal: metrics, strength: 0}
  - name: its CPU is unknown
    kind: near_miss
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
---
rule: own-work-slowed
cases:
  - name: its work slowed
    kind: match
    blames: app
    events:
      - {event: own_time_rose, signal: spans, strength: 0.8}
  - name: the gap grew
    kind: near_miss
    events:
      - {event: network_time_rose, signal: spans, strength: 0.8}
---
rule: cpu-throttled
cases:
  - name: throttling soars
    kind: match
    blames: app
    events:
      - {event: throttling_rose, signal: metrics, strength: 0.8}
  - name: it twitches
    kind: near_miss
    events:
      - {event: throttling_rose, signal: metrics, strength: 0.2}
---
rule: retransmits-rose
cases:
  - name: they soar
    kind: match
    blames: app
    events:
      - {event: retransmits_rose, signal: metrics, strength: 0.8}
  - name: they twitch
    kind: near_miss
    events:
      - {event: retransmits_rose, signal: metrics, strength: 0.3}
---
rule: alert-on-lost-packets
cases:
  - name: it is about packets
    kind: match
    blames: app
    events:
      - {event: alert, signal: alerts, message: TCP retransmits are high}
  - name: it is about latency
    kind: near_miss
    events:
      - {event: alert, signal: alerts, message: p99 is high}
---
rule: queue-filled
cases:
  - name: its pool fills
    kind: match
    blames: app
    topology: [app calls db]
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
      - {event: saturation_rose, signal: metrics, strength: 0.8, entity: app}
  - name: the queue is elsewhere
    kind: near_miss
    topology: [app calls db]
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
      - {event: saturation_rose, signal: metrics, strength: 0.8, entity: mail}
  - name: the depth of a queue
    kind: match
    blames: app
    events:
      - {at: 0s, event: latency_rose, signal: metrics, strength: 0.8, expected: 20 ms, observed: 900 ms, message: requests slowed from 20 ms to 900 ms (80 of 90)}
      - {at: 0s, event: lag_rose, signal: metrics, strength: 0.8, metric: work_queue_depth, expected: '0', observed: '500', message: work_queue_depth rose from 0 to 500}
---
rule: queue-filled-beneath
cases:
  - name: sessions pile up in its database
    kind: match
    blames: app
    topology: [app calls db]
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
      - {event: saturation_rose, signal: metrics, strength: 0.8, entity: db}
  - name: the queue is elsewhere
    kind: near_miss
    topology: [app calls db]
    events:
      - {event: latency_rose, signal: metrics, strength: 0.8}
      - {event: saturation_rose, signal: metrics, strength: 0.8, entity: mail}
