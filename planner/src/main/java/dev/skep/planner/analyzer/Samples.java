package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.expressions.Typing;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Relation;
import java.util.List;

/// Plans `TABLESAMPLE`. Buckets are chosen by hashing each row, never by file name, since people put any file in
/// a table's folder.
final class Samples {
    private final Context context;
    private final Typing typing;
    private final Table table;
    private final Source scan;

    Samples(Context context, Table table, Source scan) {
        this.context = context;
        this.typing = context.typing();
        this.table = table;
        this.scan = scan;
    }

    Source take(Relation.Sample sample) {
        return scan.withPlan(Errors.at(sample.position(), () -> switch (sample) {
            case Relation.RowSample rows -> new Plan.Limit(scan.plan(), 0, rows.rows());
            case Relation.PercentSample share -> percent(share.percent());
            case Relation.SizeSample size -> percent(Math.min(100, 100.0 * size.bytes() / totalSize()));
            case Relation.BucketSample bucket -> bucket(bucket);
        }));
    }

    private Plan percent(double percent) {
        if (percent < 0 || percent > 100) {
            throw new SkepException(ErrorCode.INVALID_STATEMENT, "A sample's percentage runs from 0 to 100");
        }
        Expression seed = new Literal(PrimitiveType.BIGINT, context.setting(QuerySettings.SAMPLE_SEED));
        Expression share = new Literal(PrimitiveType.DOUBLE, percent / 100);
        return new Plan.Filter(scan.plan(), typing.compare(Operator.LESS, typing.call("rand", List.of(seed)), share));
    }

    private long totalSize() {
        try {
            return Math.max(1, Long.parseLong(table.parameters().getOrDefault(Parameters.TOTAL_SIZE, "")));
        } catch (NumberFormatException e) {
            throw new SkepException(
                            ErrorCode.NOT_SUPPORTED,
                            "A sample by size needs the table's totalSize, and " + table.name() + " has none",
                            "Use TABLESAMPLE (n PERCENT) or (n ROWS).")
                    .causedBy(e);
        }
    }

    private Plan bucket(Relation.BucketSample sample) {
        if (sample.bucket() < 1 || sample.bucket() > sample.buckets()) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "There is no bucket " + sample.bucket() + " out of " + sample.buckets(),
                    "Buckets are numbered from 1.");
        }
        boolean murmur = "2".equals(table.parameters().get(Parameters.BUCKETING_VERSION));
        Expression hash = typing.call(murmur ? "murmur_hash" : "hash", keys(sample));
        Expression positive = typing.call("&", List.of(hash, Literals.integer(Integer.MAX_VALUE)));
        Expression bucket = typing.call("%", List.of(positive, Literals.integer(sample.buckets())));
        return new Plan.Filter(
                scan.plan(), typing.compare(Operator.EQUAL, bucket, Literals.integer(sample.bucket() - 1)));
    }

    private List<Expression> keys(Relation.BucketSample sample) {
        if (!sample.keys().isEmpty()) {
            return Lists.map(sample.keys(), new ExpressionAnalyzer(context, scan.scope(), "TABLESAMPLE")::analyze);
        }
        Bucketing bucketing = table.storage().bucketing();
        if (!bucketing.isBucketed()) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "The table " + table.name() + " has no buckets",
                    "Say what to sample by, as in TABLESAMPLE (BUCKET 1 OUT OF 10 ON rand()).");
        }
        List<Symbol> columns = scan.plan().outputs();
        return Lists.map(bucketing.columns(), name -> columns.get(TableColumn.indexOf(table.columns(), name)));
    }
}
