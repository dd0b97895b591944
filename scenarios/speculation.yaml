# One host of twelve has become eight times as slow. Does speculation rescue the job?
#
# Yes. A copy on another host overtakes each of its last tasks, at the price of some wasted core time. Spark 4 waits
# until a task has run three times as long as the median; Spark 3's factor of 1.5 ends the job sooner.
#
#   ./loiter sweep scenarios/speculation.yaml --vary spark.speculation=false,true
#   ./loiter sweep scenarios/speculation.yaml --vary spark.speculation.multiplier=1.5,3
name: speculation

cluster:
  racks: 2
  hostsPerRack: 6
  cores: 4
  hosts:
    - {name: r1h2, slowness: 8}

datasets:
  logs: {blocks: 96}

spark:
  spark.speculation: true

rdds:
  parsed: {read: logs, compute: {uniform: [8s, 12s]}, size: 20m}
  totals: {shuffle: parsed, partitions: 48, compute: {uniform: [8s, 12s]}}

jobs:
  - {name: report, rdd: totals}
