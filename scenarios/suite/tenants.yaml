# Analysts and batch jobs share a cluster through pools, and a remote read costs two or three times a local one. Which
# policy serves both best within their shares?
#
#   ./loiter compare scenarios/suite/tenants.yaml --by pool
name: tenants

cluster: {racks: 4, hostsPerRack: 5, cores: 4}

datasets:
  warehouse: {blocks: 3000, replication: 2, hot: {hosts: [r0h0, r0h1, r1h0], share: 0.6}}

spark:
  spark.scheduler.mode: FAIR

pools:
  analysts: {mode: FAIR, weight: 3, minShare: 16}
  batch: {mode: FIFO}

rdds:
  query: {read: warehouse, compute: {lognormal: {median: 1s, p95: 3s}}}
  rollup: {read: warehouse, compute: {uniform: [3s, 9s]}}

jobs:
  - {name: query, rdd: query, pool: analysts, blocks: {choice: [1, 4, 16, 64]}, count: 80, every: {exponential: 1500ms}}
  - {name: rollup, rdd: rollup, pool: batch, blocks: {choice: [30, 300]}, count: 6, every: {exponential: 20s}}

model:
  slowdown: {RACK_LOCAL: 2, ANY: 3}
