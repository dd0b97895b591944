# A job that joins a wide scan with a long, narrow chain of stages runs five times. Which policy learns to start the
# chain first?
#
#   ./loiter compare scenarios/suite/wide-and-deep.yaml
name: wide-and-deep

cluster: {racks: 2, hostsPerRack: 4, cores: 4}

datasets:
  facts: {blocks: 320}
  graph: {blocks: 8}

rdds:
  wide: {read: facts, compute: {uniform: [2s, 4s]}, size: 4m}
  edges: {read: graph, compute: 12s, size: 4m}
  hop1: {shuffle: edges, partitions: 8, compute: 12s}
  hop2: {shuffle: hop1, partitions: 8, compute: 12s}
  joined: {shuffle: [wide, hop2], partitions: 32, compute: 1s}

jobs:
  - {name: join, rdd: joined, count: 5, after: join}
