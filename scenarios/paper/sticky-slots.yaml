# Many large scans share a cluster fairly. Why does their locality fall as more run at once?
#
# A job that gives up a slot has the fewest running tasks, so it gets the same slot back, long after it has read all that
# it had on that host. This is the sticky-slots test of Zaharia et al., "Delay Scheduling" (EuroSys 2010); see
# docs/policies.md.
#
#   ./loiter sweep scenarios/paper/sticky-slots.yaml --vary jobs.scan.count=5,10,20,50 --vary policy.maxSkips=0,100
name: sticky-slots

cluster: {racks: 1, hostsPerRack: 100, cores: 4}

datasets:
  table: {blocks: 1440} # 180 GB

spark:
  spark.scheduler.mode: FAIR

rdds:
  scan: {read: table, compute: {uniform: [10s, 20s]}}

jobs:
  - {name: scan, rdd: scan, count: 10}

policy: {name: skip-count, maxSkips: 100}

model:
  slowdown: {RACK_LOCAL: 2}
