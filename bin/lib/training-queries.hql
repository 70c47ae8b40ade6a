-- The part of the AOT cache's training that has enough rows for the compiler to learn which loops are hot, and how
-- their branches go. It is a small warehouse of deliveries, with the kinds of query that reports are made of.

SET hive.cli.print.header=false;
SET parquet.compression=SNAPPY;
CREATE TABLE numbers STORED AS ORC AS
SELECT a.n * 600 + b.n AS n, pmod(hash(md5(string(a.n * 600 + b.n))), 1000003) AS r
FROM (SELECT posexplode(split(space(599), ' ')) AS (n, s)) a, (SELECT posexplode(split(space(599), ' ')) AS (n, s)) b;

CREATE TABLE parcels STORED AS PARQUET AS
SELECT CAST(n / 3 AS BIGINT) * 4 AS trip, CAST(r % 30000 AS BIGINT) AS sender, CAST(r % 211 AS BIGINT) AS depot,
  IF(r % 9 = 0, NULL, r % 97) AS minutes, CAST(r / 100 AS DECIMAL(12, 2)) AS worth,
  CAST(r % 13 / 100 AS DECIMAL(12, 2)) AS rebate, r / 7.0D AS weight, date_add('2020-01-01', r % 1800) AS sent,
  date_add('2020-01-01', r % 1800 + n % 9 - 2) AS due, CAST(from_unixtime(1600000000 + r * 61) AS TIMESTAMP) AS scanned,
  elt(1 + r % 5, 'van', 'bicycle', 'train', 'ferry', 'on foot') AS way, IF(r % 3 = 0, 'Y', 'N') AS signed,
  concat('note ', hex(r), ' for the door of ', n % 1000) AS note, r * 2305843009L * 1000 AS code
FROM numbers;
CREATE TABLE parcels_orc STORED AS ORC TBLPROPERTIES ('orc.compress'='ZSTD') AS SELECT * FROM parcels;
CREATE TABLE parcels_text ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' AS SELECT * FROM parcels;
CREATE TABLE trips STORED AS PARQUET AS
SELECT CAST(n AS BIGINT) * 4 AS trip, CAST(r % 30000 AS BIGINT) AS driver, date_add('2020-01-01', r % 1800) AS started,
  concat('zone ', r % 7) AS zone, CAST(r / 10 AS DECIMAL(12, 2)) AS cost
FROM numbers WHERE n < 120000;
CREATE TABLE senders STORED AS PARQUET AS
SELECT CAST(n AS BIGINT) AS sender, concat('sender ', n) AS name, r % 20 AS land, CAST(r / 100 AS DECIMAL(12, 2)) AS credit
FROM numbers WHERE n < 30000;
CREATE TABLE lands STORED AS ORC AS SELECT n AS land, concat('land ', n) AS land_name FROM numbers WHERE n < 20;

SELECT way, signed, sum(worth), sum(worth * (1 - rebate)), avg(rebate), avg(weight), max(minutes), count(*)
FROM parcels WHERE sent < '2024-10-01' GROUP BY way, signed ORDER BY way, signed;
SELECT way, year(sent), sum(worth * rebate), count(minutes), min(note), max(scanned), max(due), sum(trip + sender)
FROM parcels_orc WHERE weight > 100 GROUP BY way, year(sent) ORDER BY 1, 2;
SELECT way, sum(worth), sum(weight), count(minutes), min(note), max(scanned), max(due), sum(trip + sender)
FROM parcels_text WHERE sent > '2021-01-01' GROUP BY way;
SELECT sum(worth * rebate) FROM parcels
WHERE sent BETWEEN '2021-01-01' AND '2021-12-31' AND rebate < 0.04 AND due > sent AND way IN ('van', 'ferry');
SELECT land_name, year(started), sum(CASE WHEN way = 'van' THEN worth * (1 - rebate) - cost ELSE 0 END) AS gain
FROM parcels p JOIN trips t ON t.trip = p.trip JOIN senders s ON s.sender = p.sender JOIN lands l ON l.land = s.land
WHERE zone <> 'zone 3' AND name LIKE '%r 1%' AND started < '2023-01-01'
GROUP BY land_name, year(started) ORDER BY gain DESC LIMIT 10;
SELECT t.trip, started, name, sum(worth) AS total
FROM parcels p JOIN trips t ON t.trip = p.trip JOIN senders s ON s.sender = driver
WHERE signed = 'Y' GROUP BY t.trip, started, name ORDER BY total DESC, started LIMIT 20;
SELECT trip, sum(worth) FROM parcels GROUP BY trip HAVING sum(worth) > 28000 ORDER BY trip LIMIT 10;
SELECT zone, count(*) FROM trips t
WHERE EXISTS (SELECT 1 FROM parcels p WHERE p.trip = t.trip AND due < sent AND p.sender <> driver)
  AND NOT EXISTS (SELECT 1 FROM senders WHERE sender = driver AND credit < 500)
GROUP BY zone;
SELECT n, count(*) FROM (
  SELECT s.sender, count(p.trip) AS n FROM senders s
  LEFT JOIN parcels p ON p.sender = s.sender AND note NOT LIKE '%7%door%1' GROUP BY s.sender) counted
GROUP BY n ORDER BY 2 DESC;
SELECT sum(worth) / 7 FROM parcels p WHERE depot < 20 AND rebate < (SELECT 0.5 * avg(rebate) FROM parcels WHERE sender = p.sender);
SELECT count(*), sum(a.worth) FROM parcels a JOIN parcels_orc b ON a.code = b.code AND a.trip = b.trip;
SELECT count(*) FROM parcels a JOIN parcels_orc b ON a.note = b.note WHERE b.depot < 50;
SELECT way, count(DISTINCT sender), count(DISTINCT substr(note, 1, 9)) FROM parcels GROUP BY way;
SELECT note, count(*) AS n FROM parcels GROUP BY note ORDER BY n DESC, note LIMIT 10;
SELECT code, depot, count(*) AS n FROM parcels WHERE scanned > '2021-01-01 00:00:00' GROUP BY code, depot ORDER BY n DESC LIMIT 10;
SELECT way, depot, sum(worth), rank() OVER (PARTITION BY way ORDER BY sum(worth) DESC) AS place
FROM parcels GROUP BY ROLLUP (way, depot) ORDER BY place LIMIT 10;
SELECT max(place), max(running), count(before) FROM (
  SELECT row_number() OVER w AS place, sum(worth) OVER w AS running, lag(sent) OVER w AS before
  FROM parcels WINDOW w AS (PARTITION BY sender ORDER BY scanned)) ranked;

SET skep.cache.enabled=false;
SELECT way, sum(worth), max(note), sum(weight) FROM parcels WHERE sent < '2021-01-01' AND sender > 9 GROUP BY way;
SELECT way, sum(worth), max(note), sum(weight) FROM parcels_orc WHERE sent < '2021-01-01' AND sender > 9 GROUP BY way;
SET skep.cache.enabled=true;

SET hive.compactor.initiator.on=false;
CREATE TABLE ledger STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT * FROM parcels WHERE trip < 200000;
UPDATE ledger SET worth = worth + 1 WHERE sender % 50 = 1;
DELETE FROM ledger WHERE depot = 7;
MERGE INTO ledger l USING (SELECT * FROM trips WHERE driver < 900) t ON l.trip = t.trip
WHEN MATCHED THEN UPDATE SET worth = t.cost
WHEN NOT MATCHED THEN INSERT (trip, worth) VALUES (t.trip, t.cost);
SELECT way, sum(worth) FROM ledger GROUP BY way;
