rule: cpu-rose
cases:
  - name: CPU is used up
    kind: match
    blames: app
    says: from 10% to 98%
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, expected: 10%, observed: 98%}
  - name: a small rise
    kind: near_miss
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.1}
  - name: it is busy with its own retries
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, expected: 10%, observed: 98%}
      - {at: 0s, entity: api, event: traffic_rose, signal: metrics, strength: 0.7, expected: 10/s, observed: 50/s}
      - {at: 1s, event: retry}
      - {at: 2s, event: retry}
      - {at: 3s, event: retry}
      - {at: 4s, event: retry}
      - {at: 5s, event: retry}
      - {at: 6s, event: retry}
      - {at: 7s, event: retry}
      - {at: 8s, event: retry}
      - {at: 9s, event: retry}
      - {at: 10s, event: retry}
---
rule: cpu-steady
cases:
  - name: slow and idle
    kind: match
    blames: app
    events:
      - {at: 0s, event: latency_rose, signal: metrics, strength: 0.8}
      - {at: 0s, event: cpu_steady, signal: metrics, strength: 0}
  - name: nothing slowed
    kind: near_miss
    events:
      - {at: 0s, event: cpu_steady, signal: metrics, strength: 0}
---
rule: busy-with-retries
cases:
  - name: load and CPU rise together under retries
    kind: match
    blames: api
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: traffic_rose, signal: metrics, strength: 0.7, expected: 10/s, observed: 50/s}
      - {at: 0s, entity: api, event: cpu_rose, signal: metrics, strength: 0.8}
      - {at: 1s, event: retry}
      - {at: 2s, event: retry}
      - {at: 3s, event: retry}
      - {at: 4s, event: retry}
      - {at: 5s, event: retry}
      - {at: 6s, event: retry}
      - {at: 7s, event: retry}
      - {at: 8s, event: retry}
      - {at: 9s, event: retry}
      - {at: 10s, event: retry}
  - name: it is throttled
    kind: other_words
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: traffic_rose, signal: metrics, strength: 0.7, expected: 10/s, observed: 50/s}
      - {at: 0s, entity: api, event: throttling_rose, signal: metrics, strength: 0.8}
      - {at: 1s, event: retry}
      - {at: 2s, event: retry}
      - {at: 3s, event: retry}
      - {at: 4s, event: retry}
      - {at: 5s, event: retry}
      - {at: 6s, event: retry}
      - {at: 7s, event: retry}
      - {at: 8s, event: retry}
      - {at: 9s, event: retry}
      - {at: 10s, event: retry}
  - name: the load did not rise
    kind: missing_link
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: cpu_rose, signal: metrics, strength: 0.8}
      - {at: 1s, event: retry}
      - {at: 2s, event: retry}
      - {at: 3s, event: retry}
      - {at: 4s, event: retry}
      - {at: 5s, event: retry}
      - {at: 6s, event: retry}
      - {at: 7s, event: retry}
      - {at: 8s, event: retry}
      - {at: 9s, event: retry}
      - {at: 10s, event: retry}
  - name: the CPU rose first
    kind: wrong_order
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: cpu_rose, signal: metrics, strength: 0.8}
      - {at: 60s, entity: api, event: traffic_rose, signal: metrics, strength: 0.7}
      - {at: 61s, event: retry}
      - {at: 62s, event: retry}
      - {at: 63s, event: retry}
      - {at: 64s, event: retry}
      - {at: 65s, event: retry}
      - {at: 66s, event: retry}
      - {at: 67s, event: retry}
      - {at: 68s, event: retry}
      - {at: 69s, event: retry}
      - {at: 70s, event: retry}
  - name: more users, and no retries
    kind: other_mechanism
    topology: [app calls api]
    events:
      - {at: 0s, entity: api, event: traffic_rose, signal: metrics, strength: 0.7, expected: 10/s, observed: 50/s}
      - {at: 0s, entity: api, event: cpu_rose, signal: metrics, strength: 0.8}
---
rule: cpu-near-limit
cases:
  - name: CPU is used up
    kind: match
    blames: app
    says: from 10% to 97%
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
  - name: a rise that leaves half of it free
    kind: near_miss
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 50%, percent: 50, at_capacity: false, message: cpu_percent rose from 10% to 50%}
  - name: a rise with no known limit
    kind: near_miss
    events:
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, metric: process_cpu_seconds_total, expected: 0.1 cores, observed: 0.9 cores, unit: cores, message: process_cpu_seconds_total rose from 0.1 cores to 0.9 cores}
  - name: more demand uses it up
    kind: other_mechanism
    events:
      - {at: 0s, event: traffic_rose, signal: spans, strength: 0.8, origin: outside, client: 203.0.113.9, expected: 20/s, observed: 180/s, message: 'its traced requests rose from 20/s to 180/s, most of the new ones from 203.0.113.9'}
      - {at: 20s, event: cpu_rose, signal: metrics, strength: 0.8, metric: cpu_percent, expected: 10%, observed: 97%, percent: 97, at_capacity: true, message: cpu_percent rose from 10% to 97%}
