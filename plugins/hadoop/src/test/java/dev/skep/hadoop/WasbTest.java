package dev.skep.hadoop;

class WasbTest extends AzureContract {
    @Override
    String scheme() {
        return "wasb";
    }
}
