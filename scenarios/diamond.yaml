# Two branches of a job need the same shuffle. How often is it computed, and what does a second job do again?
#
# Once. Both branches share the stage that cleans the orders, and run side by side when it ends. The second job finds
# every shuffle's output in place, so it skips all but its own last stage.
#
#   ./loiter run scenarios/diamond.yaml
name: diamond

cluster: {racks: 2, hostsPerRack: 4, cores: 4}

datasets:
  orders: {blocks: 64}

rdds:
  cleaned: {read: orders, compute: {uniform: [1s, 2s]}, size: 40m}
  unique: {shuffle: cleaned, partitions: 16}
  byCustomer: {narrow: unique, compute: {uniform: [2s, 4s]}, size: 20m}
  byProduct: {narrow: unique, compute: {uniform: [1s, 2s]}, size: 10m}
  joined: {shuffle: [byCustomer, byProduct], partitions: 32, compute: {uniform: [500ms, 1s]}}

jobs:
  - {name: count, rdd: joined}
  - {name: save, rdd: joined, after: count, delay: 1s}
