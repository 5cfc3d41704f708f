rule: time-lost-between-spans
cases:
  - name: time between the spans
    kind: match
    blames: app
    says: takes 300 ms a call
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
  - name: too little to matter
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.1}
  - name: one replica alone, which may be paused
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, caller: gateway, callee: app, expected: 1 ms, observed: 700 ms, only_instance: app-2}
  - name: packets are being sent again
    kind: other_mechanism
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: retransmits_rose, signal: metrics, strength: 0.8}
---
rule: starved-not-distant
cases:
  - name: its CPU is used up
    kind: match
    blames: app
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: cpu_rose, signal: metrics, strength: 0.8, expected: 10%, observed: 98%}
  - name: its CPU is at ease
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: cpu_steady, signal: metrics, strength: 0}
---
rule: busy-not-distant
cases:
  - name: its own work slowed as much
    kind: match
    blames: app
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: own_time_rose, signal: spans, strength: 0.8}
  - name: its own work slowed a little
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: own_time_rose, signal: spans, strength: 0.3}
---
rule: callers-time-more-than-server
cases:
  - name: the caller's metric rose, and the server's did not
    kind: match
    blames: app
    says: '700 ms, up from 1 ms'
    events:
      - {at: 0s, event: network_time_rose, signal: metrics, strength: 0.8, caller: gateway, callee: app, expected: 1 ms, observed: 700 ms}
  - name: the server times them as slow too
    kind: near_miss
    events:
      - {at: 0s, event: calls_slowed, signal: metrics, strength: 0.8, caller: gateway, expected: 1 ms, observed: 700 ms}
      - {at: 0s, event: latency_rose, signal: metrics, strength: 0.8, expected: 20 ms, observed: 900 ms, message: requests slowed from 20 ms to 900 ms (80 of 90)}
  - name: packets are being sent again
    kind: other_mechanism
    events:
      - {at: 0s, event: network_time_rose, signal: metrics, strength: 0.8, caller: gateway, callee: app, expected: 1 ms, observed: 700 ms}
      - {at: 0s, event: retransmits_rose, signal: metrics, strength: 0.8}
---
rule: full-not-distant
cases:
  - name: every thread is busy
    kind: match
    blames: app
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, resource: workers, at_capacity: true, message: busy_threads rose from 2 to 200}
  - name: its connections are all in use
    kind: near_miss
    events:
      - {at: 0s, event: network_time_rose, signal: spans, strength: 0.8, expected: 2 ms, observed: 300 ms, caller: gateway, callee: app}
      - {at: 0s, event: saturation_rose, signal: metrics, strength: 0.8, resource: connections, at_capacity: true, message: pool_in_use rose from 2 to 10}
