-- Each bid, with its seller if it reaches the reserve.
SELECT auction, price, id, seller
FROM bids
LEFT JOIN auctions ON auction = id AND price >= reserve;
