-- Each auction with its winning bid, which is the earliest of the highest.
-- Flink 2.2.1 never retracts a bid that is beaten here, so only a sink keyed by id ends up right.
WITH ranked AS (
  SELECT auctions.*, bidder, price, placed_at, bids.extra AS bid_extra,
    ROW_NUMBER() OVER (PARTITION BY id ORDER BY price DESC, placed_at) AS place
  FROM auctions
  JOIN bids ON id = auction AND placed_at BETWEEN opened_at AND closes_at
)
SELECT id, item, description, initial_bid, reserve, opened_at, closes_at, seller, category, extra,
  bidder, price, placed_at, bid_extra
FROM ranked
WHERE place = 1;
