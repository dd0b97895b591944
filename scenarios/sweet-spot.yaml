# Most tasks are short, but some hold their slot for a long time. How long should a task wait for the host with its data?
#
# A little. With no wait, tasks read over a slow network when a local slot was about to come free. With a long one,
# they queue behind the long tasks while other hosts idle.
#
#   ./loiter sweep scenarios/sweet-spot.yaml --vary spark.locality.wait=0,1s,3s,10s,30s
name: sweet-spot

cluster: {racks: 4, hostsPerRack: 5, cores: 2, nic: 500Mbps, uplink: 1Gbps}

datasets:
  events: {blocks: 2000, replication: 1}

spark:
  spark.scheduler.mode: FAIR

rdds:
  matches: {read: events, compute: {uniform: [200ms, 600ms]}}
  scores: {read: events, compute: {uniform: [20s, 40s]}}

jobs:
  - {name: query, rdd: matches, blocks: 8, count: 200, every: {exponential: 500ms}}
  - {name: score, rdd: scores, blocks: 2, count: 20, every: {exponential: 5s}}
