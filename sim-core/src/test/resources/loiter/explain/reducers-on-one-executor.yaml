# SPARK-10087: after a single map task, every reducer prefers that one host.
name: reducers-on-one-executor
cluster:
  hosts:
    - {name: h0, cores: 4}
    - {name: h1, cores: 4}
    - {name: h2, cores: 4}
    - {name: h3, cores: 4}
    - {name: h4, cores: 4}
    - {name: h5, cores: 4}
    - {name: h6, cores: 4}
    - {name: h7, cores: 4}
    - {name: h8, cores: 4}
    - {name: h9, cores: 4}
  executors:
    - {id: "0", host: h0, cores: 4}
    - {id: "1", host: h1, cores: 4}
    - {id: "2", host: h2, cores: 4}
    - {id: "3", host: h3, cores: 4}
    - {id: "4", host: h4, cores: 4}
    - {id: "5", host: h5, cores: 4}
    - {id: "6", host: h6, cores: 4}
    - {id: "7", host: h7, cores: 4}
    - {id: "8", host: h8, cores: 4}
    - {id: "9", host: h9, cores: 4}
rdds:
  one: {partitions: 1, compute: 1s}
  spread: {shuffle: [one], partitions: 200, compute: 100ms}
jobs:
  - {name: reduce, rdd: spread, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
