-- The ledger of commits, when processes with different homes share this database. The embedded one leaves it empty.

-- The commit number of each slot of tables.
CREATE TABLE SKEP_SLOTS (SLOT_ID INTEGER NOT NULL PRIMARY KEY, COMMIT_NUMBER BIGINT NOT NULL);
INSERT INTO SKEP_SLOTS VALUES
  (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 0),
  (11, 0), (12, 0), (13, 0), (14, 0), (15, 0), (16, 0), (17, 0), (18, 0), (19, 0), (20, 0), (21, 0),
  (22, 0), (23, 0), (24, 0), (25, 0), (26, 0), (27, 0), (28, 0), (29, 0), (30, 0), (31, 0), (32, 0),
  (33, 0), (34, 0), (35, 0), (36, 0), (37, 0), (38, 0), (39, 0), (40, 0), (41, 0), (42, 0), (43, 0),
  (44, 0), (45, 0), (46, 0), (47, 0), (48, 0), (49, 0), (50, 0), (51, 0), (52, 0), (53, 0), (54, 0),
  (55, 0), (56, 0), (57, 0), (58, 0), (59, 0), (60, 0), (61, 0), (62, 0), (63, 0);

-- Journals and the records of staging folders, in pieces that fit the packets of any server.
CREATE TABLE SKEP_LEDGER (
  SHELF VARCHAR(16) NOT NULL,
  RECORD_NAME VARCHAR(128) NOT NULL,
  PIECE INTEGER NOT NULL,
  CONTENT BLOB NOT NULL,
  PRIMARY KEY (RECORD_NAME, PIECE));
CREATE INDEX SKEP_LEDGER_SHELF_INDEX ON SKEP_LEDGER (SHELF);

-- Finds the partitions that lie in a folder which is about to be removed.
CREATE INDEX PARTITIONS_SD_ID_INDEX ON PARTITIONS (SD_ID);
