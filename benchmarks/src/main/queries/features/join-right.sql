-- Each auction, with the bids that reach its reserve.
SELECT auction, price, id, seller
FROM bids
RIGHT JOIN auctions ON auction = id AND price >= reserve;
