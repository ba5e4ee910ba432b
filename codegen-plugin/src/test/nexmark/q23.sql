-- The bids of people who also sell, each with the bidder and with every auction of theirs.
SELECT bids.*, name, email, city, state,
  auctions.id AS own_auction, item, reserve, closes_at, category
FROM bids
JOIN persons ON bidder = persons.id
JOIN auctions ON bidder = seller;
