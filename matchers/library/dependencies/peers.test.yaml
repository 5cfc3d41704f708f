rule: peer-limits-rate
cases:
  - name: HTTP
    kind: match
    blames: api.pay.example
    says: calls from app with status 429
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, status: '429'}
  - name: gRPC
    kind: other_words
    blames: quotes
    events:
      - {at: 0s, entity: quotes, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: RESOURCE_EXHAUSTED}
  - name: a few refusals
    kind: near_miss
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.15, entity_kind: external, caller: app, status: '429'}
  - name: the peer itself fails
    kind: other_mechanism
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, status: '503'}
---
rule: outside-service-fails
cases:
  - name: it answers 503
    kind: match
    blames: api.pay.example
    says: calls from app with status 503
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, status: '503'}
  - name: one of the system's own services
    kind: near_miss
    events:
      - {at: 0s, entity: api, event: calls_failed, signal: spans, strength: 0.8, entity_kind: service, caller: app, status: '503'}
  - name: it limits the rate
    kind: other_mechanism
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, status: '429'}
  - name: it never answers
    kind: other_mechanism
    events:
      - {at: 0s, entity: api.pay.example, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, error: Read timed out, timed_out: true}
---
rule: peer-answers-slowly
cases:
  - name: an outside service
    kind: match
    blames: api.pay.example
    says: '2.4 s to answer app, up from 90 ms'
    events:
      - {at: 0s, entity: api.pay.example, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: external, caller: app, operation: POST /charges, expected: 90 ms, observed: 2.4 s}
  - name: a cache
    kind: other_words
    blames: redis
    events:
      - {at: 0s, entity: redis, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: cache, caller: app, operation: GET, expected: 4 ms, observed: 800 ms}
  - name: a database's statement
    kind: other_mechanism
    events:
      - {at: 0s, entity: postgres, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: database, caller: app, operation: 'SELECT * FROM orders WHERE customer_id = ?', expected: 4 ms, observed: 800 ms}
  - name: a broker that blocks its publishers
    kind: other_mechanism
    events:
      - {at: 0s, entity: rabbitmq, event: calls_slowed, signal: spans, strength: 0.8, entity_kind: queue, caller: app, operation: publish orders, expected: 4 ms, observed: 800 ms}
      - {at: 0s, entity: rabbitmq, level: warning, message: memory resource limit alarm set on node rabbit@mq-0.}
