# A 50 ms task whose data is on a rack without executors sits out the node wait and then the rack wait.
name: tiny-batch-waits-twice
cluster:
  hosts:
    - {name: a0, rack: a, cores: 2}
    - {name: a1, rack: a, cores: 2}
    - {name: b0, rack: b, cores: 0}
  executors:
    - {id: "0", host: a0, cores: 2}
    - {id: "1", host: a1, cores: 2}
datasets:
  d:
    blocks: [
      [a0], [b0],
    ]
rdds:
  scan: {read: d, compute: 50ms}
jobs:
  - {name: scan, rdd: scan, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
