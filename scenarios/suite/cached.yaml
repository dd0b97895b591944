# A table is cached before most executors have joined, and queries then keep coming. Which policy uses the newcomers
# without drowning the network?
#
#   ./loiter compare scenarios/suite/cached.yaml
name: cached

cluster:
  cores: 4
  nic: 2Gbps
  hosts:
    - {name: early, count: 4, rack: a}
    - {name: late, count: 12, rack: b, at: 30s}

datasets:
  lake: {blocks: 48, remote: {rate: 80MB/s, latency: 50ms}}

spark:
  spark.scheduler.mode: FAIR

rdds:
  table: {read: lake, compute: 1s, size: 200m, cache: true}
  filter: {narrow: table, compute: {uniform: [100ms, 300ms]}, size: 1m}
  train: {narrow: table, compute: {uniform: [2s, 4s]}, size: 1m}

jobs:
  - {name: load, rdd: table}
  - {name: query, rdd: filter, at: 30s, count: 40, every: {exponential: 3s}}
  - {name: train, rdd: train, at: 30s, count: 12, every: {exponential: 10s}}
