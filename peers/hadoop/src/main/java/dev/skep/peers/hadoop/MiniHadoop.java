package dev.skep.peers.hadoop;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/// The program of `peers/hadoop/run`.
public final class MiniHadoop {
    private static final String LOOPBACK = "127.0.0.1";

    public static void main(String[] arguments) throws Exception {
        org.apache.log4j.BasicConfigurator.configure(new org.apache.log4j.varia.NullAppender());
        try {
            MiniDFSCluster hdfs = new MiniDFSCluster.Builder(new Configuration(), new File("hdfs").getAbsoluteFile())
                    .nameNodePort(Integer.parseInt(arguments[1]))
                    .build();
            System.out.println("ready");
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            while ("yarn".equals(input.readLine())) {
                startYarn(hdfs, Path.of(arguments[0]));
                System.out.println("#ok");
            }
        } catch (Throwable e) {
            e.printStackTrace();
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(0);
    }

    private static void startYarn(MiniDFSCluster hdfs, Path folder) throws Exception {
        YarnConfiguration configuration = new YarnConfiguration();
        configuration.set("fs.defaultFS", "hdfs://" + LOOPBACK + ":" + hdfs.getNameNodePort());
        configuration.set(YarnConfiguration.RM_BIND_HOST, LOOPBACK);
        configuration.set(YarnConfiguration.NM_BIND_HOST, LOOPBACK);
        configuration.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 8192);
        configuration.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
        configuration.set("yarn.scheduler.capacity.root.queues", "default");
        configuration.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
        configuration.setInt("yarn.scheduler.capacity.node-locality-delay", -1);
        configuration.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
        MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1);
        yarn.init(configuration);
        yarn.start();
        if (!yarn.waitForNodeManagersToConnect(60_000)) {
            throw new IOException("The node manager did not start");
        }
        Configuration site = new Configuration(false);
        for (String key : List.of(
                "fs.defaultFS",
                YarnConfiguration.RM_ADDRESS,
                YarnConfiguration.RM_SCHEDULER_ADDRESS,
                YarnConfiguration.RM_WEBAPP_ADDRESS)) {
            site.set(key, yarn.getConfig().get(key));
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("yarn-site.xml"))) {
            site.writeXml(out);
        }
    }
}
