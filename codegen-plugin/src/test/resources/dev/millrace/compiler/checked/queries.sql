-- Queries, a blank line apart. "unchanged": the rewriting leaves it alone. "types": its columns
-- after the rewriting. "has" and "lacks": parts of its plan.

-- unchanged
SELECT i / 2, i % 7, b / 10, d * d + d, d / 3, f * f + 1, f / 2, 1 + 1, ROUND(d, 1), -d, ABS(f),
  CAST(i AS BIGINT), CAST(d AS DECIMAL(9, 1)), CAST(b AS DOUBLE), CAST(i AS STRING),
  CAST('2024-03-04' AS DATE), ts + INTERVAL '1' DAY, TIMESTAMPADD(DAY, 30, ts), FLOOR(ts TO HOUR),
  FROM_UNIXTIME(i), UNIX_TIMESTAMP(), DATE_FORMAT(ts, 'yyyy'), SUBSTRING(s, i, 2), xs[i]
FROM t WHERE ts > '2024-03-04 10:00:00' AND i IN (1, 2, NULL) AND ts < CURRENT_TIMESTAMP

-- unchanged
SELECT s, SUM(d), AVG(d), SUM(f), STDDEV_POP(f), COUNT(*) * 100, MIN(i), COUNT(DISTINCT i) + 1 FROM t GROUP BY s

-- unchanged
SELECT 'it''s 金额 \ ' AS `a``b`, U&'\0041', x'ff', 'a' || 'b', 1E3, -1.5, - -f, f - (f - f), f - -1,
  (i = 1) = (j = 1), NOT (i = 1 AND j = 1), (i = 1 OR j = 1) IS NOT TRUE, (i > 1) IS NULL,
  s NOT LIKE 'a!%' ESCAPE '!', s SIMILAR TO 'a', i NOT BETWEEN SYMMETRIC 1 AND 2, (i BETWEEN 1 AND 2) = TRUE,
  i IS DISTINCT FROM j, TRIM(LEADING 'a' FROM s), TRIM(s), POSITION('a' IN s), PI, CURRENT_DATE,
  DATE '2024-03-04', TIME '10:00:00', TIMESTAMP '2024-03-04 10:00:00.120', INTERVAL '1 2' DAY TO HOUR,
  INTERVAL -'100' DAY(3), ts - INTERVAL '1' DAY, r.x, t.r.y, m['a'], ROW(i, s), (i, j), ARRAY[1, 2], MAP['a', 1],
  CAST(s AS BYTES), CAST(ts AS TIMESTAMP_LTZ(3)), CAST(NULL AS ROW<`a b` INT NOT NULL, c ARRAY<STRING>>),
  CAST(xs AS ARRAY<BIGINT>), CAST(m AS MAP<STRING, BIGINT>), CAST(s AS VARCHAR(3)), TRY_CAST(i AS STRING),
  CASE i WHEN 1, 2 THEN 'a' END, NULLIF(i, 0), COALESCE(i, j), TIMESTAMPDIFF(DAY, ts, ts),
  EXTRACT(YEAR FROM DATE '2024-03-04'), CEIL(ts TO HOUR), `UPPER`(s), LEFT(s, 1), IF(i = 1, 'a', 'b'),
  (ts, ts) OVERLAPS (ts, INTERVAL '1' DAY)
FROM t

-- unchanged
SELECT JSON_VALUE(s, '$.a'), JSON_VALUE(s, '$.a' DEFAULT 'x' ON EMPTY ERROR ON ERROR), JSON_EXISTS(s, '$.a' TRUE ON ERROR),
  JSON_QUERY(s, '$.a' WITH CONDITIONAL ARRAY WRAPPER EMPTY ARRAY ON EMPTY), JSON_QUERY(s, '$.a'),
  JSON_QUERY(s, '$.a' RETURNING ARRAY<STRING>),
  JSON_OBJECT('a' VALUE i, KEY 'b' VALUE s ABSENT ON NULL), JSON_OBJECT(), JSON_ARRAY(i, s NULL ON NULL), JSON_ARRAY(), s IS JSON OBJECT
