-- The SKEP_HOME whose process chose a table's folder. An embedded metastore records it only for copied tables.
CREATE TABLE SKEP_TABLE_HOMES (
  TBL_ID BIGINT NOT NULL PRIMARY KEY,
  HOME_ID VARCHAR(64) NOT NULL,
  HOME_PATH TEXT NOT NULL);

-- What `skep metastore copy` has put here, with its state just afterwards, so that a later copy can tell what it
-- may replace. COPIED_NAME is empty for a whole metastore.
CREATE TABLE SKEP_COPIES (
  COPIED_KIND VARCHAR(16) NOT NULL,
  COPIED_NAME VARCHAR(400) NOT NULL,
  COPIED_FROM TEXT NOT NULL,
  COPIED_STATE VARCHAR(64) NOT NULL,
  PRIMARY KEY (COPIED_KIND, COPIED_NAME));

-- For a commit to a Hive metastore that is under way: what is there, or is not, once its latest call has arrived.
CREATE TABLE SKEP_WITNESSES (
  COMMIT_ID VARCHAR(255) NOT NULL PRIMARY KEY,
  DB_NAME TEXT NOT NULL,
  TBL_NAME TEXT NOT NULL,
  PART_NAME TEXT NOT NULL,
  IS_PRESENT SMALLINT NOT NULL);
