# A hundred jobs with the sizes seen at Facebook share a cluster fairly. Which of them gain from waiting?
#
# This follows the IO-heavy benchmark of Zaharia et al., "Delay Scheduling" (EuroSys 2010); see docs/policies.md.
#
#   ./loiter sweep scenarios/paper/facebook-mix.yaml --vary spark.locality.wait=0,5s --by name
name: facebook-mix

cluster: {racks: 1, hostsPerRack: 100, cores: 4}

datasets:
  table: {blocks: 20000}

spark:
  spark.scheduler.mode: FAIR
  spark.locality.wait: 5s
  spark.locality.wait.legacyResetOnTaskLaunch: true # as in the paper, each local launch starts the wait again

rdds:
  scan: {read: table, compute: {uniform: [10s, 20s]}}

jobs: # together, one every 14 s
  - {name: bin1, rdd: scan, blocks: 1, count: 38, at: 18s, every: {exponential: 37s}}
  - {name: bin2, rdd: scan, blocks: 2, count: 16, at: 44s, every: {exponential: 88s}}
  - {name: bin3, rdd: scan, blocks: 10, count: 14, at: 50s, every: {exponential: 100s}}
  - {name: bin4, rdd: scan, blocks: 50, count: 8, at: 88s, every: {exponential: 175s}}
  - {name: bin5, rdd: scan, blocks: 100, count: 6, at: 117s, every: {exponential: 233s}}
  - {name: bin6, rdd: scan, blocks: 200, count: 6, at: 80s, every: {exponential: 233s}}
  - {name: bin7, rdd: scan, blocks: 400, count: 4, at: 175s, every: {exponential: 350s}}
  - {name: bin8, rdd: scan, blocks: 800, count: 4, at: 250s, every: {exponential: 350s}}
  - {name: bin9, rdd: scan, blocks: 4800, count: 4, every: {exponential: 350s}}

model:
  slowdown: {RACK_LOCAL: 2}
