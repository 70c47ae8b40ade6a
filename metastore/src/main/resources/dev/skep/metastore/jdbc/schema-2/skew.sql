-- The folder of a skewed tuple, beside the tuple's first part.
ALTER TABLE SKEP_SKEWED_VALUES ADD COLUMN LOCATION TEXT;
