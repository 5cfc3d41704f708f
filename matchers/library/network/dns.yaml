id: resolver-does-not-answer
title: Name lookups get no answer from the resolver
mechanism: dns_resolution_failure
weight: 0.85
within: 5m
steps:
  failed:
    event: name_not_resolved
    where: {lookup: unanswered}
    count: 5
    role: mechanism
    says: The resolver of {entity} failed or did not answer, so it has no address for {failed.host|its dependency}.
chain:
  impact: So its calls fail before they are sent.
says: Its resolver does not answer, so it cannot look up {failed.host|the names that it calls}.
next_checks:
  - Look the name up from {entity} and from another host. If both fail, the fault is the resolver's.
  - Check /etc/resolv.conf on {entity}, and that nothing blocks its DNS traffic.
confirm: getent hosts {failed.host}
recovery:
  - {action: config_change, says: 'Restore the resolver, or point {entity} at one that answers.'}
---
# The record may be gone, the name misspelt, or the service behind it stopped.
id: name-does-not-resolve
title: A name that a caller needs has no address
mechanism: dns_resolution_failure
weight: 0.6
within: 5m
unless: name-unknown-after-change
steps:
  failed:
    event: name_not_resolved
    where: {lookup: unknown_name}
    count: 5
    role: mechanism
    says: '{entity} is given no address for {failed.host|a name that it calls}.'
chain:
  impact: So its calls fail before they are sent.
says: It is given no address for {failed.host|a name that it calls}.
next_checks:
  - Check the spelling of {failed.host|the name}, that its record exists, and that the service behind it runs.
confirm: getent hosts {failed.host}
recovery:
  - {action: config_change, says: 'Restore the record, or correct the name in {entity}.'}
---
id: outside-name-does-not-resolve
title: Calls to an outside host fail because its name has no address
mechanism: dns_resolution_failure
weight: 0.6
steps:
  failed:
    event: calls_failed
    strength: {at_least: 0.25}
    where:
      entity_kind: external
      error: {matches: '(?i)name.resolution|service not known|no such host|UnknownHost|ENOTFOUND|EAI_AGAIN'}
    role: mechanism
    says: '{failed.caller} is given no address for {entity}, so its calls are never sent.'
says: '{failed.caller} is given no address for it. Either its record or the resolver of {failed.caller} is at fault.'
next_checks:
  - Look {entity} up from {failed.caller} and from another network. If only the first fails, the fault is the resolver's.
confirm: getent hosts {entity}
