# A 60 s task bounds the job, so a third executor buys nothing.
name: two-executors-suffice
cluster:
  hosts:
    - {name: h0, cores: 1}
    - {name: h1, cores: 1}
    - {name: h2, cores: 1}
  executors:
    - {id: "0", host: h0, cores: 1}
    - {id: "1", host: h1, cores: 1}
    - {id: "2", host: h2, cores: 1}
rdds:
  work: {partitions: 7, compute: [60s, 10s, 10s, 10s, 10s, 10s, 10s]}
jobs:
  - {name: work, rdd: work, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
