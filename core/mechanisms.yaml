# An id never changes once released: stored diagnoses and tickets refer to it.
unclassified: Unclassified fault

# Resources
cpu_saturation: CPU saturation
memory_pressure: Memory pressure
oom_killed: Killed for running out of memory
disk_full: Full disk
disk_io_saturation: Disk I/O saturation

# Capacity
overload: Overload
worker_pool_exhausted: Exhausted worker pool
event_loop_blocked: Blocked event loop
gc_pressure: Garbage collection pressure
file_descriptors_exhausted: No file descriptors left
pool_too_small: Connection pool too small

# Network
network_delay: Network delay
packet_loss: Packet loss
dns_resolution_failure: DNS resolution failure
route_misconfigured: Misconfigured route

# Application
application_error: Application error
bad_release: Bad release
connection_leak: Connection leak
bad_config: Bad configuration
resource_deleted: Deleted resource
retry_storm: Retry storm
port_conflict: Port conflict
process_down: Process down
certificate_expired: Expired certificate

# Dependencies
dependency_wrong_address: Wrong address for a dependency
credentials_rejected: Rejected credentials
upstream_timeout: Upstream timeout
stale_connection_pool: Stale connection pool
rate_limited: Rate limit
dependency_failing: Failing outside service
dependency_slow: Slow dependency
permission_denied: Permission denied

# Data stores
opposite_order_deadlock: Deadlock from locks taken in opposite orders
lock_contention: Lock contention
slow_transaction: Slow transaction
server_connection_limit: Server at its connection limit
database_read_only: Read-only database
slow_query: Slow query
n_plus_one_queries: N+1 queries
cache_miss_storm: Cache miss storm
schema_mismatch: Schema mismatch
replication_lag: Replication lag

# Queues
consumer_lag: Consumer lag
poison_message: Poison message
broker_blocked: Broker blocks publishers

# Kubernetes admission
service_account_missing: Missing service account
cpu_quota_exceeded: CPU quota exceeded
memory_quota_exceeded: Memory quota exceeded
pod_quota_exceeded: Pod quota exceeded
service_quota_exceeded: Service quota exceeded
storage_quota_exceeded: Storage quota exceeded

# Kubernetes scheduling
insufficient_node_cpu: No node has enough CPU
insufficient_node_memory: No node has enough memory
node_affinity_unmet: Unmet node affinity
node_selector_unmet: Unmet node selector
node_cordoned: Cordoned node
pod_anti_affinity_conflict: Pod anti-affinity conflict
taint_not_tolerated: Taint not tolerated

# Kubernetes volumes
volume_already_bound: Volume bound to another claim
volume_access_mode_mismatch: Volume access mode mismatch
volume_too_small: Volume too small
volume_selector_mismatch: Volume selector mismatch
storage_class_mismatch: Storage class mismatch
volume_permission_denied: Volume permission denied

# Kubernetes start-up
image_not_found: Image not found
image_pull_unauthorized: Image pull not authorized
registry_unreachable: Unreachable image registry
secret_missing: Missing secret
config_map_missing: Missing config map
claim_missing: Missing volume claim
init_container_failed: Failing init container
scaled_to_zero: Scaled to zero

# Kubernetes probes
liveness_probe_wrong_port: Liveness probe on the wrong port
liveness_probe_wrong_protocol: Liveness probe with the wrong protocol
liveness_probe_too_strict: Liveness probe too strict
readiness_probe_wrong_port: Readiness probe on the wrong port
readiness_probe_wrong_protocol: Readiness probe with the wrong protocol

# Kubernetes services
service_selector_mismatch: Service selector mismatch
service_port_mismatch: Service port mismatch
service_protocol_mismatch: Service protocol mismatch
service_missing: Missing service
network_policy_blocked: Blocked by a network policy

# Kubernetes nodes
kubelet_down: Kubelet down
container_runtime_down: Container runtime down
kube_proxy_down: kube-proxy down
scheduler_down: Scheduler down
node_pressure_eviction: Eviction under node pressure