FROM t

-- unchanged
SELECT JSON_OBJECTAGG(KEY s VALUE i), JSON_ARRAYAGG(i), LISTAGG(s, ';'), ARRAY_AGG(i IGNORE NULLS),
  COUNT(*) FILTER (WHERE i > 0), COLLECT(i)
FROM t

-- unchanged
(SELECT i FROM t ORDER BY i DESC NULLS LAST LIMIT 3 OFFSET 1) UNION ALL
(SELECT j FROM t EXCEPT (SELECT k FROM rates UNION SELECT 1)) ORDER BY i LIMIT 5

-- unchanged
SELECT /*+ BROADCAST(rates) */ t.*, rate FROM t LEFT JOIN rates ON i = k CROSS JOIN (VALUES (1, 'a'), (2, 'b')) AS v (n, w)

-- unchanged
SELECT * FROM (SELECT i AS k, s FROM t) JOIN rates USING (k) NATURAL JOIN (SELECT s FROM t), (SELECT 1 AS z)

-- unchanged
SELECT e, n FROM t CROSS JOIN UNNEST(xs) WITH ORDINALITY AS u (e, n)

-- unchanged
TABLE rates

-- types: BIGINT, BIGINT, BIGINT
-- has: filter=[>(*(CAST(i AS BIGINT), j), 5)]
-- lacks: CHECKED
SELECT i * j, 1 + i AS n, -i FROM t WHERE i * j > 5

-- has: HashJoin
-- lacks: CHECKED
SELECT s FROM t JOIN rates ON i + 1 = k

-- types: STRING, BIGINT, BIGINT, DOUBLE, DOUBLE, DECIMAL(38, 2), DECIMAL(38, 6), DOUBLE
-- has: LocalHashAggregate
-- lacks: Sort
SELECT s, SUM(i), SUM(b), AVG(i), AVG(b), SUM(big), AVG(big), STDDEV_SAMP(i) FROM t GROUP BY s

-- streaming
-- has: LocalGroupAggregate
SELECT s, SUM(i), SUM(b), AVG(i), AVG(b), SUM(big), AVG(big), STDDEV_SAMP(i) FROM t GROUP BY s

-- has: CHECKED_MULTIPLY
SELECT (i * j) * b, b + 1, CAST(b AS INT), TO_TIMESTAMP(s), HOUR(ts), SUM(b) FROM t
GROUP BY i * j, b, t.b + 1, CAST(b AS INT), TO_TIMESTAMP(s), HOUR(ts) HAVING SUM(b) > 0 AND b + 1 > 0
ORDER BY b + 1, SUM(b) DESC

-- types: BIGINT, BIGINT, BIGINT
SELECT i + 1, GROUPING(i + 1), SUM(j) FROM t GROUP BY GROUPING SETS ((i + 1, s), ROLLUP (s), CUBE (b * 2), ())

SELECT DISTINCT i + 1 FROM t ORDER BY i + 1

-- has: CHECKED_MULTIPLY
SELECT i * j AS i FROM t ORDER BY i * i

-- lacks: CHECKED
WITH u AS (SELECT s, i FROM t) SELECT s, AVG(i) AS mean FROM u GROUP BY s ORDER BY mean * 2 LIMIT 3

-- has: CHECKED_MULTIPLY
SELECT s FROM t ORDER BY b * 2

-- types: BIGINT
-- has: CHECKED_MULTIPLY
SELECT n * n FROM (SELECT * FROM (SELECT i * j FROM t) AS u (n))

-- types: DOUBLE, DOUBLE
WITH u AS (SELECT s, AVG(i) AS mean FROM t GROUP BY s), v AS (SELECT mean * 2 AS twice FROM u)
SELECT SUM(twice), MAX(twice) + 1 FROM v

