-- What each bidder bids in the last ten seconds, every two.
SELECT window_start, window_end, bidder, COUNT(*) AS bid_count, SUM(price) AS total
FROM HOP(TABLE bids, DESCRIPTOR(placed_at), INTERVAL '2' SECOND, INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder;
