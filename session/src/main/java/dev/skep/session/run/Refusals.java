package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.metastore.TableColumn;
import dev.skep.sql.tree.Identifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The errors that many handlers give.
public final class Refusals {
    private Refusals() {}

    public static SkepException invalid(@Nullable Position where, String problem) {
        return invalid(where, problem, null);
    }

    public static SkepException invalid(@Nullable Position where, String problem, @Nullable String hint) {
        return new SkepException(ErrorCode.INVALID_STATEMENT, where, problem, hint);
    }

    public static SkepException notSupported(String feature, @Nullable String hint) {
        return new SkepException(ErrorCode.NOT_SUPPORTED, feature + " is not supported", hint);
    }

    /// The position of the column called `name`, which must be there.
    public static int requireColumn(List<TableColumn> columns, Identifier name) {
        int index = TableColumn.indexOf(columns, name.name().strip());
        if (index < 0) {
            List<String> names = Lists.map(columns, TableColumn::name);
            throw new SkepException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    name.position(),
                    "Invalid column reference '" + name + "'",
                    Spelling.hint(
                            name.name(),
                            names,
                            "The columns that can be named here are " + String.join(", ", names) + "."));
        }
        return index;
    }
}
