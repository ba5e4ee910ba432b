-- What each bidder bids before a pause of a second.
SELECT window_start, window_end, bidder, COUNT(*) AS bid_count, SUM(price) AS total
FROM SESSION(TABLE bids PARTITION BY bidder, DESCRIPTOR(placed_at), INTERVAL '1' SECOND)
GROUP BY window_start, window_end, bidder;
