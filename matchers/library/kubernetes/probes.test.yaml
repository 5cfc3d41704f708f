rule: liveness-probe-wrong-port
cases:
  - name: the port is not declared
    kind: match
    blames: app
    events:
      - {event: probe_port_undeclared, signal: cluster, probe: liveness}
  - name: it is the other probe
    kind: near_miss
    events:
      - {event: probe_port_undeclared, signal: cluster, probe: readiness}
---
rule: liveness-probe-wrong-protocol
cases:
  - name: the protocols differ
    kind: match
    blames: app
    events:
      - {event: probe_protocol_differs, signal: cluster, probe: liveness}
  - name: the probe only fails
    kind: near_miss
    events:
      - {event: probe_failing, signal: events, probe: liveness, message: timeout}
---
rule: liveness-probe-gets-nonsense
cases:
  - name: HTTP meets gRPC
    kind: match
    blames: app
    events:
      - event: probe_failing
        signal: events
        probe: liveness
        bites: true
        message: malformed HTTP response
  - name: the app is unwell
    kind: near_miss
    events:
      - event: probe_failing
        signal: events
        probe: liveness
        bites: true
        message: 'HTTP probe failed with statuscode: 503'
---
rule: readiness-probe-wrong-port
cases:
  - name: the port is not declared
    kind: match
    blames: app
    events:
      - {event: probe_port_undeclared, signal: cluster, probe: readiness}
  - name: it is the other probe
    kind: near_miss
    events:
      - {event: probe_port_undeclared, signal: cluster, probe: liveness}
---
rule: readiness-probe-wrong-protocol
cases:
  - name: the protocols differ
    kind: match
    blames: app
    events:
      - {event: probe_protocol_differs, signal: cluster, probe: readiness}
  - name: the probe only fails
    kind: near_miss
    events:
      - {event: probe_failing, signal: events, probe: readiness, message: timeout}
---
rule: readiness-probe-gets-nonsense
cases:
  - name: HTTP meets gRPC
    kind: match
    blames: app
    events:
      - event: probe_failing
        signal: events
        probe: readiness
        bites: true
        message: malformed HTTP response
  - name: the app is unwell
    kind: near_miss
    events:
      - event: probe_failing
        signal: events
        probe: readiness
        bites: true
        message: 'HTTP probe failed with statuscode: 503'
---
rule: liveness-probe-too-strict
cases:
  - name: it allows 2 s
    kind: match
    blames: app
    events:
      - {event: liveness_restarts, signal: cluster, allowed_s: 2}
  - name: it allows 60 s
    kind: near_miss
    events:
      - {event: liveness_restarts, signal: cluster, allowed_s: 60}
---
rule: liveness-probe-kills
cases:
  - name: it allows 30 s
    kind: match
    blames: app
    events:
      - {event: liveness_restarts, signal: cluster, allowed_s: 30}
  - name: it allows 2 s
    kind: near_miss
    events:
      - {event: liveness_restarts, signal: cluster, allowed_s: 2}
---
rule: probe-could-never-pass
cases:
  - name: the port is wrong
    kind: match
    blames: app
    events:
      - {event: probe_port_undeclared, signal: cluster, probe: liveness}
  - name: it only restarts
    kind: near_miss
    events:
      - {event: liveness_restarts, signal: cluster, allowed_s: 2}
---
rule: liveness-probe-keeps-it-down
cases:
  - name: it cannot be reached
    kind: match
    blames: app
    events:
      - {event: liveness_restarted_lately, signal: cluster, allowed_s: 4}
      - {event: unreachable, signal: probes}
  - name: it serves again
    kind: near_miss
    events:
      - {event: liveness_restarted_lately, signal: cluster, allowed_s: 4}
---
rule: liveness-probe-killed-lately
cases:
  - name: it has seconds to start
    kind: match
    blames: app
    events:
      - {event: liveness_restarted_lately, signal: cluster, allowed_s: 4}
  - name: it has a minute
    kind: near_miss
    events:
      - {event: liveness_restarted_lately, signal: cluster, allowed_s: 60}
