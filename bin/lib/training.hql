-- The run from which the AOT cache is made. A class that this script loads starts quickly; any other is read from
-- its jar when it is first needed. So it holds one of each common kind of statement.

SET hive.cli.print.header=true;
SET hive.cli.print.header;
source ${system:skep.install}/examples/tour.hql;

CREATE TABLE samples (
  id BIGINT, small INT, tiny TINYINT, name STRING, code CHAR(2), note VARCHAR(20), price DECIMAL(15, 2),
  wide DECIMAL(30, 4), ratio DOUBLE, share FLOAT, day DATE, moment TIMESTAMP, flag BOOLEAN)
COMMENT 'every primitive type';
INSERT INTO samples VALUES
  (1, 10, 1, 'one', 'a', 'first', 1.50, 10.5, 0.5, 0.25, '2024-01-31', '2024-01-31 10:00:00', true),
  (2, 20, 2, 'two', 'b', NULL, 22.25, 20.5, 1.5, 0.5, '2024-02-29', '2024-02-29 11:30:00.5', false),
  (3, NULL, 3, 'three', 'a', 'third', 3.00, NULL, NULL, 0.75, '2025-03-01', NULL, NULL);
INSERT INTO samples (id, name) VALUES (4, 'four');
SELECT * FROM samples;
SELECT name, count(*) FROM samples GROUP BY name;
SELECT code, sum(small), avg(ratio), min(name), max(day) FROM samples GROUP BY code ORDER BY code;

-- Enough rows for dictionaries, several batches and the compiler's profiles.
CREATE TABLE digits (d INT);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE many STORED AS PARQUET AS
SELECT id * 10000 + a.d * 1000 + b.d * 100 + c.d * 10 + e.d AS id, a.d * b.d AS small, name, code,
  concat(name, '-', a.d, b.d, c.d, e.d) AS label, price + a.d AS price, wide, ratio * b.d AS ratio,
  date_add(day, c.d * 10 + e.d) AS day, moment, flag
FROM samples, digits a, digits b, digits c, digits e;
CREATE TABLE many_orc STORED AS ORC AS SELECT * FROM many;
CREATE TABLE many_text ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' AS SELECT * FROM many;
SELECT * FROM many LIMIT 5000;
SELECT * FROM many_orc WHERE id % 100 = 0;
SELECT * FROM many_text WHERE label LIKE '%77%' ORDER BY id DESC LIMIT 10;
SELECT count(*) FROM many_text;

SELECT name, code, sum(price), sum(price * (1 - 0.05) * (1 + small)), avg(price), avg(small), sum(wide), count(*)
FROM many WHERE day <= DATE '2025-12-01' - INTERVAL '90' DAY GROUP BY name, code ORDER BY name, code;
SELECT m.id, o.day, sum(m.price / 2) AS total
FROM many m JOIN many_orc o ON o.id = m.id JOIN digits ON d = m.small
WHERE m.day BETWEEN '2024-01-01' AND '2024-12-31' AND o.name IN ('one', 'two') AND m.ratio < 9 OR m.flag IS NULL
GROUP BY m.id, o.day HAVING count(*) > 0 ORDER BY total DESC, o.day LIMIT 10;
SELECT year(day), substr(label, 1, 2), count(DISTINCT small), sum(CASE WHEN name <> 'one' THEN ratio ELSE 0 END)
FROM many_text t LEFT JOIN (SELECT DISTINCT label AS known FROM many WHERE small > 70) k ON known = label
GROUP BY year(day), substr(label, 1, 2);
WITH top AS (SELECT small, max(price) AS price FROM many GROUP BY small)
SELECT id FROM samples s
WHERE EXISTS (SELECT 1 FROM many WHERE many.small = s.small) AND id NOT IN (SELECT small FROM top)
  AND price > (SELECT 0.2 * avg(price) FROM top)
UNION ALL SELECT d FROM digits FULL JOIN samples ON d = id
UNION SELECT count(*) FROM many LEFT SEMI JOIN digits ON d = small;
SELECT name, row_number() OVER (PARTITION BY code ORDER BY id), lag(price) OVER (ORDER BY id),
  sum(price) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
FROM samples;
SELECT code, name, count(*), collect_list(id) FROM samples GROUP BY ROLLUP (code, name);
SELECT id, word FROM samples LATERAL VIEW explode(split(note, 'r')) words AS word;
SELECT upper(name), lower(name), length(name), trim(note), name || code, regexp_replace(name, 'o+', '0'),
  round(ratio, 1), abs(small), if(flag, 1, 0), nvl(small, 0), CAST(price AS STRING), CAST('7' AS INT),
  to_date(moment), month(day), datediff(day, '2024-01-01'), date_format(moment, 'yyyy-MM'), unix_timestamp(moment),
  current_date, current_timestamp, array(id, 2)[0], map('k', name),
  named_struct('a', id)
FROM samples;
SELECT get_json_object('{"a": [1]}', '$.a[0]'), regexp_extract(name, '(.)e'), concat_ws('-', name, code) FROM samples;
SELECT 1;
EXPLAIN SELECT name, count(*) FROM many JOIN digits ON d = small GROUP BY name;

CREATE EXTERNAL TABLE IF NOT EXISTS parts (id BIGINT, name STRING) PARTITIONED BY (day STRING)
CLUSTERED BY (id) INTO 2 BUCKETS STORED AS TEXTFILE LOCATION '/tmp/parts';
INSERT OVERWRITE TABLE parts PARTITION (day = '2024-01-01') SELECT id, name FROM samples;
INSERT OVERWRITE TABLE parts PARTITION (day = '2024-01-01') SELECT id, name FROM samples;
ALTER TABLE parts ADD IF NOT EXISTS PARTITION (day = '2024-01-02');
ALTER TABLE parts DROP IF EXISTS PARTITION (day = '2024-01-02');
ALTER TABLE parts ADD COLUMNS (extra ARRAY<STRING>);
MSCK REPAIR TABLE parts;
SELECT * FROM parts WHERE day = '2024-01-01';
INSERT OVERWRITE DIRECTORY '/tmp/out' SELECT * FROM samples;
CREATE TEMPORARY TABLE copy LIKE samples;
TRUNCATE TABLE digits;

SHOW DATABASES;
SHOW TABLES;
SHOW CREATE TABLE parts;
DESCRIBE samples;
DESCRIBE FORMATTED parts;
dfs -mkdir -p /tmp/more;
dfs -put ${data}/apiaries.csv /tmp/more;
dfs -ls -R /tmp;
dfs -cat /tmp/more/*;
dfs -rm -r /tmp/more;
DROP TABLE many;

source ${system:skep.install}/bin/lib/training-queries.hql;

-- Errors are common too.
SELECT FROM samples;
SELECT nothing FROM samples;
SELECT * FROM nowhere;
