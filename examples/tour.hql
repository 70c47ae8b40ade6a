-- A short tour of Skep. Run it from any folder, as often as you like:
--
--     bin/skep -f examples/tour.hql
--
-- It makes the database `tour` afresh, and touches nothing else.

SET hive.cli.print.header=true;
SET hive.resultset.use.unique.column.names=false;
SET hivevar:data=${system:skep.install}/examples/data;

DROP DATABASE IF EXISTS tour CASCADE;
CREATE DATABASE tour COMMENT 'Made by examples/tour.hql';
USE tour;

-- A table is a schema laid over files. LOAD DATA copies them into its folder as they are.
CREATE TABLE apiaries (id INT, name STRING, region STRING, opened DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA LOCAL INPATH '${data}/apiaries.csv' INTO TABLE apiaries;

CREATE TABLE harvests_csv (apiary_id INT, day DATE, flower STRING, kg DECIMAL(6, 2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA LOCAL INPATH '${data}/harvests.csv' INTO TABLE harvests_csv;

SELECT * FROM apiaries;

-- The same rows as Parquet, in a folder for each year.
CREATE TABLE harvests (apiary_id INT, day DATE, flower STRING, kg DECIMAL(6, 2))
PARTITIONED BY (year INT)
STORED AS PARQUET;
INSERT INTO harvests PARTITION (year) SELECT *, year(day) FROM harvests_csv;

SHOW PARTITIONS harvests;

-- Honey by apiary in 2025. Only that year's folder is read.
SELECT a.name, count(h.kg) AS harvests, coalesce(sum(h.kg), 0) AS kg
FROM apiaries a
LEFT JOIN harvests h ON h.apiary_id = a.id AND h.year = 2025
GROUP BY a.name
ORDER BY kg DESC;

-- The best harvest of each flower.
SELECT flower, day, kg
FROM harvests h
WHERE kg = (SELECT max(kg) FROM harvests WHERE flower = h.flower)
ORDER BY flower;

-- A result kept as ORC, and a view over it.
CREATE TABLE yearly STORED AS ORC AS
SELECT a.region, h.year, sum(h.kg) AS kg
FROM harvests h JOIN apiaries a ON a.id = h.apiary_id
GROUP BY a.region, h.year;

CREATE VIEW growth AS
SELECT this.region, this.year, this.kg - prior.kg AS more_kg
FROM yearly this JOIN yearly prior ON prior.region = this.region AND prior.year = this.year - 1;

SELECT * FROM growth ORDER BY region;
