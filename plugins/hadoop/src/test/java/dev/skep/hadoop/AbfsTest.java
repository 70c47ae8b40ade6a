package dev.skep.hadoop;

class AbfsTest extends AzureContract {
    @Override
    String scheme() {
        return "abfs";
    }
}
