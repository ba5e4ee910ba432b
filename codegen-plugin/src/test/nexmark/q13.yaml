millrace: 1
description: Bids with a label that is looked up in a database.
mode: streaming
include: _nexmark.yaml
params:
  database: {type: STRING, default: "jdbc:derby:memory:nexmark"}
sources:
  labels:
    connector: jdbc
    options: {url: "${database}", table-name: labels}
    columns: {code: BIGINT, label: STRING}
    primary-key: [code]
views:
  labelled_bids:
    from: bids
    join:
      - with: labels
        as-of: now
        on: auction % 1000 = code
    select: [auction, bidder, price, placed_at, label]
sinks:
  result: {from: labelled_bids, connector: print}
