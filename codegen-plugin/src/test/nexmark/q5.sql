-- Every two seconds, the auctions with the most bids in the last ten.
WITH counts AS (
  SELECT window_start, window_end, auction, COUNT(*) AS bid_count
  FROM HOP(TABLE bids, DESCRIPTOR(placed_at), INTERVAL '2' SECOND, INTERVAL '10' SECOND)
  GROUP BY window_start, window_end, auction
),
peaks AS (
  SELECT window_start, window_end, MAX(bid_count) AS most
  FROM counts
  GROUP BY window_start, window_end
)
SELECT counts.window_end, auction, bid_count
FROM counts
JOIN peaks
  ON counts.window_start = peaks.window_start
  AND counts.window_end = peaks.window_end
  AND bid_count = most;
