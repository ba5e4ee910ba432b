-- Each high bid, with each of the first three persons.
SELECT auction, price, name
FROM bids
CROSS JOIN persons
WHERE price >= 10000000 AND id < 903;
