package dev.skep.metastore.access;

import dev.skep.core.Lists;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/// The rows of users, roles and grants. It checks nothing. Thread-safe, and every answer reflects all that any
/// process has committed.
public final class AccessStore {
    /// The widths of the columns.
    public static final int LONGEST_NAME = 128;

    public static final int LONGEST_PREFIX = 600;

    private static final String ACCOUNTS = "SELECT USER_NAME, USER_ID, PASSWORD_HASH, CREATE_TIME FROM SKEP_USERS";
    private static final String ROLE_GRANTS =
            "SELECT ROLE_NAME, PRINCIPAL_TYPE, PRINCIPAL_NAME, GRANT_OPTION, GRANTOR, ADD_TIME FROM ROLE_MAP";
    private static final String TABLE_GRANTS =
            "SELECT TBL_ID, PRINCIPAL_TYPE, PRINCIPAL_NAME, TBL_PRIV, GRANTOR, GRANT_OPTION, CREATE_TIME FROM TBL_PRIVS";
    private static final String OF_PRINCIPAL = " WHERE PRINCIPAL_NAME = ? AND PRINCIPAL_TYPE = ?";

    private final Sql sql;

    public AccessStore(Sql sql) {
        this.sql = sql;
    }

    public Documents documents() {
        return new Documents(sql);
    }

    /// Runs `work` on one state of the store.
    public <T> T reading(Supplier<T> work) {
        return sql.reading(work);
    }

    /// Makes all of the changes of `work` or none, with no other writer in between.
    public void atomically(Runnable work) {
        sql.atomically(work);
    }

    public List<Account> accounts() {
        return read(ACCOUNTS + " ORDER BY USER_NAME", AccessStore::account);
    }

    public Optional<Account> account(String name) {
        List<Account> found = read(ACCOUNTS + " WHERE USER_NAME = ?", AccessStore::account, name);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
    }

    public void addAccount(String name, String passwordHash, long time) {
        atomically(() -> write("INSERT INTO SKEP_USERS VALUES (?, ?, ?, ?)", name, sql.newId(), passwordHash, time));
    }

    public void setPasswordHash(String name, String passwordHash) {
        write("UPDATE SKEP_USERS SET PASSWORD_HASH = ? WHERE USER_NAME = ?", passwordHash, name);
    }

    /// Removes an account with all that was granted to its user, and their documents.
    public void removeAccount(String name) {
        atomically(() -> {
            write("DELETE FROM SKEP_USERS WHERE USER_NAME = ?", name);
            write("DELETE FROM SKEP_DOCUMENTS WHERE USER_NAME = ?", name);
            revokeAll(Principal.user(name));
        });
    }

    /// Sorted, with the built-in ones.
    public List<String> roles() {
        List<String> roles = Lists.concat(
                read("SELECT ROLE_NAME FROM ROLES", row -> row.getString(1)),
                List.of(Principal.ADMIN.name(), Principal.PUBLIC.name()));
        roles.sort(null);
        return roles;
    }

    public void addRole(String name, String creator, long time) {
        write("INSERT INTO ROLES VALUES (?, ?, ?)", name, creator, time);
    }

    /// Removes a role with its members and all that was granted to it.
    public void removeRole(String name) {
        atomically(() -> {
            write("DELETE FROM ROLES WHERE ROLE_NAME = ?", name);
            write("DELETE FROM ROLE_MAP WHERE ROLE_NAME = ?", name);
            revokeAll(Principal.role(name));
        });
    }

    /// The roles that were granted to `member` itself, by name.
    public List<RoleGrant> rolesOf(Principal member) {
        return read(
                ROLE_GRANTS + OF_PRINCIPAL + " ORDER BY ROLE_NAME",
                AccessStore::roleGrant,
                member.name(),
                member.kind().name());
    }

    /// `principal`, its roles, theirs, and so on.
    public Set<Principal> withRoles(Principal principal) {
        return reading(() -> {
            List<Principal> pending = new ArrayList<>(List.of(principal));
            Set<Principal> found = new HashSet<>();
            while (!pending.isEmpty()) {
                Principal next = pending.removeLast();
                if (found.add(next)) {
                    rolesOf(next).forEach(grant -> pending.add(Principal.role(grant.role())));
                }
            }
            return found;
        });
    }

    public List<RoleGrant> membersOf(String role) {
        return read(
                ROLE_GRANTS + " WHERE ROLE_NAME = ? ORDER BY PRINCIPAL_NAME, PRINCIPAL_TYPE",
                AccessStore::roleGrant,
                role);
    }

