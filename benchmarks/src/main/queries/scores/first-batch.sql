-- Each game's total, in order.
SET 'execution.runtime-mode' = 'batch';

SELECT game, SUM(score) AS total FROM scores GROUP BY game ORDER BY game;
