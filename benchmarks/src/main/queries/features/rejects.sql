-- The sixth of the bids that fail a check are set aside as JSON.
CREATE TABLE set_aside (reason STRING, record STRING) WITH ('connector' = 'blackhole');

SELECT auction, bidder, price FROM bids WHERE price >= 1000;

INSERT INTO set_aside
SELECT 'not serious', JSON_OBJECT('auction' VALUE auction, 'bidder' VALUE bidder, 'price' VALUE price)
FROM bids
WHERE (price >= 1000) IS NOT TRUE;
