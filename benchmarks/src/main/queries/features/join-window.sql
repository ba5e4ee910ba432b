-- The bids in the same ten seconds as the opening of their auction.
SELECT auction, price, seller
FROM (SELECT * FROM TUMBLE(TABLE bids, DESCRIPTOR(placed_at), INTERVAL '10' SECOND)) b
JOIN (SELECT * FROM TUMBLE(TABLE auctions, DESCRIPTOR(opened_at), INTERVAL '10' SECOND)) a
  ON auction = id AND b.window_start = a.window_start AND b.window_end = a.window_end;
