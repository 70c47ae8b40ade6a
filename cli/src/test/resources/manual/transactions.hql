CREATE TABLE recalls AS SELECT 1 AS item;
CREATE TABLE moves AS SELECT 2 AS item, 5 AS amount;
