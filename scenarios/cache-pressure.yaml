# A loop caches 24 GiB of features on executors that have room for 17 GiB. Add memory, or let the rest spill to disk?
#
# Spark never evicts a partition for another of the same RDD, so those that came first stay cached and every pass
# computes the others again. Spilling them with MEMORY_AND_DISK gains most of what twice the memory would.
#
#   ./loiter sweep scenarios/cache-pressure.yaml --vary rdds.features.cache=MEMORY_ONLY,MEMORY_AND_DISK --vary cluster.memory=4g,8g
name: cache-pressure

cluster: {racks: 2, hostsPerRack: 4, cores: 4, memory: 4g}

datasets:
  clicks: {blocks: 192}

rdds:
  features: {read: clicks, compute: {uniform: [3s, 5s]}, cache: MEMORY_ONLY}
  gradient: {narrow: features, compute: {uniform: [200ms, 400ms]}}

jobs:
  - {name: step, rdd: gradient, count: 10, after: step}
