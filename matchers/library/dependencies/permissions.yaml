# The caller is blamed, since it is its token or its rights that no longer hold.
id: calls-denied
title: A peer answers that its caller may not make these calls
mechanism: permission_denied
weight: 1
within: 1h
ordered: false
steps:
  denied:
    event: calls_failed
    strength: {at_least: 0.25}
    where: {status: ['403', PERMISSION_DENIED]}
    role: impact
    says: So {denied.entity} answers its calls with status {denied.status}.
  reason:
    event: error_logs_rose
    where: {error: {matches: '(?i)token|jwt|auth|denied|forbidden|credential|expired|permission|api.?key'}}
    optional: true
    role: impact
    says: 'It gives the reason: {reason.error}.'
  failing:
    event: [errors_rose, error_logs_rose]
    on: {named_by: denied.caller}
    role: mechanism
    says: '{entity} lacks the rights for what it asks of {denied.entity}.'
blame: failing
says: '{denied.entity} refuses its calls with status {denied.status}: {reason.error|it lacks the rights}.'
next_checks:
  - Look for a change to the rights of {entity} at {denied.entity}.
recovery:
  - {action: config_change, says: 'Give {entity} the rights that these calls need.'}
---
id: token-rejected
title: A peer answers that it does not accept its caller's token or key
mechanism: credentials_rejected
weight: 1
within: 1h
ordered: false
steps:
  denied:
    event: calls_failed
    strength: {at_least: 0.25}
    where: {status: ['401', UNAUTHENTICATED]}
    role: impact
    says: So {denied.entity} answers its calls with status {denied.status}.
  reason:
    event: error_logs_rose
    where: {error: {matches: '(?i)token|jwt|auth|denied|forbidden|credential|expired|permission|api.?key'}}
    optional: true
    role: impact
    says: 'It gives the reason: {reason.error}.'
  failing:
    event: [errors_rose, error_logs_rose]
    on: {named_by: denied.caller}
    role: mechanism
    says: '{entity} calls {denied.entity} with a token or a key that it does not accept.'
blame: failing
says: '{denied.entity} refuses its calls with status {denied.status}: {reason.error|its token no longer holds}.'
next_checks:
  - Check when the token or key that {entity} sends to {denied.entity} expires, and whether it was rotated.
recovery:
  - {action: config_change, says: 'Give {entity} a valid token or key.'}
---
id: access-denied
title: A cloud service or a database denies an entity's access
mechanism: permission_denied
weight: 0.85
within: 10m
steps:
  denied:
    event: access_denied
    count: 3
    role: mechanism
    says: '{entity} lacks a permission that it needs: {denied.said}'
chain:
  impact: So the work that needs it fails.
says: 'It lacks a permission: {denied.said}'
next_checks:
  - Look in the audit log for a change to the role or the policy of {entity}.
recovery:
  - {action: config_change, says: 'Give {entity} the permission back.'}
