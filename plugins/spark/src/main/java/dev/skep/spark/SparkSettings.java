package dev.skep.spark;

import dev.skep.core.Lists;
import dev.skep.core.error.Causes;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.core.settings.Settings;
import dev.skep.spark.task.Tar;
import dev.skep.stages.cluster.ClusterSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/// A session's `spark.*` settings, and Skep's defaults beneath them.
final class SparkSettings {
    static final String LOOPBACK = "127.0.0.1";
    static final String SECRET = "spark.authenticate.secret";

    private static final String EXECUTOR_CORES = "spark.executor.cores";
    private static final String DRIVER_HOST = "spark.driver.host";
    private static final Pattern LOCAL_CLUSTER =
            Pattern.compile("local-cluster\\[ *([1-9]\\d{0,2}) *, *([1-9]\\d{0,2}) *, *([1-9]\\d{0,6}) *]");
    private static final Pattern OTHER_MASTERS =
            Pattern.compile("yarn|k8s://.+|local(\\[.+])?|spark://[^,/]+:\\d{1,5}(,[^,/]+:\\d{1,5})*");
    private static final int CONNECT_MILLIS = 10_000;

    /// With more tasks at once, one collecting thread would hold up too many.
    private static final int MOST_CORES_FOR_SERIAL_COLLECTOR = 4;

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("spark.app.name", "Skep"),
            Map.entry("spark.executor.memory", "4g"),
            // Skep's operators and cache count their own memory.
            Map.entry("spark.memory.fraction", "0.2"),
            Map.entry("spark.buffer.pageSize", "4m"),
            // Blocks are compressed already. One sorted file is cheaper than a file for each partition.
            Map.entry("spark.shuffle.compress", "false"),
            Map.entry("spark.shuffle.spill.compress", "false"),
            Map.entry("spark.shuffle.sort.bypassMergeThreshold", "0"),
            Map.entry("spark.scheduler.mode", "FAIR"),
            Map.entry("spark.executor.syncLogLevel.enabled", "true"),
            Map.entry("spark.executorEnv.LC_ALL", "C.UTF-8"),
            // Spark's pages ask for no sign-in.
            Map.entry("spark.ui.killEnabled", "false"),
            Map.entry("spark.ui.threadDumpsEnabled", "false"),
            Map.entry("spark.ui.heapHistogramEnabled", "false"),
            Map.entry("spark.ui.showConsoleProgress", "false"));

    /// Spark hides a setting if this is found in its key or its value.
    private static final String HIDDEN =
            "(?i)secret|passw|passphrase|token|credential|key\\b|[.]sas[.]|sig=|sun.java.command";

    private final SortedMap<String, String> given = new TreeMap<>();
    private final Path home;
    private final List<Path> hadoopFiles;

    SparkSettings(Settings settings, Path home, List<Path> hadoopFiles) {
        this.home = home;
        this.hadoopFiles = hadoopFiles;
        settings.values().forEach((key, value) -> {
            if (key.startsWith(ClusterSettings.SPARK_PREFIX)) {
                given.put(key, value.strip());
            }
        });
    }

    Path home() {
        return home;
    }

    String master() {
        String master = given.getOrDefault(ClusterSettings.MASTER.key(), "");
        // Hive's scripts name a deploy mode here. The driver is always this process.
        return master.equals("yarn-client") || master.equals("yarn-cluster") ? "yarn" : master;
    }

    LocalWorkers.@Nullable Size localCluster() {
        Matcher size = LOCAL_CLUSTER.matcher(master());
        return size.matches()
                ? new LocalWorkers.Size(
                        Integer.parseInt(size.group(1)),
                        Integer.parseInt(size.group(2)),
                        Integer.parseInt(size.group(3)))
                : null;
    }

    /// The executors that are sure to come, and so are worth waiting for.
    int expectedExecutors() {
        if (localCluster() instanceof LocalWorkers.Size size
                && !given.containsKey(EXECUTOR_CORES)
                && !given.containsKey("spark.cores.max")
                && !isDynamic()) {
            return size.workers();
        }
        return isDynamic() ? 0 : 1;
    }

    private boolean isDynamic() {
        return Boolean.parseBoolean(given.get("spark.dynamicAllocation.enabled"));
    }

    /// The keys whose values differ.
    List<String> differencesFrom(SparkSettings other) {
        Set<String> keys = new TreeSet<>(given.keySet());
        keys.addAll(other.given.keySet());
        keys.removeIf(key -> Objects.equals(given.get(key), other.given.get(key)));
        return List.copyOf(keys);
    }

    /// Hadoop looks for `yarn-site.xml` and the like on the class path.
    ClassLoader classLoader() throws IOException {
        List<Path> folders = new ArrayList<>();
        for (String variable : List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")) {
            if (System.getenv(variable) instanceof String folder && !folder.isEmpty()) {
                folders.add(Path.of(folder));
            }
        }
        hadoopFiles.forEach(file -> folders.add(Objects.requireNonNull(file.getParent())));
        folders.add(home.resolve("conf"));
        List<URL> urls = new ArrayList<>();
        for (Path folder : Lists.filter(folders, Files::isDirectory)) {
            urls.add(folder.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(new URL[0]), SparkSettings.class.getClassLoader());
    }

    /// Spark would take a minute to give up on a master that is not there, and not say why.
    void checkMaster() {
        String master = master();
        if (localCluster() == null && !OTHER_MASTERS.matcher(master).matches()) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "spark.master cannot be '" + master + "'",
                    "It takes spark://host:port, yarn, k8s://https://host:port or local-cluster[WORKERS,CORES,MEGABYTES].");
        }
        if (master.equals("yarn")
                && yarnSite() == null
                && !Lists.any(
                        List.copyOf(given.keySet()), key -> key.startsWith("spark.hadoop.yarn.resourcemanager."))) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "spark.master is yarn, and there is no yarn-site.xml",
                    "Name the folder of the cluster's configuration in HADOOP_CONF_DIR, and start Skep again.");
        }
        if (master.startsWith("spark://")
                && Arrays.stream(master.substring("spark://".length()).split(",", -1))
                        .noneMatch(SparkSettings::answers)) {
            throw new SkepException(
                    ErrorCode.CANNOT_CONNECT,
                    "No Spark master answers at " + master,
                    "spark.master must be the address at the top of the master's web page.");
        }
    }

    /// Asks the thread's class loader, which must be [#classLoader].
    private static @Nullable URL yarnSite() {
        return Thread.currentThread().getContextClassLoader().getResource("yarn-site.xml");
    }

    @SuppressWarnings("AddressSelection") // It is the address that Spark will take.
    private static boolean answers(String address) {
        int colon = address.lastIndexOf(':');
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1))),
                    CONNECT_MILLIS);
            return true;
        } catch (IOException | IllegalArgumentException _) {
            return false;
        }
    }

    /// @param folder for the application's temporary files
    SparkConf toConf(Path folder) {
        Map<String, String> values = new HashMap<>(DEFAULTS);
        values.putAll(defaultsOfMaster(folder));
        values.putAll(given);
        values.put(ClusterSettings.MASTER.key(), master());
        values.put("spark.submit.deployMode", "client");
        values.merge("spark.jars", Folders.pluginJar().toUri().toString(), (theirs, ours) -> theirs + "," + ours);
        values.put("spark.executor.defaultJavaOptions", executorOptions(values));
        values.putIfAbsent(
                "spark.redaction.regex",
                HIDDEN
                        + given.keySet().stream()
                                .filter(Secrets::isSecret)
                                .map(key -> "|" + Pattern.quote(key))
                                .collect(Collectors.joining()));
        SparkConf conf = new BoundConf(values.getOrDefault("spark.driver.bindAddress", values.get(DRIVER_HOST)));
        values.forEach(conf::set);
        return conf;
    }

    private Map<String, String> defaultsOfMaster(Path folder) {
        Map<String, String> values = new HashMap<>();
        String master = master();
        if (ClusterSettings.isOnThisMachine(master)) {
            values.put(DRIVER_HOST, LOOPBACK);
            values.put("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"));
        }
        // A standalone cluster has a secret of its own, or none. Elsewhere each application can have one.
        if (!master.startsWith("spark://")) {
            values.put("spark.authenticate", "true");
        }
        if (master.startsWith("local")) {
            values.put("spark.local.dir", folder.toString());
        }
        if (localCluster() instanceof LocalWorkers.Size size) {
            byte[] secret = new byte[32];
            new SecureRandom().nextBytes(secret);
            values.put(SECRET, HexFormat.of().formatHex(secret));
            values.put("spark.executor.memory", size.megabytes() + "m");
            values.put(EXECUTOR_CORES, Integer.toString(size.cores()));
        }
        if (master.equals("yarn") && yarnSite() instanceof URL file) {
            // Spark sends the file itself to its application master only from HADOOP_CONF_DIR.
            Configuration site = new Configuration(false);
            site.addResource(file);
            site.forEach(entry -> values.put("spark.hadoop." + entry.getKey(), entry.getValue()));
        }
        if (master.equals("yarn")
                && !given.containsKey("spark.yarn.archive")
                && !given.containsKey("spark.yarn.jars")) {
            // One file is uploaded many times faster than two hundred.
            Path archive = folder.resolve("spark-jars.tar");
            Tar.run("-chf", archive.toString(), "-C", Folders.plugin().toString(), ".");
            values.put("spark.yarn.archive", archive.toUri().toString());
        }
        return values;
    }

    /// The launcher's flags for the heap, unless the user has chosen a collector. Spark adds those for native access.
    private String executorOptions(Map<String, String> values) {
        String theirs = given.getOrDefault("spark.executor.defaultJavaOptions", "");
        StringJoiner options = new StringJoiner(" ")
                .add("-Duser.timezone=" + ZoneId.systemDefault().getId())
                .add("-XX:MetaspaceSize=256m -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages")
                // As in the launcher, so that the compiler reaches hot loops soon.
                .add("-XX:InlineSmallCode=700 -XX:FreqInlineSize=100")
                .add("-XX:Tier3MinInvocationThreshold=2 -XX:Tier3BackEdgeThreshold=100000")
                .add("-XX:Tier4MinInvocationThreshold=10 -XX:Tier4BackEdgeThreshold=1000000");
        // An executor of a standalone cluster takes all of its worker's cores.
        String cores = values.getOrDefault(EXECUTOR_CORES, master().startsWith("spark://") ? "" : "1");
        boolean small = cores.matches("\\d{1,4}") && Integer.parseInt(cores) <= MOST_CORES_FOR_SERIAL_COLLECTOR;
        if (small && !(theirs + given.get("spark.executor.extraJavaOptions")).matches("(?s).*-XX:\\+Use\\w+GC.*")) {
            options.add("-XX:+UseSerialGC -XX:PretenureSizeThreshold=1m -XX:MaxTenuringThreshold=1 -XX:NewRatio=8")
                    .add("-XX:InitialRAMPercentage=100");
        }
        return options.add(theirs).toString().strip();
    }

    /// What Spark threw, for the user. Its exceptions can quote settings, so only their masked text is kept.
    SkepException explain(String problem, @Nullable Throwable failure) {
        if (failure instanceof SkepException known) {
            return known;
        }
        if (Lists.any(Causes.of(failure), cause -> cause.toString().contains("UnsupportedClassVersionError"))) {
            return new SkepException(
                    ErrorCode.CLUSTER,
                    "Spark's executors run a Java that is older than Skep's "
                            + Runtime.version().feature(),
                    "Install a newer one on every worker, and name its folder in spark.executorEnv.JAVA_HOME.");
        }

        return new SkepException(
                ErrorCode.CLUSTER,
                problem + ": " + Secrets.mask(Causes.describe(failure), given),
                "logs/" + SparkLog.NAME + " in SKEP_HOME may say more.");
    }

    /// Makes Spark's web pages listen where the driver does. They take their address from the environment alone.
    private static final class BoundConf extends SparkConf {
        private static final long serialVersionUID = 1;

        private final @Nullable String address;

        BoundConf(@Nullable String address) {
            super(false);
            this.address = address;
        }

        @Override
        public String getenv(String name) {
            return address != null && name.equals("SPARK_LOCAL_IP") ? address : super.getenv(name);
        }

        @Override
        public SparkConf clone() {
            SparkConf copy = new BoundConf(address);
            for (Tuple2<String, String> entry : getAll()) {
                copy.set(entry._1(), entry._2(), true);
            }
            return copy;
        }
    }
}
