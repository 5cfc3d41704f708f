id: killed-for-memory
title: The kernel killed it for its memory, and it went down
mechanism: oom_killed
weight: 1
within: 5m
ordered: false
steps:
  killed:
    event: oom_kill
    role: mechanism
    says: '{entity} needed more memory than was left to it, so the kernel killed it.'
  down: {event: [server_stopped, restarts_rose, up_fell, unreachable]}
  memory: {event: memory_rose, optional: true}
says: The kernel killed it for want of memory.
next_checks:
  - Compare the memory of {entity} before the kill with its limit. A steady climb is a leak.
confirm: journalctl -k --grep 'Killed process'
recovery:
  - {action: scale, says: 'Raise the memory limit of {entity}, and start it again.'}
---
id: killed-on-its-node
title: Its node's kernel killed a process for memory, just as it went down
mechanism: oom_killed
weight: 1
within: 2m
ordered: false
steps:
  down:
    event: [restarts_rose, up_fell, unreachable]
    role: mechanism
    says: '{entity} went down.'
  killed:
    event: oom_kill
    on: {node_of: down}
    role: mechanism
    says: Just then the kernel of {killed.entity} killed {killed.process|a process} for want of memory.
says: It went down when the kernel of {killed.entity} killed {killed.process|a process} for want of memory.
next_checks:
  - Read the kernel's report on {killed.entity}. It says whether the node or one cgroup ran out, and who used the most.
confirm: journalctl -k --grep 'Killed process'
recovery:
  - {action: scale, says: 'Raise the memory limit of {entity}, or move work off {killed.entity}.'}
---
id: oom-kills-counted
title: Its count of OOM kills rose
mechanism: oom_killed
weight: 1
within: 10m
ordered: false
steps:
  kills:
    event: restarts_rose
    where: {metric: {matches: '(?i)(?:^|[^a-z])oom'}}
    strength: {at_least: 0.25}
    role: mechanism
    says: '{entity} needed more memory than was left to it, so the kernel killed it.'
  memory: {event: memory_rose, optional: true}
says: The kernel killed it for want of memory.
next_checks:
  - Compare the memory of {entity} before the kill with its limit. A steady climb is a leak.
recovery:
  - {action: scale, says: 'Raise the memory limit of {entity}.'}
---
id: restarted-at-memory-limit
title: Its memory climbed towards its limit, and it restarted
mechanism: oom_killed
weight: 0.8
within: 10m
ordered: false
steps:
  memory:
    event: memory_rose
    where: {percent: {at_least: 80}}
    role: mechanism
    says: The memory of {entity} climbed to {memory.observed}, close to its limit.
  restarted: {event: restarts_rose, strength: {at_least: 0.25}, role: mechanism, says: It restarted at about that time.}
says: Its memory climbed to {memory.observed}, close to its limit, and it restarted.
next_checks:
  - Read why its last container ended. A steady climb before each restart is a leak.
recovery:
  - {action: scale, says: 'Raise the memory limit of {entity}.'}
