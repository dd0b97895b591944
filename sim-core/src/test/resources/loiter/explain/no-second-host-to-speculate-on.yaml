# SPARK-49485: a speculative copy never runs on the host of the slow attempt.
name: no-second-host-to-speculate-on
cluster:
  hosts:
    - {name: h0, cores: 3}
  executors:
    - {id: "0", host: h0, cores: 1}
    - {id: "1", host: h0, cores: 1}
    - {id: "2", host: h0, cores: 1}
spark: {spark.speculation: true}
rdds:
  work: {partitions: 3, compute: [30s, 30s, 30min]}
jobs:
  - {name: work, rdd: work, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
