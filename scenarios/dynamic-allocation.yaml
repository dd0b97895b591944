# A long locality wait keeps most executors idle beside two hot hosts. Does dynamic allocation give them back?
#
# Only as the queue drains. A task that waits for locality counts as demand, so the executors that it refuses are kept
# until fewer tasks are left than they have slots. That saves some core time; not waiting saves far more.
#
#   ./loiter sweep scenarios/dynamic-allocation.yaml \
#     --vary spark.dynamicAllocation.enabled=false,true --vary spark.locality.wait=0,10min
name: dynamic-allocation

cluster: {racks: 2, hostsPerRack: 10, cores: 4, startup: 5s}

datasets:
  uploads: {blocks: 120, blockSize: 64m, replication: 2, hosts: [r0h0, r0h1]}

spark:
  spark.locality.wait: 10min
  spark.dynamicAllocation.enabled: true

rdds:
  scored: {read: uploads, compute: {uniform: [20s, 40s]}}

jobs:
  - {name: score, rdd: scored}
