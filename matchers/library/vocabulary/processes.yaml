# What processes, their supervisors and the kernel say about starting, stopping and running short.
vocabulary: processes
events:
  server_started:
    - named: [service_started, application_started]
    # Redis and PostgreSQL; MySQL; nginx
    - '(?i)ready to accept connections'
    - ': ready for connections\.'
    - 'start worker processes'
    # Spring Boot, Uvicorn and Gunicorn
    - 'seconds \((?:JVM running for|process running for) |Uvicorn running on |Listening at: '
    # Not PostgreSQL's "listening on IPv4 address", which is early, nor Redis's "Failed listening".
    - '(?:\bListening on |(?:^|[Ss]erver |[Aa]pp |is |now )listening on )(?:port |[^ ]*:)(?P<port>[0-9]+)'

  server_stopped:
    - named: [service_stopped, application_stopped]
    - 'is now ready to exit, bye bye|crashed by signal: '
    - 'database system is shut down|database system was interrupted|terminating any other active server processes'
    - ': Shutdown complete|mysqld got signal '
    # Gunicorn, Uvicorn and systemd
    - 'Shutting down: Master|Finished server process|Main process exited, code='

  address_in_use:
    - 'bind\(\) to (?P<address>(?P<host>[^ ]+):(?P<port>[0-9]+)) failed \([0-9]+: Address (?:already )?in use'
    # Go and Redis; Node; asyncio; Spring Boot
    - '(?P<address>(?P<host>[^ ]*):(?P<port>[0-9]+)): bind: [Aa]ddress already in use'
    - 'EADDRINUSE: address already in use (?P<address>(?P<host>[^ ]*):(?P<port>[0-9]+))'
    - 'bind on address \(''(?P<host>[^'']*)'', (?P<port>[0-9]+)[^)]*\): (?:\[errno [0-9]+\] )?address already in use'
    - 'Port (?P<port>[0-9]+) was already in use'
    - '(?i)address already in use|EADDRINUSE'

  # The process asked for memory and was told no.
  out_of_memory:
    - 'java\.lang\.OutOfMemoryError: (?:Java heap space|GC overhead limit|Metaspace|Direct buffer memory|Cannot reserve)'
    - 'JavaScript heap out of memory|fatal error: runtime: out of memory|System\.OutOfMemoryException'
    - '(?m)^MemoryError\b'
    - 'Cannot allocate memory|(?:^|\]:? ?|[@=][^ ]* )(?:ERROR|FATAL):  out of memory'

  # The kernel killed it for its memory.
  oom_kill:
    - '[Oo]ut of memory: Kill(?:ed)? process [0-9]+ \((?P<process>[^)]+)\)'
    - 'has been killed by the OOM killer|Failed with result ''oom-kill'''

  no_space_left:
    - matches: '(?:^|\]:? ?|[@=][^ ]* )(?:ERROR|FATAL|PANIC):  could not .*No space left on device'
      fields: {db_system: postgres, said_by: server}
    # A client passes these on, and its own disk may be empty.
    - matches: 'could not (?:extend|write to) file .*No space left on device'
      fields: {db_system: postgres, said_by: client}
    - matches: 'Got error 28 .*from storage engine'
      fields: {db_system: mysql, said_by: client}
    - '(?i)no space left on device|Disk is full writing|disk quota exceeded'

  # By the file system. A database's "permission denied for table" is another matter.
  permission_denied:
    - '\[Errno 13\] Permission denied: ''(?P<path>[^'']+)'''
    - 'EACCES: permission denied, [a-z]+ ''(?P<path>[^'']+)'''
    - 'AccessDeniedException: (?P<path>/[^\s:]*)'
    - '(?P<path>/[^\s"'':]*)["''’]?(?:: | \(| failed \(13: )[Pp]ermission denied'
    - '(?:: |\] |\()Permission denied(?:$|[\n).,"])'

  too_many_open_files:
    - '(?i)too many open files|\bEMFILE\b'

  # By a cloud's or a database's own rules. `said` is the part that tells what was denied.
  access_denied:
    - '(?P<said>(?:An error occurred \()?AccessDenied(?:Exception)?(?:[:)] | \()[^/\s][^\n]{0,200})'
    - '(?P<said>[^\s"]+ is not authorized to perform: [\w:*-]+)'
    - '(?P<said>(?:code = PermissionDenied|PERMISSION_DENIED|AuthorizationFailed)[^\n]{0,200})'
    - '(?P<said>permission denied for (?:table|relation|schema|sequence|function|database) \S+)'
    - '(?P<said>[A-Z]+ command denied to user [^\n]{0,120})'

  # Something that is made once and used for long. A missing row or object is an ordinary answer.
  resource_not_found:
    - '(?P<said>(?:An error occurred \()?(?:NoSuchBucket|QueueDoesNotExist|NonExistentQueue|ResourceNotFoundException: Requested resource|index_not_found_exception)[^\n]{0,160})'
    - '(?P<said>NOT_FOUND - no (?:queue|exchange) [^\n]{0,120})'
    - '(?P<said>UNKNOWN_TOPIC_OR_PARTITION|UnknownTopicOrPartition\w*)'
