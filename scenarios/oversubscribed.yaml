# Ten hosts with 10 Gbps each share their rack's uplink. How thin may it get before the locality wait pays?
#
# At 40 Gbps a read from another rack is cheap, and jobs end a little sooner with no wait. At 4 Gbps it is about even.
# At 2 Gbps the remote reads slow each other down and hold their cores, so with no wait jobs take over twice as long.
#
#   ./loiter sweep scenarios/oversubscribed.yaml --vary cluster.uplink=2Gbps,4Gbps,40Gbps --vary spark.locality.wait=0,3s
name: oversubscribed

cluster: {racks: 6, hostsPerRack: 10, cores: 2, nic: 10Gbps, uplink: 2Gbps}

datasets:
  events: {blocks: 6000}

rdds:
  matches: {read: events, compute: {uniform: [1s, 2s]}}

jobs:
  - {name: query, rdd: matches, blocks: 10, count: 200, every: {exponential: 190ms}}