-- has: CHECKED_MULTIPLY
SELECT i * j AS n FROM t UNION ALL SELECT k FROM rates ORDER BY n * n

-- types: DOUBLE, BIGINT
-- has: CHECKED_MULTIPLY
SELECT (SELECT AVG(k) FROM rates) * 2, (SELECT k * rate FROM rates ORDER BY k LIMIT 1) * i FROM t

-- types: BIGINT
SELECT (WITH u AS (SELECT k FROM rates) SELECT MAX(k) FROM u) * (SELECT 1 UNION SELECT 1) * i FROM t

SELECT s FROM t WHERE i + 1 IN (SELECT k FROM rates)

SELECT s FROM t WHERE i IN (SELECT k + 1 FROM rates) AND j - 1 NOT IN (SELECT rate FROM rates WHERE k = i)

-- unchanged
SELECT s FROM t WHERE b IN (SELECT k FROM rates)

-- unchanged
SELECT (WITH u AS (SELECT 1 AS n) SELECT n FROM u), COALESCE((SELECT k FROM rates ORDER BY k LIMIT 1), (VALUES (1))),
  CASE WHEN i > 0 THEN (SELECT 1 UNION SELECT 1) ELSE (VALUES (2)) END, (SELECT 1 UNION SELECT 1) AS single, ARRAY[(VALUES (1))]
FROM (WITH w AS (SELECT i FROM t ORDER BY i LIMIT 9) SELECT i FROM w ORDER BY i LIMIT 2)
WHERE i IN (SELECT k FROM rates UNION SELECT 1) AND EXISTS (WITH v AS (TABLE rates) SELECT k FROM v)

-- unchanged
SELECT * FROM (VALUES (1), (2)) JOIN (SELECT k FROM rates UNION ALL SELECT i FROM t) ON TRUE, (WITH u AS (SELECT 1 AS n) SELECT n FROM u)

-- unchanged
SELECT * FROM (SELECT k FROM rates ORDER BY k LIMIT 2) WHERE k IN (WITH u AS (SELECT 1 AS n) SELECT n FROM u)

SELECT s FROM t WHERE EXISTS (SELECT 1 FROM rates WHERE k = i AND rate * 2 > j)
  AND j > (SELECT AVG(rate) * 1.2 FROM rates WHERE k = i)

-- has: CHECKED_MULTIPLY
SELECT e * e FROM t CROSS JOIN UNNEST(ARRAY[i * j]) AS u (e)

-- has: CHECKED_MULTIPLY
SELECT e * i FROM t, (VALUES (2000000000 * 2), (1)) AS u (e)

-- has: CHECKED_MULTIPLY
SELECT n * n FROM t, LATERAL (SELECT k * rate AS n FROM rates WHERE k = i)

-- types: BIGINT, BIGINT, BIGINT, BIGINT, BIGINT
SELECT r.x * 2, t.r.x + 1, xs[1] * 2, m['a'] * 2, NULLIF(i * j, 0) FROM t

-- types: INT, INT, INT
SELECT twice(i + 1), twice(n => i * j), twice(i % 2 + 1) FROM t

-- types: BIGINT, DOUBLE, BIGINT, BIGINT
-- has: CHECKED_MULTIPLY
SELECT SUM(b) OVER w, AVG(i) OVER (w ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), LAG(i + 1, 1, 0) OVER w,
  RANK() OVER (ORDER BY i + j) - 1
FROM t WINDOW w AS (PARTITION BY b * 2 ORDER BY i + 1)

-- types: BIGINT
SELECT SUM(SUM(i)) OVER (PARTITION BY s) FROM t GROUP BY s, j

-- streaming
-- has: OverAggregate
SELECT SUM(b) OVER w, AVG(i) OVER w, AVG(big) OVER w
FROM t WINDOW w AS (PARTITION BY s ORDER BY ts RANGE BETWEEN INTERVAL '1' HOUR PRECEDING AND CURRENT ROW)

