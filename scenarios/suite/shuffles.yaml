# Reports, joins and a long pipeline, each of several stages, keep a cluster busy. Which policy ends jobs soonest when
# much of their work is not yet on offer?
#
#   ./loiter compare scenarios/suite/shuffles.yaml
name: shuffles

cluster: {racks: 3, hostsPerRack: 5, cores: 4, nic: 1Gbps, uplink: 4Gbps}

datasets:
  orders: {blocks: 60}
  items: {blocks: 20}
  clicks: {blocks: 200}

spark:
  spark.scheduler.mode: FAIR

rdds:
  orders: {read: orders, compute: {lognormal: {median: 2s, p95: 5s}}, size: 20m}
  items: {read: items, compute: {uniform: [500ms, 1500ms]}, size: 5m}
  clicks: {read: clicks, compute: {uniform: [2s, 4s]}, size: 30m}
  report: {shuffle: items, partitions: 4, compute: 500ms}
  joined: {shuffle: [orders, items], partitions: 30, compute: {lognormal: {median: 1s, p95: 3s}}}
  sessions: {shuffle: clicks, partitions: 60, compute: {uniform: [2s, 6s]}, size: 10m}
  funnel: {shuffle: sessions, partitions: 10, compute: 2s}

jobs:
  - {name: report, rdd: report, count: 30, every: {exponential: 5s}}
  - {name: join, rdd: joined, count: 12, every: {exponential: 12s}}
  - {name: pipeline, rdd: funnel, count: 3, every: 50s}
