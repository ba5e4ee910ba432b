millrace: 1
description: The bids in one category, each with all that is known of its auction.
mode: streaming
include: _nexmark.yaml
views:
  expanded_bids:
    from: bids
    join:
      - with: auctions
        on: auction = id
    where: category = 10
    select:
      - bids.*
      - item
      - description
      - initial_bid
      - reserve
      - opened_at
      - closes_at
      - seller
      - category
      - auction_extra: auctions.extra
sinks:
  result: {from: expanded_bids, connector: print}
