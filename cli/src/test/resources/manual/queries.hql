CREATE TABLE flights (plane STRING, day DATE, delay INT);
CREATE TABLE sales (shop STRING, day DATE, n INT);
CREATE TABLE events (id INT, message STRING, level STRING, day STRING);
CREATE TABLE errors (id INT, message STRING);
CREATE TABLE totals (n BIGINT) PARTITIONED BY (day STRING);
