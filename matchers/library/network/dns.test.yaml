rule: resolver-does-not-answer
cases:
  - name: Go, Node, nginx and urllib3
    kind: match
    blames: app
    says: getent hosts cart
    events:
      - {at: 0s, message: 'dial tcp: lookup cart on 10.0.0.10:53: read udp 10.0.0.2:4000->10.0.0.10:53: i/o timeout'}
      - {at: 1s, message: 'lookup cart on 10.0.0.10:53: server misbehaving'}
      - {at: 2s, message: getaddrinfo EAI_AGAIN cart}
      - {at: 3s, message: '[error] 7#7: *1 cart could not be resolved (110: Operation timed out)'}
      - {at: 4s, message: 'Failed to resolve ''cart'' ([Errno -3] Temporary failure in name resolution)'}
  - name: the resolver says that there is no such name
    kind: other_mechanism
    events:
      - {at: 0s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 1s, message: '[error] 7#7: *1 crat could not be resolved (3: Host not found)'}
      - {at: 2s, message: 'Failed to resolve ''crat'' ([Errno -2] Name or service not known)'}
      - {at: 3s, message: '14 UNAVAILABLE: Name resolution failed for target dns:crat:7070'}
      - {at: 4s, message: 'name resolver error: produced zero addresses'}
---
rule: name-does-not-resolve
cases:
  - name: Go, nginx, urllib3 and gRPC
    kind: match
    blames: app
    says: getent hosts crat
    events:
      - {at: 0s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 1s, message: '[error] 7#7: *1 crat could not be resolved (3: Host not found)'}
      - {at: 2s, message: 'Failed to resolve ''crat'' ([Errno -2] Name or service not known)'}
      - {at: 3s, message: '14 UNAVAILABLE: Name resolution failed for target dns:crat:7070'}
      - {at: 4s, message: 'name resolver error: produced zero addresses'}
  - name: the resolver does not answer
    kind: near_miss
    events:
      - {at: 0s, message: 'dial tcp: lookup cart on 10.0.0.10:53: read udp 10.0.0.2:4000->10.0.0.10:53: i/o timeout'}
      - {at: 1s, message: 'lookup cart on 10.0.0.10:53: server misbehaving'}
      - {at: 2s, message: getaddrinfo EAI_AGAIN cart}
      - {at: 3s, message: '[error] 7#7: *1 cart could not be resolved (110: Operation timed out)'}
      - {at: 4s, message: 'Failed to resolve ''cart'' ([Errno -3] Temporary failure in name resolution)'}
  - name: a change brought the name in
    kind: other_mechanism
    events:
      - {at: 0s, event: change_preceded_fault, signal: changes, strength: 0.9, message: 'config "Set CART_HOST"'}
      - {at: 1s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 2s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 3s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 4s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
      - {at: 5s, message: 'dial tcp: lookup crat on 10.0.0.10:53: no such host'}
---
rule: outside-name-does-not-resolve
cases:
  - name: .NET
    kind: match
    blames: api.cards.example.com
    says: app is given no address
    events:
      - {at: 0s, entity: api.cards.example.com, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, error: 'HttpRequestException: Name or service not known'}
  - name: the host refuses
    kind: near_miss
    events:
      - {at: 0s, entity: api.cards.example.com, event: calls_failed, signal: spans, strength: 0.8, entity_kind: external, caller: app, error: 'HttpRequestException: Connection refused'}
