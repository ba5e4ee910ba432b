-- The highest bids of every ten seconds.
WITH peaks AS (
  SELECT window_time AS last_moment, MAX(price) AS highest
  FROM TUMBLE(TABLE bids, DESCRIPTOR(placed_at), INTERVAL '10' SECOND)
  GROUP BY window_start, window_end, window_time
)
SELECT auction, bidder, price, placed_at, extra
FROM bids
JOIN peaks
  ON price = highest
  AND placed_at > last_moment - INTERVAL '10' SECOND
  AND placed_at <= last_moment;
