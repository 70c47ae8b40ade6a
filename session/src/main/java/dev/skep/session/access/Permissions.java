package dev.skep.session.access;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableSearch;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.access.Principal;
import dev.skep.metastore.access.Privilege;
import dev.skep.metastore.access.TableGrant;
import dev.skep.tables.fs.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What one user may do. Ask for a new one for each statement or request: it keeps the roles that the user had then.
/// Each `require` throws a `SkepException` with the code `ACCESS_DENIED`.
public final class Permissions {
    private final Authority authority;
    private final String user;
    private final Set<Principal> principals;
    private volatile @Nullable PathCheck paths;

    /// @param principals the user and their current roles
    Permissions(Authority authority, String user, Set<Principal> principals) {
        this.authority = authority;
        this.user = user;
        this.principals = principals;
    }

    public String user() {
        return user;
    }

    /// An admin may do everything. So may a session that is not checked.
    public boolean isAdmin() {
        return principals.contains(Principal.ADMIN);
    }

    /// @param action as in "only an admin may ..."
    public void requireAdmin(String action) {
        if (!isAdmin()) {
            throw Denied.because("only an admin may " + action, null);
        }
    }

    /// Whether the user is that owner, has it as a role, or is an admin.
    public boolean owns(Owner owner) {
        return isAdmin()
                || switch (owner.kind()) {
                    case USER -> has(Principal.user(owner.name()));
                    case ROLE -> has(Principal.role(owner.name()));
                    case GROUP -> false;
                };
    }

    public void requireOwner(Table table) {
        if (!table.temporary() && !owns(table.owner())) {
            throw Denied.because(user + " does not own " + table.qualifiedName(), null);
        }
    }

    public void requireOwner(Database database) {
        if (!owns(database.owner())) {
            throw Denied.because(user + " does not own the database " + database.name(), null);
        }
    }

    public boolean may(Privilege privilege, Table table) {
        return holds(table, grant -> grant.privilege() == privilege);
    }

    public boolean mayGrant(Privilege privilege, Table table) {
        return holds(table, grant -> grant.privilege() == privilege && grant.grantOption());
    }

    public void require(Privilege privilege, Table table) {
        if (!may(privilege, table)) {
            throw lacks(privilege.name(), table, "");
        }
    }

    public void requireGrantOption(Privilege privilege, Table table) {
        if (!mayGrant(privilege, table)) {
            throw lacks(privilege.name(), table, " WITH GRANT OPTION");
        }
    }

    /// Whether the user may know of a table and its columns, which any privilege on it allows.
    public boolean maySee(Table table) {
        return holds(table, _ -> true);
    }

    public void requireVisible(Table table) {
        if (!maySee(table)) {
            throw lacks(Privilege.SELECT.name(), table, "");
        }
    }

    /// Whether the user owns the database, or may see something in it.
    public boolean maySee(Database database) {
        return owns(database.owner())
                || database.name().equals(Database.DEFAULT)
                || !findTables(database.name(), "", 0, 1).isEmpty();
    }

    /// Those of these databases that the user may see.
    public List<String> visibleDatabases(List<String> names) {
        if (isAdmin()) {
            return names;
        }
        Set<String> withTables =
                new HashSet<>(Lists.map(visible(authority.catalog().summaries(null)), TableSummary::database));
        return Lists.filter(
                names,
                name -> withTables.contains(name)
                        || name.equals(Database.DEFAULT)
                        || authority
                                .catalog()
                                .database(name)
                                .filter(found -> owns(found.owner()))
                                .isPresent());
    }

    /// The names of the stored tables and views of a database that the user may see.
    public Set<String> visibleTables(String database) {
        return new HashSet<>(Lists.map(visible(authority.catalog().summaries(database)), TableSummary::name));
    }

    /// One page of the stored tables and views that the user may see, and whose names hold `part` in any letter case.
    ///
    /// @param database null for all
    public List<TableSearch.Match> findTables(@Nullable String database, String part, int offset, int limit) {
        TableSearch search = new TableSearch(
                database == null ? null : database.toLowerCase(Locale.ROOT),
                part.toLowerCase(Locale.ROOT),
                isAdmin() ? null : principals,
                offset,
                limit);
        return authority.catalog().search(search).orElseGet(() -> findByListing(search));
    }

    private List<TableSearch.Match> findByListing(TableSearch search) {
        Catalog catalog = authority.catalog();
        List<TableSearch.Match> found = new ArrayList<>();
        long wanted = (long) search.offset() + search.limit();
        for (String database : search.database() instanceof String one ? List.of(one) : catalog.databaseNames()) {
            if (found.size() < wanted) {
                Predicate<String> shown = isAdmin() ? _ -> true : visibleTables(database)::contains;
                catalog.tables(database).forEach((name, type) -> {
                    if (name.contains(search.part()) && shown.test(name)) {
                        found.add(new TableSearch.Match(database, name, type));
                    }
                });
            }
        }
        return found.stream().skip(search.offset()).limit(search.limit()).toList();
    }

    /// What the user may see and do among files, for one request.
    public FileRights files() {
        return new FileRights(this, authority);
    }

    /// The one path check. Returns the location to use in place of the one that was asked for.
    public Location requirePath(Location location, PathUse use) {
        return isAdmin() ? location : paths().require(location, use);
    }

    /// The checks of new and changed definitions.
    public DefinitionCheck definitions() {
        return new DefinitionCheck(this, authority);
    }

    boolean has(Principal principal) {
        return principals.contains(principal);
    }

    Set<Principal> principals() {
        return principals;
    }

    Authority authority() {
        return authority;
    }

    PathCheck paths() {
        PathCheck made = paths;
        if (made == null) {
            made = new PathCheck(this, authority);
            paths = made;
        }
        return made;
    }

    private List<TableSummary> visible(List<TableSummary> tables) {
        if (isAdmin()) {
            return tables;
        }
        Set<Long> granted = new HashSet<>();
        principals.forEach(each -> authority.store().grantsTo(each).forEach(grant -> granted.add(grant.tableId())));
        return Lists.filter(tables, table -> owns(table.owner()) || granted.contains(table.id()));
    }

    private boolean holds(Table table, Predicate<TableGrant> wanted) {
        return table.temporary()
                || owns(table.owner())
                || Lists.any(
                        authority.store().grantsOn(table.id()), grant -> has(grant.grantee()) && wanted.test(grant));
    }

    private SkepException lacks(String privilege, Table table, String option) {
        return Denied.because(
                user + " lacks " + privilege + option + " on " + table.qualifiedName(),
                "Its owner or an admin can run GRANT " + privilege + " ON " + table.qualifiedName() + " TO USER " + user
                        + option + ".");
    }
}
