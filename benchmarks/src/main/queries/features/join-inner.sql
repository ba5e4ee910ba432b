-- Each bid that reaches the reserve, with its seller.
SELECT auction, price, id, seller
FROM bids
INNER JOIN auctions ON auction = id AND price >= reserve;
