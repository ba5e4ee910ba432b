-- How many bids each bidder makes before a pause of ten seconds.
SELECT window_start, window_end, bidder, COUNT(*) AS bid_count
FROM SESSION(TABLE bids PARTITION BY bidder, DESCRIPTOR(placed_at), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder;
