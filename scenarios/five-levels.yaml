# What does each of Spark's five locality levels look like?
#
# Three hosts have one core each. The jobs run one after another:
#   load    NODE_LOCAL      on the host that holds the block
#   reuse   PROCESS_LOCAL   in the executor that cached it
#   query   NO_PREF         anywhere, since a database is equally far from all
#   spread  three long tasks want one host: the first is NODE_LOCAL, the second RACK_LOCAL after a wait of 3 s,
#           and the third ANY after another
#
#   ./loiter run scenarios/five-levels.yaml
name: five-levels

cluster:
  cores: 1
  hosts:
    - {name: holder, rack: near}
    - {name: neighbour, rack: near}
    - {name: stranger, rack: far}

datasets:
  lookup: {blocks: [[holder]]}
  archive: {blocks: [[holder], [holder], [holder]]}

rdds:
  table: {read: lookup, compute: 1s, cache: true}
  rows: {partitions: 1, compute: 1s}
  scan: {read: archive, compute: 12s}

jobs:
  - {name: load, rdd: table}
  - {name: reuse, rdd: table, after: load}
  - {name: query, rdd: rows, after: reuse}
  - {name: spread, rdd: scan, after: query}
