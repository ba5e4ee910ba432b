millrace: 1
description: Every bid, written as Avro.
mode: batch
include: _nexmark.yaml
params:
  archive: {type: STRING, default: target/archive}
sinks:
  archive:
    from: bids
    connector: filesystem
    format: avro
    options: {path: "${archive}"}
