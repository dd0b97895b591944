# Short queries share a cluster with a few long tasks. How long should a task wait for the host with its data?
#
# A little. With no wait, tasks read over a slow network when a local slot was about to come free. With a long one,
# they queue behind the long tasks while other hosts idle.
#
#   ./loiter sweep scenarios/sweet-spot.yaml --vary spark.locality.wait=0,1s,3s,10s,30s
name: sweet-spot

cluster: {racks: 4, hostsPerRack: 5, cores: 1, nic: 1Gbps, uplink: 4Gbps}

datasets:
  events: {blocks: 2000, replication: 1}

spark:
  spark.scheduler.mode: FAIR

rdds:
  matches: {read: events, compute: {uniform: [100ms, 300ms]}}
  scores: {read: events, compute: 30s}

jobs:
  - {name: query, rdd: matches, blocks: 8, count: 300, every: 700ms}
  - {name: score, rdd: scores, blocks: 1, count: 7, every: 30s}
