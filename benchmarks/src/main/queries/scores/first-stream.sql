-- Each game's running total.
SELECT game, SUM(score) AS total FROM scores GROUP BY game;
