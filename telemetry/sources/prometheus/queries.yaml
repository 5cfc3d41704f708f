# The default PromQL, for what is not fetched as it is stored. docs/reference/live.md explains the
# $variables, and how to replace a query.

# node_exporter knows a host by its address.
node_cpu_utilization: >-
  label_replace(1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle", instance=~"$hosts"}[$range])), "entity", "$1", "instance", "$hosts")

node_memory_utilization: >-
  label_replace(max by (instance) (1 - node_memory_MemAvailable_bytes{instance=~"$hosts"} / node_memory_MemTotal_bytes{instance=~"$hosts"}), "entity", "$1", "instance", "$hosts")

node_filesystem_utilization: >-
  label_replace(max by (instance) (1 - node_filesystem_avail_bytes{fstype=~"ext.|xfs|btrfs|zfs", instance=~"$hosts"} / node_filesystem_size_bytes{instance=~"$hosts"}), "entity", "$1", "instance", "$hosts")