-- streaming
-- unchanged
-- has: IntervalJoin
SELECT s FROM t, rates WHERE i = k AND t.ts BETWEEN rates.ts - INTERVAL '1' HOUR AND rates.ts + 2 * INTERVAL '1' HOUR

-- streaming
-- has: rankEnd=3
SELECT * FROM (SELECT s, i * j AS n, ROW_NUMBER() OVER (PARTITION BY s ORDER BY i * j DESC) AS rownum FROM t)
WHERE rownum <= 3

-- streaming
-- has: GlobalWindowAggregate
SELECT window_start, SUM(b), AVG(i) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY window_start, window_end

-- streaming
-- has: GlobalWindowAggregate
SELECT window_start, SUM(n * n)
FROM HOP(DATA => (SELECT i * j AS n, ts FROM t), TIMECOL => DESCRIPTOR(ts), SLIDE => INTERVAL '1' HOUR, SIZE => INTERVAL '2' HOUR)
GROUP BY window_start, window_end

-- streaming
-- has: CUMULATE
SELECT HOUR(window_start), SUM(i)
FROM TABLE(CUMULATE(DATA => TABLE t, TIMECOL => DESCRIPTOR(ts), STEP => INTERVAL '1' HOUR, SIZE => INTERVAL '1' DAY))
GROUP BY window_start, window_end

