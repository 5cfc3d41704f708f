rule: demand-reached-capacity
cases:
  - name: one client fills its CPU
    kind: match
    blames: app
    says: [from 20/s to 180/s, starting with 203.0.113.9]
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 20s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: requests wait for a worker
    kind: other_words
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 0s, event: queue_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, at_capacity: true, expected: 1 ms, observed: 700 ms, message: 'the time outside any span in calls from gateway to app rose from 1 ms to 700 ms (80 of 90), all of it before app took them up, with its hands full'}
  - name: more traffic that is served well
    kind: near_miss
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 20s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 45%, percent: 45, at_capacity: false, message: cpu_percent rose from 10% to 45%}
  - name: it is full under its usual load
    kind: other_mechanism
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: the new requests come from a caller inside
    kind: other_mechanism
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: inside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 20s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: it was full before demand rose
    kind: near_miss
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
      - {at: 10m, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
---
rule: full-before-demand
cases:
  - name: it was full before demand rose
    kind: match
    blames: app
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
      - {at: 10m, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
  - name: both rose together
    kind: near_miss
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
      - {at: 30s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
  - name: it was throttled first
    kind: other_words
    events:
      - {at: 0s, event: throttling_rose, signal: metrics, strength: 0.8, at_capacity: true, message: throttled periods rose from 0% to 60%}
      - {at: 10m, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
  - name: its traffic never rose
    kind: missing_link
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: demand rose first
    kind: wrong_order
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 10m, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: it was busier, with room to spare
    kind: other_mechanism
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 45%, percent: 45, at_capacity: false, message: cpu_percent rose from 10% to 45%}
      - {at: 10m, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
