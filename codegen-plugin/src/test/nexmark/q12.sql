-- How many bids of each bidder arrive in every ten seconds of the wall clock.
WITH arrivals AS (
  SELECT bidder, PROCTIME() AS arrived_at
  FROM bids
)
SELECT window_start, window_end, bidder, COUNT(*) AS bid_count
FROM TUMBLE(TABLE arrivals, DESCRIPTOR(arrived_at), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder;
