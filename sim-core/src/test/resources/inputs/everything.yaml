# Uses every part of the format.
name: everything
seed: 7
sparkVersion: "3.5"
cluster:
  manager: standalone
  racks: 2
  hostsPerRack: 2
  cores: 4
  memory: 16g
  disk: 200MB/s
  nic: 1Gbps
  uplink: 2.5Gbps
  price: 0.38
  startup: {uniform: [1s, 2s]}
  hosts:
    - {name: r0h1, slowness: 1.4}
    - {name: spot, count: 2, rack: far, at: 10min, price: 0.1}
    - {name: store, cores: 0}
datasets:
  logs: {blocks: 40, blockSize: 64m, replication: 2, hot: {hosts: [r0h0], share: 0.8}}
  written: {blocks: 4, writer: r1h0, hosts: [r1h0, r1h1]}
  small: {blocks: [[r0h0, store], []], blockSize: [1m, 1.5k]}
  lake: {blocks: 8, remote: {rate: 80MB/s, latency: 50ms}}
spark:
  spark.locality.wait: 1s
  spark.scheduler.mode: FAIR
  spark.executor.cores: 2
  spark.decommission.enabled: true
  spark.ui.port: 4041
pools:
  etl: {mode: FAIR, weight: 2, minShare: 4}
rdds:
  counts: {shuffle: [pairs], partitions: 6, skew: {cycle: [9, 1]}, compute: {lognormal: {median: 1s, p95: 4s}}}
  lines: {read: logs, compute: {uniform: [1s, 3s]}, cache: true}
  pairs: {narrow: lines, compute: 50MB/s, size: 40m}
  few: {read: small, compute: [2s, 1.25ms], cache: DISK_ONLY_2, result: 2m}
  kafka: {partitions: 4, prefer: hash, cold: 300ms, compute: {choice: [1s, 2s]}}
  both: {union: [few, kafka]}
  joined: {narrow: [counts], shuffle: [both]}
  objects: {read: lake}
apps:
  - name: etl
    jobs:
      - {name: first, rdd: joined, pool: etl, group: nightly}
      - {name: second, rdd: lines, after: first, delay: 4s, partitions: [0, 3]}
      - {name: maps, rdd: counts, mapStage: true, at: 1.5s}
  - name: bi
    at: 5min
    spark: {spark.locality.wait: 0, spark.speculation: true}
    pools: {default: {weight: 3}}
    jobs:
      - {name: adhoc, rdd: counts, blocks: 10, count: 5, every: {exponential: 14s}}
      - {name: batch, rdd: kafka, count: 9, every: 2s, after: batch}
events:
  - {at: 30s, killExecutor: "1"}
  - {at: 1min, killHost: random, every: {exponential: 1min}, count: 2, notice: 20s, replace: 30s}
  - {at: 1h, killRack: far}
  - {at: 2min, killMaster: true, replace: 10s}
  - {at: 3s, failTask: {executor: "0"}}
  - {at: 6min, cancelJob: adhoc, app: bi}
  - {at: 7min, cancelGroup: nightly}
  - {at: 8min, cancelStage: 2}
  - {at: 9min, cancelAll: true}
  - {at: 20s, unpersist: lines}
policy: {name: skip-count, maxSkips: 10}
model:
  offerOrder: fixed
  overhead: 5ms
  jitter: {lognormal: {median: 1, p95: 1.5}}
