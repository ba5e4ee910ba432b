millrace: 1
description: The bids of people who also sell, each with the bidder and with every auction of theirs.
mode: streaming
include: _nexmark.yaml
views:
  bids_of_sellers:
    from: bids
    join:
      - with: persons
        on: bidder = persons.id
      - with: auctions
        on: bidder = seller
    select:
      - bids.*
      - name
      - email
      - city
      - state
      - own_auction: auctions.id
      - item
      - reserve
      - closes_at
      - category
sinks:
  result: {from: bids_of_sellers, connector: print}
