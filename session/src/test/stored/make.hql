-- Fills the warehouses that scripts/store-warehouse keeps. The .test files here must hold for the older ones too.
SET hive.compactor.initiator.on=false;
CREATE DATABASE harbor COMMENT 'Boats and their trips' WITH DBPROPERTIES ('coast' = 'north');
USE harbor;

CREATE TABLE in_orc STORED AS ORC AS
SELECT 1 AS id, 'Måke' AS name, CAST(12.50 AS DECIMAL(20, 2)) AS fee, 1.5D AS draft, true AS afloat, DATE '1500-03-01' AS built,
       TIMESTAMP '2024-05-01 06:30:00.123' AS seen, array('ann', 'bo') AS crew, map('sail', 2) AS gear, named_struct('x', 3) AS berth
UNION ALL
SELECT 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL;
CREATE TABLE in_parquet STORED AS PARQUET AS SELECT * FROM in_orc;
CREATE TABLE in_avro STORED AS AVRO AS SELECT * FROM in_orc;
CREATE TABLE in_text AS SELECT * FROM in_orc;
CREATE TABLE in_json STORED AS JSONFILE AS SELECT * FROM in_orc;
CREATE TABLE in_sequence STORED AS SEQUENCEFILE AS SELECT * FROM in_orc;
CREATE TABLE in_rcfile STORED AS RCFILE AS SELECT * FROM in_orc;
CREATE TABLE in_csv STORED AS CSV AS SELECT id, 'a, "b"' AS note FROM in_orc;
CREATE TABLE renamed STORED AS PARQUET AS SELECT 5 AS old_name;
ALTER TABLE renamed CHANGE old_name new_name INT;
SET hive.exec.compress.output=true;
CREATE TABLE packed AS SELECT id FROM in_orc;
SET hive.exec.compress.output=false;

CREATE TABLE trips (boat INT NOT NULL, miles INT DEFAULT 9 CHECK (miles > 0), PRIMARY KEY (boat) DISABLE)
PARTITIONED BY (port STRING) CLUSTERED BY (boat) SORTED BY (boat) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO trips VALUES (1, 10, 'a/b'), (2, 20, 'a/b'), (3, 30, 'a/b'), (4, 40, 'oslo'), (5, 50, NULL);
ANALYZE TABLE in_orc COMPUTE STATISTICS FOR COLUMNS id;
CREATE EXTERNAL TABLE outside (id INT) LOCATION '/data/outside';
INSERT INTO outside VALUES (6);
EXPORT TABLE trips TO '/data/export';

CREATE TRANSACTIONAL TABLE stock (item INT, amount INT) PARTITIONED BY (shed INT) STORED AS ORC;
INSERT INTO stock VALUES (1, 10, 1), (2, 20, 1), (3, 30, 2), (4, 40, 2);
DELETE FROM stock WHERE item = 1;
ALTER TABLE stock PARTITION (shed = 1) COMPACT 'major';
UPDATE stock SET amount = amount + 1 WHERE item IN (2, 3);
ALTER TABLE stock PARTITION (shed = 2) COMPACT 'minor';
DELETE FROM stock WHERE item = 4;
CREATE TABLE converted STORED AS ORC AS SELECT id FROM in_orc;
ALTER TABLE converted CONVERT TO ACID;
DELETE FROM converted WHERE id = 1;
CREATE TRANSACTIONAL TABLE appended (id INT) STORED AS PARQUET;
INSERT INTO appended VALUES (1);
INSERT INTO appended VALUES (2);

CREATE VIEW long_trips (boat COMMENT 'Its number') AS SELECT boat FROM trips WHERE miles > 25;
CREATE MATERIALIZED VIEW totals AS SELECT sum(amount) AS amount FROM stock;
CREATE ROLE readers;
GRANT readers TO USER bo;
GRANT SELECT ON long_trips TO ROLE readers;

CREATE TABLE dropped PARTITIONED BY (p) AS SELECT 7 AS id, 'a' AS p;
DROP TABLE dropped;
CREATE TABLE overwritten AS SELECT 'old' AS age;
INSERT OVERWRITE TABLE overwritten VALUES ('new');
