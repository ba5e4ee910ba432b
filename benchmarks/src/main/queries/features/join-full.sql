-- All bids and auctions, paired where a bid reaches the reserve.
SELECT auction, price, id, seller
FROM bids
FULL JOIN auctions ON auction = id AND price >= reserve;
