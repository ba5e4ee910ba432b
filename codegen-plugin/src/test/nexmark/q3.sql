-- Who sells in one category, from three states.
SELECT name, city, state, auctions.id AS auction
FROM auctions
JOIN persons ON seller = persons.id
WHERE category = 10 AND state IN ('CA', 'ID', 'OR');
