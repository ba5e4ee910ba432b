-- Each bid, with the newest item that the bidder had on sale at the time.
WITH newest AS (
  SELECT seller, item, opened_at
  FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY seller ORDER BY opened_at DESC) AS place FROM auctions)
  WHERE place = 1
)
SELECT auction, price, item
FROM bids
JOIN newest FOR SYSTEM_TIME AS OF placed_at ON bidder = seller;
