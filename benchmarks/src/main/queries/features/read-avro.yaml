millrace: 1
description: Every bid, read from Avro.
mode: batch
include: _nexmark.yaml
params:
  archive: {type: STRING, default: target/archive}
sources:
  archive:
    connector: filesystem
    format: avro
    options: {path: "${archive}"}
    columns:
      auction: BIGINT
      bidder: BIGINT
      price: BIGINT
      channel: STRING
      url: STRING
      placed_at: TIMESTAMP(3)
      extra: STRING
sinks:
  result: {from: archive, connector: print}
