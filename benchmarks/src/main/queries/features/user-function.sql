-- A user's function on each bid.
CREATE FUNCTION occurrences AS 'dev.millrace.nexmark.Occurrences';

SELECT auction, occurrences(url, 'e') AS letters_e
FROM bids;
