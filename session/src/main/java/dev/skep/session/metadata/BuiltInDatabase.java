package dev.skep.session.metadata;

import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.TableColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A database of views that Skep makes up.
public interface BuiltInDatabase {
    /// @param query null if the rows come from [#write]
    record View(List<TableColumn> columns, @Nullable String query) {}

    String name();

    String comment();

    /// Whether a stored database of this name is out of reach. If not, its tables win over these views.
    boolean hidesStored();

    /// By lower-case name.
    Map<String, View> views();

    /// Writes the rows of a view that the session's user may see, as lines of JSON.
    void write(String view, SessionCatalog catalog, OutputStream out) throws IOException;
}
