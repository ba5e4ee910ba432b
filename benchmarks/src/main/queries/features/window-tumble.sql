-- What each bidder bids in every ten seconds.
SELECT window_start, window_end, bidder, COUNT(*) AS bid_count, SUM(price) AS total
FROM TUMBLE(TABLE bids, DESCRIPTOR(placed_at), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder;
