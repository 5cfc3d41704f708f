rule: killed-for-memory
cases:
  - name: systemd
    kind: match
    blames: app
    events:
      - {at: 0s, message: 'app.service: A process of this unit has been killed by the OOM killer.'}
      - {at: 1s, message: 'app.service: Main process exited, code=killed, status=9/KILL'}
  - name: the host lives on
    kind: near_miss
    events:
      - {at: 0s, message: 'Memory cgroup out of memory: Killed process 412 (java) total-vm:4194304kB'}
  - name: it was killed by hand
    kind: other_mechanism
    events:
      - {at: 0s, message: 'app.service: Main process exited, code=killed, status=9/KILL'}
---
rule: killed-on-its-node
cases:
  - name: its own node
    kind: match
    blames: app
    says: killed java
    topology: [app runs_on node-1, api runs_on node-2]
    events:
      - {at: 0s, entity: node-1, message: 'Memory cgroup out of memory: Killed process 412 (java) total-vm:4194304kB'}
      - {at: 9s, event: up_fell, signal: metrics, strength: 0.8}
  - name: another node
    kind: near_miss
    topology: [app runs_on node-1, api runs_on node-2]
    events:
      - {at: 0s, entity: node-2, message: 'Memory cgroup out of memory: Killed process 412 (java) total-vm:4194304kB'}
      - {at: 9s, event: up_fell, signal: metrics, strength: 0.8}
---
rule: oom-kills-counted
cases:
  - name: cAdvisor's counter
    kind: match
    blames: app
    events:
      - {at: 0s, event: restarts_rose, signal: metrics, strength: 0.8, metric: container_oom_events_total}
  - name: plain restarts
    kind: near_miss
    events:
      - {at: 0s, event: restarts_rose, signal: metrics, strength: 0.8, metric: room_service_restarts}
---
rule: restarted-at-memory-limit
cases:
  - name: it climbs, and restarts
    kind: match
    blames: app
    says: climbed to 481 MiB
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 481 MiB, percent: 94, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 481 MiB, 94% of its limit'}
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
  - name: it restarts with memory to spare
    kind: near_miss
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 282 MiB, percent: 55, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 282 MiB, 55% of its limit'}
      - {at: 2m, event: restarts_rose, signal: metrics, strength: 0.8, metric: kube_pod_container_status_restarts_total, expected: '0', observed: '3', message: kube_pod_container_status_restarts_total rose from 0 to 3}
  - name: it climbs, and lives on
    kind: near_miss
    events:
      - {at: 0s, event: memory_rose, signal: metrics, strength: 0.8, metric: container_memory_working_set_bytes, expected: 200 MiB, observed: 481 MiB, percent: 94, limit: 536870912, message: 'container_memory_working_set_bytes rose from 200 MiB to 481 MiB, 94% of its limit'}
