# The events of an online auction house, which every query of the Nexmark benchmark reads.
millrace: 1
params:
  data:
    type: STRING
    default: target/nexmark
    description: The folder with persons.json, auctions.json and bids.json.
sources:
  persons:
    connector: filesystem
    format: json
    options: {path: "${data}/persons.json"}
    columns:
      id: BIGINT
      name: STRING
      email: STRING
      credit_card: STRING
      city: STRING
      state: STRING
      joined_at: TIMESTAMP(3)
      extra: STRING
    watermark: {on: joined_at, delay: 4s}
  auctions:
    connector: filesystem
    format: json
    options: {path: "${data}/auctions.json"}
    columns:
      id: BIGINT
      item: STRING
      description: STRING
      initial_bid: BIGINT
      reserve: BIGINT
      opened_at: TIMESTAMP(3)
      closes_at: TIMESTAMP(3)
      seller: BIGINT
      category: BIGINT
      extra: STRING
    watermark: {on: opened_at, delay: 4s}
  bids:
    connector: filesystem
    format: json
    options: {path: "${data}/bids.json"}
    columns:
      auction: BIGINT
      bidder: BIGINT
      price: BIGINT
      channel: STRING
      url: STRING
      placed_at: TIMESTAMP(3)
      extra: STRING
    watermark: {on: placed_at, delay: 4s}
