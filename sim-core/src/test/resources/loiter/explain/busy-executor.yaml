# The same load under the timer of Spark 3.1 and later.
name: busy-executor
cluster:
  hosts:
    - {name: h0, cores: 1}
    - {name: h1, cores: 1}
    - {name: h2, cores: 1}
    - {name: h3, cores: 1}
    - {name: h4, cores: 1}
  executors:
    - {id: "0", host: h0, cores: 1}
    - {id: "1", host: h1, cores: 1}
    - {id: "2", host: h2, cores: 1}
    - {id: "3", host: h3, cores: 1}
    - {id: "4", host: h4, cores: 1}
datasets:
  d:
    blocks: [
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
      [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0], [h0],
    ]
rdds:
  scan: {read: d, compute: 1s}
jobs:
  - {name: scan, rdd: scan, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