    /// Replaces any grant of that role to that member.
    public void put(RoleGrant grant) {
        atomically(() -> {
            remove(grant);
            write(
                    "INSERT INTO ROLE_MAP VALUES (?, ?, ?, ?, ?, ?)",
                    grant.member().name(),
                    grant.member().kind().name(),
                    grant.role(),
                    number(grant.adminOption()),
                    grant.grantor(),
                    grant.time());
        });
    }

    public void remove(RoleGrant grant) {
        write(
                "DELETE FROM ROLE_MAP" + OF_PRINCIPAL + " AND ROLE_NAME = ?",
                grant.member().name(),
                grant.member().kind().name(),
                grant.role());
    }

    public List<TableGrant> tableGrants() {
        return read(TABLE_GRANTS, AccessStore::tableGrant);
    }

    public List<TableGrant> grantsOn(long tableId) {
        return read(TABLE_GRANTS + " WHERE TBL_ID = ?", AccessStore::tableGrant, tableId);
    }

    public List<TableGrant> grantsTo(Principal grantee) {
        return read(
                TABLE_GRANTS + OF_PRINCIPAL,
                AccessStore::tableGrant,
                grantee.name(),
                grantee.kind().name());
    }

    /// Replaces any that differs only in its option and time.
    public void put(TableGrant grant) {
        atomically(() -> {
            remove(grant);
            write(
                    "INSERT INTO TBL_PRIVS VALUES (?, ?, ?, ?, ?, ?, ?)",
                    grant.tableId(),
                    grant.grantee().name(),
                    grant.grantee().kind().name(),
                    grant.privilege().name(),
                    grant.grantor(),
                    number(grant.grantOption()),
                    grant.time());
        });
    }

    public void remove(TableGrant grant) {
        write(
                "DELETE FROM TBL_PRIVS" + OF_PRINCIPAL + " AND TBL_ID = ? AND TBL_PRIV = ? AND GRANTOR = ?",
                grant.grantee().name(),
                grant.grantee().kind().name(),
                grant.tableId(),
                grant.privilege().name(),
                grant.grantor());
    }

    public void removeGrantsOn(long tableId) {
        write("DELETE FROM TBL_PRIVS WHERE TBL_ID = ?", tableId);
    }

    public List<PathGrant> pathGrants() {
        return read(
                "SELECT URI, PRINCIPAL_TYPE, PRINCIPAL_NAME, WRITABLE, GRANTOR, CREATE_TIME FROM SKEP_PATH_PRIVS"
                        + " ORDER BY URI, PRINCIPAL_NAME",
                row -> new PathGrant(
                        row.getString(1), principal(row), row.getInt(4) != 0, row.getString(5), row.getLong(6)));
    }

    /// Replaces any grant of that prefix to that grantee.
    public void put(PathGrant grant) {
        atomically(() -> {
            remove(grant);
            write(
                    "INSERT INTO SKEP_PATH_PRIVS VALUES (?, ?, ?, ?, ?, ?)",
                    grant.prefix(),
                    grant.grantee().name(),
                    grant.grantee().kind().name(),
                    number(grant.writable()),
                    grant.grantor(),
                    grant.time());
        });
    }

    public void remove(PathGrant grant) {
        write(
                "DELETE FROM SKEP_PATH_PRIVS" + OF_PRINCIPAL + " AND URI = ?",
                grant.grantee().name(),
                grant.grantee().kind().name(),
                grant.prefix());
    }

    private void revokeAll(Principal principal) {
        for (String table : List.of("ROLE_MAP", "TBL_PRIVS", "SKEP_PATH_PRIVS")) {
            write(
                    "DELETE FROM " + table + OF_PRINCIPAL,
                    principal.name(),
                    principal.kind().name());
        }
    }

    private <T> List<T> read(String query, Function<Row, T> reader, Object... arguments) {
        return sql.reading(() -> sql.list(query, reader, arguments));
    }

    private void write(String statement, Object... arguments) {
        atomically(() -> sql.update(statement, arguments));
    }

    private static int number(boolean flag) {
        return flag ? 1 : 0;
    }

    private static Account account(Row row) {
        return new Account(row.getString(1), row.getLong(2), row.getString(3), row.getLong(4));
    }

    private static RoleGrant roleGrant(Row row) {
        return new RoleGrant(row.getString(1), principal(row), row.getInt(4) != 0, row.getString(5), row.getLong(6));
    }

    private static TableGrant tableGrant(Row row) {
        return new TableGrant(
                row.getLong(1),
                principal(row),
                Privilege.valueOf(row.getString(4)),
                row.getString(5),
                row.getInt(6) != 0,
                row.getLong(7));
    }

    /// From the second and third columns.
    private static Principal principal(Row row) {
        return new Principal(Principal.Kind.valueOf(row.getString(2)), row.getString(3));
    }
}
