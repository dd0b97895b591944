# A stream has a batch every 2 seconds, and each Kafka partition sticks to one executor. Can it afford the 3-second wait?
#
# No. One executor is slow, and the tasks that stick to it wait for it while others are free. Each batch then outlasts
# its interval, and the stream falls ever further behind. With a short wait they move, and it keeps up.
#
#   ./loiter sweep scenarios/micro-batches.yaml --vary spark.locality.wait=0,100ms,3s
name: micro-batches

cluster:
  racks: 1
  hostsPerRack: 6
  cores: 4
  hosts:
    - {name: r0h0, slowness: 2}

rdds:
  kafka: {partitions: 60, prefer: hash, cold: 100ms, compute: {uniform: [300ms, 500ms]}}

jobs:
  - {name: batch, rdd: kafka, count: 150, every: 2s, after: batch}
