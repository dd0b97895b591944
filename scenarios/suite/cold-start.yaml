# Three jobs arrive together, and a remote read turns out to cost six times a local one. What does a policy lose when
# nothing has finished for it to learn from?
#
#   ./loiter compare scenarios/suite/cold-start.yaml
name: cold-start

cluster: {racks: 2, hostsPerRack: 10, cores: 4}

datasets:
  table: {blocks: 1000, replication: 1}

spark:
  spark.scheduler.mode: FAIR

rdds:
  scan: {read: table, compute: {uniform: [500ms, 1500ms]}}

jobs:
  - {name: scan, rdd: scan, blocks: [300, 2, 10], count: 3, every: 200ms}

model:
  slowdown: {RACK_LOCAL: 6, ANY: 9}
