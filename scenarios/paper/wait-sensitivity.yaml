# Small jobs arrive at a cluster that a large one keeps full. How long must they wait to run nearly all tasks locally?
#
# A second or so goes most of the way, since a full cluster frees dozens of slots in that time. This is the sensitivity
# test of Zaharia et al., "Delay Scheduling" (EuroSys 2010); see docs/policies.md.
#
#   ./loiter sweep scenarios/paper/wait-sensitivity.yaml --vary jobs.scan.blocks=4,12 \
#     --vary spark.locality.wait=0,1s,5s,10s
name: wait-sensitivity

cluster: {racks: 1, hostsPerRack: 100, cores: 4}

datasets:
  table: {blocks: 20000}

spark:
  spark.scheduler.mode: FAIR
  spark.locality.wait: 1s
  spark.locality.wait.rack: 0
  spark.locality.wait.legacyResetOnTaskLaunch: true # as in the paper, each local launch starts the wait again

rdds:
  scan: {read: table, compute: {uniform: [10s, 20s]}}
  filler: {partitions: 6000, compute: {uniform: [10s, 20s]}} # no preference, so it is left out of the locality figure

jobs:
  - {name: filler, rdd: filler}
  - {name: scan, rdd: scan, blocks: 4, count: 100, at: 40s, every: {exponential: 1500ms}}

model:
  slowdown: {RACK_LOCAL: 2}
