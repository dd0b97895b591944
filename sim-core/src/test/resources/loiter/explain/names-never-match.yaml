# SPARK-10149: no host with data has an executor, so all is ANY and nothing waits.
name: names-never-match
cluster:
  hosts:
    - {name: e0, cores: 2}
    - {name: e1, cores: 2}
    - {name: e2, cores: 2}
    - {name: e3, cores: 2}
    - {name: store0, cores: 0}
    - {name: store1, cores: 0}
    - {name: store2, cores: 0}
    - {name: store3, cores: 0}
  executors:
    - {id: "0", host: e0, cores: 2}
    - {id: "1", host: e1, cores: 2}
    - {id: "2", host: e2, cores: 2}
    - {id: "3", host: e3, cores: 2}
datasets:
  d:
    blocks: [
      [store0], [store1], [store2], [store3], [store0], [store1], [store2], [store3], [store0], [store1], [store2], [store3], [store0], [store1], [store2],
      [store3], [store0], [store1], [store2], [store3], [store0], [store1], [store2], [store3],
    ]
rdds:
  scan: {read: d, compute: 1s}
jobs:
  - {name: scan, rdd: scan, at: 0s}
model: {slowdown: {RACK_LOCAL: 1, ANY: 1}, offerOrder: fixed, overhead: 0ms}
