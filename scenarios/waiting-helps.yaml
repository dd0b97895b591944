# Many small jobs share a cluster with a slow network. Is a local slot worth waiting for?
#
# Yes. A small job has its data on few hosts, so the first free slot is rarely local. A local one comes up within
# moments, while a remote read takes seconds and slows every other.
#
#   ./loiter sweep scenarios/waiting-helps.yaml --vary spark.locality.wait=0,1s,3s,10s
name: waiting-helps

cluster: {racks: 4, hostsPerRack: 5, cores: 2, nic: 1Gbps, uplink: 3Gbps}

datasets:
  events: {blocks: 2000, replication: 2}

spark:
  spark.scheduler.mode: FAIR

rdds:
  matches: {read: events, compute: {uniform: [500ms, 1500ms]}}

jobs:
  - {name: query, rdd: matches, blocks: 8, count: 150, every: {uniform: [200ms, 600ms]}}
