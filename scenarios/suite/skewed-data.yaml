# Jobs of very different sizes scan a table that lives on a fifth of the hosts. Which policy makes the best of the rest?
#
#   ./loiter compare scenarios/suite/skewed-data.yaml
name: skewed-data

cluster: {racks: 4, hostsPerRack: 5, cores: 4, nic: 1Gbps, uplink: 10Gbps}

datasets:
  table: {blocks: 2000, replication: 2, hosts: [r0h0, r0h1, r1h0, r2h0]}

spark:
  spark.scheduler.mode: FAIR

rdds:
  scan: {read: table, compute: {uniform: [2s, 6s]}}

jobs:
  - {name: scan, rdd: scan, blocks: {choice: [2, 2, 10, 10, 50, 200]}, count: 40, every: {exponential: 10s}}
