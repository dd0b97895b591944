# A busy cluster runs nothing but small scans. How much locality and throughput does waiting win back?
#
# The job at the head of the queue has data on a few hosts only, so the next free slot is seldom on one of them. This is
# the small-jobs test of Zaharia et al., "Delay Scheduling" (EuroSys 2010); see docs/policies.md.
#
#   ./loiter sweep scenarios/paper/small-jobs.yaml --vary jobs.scan.blocks:jobs.scan.count=3:1000,10:300,100:30 \
#     --vary policy.maxSkips=0,600
name: small-jobs

cluster: {racks: 4, hostsPerRack: 25, cores: 6}

datasets:
  table: {blocks: 20000}

spark:
  spark.scheduler.mode: FAIR

rdds:
  scan: {read: table, compute: {uniform: [10s, 20s]}}
  filler: {partitions: 600, compute: {uniform: [2s, 20s]}} # no preference, so it is left out of the locality figure

jobs:
  # The first job fills the cluster, so that slots come free one at a time.
  - {name: filler, rdd: filler}
  - {name: scan, rdd: scan, blocks: 3, count: 1000, at: 1s}

policy: {name: skip-count, maxSkips: 600} # about 15 s, since 40 slots come free in a second

model:
  slowdown: {RACK_LOCAL: 1.8, ANY: 2}
