-- A row for each part of the URL of each bid.
SELECT auction, part
FROM bids
CROSS JOIN UNNEST(SPLIT(url, '/')) AS parts (part);
