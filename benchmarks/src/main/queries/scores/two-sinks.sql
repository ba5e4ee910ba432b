-- One source, grouped two ways into two sinks by one job.
SELECT UPPER(name) AS name, SUM(score) AS score FROM scores GROUP BY UPPER(name);

SELECT LOWER(name) AS name, MAX(score) AS score FROM scores GROUP BY LOWER(name);
