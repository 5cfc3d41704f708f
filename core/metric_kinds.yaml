# What a metric measures, from its name. The first row that matches decides.
# A name is matched as lower-case words: `httpRequest.duration_ms` is `http request duration ms`.
# `labels` is searched for in what follows a `{`, as in `http_requests_total{code="503"}`.
kinds:
  # Conventions of particular exporters, whose words would mislead the general rows below.
  - kind: ignored
    words: ^(promhttp|scrape|go memstats (?!heap (inuse|alloc))\w+)|(exporter|collector)( \w+)* scrapes?|scrape collector
  - kind: ignored
    words: ^redis (allocator|mem|memory used (?!bytes)\w+|client recent|aof|rdb|repl(ication)? backlog|defrag|slowlog last|process id)|^nodejs (heap space|heap size total|external)
  - kind: metric
    words: ^pg (stat database (?!numbackends|deadlocks)\w+|stat bgwriter|stat archiver)|duration seconds total|^(redis|python|nodejs) (?=gc (objects|collections)|active|last|latest|connections received|commands (?!total|processed)|errors|total|db|expired|blocked)\w+
  - kind: latency
    words: max tx duration
    unit: s
    floor: 0.25
  - kind: limit
    words: spec cpu quota
    unit: cores
    scale: 0.00001
  - kind: event_loop
    words: event ?loop (lag|delay)
    unless: min|stddev
    floor: 0.05
  - kind: gc
    words: (gc|garbage collection) (pause|duration|collection|time)
    unless: count|max|bucket
    labels: ^(?!.*quantile)
  - kind: metric
    words: gc|event ?loop|connections? acquire
    unless: sum|errors?|failures?
  - kind: client_latency
    words: connections? (usage|use time)|kafka template
    unless: bucket|max|percent
  - kind: latency
    words: (kafka|rabbit) listener|requestmetrics total ?time ?ms
    unless: bucket|max
  - kind: saturation
    words: connections? (acquire|wait time)
    unless: bucket|count|max

  - kind: ignored
    words: bucket|created|info|timestamp|uptime|start time|boot time|version|resource requests|virtual memory|cpu (idle|count|period|shares)|cfs periods|(last )?terminated reason|offsets?
    unless: errors?|failures?|failed
  - kind: limit
    words: quota|limits?|capacity|allocatable|max (connections|fds|threads|workers)|pool (max )?size|(connections?|threads|memory|files|pool) max|max ?(clients|memory)|mem total|machine cpu cores|filesystem size
    unless: errors?|failures?|failed|exceeded|reached|hits?|rejected|rejections|throttl\w+|requests|dropped|remaining|usage|used|util\w*|percent|ratio|latency|duration
  - kind: ignored
    words: spec
  - kind: errors
    words: total|count|requests|responses
    labels: (?i)(code|status|result|outcome)(_class)?="?(5|err|fail|server_err)
  - kind: cache_misses
    words: miss|misses
    unless: latency|duration|time|deadline
  - kind: cache_misses
    words: cache
    labels: (?i)="?miss
  - kind: free
    words: connections?|pool|activity
    labels: (?i)state="?idle"?[,}]
  - kind: restarts
    words: restarts?|oom( \w+)?|crash(es)?
  - kind: up
    words: ^(\w+ )?(up|ready|alive|healthy)$|^probe success$|status ready$|(server|backend) up$
    labels: ^(?!.*condition="(false|unknown))
  - kind: success
    words: availability|success (rate|ratio|percent|pct)|apdex
  - kind: retransmits
    words: retrans\w*|tcp ret\w+|packets?( \w+)? (loss|lost|drop|dropped)|packet loss
  - kind: errors
    words: errors?|errs?|fail(s|ed|ures?)?|faults|5 xx|timeouts?|exceptions?|deadlocks?|rejected|rejections|refused|dropped|drops?|exceeded
    unless: page|pg (maj |min )?faults?
  - kind: throttling
    words: throttl\w+|cfs
  - kind: free
    words: (free|avail|available|idle|remaining)
    unless: in transaction
  - kind: cpu
    words: cpu|processor|load (1|5|15|avg|average)
  - kind: memory
    words: mem|memory|rss|heap|working set|ram
  - kind: lag
    words: lag|backlog|queue (depth|length|size)|messages (ready|visible)|seconds behind
    unless: executor|disk|thread|accept|listen|run
  - kind: traffic
    words: (latency|duration|seconds|milliseconds|time) count
  - kind: client_latency
    words: (client|upstream|outbound|outgoing|downstream)( \w+)* (latency|lat|duration|time|requests seconds)
  - kind: latency
    words: latency|latencies|lat|duration|(response|resp|request|elapsed|processing|query) time|m?rt|delay|p (50|75|90|95|99|999)|requests? (seconds|ms)|handling seconds
  - kind: disk_io
    words: iops|iowait|diskio|blkio|(disk|fs)( \w+)* (io|reads?|writes?|written)
  - kind: transfer
    words: io|syscall|reads?|writes?|receive|received|transmit|transmitted|sent|rx|tx|packets|network|net
  - kind: disk
    words: disk|fs|filesystem|storage|volume|inodes?
  - kind: saturation
    words: queue|queued|backlog|pending|waiting|waits?|pool|connections?|conns?|sessions?|clients|backends|numbackends|threads?|goroutines|fds|files open|sockets?|locks?|in flight|inflight|in progress|active requests|in transaction|activity|saturation
  - kind: traffic
    words: requests?|reqs?|rps|qps|tps|ops|calls|hits|throughput|workload|load|traffic|invocations|transactions|commands|count|handled|processed

units:
  - unit: percent
    words: percent|percentage|pct
  - unit: ratio
    words: ratio|fraction|util|utilisation|utilization
  - unit: ms
    words: ms|millis|milliseconds|totaltimems
  - unit: us
    # Elsewhere in a name, `us` is a region.
    words: us(?=$| (sum|count|total|max|avg|mean|p \d+)\b)|usecs?|micros|microseconds
  - unit: s
    words: s|secs?|seconds
    unless: per (s|secs?)
  - unit: bytes
    words: bytes?|maxmemory
  - unit: cores
    words: cores?

# What a use and its limit are of. A `resource` label counts as words of the name.
resources:
  - resource: waiters
    words: pending|waiting|queued?|acquire|wait time
  - resource: file_descriptors
    words: fds|files (open|max)|file descriptors?
  - resource: workers
    words: threads?|workers?|in flight|inflight|in progress|active requests
  - resource: connections
    words: pool|connections?|conns?|clients|maxclients|numbackends
  - resource: memory
    words: mem|memory|maxmemory|rss|heap|working set|ram
  - resource: cpu
    words: cpu
  - resource: disk
    words: disk|fs|filesystem|storage|volume
