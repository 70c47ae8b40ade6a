package dev.skep.session.access;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.SkepSettings;
import dev.skep.session.settings.HiveSettings;
import dev.skep.session.settings.KnownSettings;
import dev.skep.tables.fs.Locations;
import java.util.Set;

/// The settings and variables that someone who is no admin may set and read. A new one is for admins alone until it
/// is listed here.
public final class AllowedSettings {
    /// They change only the user's own statements. Missing on purpose: places, limits that all sessions share,
    /// and the keys that say how stored files are read or values are masked, which would change what a view shows.
    private static final Set<String> SETTABLE = words("""
            avro.output.codec hive.autogen.columnalias.prefix.includefuncname hive.autogen.columnalias.prefix.label
            hive.cli.errors.ignore hive.cli.print.current.db hive.cli.print.header hive.compat
            hive.compactor.delta.num.threshold hive.compactor.delta.pct.threshold
            hive.compactor.initiator.on hive.create.as.acid hive.create.as.insert.only hive.merge.cardinality.check
            hive.datetime.formatter hive.datetime.formatter.resolver.style hive.default.fileformat
            hive.archive.enabled hive.error.on.empty.partition hive.exec.default.partition.name
            hive.default.fileformat.managed hive.default.nulls.last hive.default.rcfile.serde hive.default.serde
            hive.exec.compress.output hive.exec.drop.ignorenonexistent hive.exec.dynamic.partition
            hive.exec.dynamic.partition.mode hive.exec.max.dynamic.partitions hive.exec.max.dynamic.partitions.pernode
            hive.exec.orc.default.compress hive.exec.orc.default.stripe.size hive.groupby.orderby.position.alias
            hive.groupby.position.alias hive.int.timestamp.conversion.in.seconds hive.local.time.zone hive.mapred.mode
            hive.materializedview.fileformat hive.merge.size.per.task hive.msck.path.validation
            hive.orderby.position.alias hive.parquet.infer.binary.as hive.query.timeout.seconds
            hive.resultset.use.unique.column.names hive.sample.seednumber
            hive.server2.thrift.resultset.default.fetch.size hive.session.silent
            hive.strict.checks.bucketing hive.strict.checks.cartesian.product hive.strict.checks.no.partition.filter
            hive.strict.checks.orderby.no.limit hive.strict.timestamp.conversion hive.support.quoted.identifiers
            hive.typecheck.on.insert hive.variable.substitute mapred.output.compression.codec
            mapreduce.output.fileoutputformat.compress.codec orc.compress orc.stripe.size parquet.block.size
            parquet.compression parquet.enable.dictionary parquet.page.size skep.cache.enabled skep.quirks
            hive.execution.engine skep.spark.min.input""");

    /// How the keys begin with which scripts and clients tune Hive.
    private static final Set<String> TUNING = words("""
            hive.auto. hive.cbo. hive.cli. hive.compactor. hive.compute. hive.convert. hive.enforce. hive.exec.counters.
            hive.exec.max.created.files hive.exec.mode.local. hive.exec.parallel hive.exec.reducers. hive.explain.
            hive.fetch. hive.groupby. hive.input.format hive.join. hive.limit. hive.llap. hive.map. hive.mapjoin.
            hive.mapred. hive.merge. hive.optimize. hive.ppd. hive.prewarm. hive.query.name hive.query.results.
            hive.query.tag hive.server2.in.place.progress hive.server2.logging.operation.
            hive.server2.thrift.resultset. hive.skewjoin. hive.smbjoin. hive.stats. hive.support.concurrency hive.tez.
            hive.txn.manager hive.vectorized. mapred. mapreduce. tez. hive.spark.
            spark.app.name spark.default.parallelism spark.driver.cores spark.driver.memory spark.dynamicAllocation.
            spark.executor.cores spark.executor.instances spark.executor.memory spark.sql.""");

    private static final Set<String> READABLE =
            Set.of(Locations.DEFAULT_FILE_SYSTEM.key(), HiveSettings.WAREHOUSE.key(), SkepSettings.TRASH_DAYS.key());

    private AllowedSettings() {}

    public static boolean maySet(String key) {
        return SETTABLE.contains(key);
    }

    /// Whether to take a key for the sake of scripts that set it: Hive's tuning, or a bare name that serves as a
    /// variable. The caller keeps its value where nothing acts on it.
    public static boolean isHarmless(String key) {

        return KnownSettings.find(key).isEmpty() && (key.indexOf('.') < 0 || Lists.any(TUNING, key::startsWith));
    }

    /// The operator's other keys tell of the machine, and may hold credentials under any name.
    public static boolean mayRead(String key) {
        return maySet(key) || READABLE.contains(key);
    }

    /// @param verb "set" or "read"
    public static SkepException refusal(String verb, String name) {
        return Denied.because(
                "only an admin may " + verb + " " + name, "For a variable of your own, write SET hivevar:name=value.");
    }

    private static Set<String> words(String text) {
        return Set.copyOf(AccessSettings.items(text.replace('\n', ' '), ' '));
    }
}
