# One host is slow, executors die and tasks fail, with speculation on. Which policy copes best with what it cannot foresee?
#
#   ./loiter compare scenarios/suite/faults.yaml
name: faults

cluster:
  racks: 2
  hostsPerRack: 6
  cores: 4
  nic: 1Gbps
  startup: 5s
  hosts: [{name: r0h0, slowness: 4}]

datasets:
  logs: {blocks: 1000}

spark:
  spark.scheduler.mode: FAIR
  spark.speculation: true
  spark.speculation.quantile: 0.5
  spark.speculation.multiplier: 2

rdds:
  scan: {read: logs, compute: {lognormal: {median: 2s, p95: 5s}}}

jobs:
  - {name: scan, rdd: scan, blocks: {choice: [4, 20, 100]}, count: 40, every: {exponential: 3500ms}}

events:
  - {killExecutor: random, every: {exponential: 40s}, count: 3}
  - {failTask: random, every: {exponential: 10s}, count: 10}
