# SPARK-42157: once any pool is declared, the undeclared default pool is FIFO.
name: fair-still-in-order
cluster:
  hosts:
    - {name: h0, cores: 4}
  executors:
    - {id: "0", host: h0, cores: 4}
spark: {spark.scheduler.mode: FAIR}
pools:
  etl: {weight: 2}
rdds:
  long: {partitions: 40, compute: 1s}
  short: {partitions: 4, compute: 1s}
jobs:
  - {name: long, rdd: long, at: 0s}
  - {name: short, rdd: short, at: 500ms}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
