dfs -mkdir -p /data/harvests /schemas;
dfs -put '${system:skep.install}/examples/data/harvests.csv' /data/harvests;
INSERT OVERWRITE DIRECTORY '/tmp/schema'
SELECT '{"type": "record", "name": "queen", "fields": [{"name": "born", "type": "int"}]}';
dfs -cp /tmp/schema/000000_0 /schemas/queen.avsc;
