# Short queries share a slow network with tasks that hold a slot for half a minute. Which policy knows when to give up on
# a local slot?
#
#   ./loiter compare scenarios/suite/mixed-lengths.yaml
name: mixed-lengths

cluster: {racks: 4, hostsPerRack: 5, cores: 2, nic: 1Gbps, uplink: 2Gbps}

datasets:
  events: {blocks: 2000, replication: 1}

spark:
  spark.scheduler.mode: FAIR

rdds:
  matches: {read: events, compute: {uniform: [200ms, 600ms]}}
  scores: {read: events, compute: {uniform: [20s, 40s]}}

jobs:
  - {name: query, rdd: matches, blocks: 8, count: 150, every: {exponential: 700ms}}
  - {name: score, rdd: scores, blocks: 3, count: 20, every: {exponential: 5s}}
