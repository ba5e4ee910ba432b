millrace: 1
description: The average winning price of each seller's last ten auctions.
mode: streaming
include: _nexmark.yaml
views:
  last_sales:
    from: auctions
    join:
      - with: bids
        on: id = auction AND placed_at BETWEEN opened_at AND closes_at
    group-by: [id, seller, closes_at]
    aggregate: {winning_price: max(price)}
    top: {n: 10, per: [seller], order-by: [closes_at DESC, id DESC]}
  by_seller:
    from: last_sales
    group-by: [seller]
    aggregate: {average_price: avg(winning_price)}
sinks:
  result: {from: by_seller, connector: print}