-- streaming
-- has: SESSION
SELECT s, SUM(i) FROM TABLE(SESSION(TABLE t PARTITION BY s, DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY s, window_start, window_end

-- streaming
-- has: SESSION
SELECT s, SUM(i) FROM TABLE(SESSION(TABLE t PARTITION BY (s, j), DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY s, j, window_start, window_end

-- streaming
-- has: GroupWindowAggregate
SELECT HOUR(TUMBLE_START(ts, INTERVAL '1' HOUR)), SUM(i) FROM t GROUP BY TUMBLE(ts, INTERVAL '1' HOUR)

-- streaming
SELECT HOUR(ts), HOUR(pt), CAST(ts AS DATE), FLOOR(ts TO MONTH), FLOOR(pt TO DAY), TIMESTAMPDIFF(SECOND, ts, ts)
FROM t WHERE CURRENT_WATERMARK(ts) IS NULL OR ts > CURRENT_WATERMARK(ts)

-- streaming
-- has: TemporalJoin
SELECT i * rate FROM t JOIN rates FOR SYSTEM_TIME AS OF t.ts AS v ON v.k = t.i + 1

-- streaming
-- types: STRING, BIGINT, DOUBLE, BIGINT, BIGINT
-- has: CHECKED_MULTIPLY(PREV(
SELECT s, total, mean, gain * gain, last_i FROM t MATCH_RECOGNIZE (
  PARTITION BY s ORDER BY ts
  MEASURES SUM(A.b) AS total, AVG(A.i) AS mean, LAST(B.i) - FIRST(A.i) AS gain, LAST(A.i + 1, 1) AS last_i
  ONE ROW PER MATCH AFTER MATCH SKIP TO LAST B
  PATTERN (A{2,}? C? B) WITHIN INTERVAL '1' HOUR
  DEFINE A AS SUM(A.i) < 100 AND AVG(A.b) * 2 > FIRST(A.i + 1) * 2, B AS B.b * 2 > LAST(A.b, 1) + i) AS found

-- types: DECIMAL(38, 6), STRING
SELECT SUM(d) AS n, s FROM t GROUP BY s UNION ALL SELECT AVG(d), 'all' FROM t UNION ALL VALUES (1, 'one') ORDER BY n * 2

-- types: DECIMAL(38, 3), INT
(SELECT big, i FROM t ORDER BY i LIMIT 3) UNION SELECT * FROM (SELECT 0.125, 1)

-- unchanged
TABLE rates UNION ALL TABLE rates UNION ALL SELECT 1, CAST(NULL AS INT), ts FROM t

-- has: CHECKED_CAST(big, 'DECIMAL(38, 6)'
SELECT s FROM t WHERE big = (SELECT AVG(d) FROM t)

-- The planner knows that the count is zero.
SELECT AVG(i), AVG(b), AVG(big), VAR_POP(i), 1 / (2 - 2) FROM t WHERE FALSE

-- An outer join makes nullable what was not.
SELECT n + 1, SUM(n), AVG(n), SUM(v.k * v.k * v.k) FROM t
LEFT JOIN (SELECT k, CAST(k AS BIGINT) * k * k AS n FROM rates) AS v ON i = k WHERE n * n > 0 OR n IS NULL GROUP BY n + 1

SELECT SUM(n) OVER (ORDER BY k), AVG(n) OVER (ORDER BY k ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING), LAG(n) OVER (ORDER BY k) * 2
FROM (SELECT k, CAST(k AS BIGINT) AS n FROM rates)

SELECT CAST(k AS BIGINT) * k * k, SUM(CAST(k AS BIGINT) * k) FROM rates GROUP BY k

-- A function of the user's hides Flink's.
-- unchanged
SELECT to_date(i) FROM t

-- Calls of every syntax are typed again around a rewritten operand.
SELECT twice(n => i * j) + 1, ARRAY[CAST(ROW(i + 1) AS ROW<n BIGINT>)][1].n * 2, TRY_CAST(i + 1 AS DOUBLE) = 1,
  CASE WHEN i + 1 IN (1, 2) OR i + 1 BETWEEN 1 AND 2 OR (i + 1, j) = (1, 2) OR i + 1 IS NULL THEN i END * 2,
  CASE WHEN CAST(i + 1 AS STRING) NOT LIKE 'a' AND NOT (i + 1 IS DISTINCT FROM 1) THEN i END * 2,
  JSON_VALUE(JSON_OBJECT('a' VALUE i + 1), '$.a') = 'a', JSON_EXISTS(JSON_ARRAY(i + 1), '$.a') = TRUE,
  TRIM(SUBSTRING(s FROM i + 1)) = 'a', EXTRACT(YEAR FROM CAST(s AS DATE)) * 2, FLOOR(TO_TIMESTAMP(s) TO HOUR) = ts,
  TIMESTAMPDIFF(DAY, TO_TIMESTAMP(s), ts) + 1, TIMESTAMPADD(DAY, i + 1, ts) = ts, TO_TIMESTAMP(s) + INTERVAL '1' DAY > ts,
  (TO_TIMESTAMP(s) - ts) DAY = INTERVAL '1' DAY, ROUND(big * 2, 1) * 2, MAP['a', i + 1]['a'] * 2, CARDINALITY(ARRAY[i + 1]) + 1,
  POSITION('a' IN CAST(i + 1 AS STRING)) + 1, IF(i + 1 > 0, i + 1, 0) * 2, CAST(NULL AS INT) * i, +(i + 1) * 2, PI * (i + 1)
FROM t

SELECT COUNT(*) OVER (ORDER BY i + 1) * 2, FIRST_VALUE(i + 1) OVER (ORDER BY j) * 2, NTILE(2) OVER (ORDER BY i + 1) + 1,
  PERCENT_RANK() OVER (ORDER BY i + 1) / 2, LEAD(i + 1) OVER (ORDER BY j) * 2, DENSE_RANK() OVER (ORDER BY i + 1) = 1
FROM t

SELECT COUNT(*) FILTER (WHERE i + 1 > 0) * 2, COUNT(i + 1) + 1, LISTAGG(CAST(i + 1 AS STRING)) = 'a',
  CASE WHEN GROUPING(j + 1) = 1 THEN 0 ELSE MAX(i + 1) END * 2, CARDINALITY(ARRAY_AGG(i + 1 IGNORE NULLS)) + 1
FROM t GROUP BY ROLLUP (j + 1)

SELECT CASE WHEN i + 1 IN (SELECT k FROM rates) OR EXISTS (SELECT k + 1 FROM rates) THEN i END * 2 FROM t
