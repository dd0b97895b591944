# A training loop reads the same points twenty times. What does caching them save, and where do its tasks run?
#
# Only the first pass reads and parses the input. Every later task runs PROCESS_LOCAL, in the executor that holds its
# partition, and the loop ends several times sooner.
#
#   ./loiter sweep scenarios/iterative.yaml --vary rdds.points.cache=true,false
name: iterative

cluster: {racks: 2, hostsPerRack: 4, cores: 4}

datasets:
  samples: {blocks: 96}

rdds:
  points: {read: samples, compute: {uniform: [2s, 3s]}, cache: true}
  gradient: {narrow: points, compute: {uniform: [200ms, 400ms]}}

jobs:
  - {name: step, rdd: gradient, count: 20, after: step, delay: 50ms}
