# What clients and proxies say when a call fails on the way. Of the wordings that fit a line, the
# first gives the fields, so those that capture `address`, `host` and `port` come first.
vocabulary: connections
events:
  # The host answered, and nothing listens on the port.
  connection_refused:
    # nginx
    - 'Connection refused\) while connecting to upstream.*upstream: "[a-z]+://(?P<address>(?P<host>[^/"]+):(?P<port>[0-9]+))'
    # Go, and gRPC on it
    - 'dial tcp[46]? (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)): (?:connect: |getsockopt: )?connection refused'
    # Node, and gRPC on it
    - 'connect ECONNREFUSED (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+))'
    # gRPC's C core, under Python, Ruby and C++
    - 'ipv[46]:(?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)): [^"\n]*Connection refused'
    # Netty, under gRPC and Lettuce; then Apache HttpClient
    - 'Connection refused: (?P<address>(?P<host>[^ /:]*)/[^ ]+:(?P<port>[0-9]+))'
    - 'Connect to (?:[a-z]+://)?(?P<address>(?P<host>[^ /]+):(?P<port>[0-9]+)) .*failed: Connection refused'
    # urllib3, under requests
    - 'host=''(?P<host>[^'']+)'', port=(?P<port>[0-9]+)\).*Connection refused'
    # libpq; then PostgreSQL's JDBC driver
    - matches: 'server at "(?P<host>[^"]+)"[^,\n]*, port (?P<port>[0-9]+) failed: Connection refused'
      fields: {db_system: postgres}
    - matches: 'Connection to (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)) refused\. Check that the hostname'
      fields: {db_system: postgres}
    # MySQL's own client and PyMySQL; then MariaDB's JDBC driver
    - matches: 'connect to MySQL server on ''(?P<host>[^'':]+)(?::(?P<port>[0-9]+))?'' \((?:\[Errno )?111'
      fields: {db_system: mysql}
    - matches: 'Socket fail to connect to host:(?P<host>[^ ,]+), port:(?P<port>[0-9]+)\. Connection refused'
      fields: {db_system: mysql}
    # redis-py
    - matches: 'Error [0-9]+ connecting to (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+))\. (?:Connection refused|Connect call failed)'
      fields: {db_system: redis}
    # Envoy
    - 'delayed connect error: 111|delayed_connect_error:_111'
    - '(?i)connection refused|ECONNREFUSED'

  # Nothing answered the attempt to connect.
  connection_timed_out:
    - 'timed out\) while connecting to upstream.*upstream: "[a-z]+://(?P<address>(?P<host>[^/"]+):(?P<port>[0-9]+))'
    - 'dial tcp[46]? (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)): (?:i/o timeout|connect: connection timed out)'
    - 'connect ETIMEDOUT(?: (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)))?'
    - 'host=''(?P<host>[^'']+)'', port=(?P<port>[0-9]+)\).*ConnectTimeoutError'
    - matches: 'connect to MySQL server on ''(?P<host>[^'':]+)(?::(?P<port>[0-9]+))?'' \((?:timed out|110)'
      fields: {db_system: mysql}
    # Java, httpx, psycopg and redis-py
    - '(?i)connect timed out|ConnectTimeout(?:Exception|Error)?:|connection timeout expired|Timeout connecting to server'

  # A connection that was open turned out to be dead.
  connection_reset:
    - '(?:reset by peer\)|upstream prematurely closed connection) while .*upstream: "[a-z]+://(?P<address>(?P<host>[^/"]+):(?P<port>[0-9]+))'
    - '->(?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)): (?:read|write): (?:connection reset by peer|broken pipe)'
    # redis-py, node-redis and Jedis
    - matches: 'Error while reading from (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)) ?: .*(?:reset by peer|closed by server)'
      fields: {db_system: redis}
    - matches: 'Connection closed by server|Socket closed unexpectedly|JedisConnectionException: Unexpected end of stream'
      fields: {db_system: redis}
    # libpq, node-postgres and the JDBC driver
    - matches: 'server closed the connection unexpectedly|Connection terminated unexpectedly|This connection has been closed|An I/O error occurred while sending to the backend'
      fields: {db_system: postgres}
    - matches: 'MySQL server has gone away|Lost connection to MySQL server|Connection lost: The server closed the connection|The last packet successfully received from the server'
      fields: {db_system: mysql}
    # HikariCP, and Go's database/sql
    - 'Failed to validate connection|driver: bad connection'
    - 'Remote end closed connection without response|Server disconnected without sending a response|Unexpected end of file from server|socket hang up'
    - '(?i)connection reset|ECONNRESET'

  # The call was made, and the answer did not come in time.
  response_timed_out:
    - 'timed out\) while reading (?:response header from )?upstream.*upstream: "[a-z]+://(?P<address>(?P<host>[^/"]+):(?P<port>[0-9]+))'
    - 'timed out\) while reading (?:response header from )?upstream'
    - '"https?://(?P<address>(?P<host>[^/:"]+)(?::(?P<port>[0-9]+))?)[^ ]* .*Client\.Timeout exceeded while awaiting headers'
    - 'read tcp [^ ]+->(?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)): i/o timeout'
    - 'host=''(?P<host>[^'']+)'', port=(?P<port>[0-9]+)\): Read timed out'
    - matches: 'Timeout reading from (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+))'
      fields: {db_system: redis}
    # Java and httpx; ioredis and Lettuce; axios and undici; Envoy
    - 'Read timed out|httpx\.ReadTimeout|Command timed out|timeout of [0-9]+ms exceeded|Headers Timeout Error| 504 UT |upstream request timeout'
    # gRPC and Go say the same when they could not connect, so a rule must ask for a slow callee too.
    - '"https?://(?P<address>(?P<host>[^/:"]+)(?::(?P<port>[0-9]+))?)[^ ]*": context deadline exceeded'
    - 'code = DeadlineExceeded|DEADLINE_EXCEEDED'

  # `lookup` is `unanswered` when the resolver failed, and `unknown_name` when the name may not exist.
  name_not_resolved:
    # Go, nginx, Node, then the C library's words wherever they are quoted
    - matches: 'lookup (?P<host>[^ :]+)(?: on [^ ]+)?: [^\n"]*(?:server misbehaving|i/o timeout|connection refused|emporary failure in name resolution)'
      fields: {lookup: unanswered}
    - matches: '(?P<host>[^ ]+) could not be resolved \((?:2|5|110):'
      fields: {lookup: unanswered}
    - matches: 'getaddrinfo EAI_AGAIN (?P<host>[^\s,"]+)'
      fields: {lookup: unanswered}
    - matches: '(?:host name "|resolve (?:host )?''|UnknownHostException: |connecting to )(?P<host>[^ :"'']+).*Temporary failure in name resolution'
      fields: {lookup: unanswered}
    - matches: 'Temporary failure in name resolution|Could not contact DNS servers|Timeout while contacting DNS servers'
      fields: {lookup: unanswered}
    - matches: 'lookup (?P<host>[^ :]+)(?: on [^ ]+)?: no such host'
      fields: {lookup: unknown_name}
    - matches: '(?P<host>[^ ]+) could not be resolved \(3:'
      fields: {lookup: unknown_name}
    - matches: '(?:host not found in upstream "|getaddrinfo ENOTFOUND |UnknownHostException: |could not translate host name "|(?i:failed to resolve) (?:host )?''|Unknown MySQL server host ''|Error -2 connecting to )(?P<host>[^\s:,"'']+)'
      fields: {lookup: unknown_name}
    # gRPC: the C core, Node and Java; then Go
    - matches: '(?:DNS resolution failed for |errors resolving |Name resolution failed for target dns:|Unable to resolve host )(?P<host>[^\s:,"]+)'
      fields: {lookup: unknown_name}
    - matches: 'Name or service not known|name resolver error: produced zero addresses'
      fields: {lookup: unknown_name}

  certificate_expired:
    - 'certificate has expired\) while SSL handshaking.*upstream: "[a-z]+://(?P<address>(?P<host>[^/"]+):(?P<port>[0-9]+))'
    # Go has one message for both ends of a certificate's life. "is before" means a wrong clock.
    - '(?:"https://(?P<address>(?P<host>[^/:"]+)(?::(?P<port>[0-9]+))?)[^ ]* .*)?certificate has expired or is not yet valid(?:: current time [^ ]+ is after|$)'
    - 'host=''(?P<host>[^'']+)'', port=(?P<port>[0-9]+)\).*certificate has expired'
    - 'certificate has expired(?:$|[^ ]| \()|CERT_HAS_EXPIRED|CertificateExpiredException|ALERT_CERTIFICATE_EXPIRED'

  # Every failed call, whether or not a wording above says how it failed. It proves no mechanism:
  # it keeps such lines from being taken for a fault in the caller's own code.
  call_failed:
    - '(?i)timed out|timeout(?:$|[^=_a-z]|error|exception)|deadline exceeded|too many requests|rate limit|circuit breaker|CircuitBreaker'
    - '(?i)could not connect|cannot connect|can''t connect|unable to connect|failed to connect|error connecting'
    - '(?i)connection error|ConnectionError|ConnectionException|ConnectException|connection fail|connection attempt failed'
    - '(?i)connection closed|connection lost|connection aborted|connection pool|terminating connection due to'
    - '(?i)no route to host|(?:network|host) is unreachable|broken pipe|EPIPE|EHOSTUNREACH|": EOF|dial tcp|link failure'
    - '(?i)bad gateway|service unavailable|no (?:live|healthy) upstream|no (?:instances|servers) available for|upstream connect error|to upstream|from upstream'
    - '(?i)x509: |handshake (?:fail|error)|SSLHandshakeException|certificate verify'
    - 'CannotCreateTransactionException|CannotGetJdbcConnectionException|JDBCConnectionException'
    - 'rpc error: code = |UNAVAILABLE|StatusRuntimeException|RpcError|HttpServerErrorException|FeignException|ResourceAccessException'
    - 'failed with status code 5[0-9][0-9]|5[0-9][0-9] Server Error|the database system is '

  retry:
    - named: [retrying, retry_attempt, request_retried]
    - '(?i)\bretrying\b|\bwill retry\b|\bretry attempt\b'
