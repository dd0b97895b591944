# Spot hosts are taken away with two minutes' notice. What is the notice worth?
#
# Nothing, if the executors only stop taking tasks: the shuffle output on a lost host still has to be made again. When
# they also move their data to the hosts that stay, almost no work is lost.
#
#   ./loiter sweep scenarios/spot-loss.yaml \
#     --vary spark.decommission.enabled:spark.storage.decommission.enabled=false:false,true:false,true:true
name: spot-loss

cluster: {manager: kubernetes, racks: 2, hostsPerRack: 5, cores: 8, price: 0.12, startup: 20s}

datasets:
  lake: {blocks: 1200, remote: {rate: 80MB/s, latency: 50ms}}

spark:
  spark.decommission.enabled: true
  spark.storage.decommission.enabled: true

rdds:
  events: {read: lake, compute: {uniform: [15s, 25s]}, size: 40m}
  sessions: {shuffle: events, partitions: 1200, compute: {uniform: [20s, 40s]}}

jobs:
  - {name: sessionize, rdd: sessions}

events:
  - {at: 2min, killHost: random, every: {uniform: [1min, 4min]}, count: 4, notice: 2min, replace: 1min}
