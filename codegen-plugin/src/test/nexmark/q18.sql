-- The last bid of each bidder in each auction.
WITH ranked AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY bidder, auction ORDER BY placed_at DESC) AS place
  FROM bids
)
SELECT auction, bidder, price, channel, url, placed_at, extra
FROM ranked
WHERE place = 1;
