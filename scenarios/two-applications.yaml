# A dashboard starts while a batch application runs on a standalone cluster. How long do its queries wait?
#
# Until the batch has ended, because at Spark's defaults the first application takes every core. A cap on its cores
# makes the batch somewhat slower, and the queries many times as fast.
#
#   ./loiter sweep scenarios/two-applications.yaml --vary apps.batch.spark.cores.max=48,56,64 --by app
name: two-applications

cluster: {manager: standalone, racks: 1, hostsPerRack: 8, cores: 8, startup: 3s}

datasets:
  history: {blocks: 1500}

rdds:
  rebuilt: {read: history, compute: {uniform: [6s, 10s]}}
  lookup: {read: history, compute: {uniform: [500ms, 1500ms]}}

apps:
  - name: batch
    jobs:
      - {name: rebuild, rdd: rebuilt}
  - name: dashboard
    at: 30s
    jobs:
      - {name: query, rdd: lookup, blocks: 8, count: 20, every: {exponential: 6s}}
