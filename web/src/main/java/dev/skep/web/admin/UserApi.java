package dev.skep.web.admin;

import dev.skep.core.Lists;
import dev.skep.metastore.Database;
import dev.skep.metastore.access.Principal;
import dev.skep.session.Row;
import dev.skep.session.Rows;
import dev.skep.session.Skep;
import dev.skep.session.access.Users;
import dev.skep.session.run.SqlQuoting;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.http.ShownPaths;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Users, roles and grants. Roles and grants are changed by statements, which check the caller and leave a record.
public final class UserApi {
    private static final Set<String> PRIVILEGES = Set.of("SELECT", "INSERT", "UPDATE", "DELETE", "ALL");

    record UserView(@Nullable String name, @Nullable List<String> roles) {}

    record UserChange(
            @Nullable String name,
            @Nullable String password,
            @Nullable List<String> roles) {}

    record Role(@Nullable String name) {}

    record Grant(
            @Nullable String user,
            @Nullable String role,
            @Nullable String database,
            @Nullable String table,
            @Nullable String path,
            @Nullable String privilege,
            boolean grantable) {}

    private final Users users;
    private final ShownPaths paths;
    private final Consumer<String> onRemoved;

    /// @param onRemoved is told the name of each user who was removed
    public UserApi(Skep skep, Consumer<String> onRemoved) {
        this.users = skep.users();
        this.paths = new ShownPaths(skep.settings());
        this.onRemoved = onRemoved;
    }

    public void addTo(Routes routes) {
        routes.get(
                "/api/users",
                forAdmins(_ ->
                        Map.of("users", Lists.map(users.list(), user -> new UserView(user.name(), user.roles())))));
        routes.post("/api/users", forAdmins(this::add));
        routes.put("/api/users/{name}", forAdmins(this::change));
        routes.delete("/api/users/{name}", forAdmins(this::remove));
        routes.get("/api/roles", request -> Map.of("roles", roles(request)));
        routes.post(
                "/api/roles",
                request -> run(
                        request,
                        "CREATE ROLE " + SqlQuoting.name(Problems.required(request.body(Role.class).name, "name"))));
        routes.delete(
                "/api/roles/{name}", request -> run(request, "DROP ROLE " + SqlQuoting.name(request.part("name"))));
        routes.get("/api/grants", this::grants);
        routes.post("/api/grants", request -> {
            Grant grant = request.body(Grant.class);
            return run(
                    request,
                    "GRANT " + what(grant) + " TO " + whom(grant.user, grant.role)
                            + (grant.grantable ? " WITH GRANT OPTION" : ""));
        });
        routes.post("/api/grants/revoke", request -> {
            Grant grant = request.body(Grant.class);
            return run(request, "REVOKE " + what(grant) + " FROM " + whom(grant.user, grant.role));
        });
    }

    /// [Users] checks nothing itself.
    private static Routes.Endpoint forAdmins(Routes.Endpoint endpoint) {
        return request -> {
            request.permissions().requireAdmin("manage users");
            return endpoint.answer(request);
        };
    }

    private Object add(Request request) {
        UserChange user = request.body(UserChange.class);
        String name = Users.name(Problems.required(user.name, "name"));
        Set<String> roles = wantedRoles(request, user);
        users.add(name, Problems.required(user.password, "password"), false);
        roles.forEach(role -> run(request, "GRANT ROLE " + SqlQuoting.name(role) + " TO " + whom(name, null)));
        return Request.DONE;
    }

    private Object change(Request request) {
        UserChange change = request.body(UserChange.class);
        Users.User user = existing(request);
        Set<String> wanted = change.roles == null ? Set.copyOf(user.roles()) : wantedRoles(request, change);
        if (user.name().equals(request.user())
                && user.roles().contains(Principal.ADMIN.name())
                && !wanted.contains(Principal.ADMIN.name())) {
            throw Problems.invalid("You cannot take the role admin from yourself", "Another admin can.");
        }
        if (change.password != null) {
            users.setPassword(user.name(), change.password);
        }
        String member = whom(user.name(), null);
        Lists.filter(wanted, role -> !user.roles().contains(role))
                .forEach(role -> run(request, "GRANT ROLE " + SqlQuoting.name(role) + " TO " + member));
        Lists.filter(user.roles(), role -> !wanted.contains(role))
                .forEach(role -> run(request, "REVOKE ROLE " + SqlQuoting.name(role) + " FROM " + member));
        return Request.DONE;
    }

    private Object remove(Request request) {
        String name = existing(request).name();
        if (name.equals(request.user())) {
            throw Problems.invalid("You cannot remove yourself", "Another admin can.");
        }
        onRemoved.accept(name);
        return Map.of("owns", users.remove(name));
    }

    private Users.User existing(Request request) {
        String name = Users.name(request.part("name"));
        return users.list().stream()
                .filter(user -> user.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problems.notFound("user " + name, null));
    }

    /// All are checked before anything is changed. Everyone has `public` anyway.
    private static Set<String> wantedRoles(Request request, UserChange change) {
        Set<String> wanted =
                new TreeSet<>(Lists.map(Problems.items(change.roles, "roles"), role -> role.toLowerCase(Locale.ROOT)));
        wanted.remove(Principal.PUBLIC.name());
        List<String> known = roles(request);
        for (String role : wanted) {
            if (!known.contains(role)) {
                throw Problems.notFound("role " + role, null);
            }
        }
        return wanted;
    }

    private static List<String> roles(Request request) {
        return Lists.map(show(request, "SHOW ROLES"), row -> text(row, "role"));
    }

    private Object grants(Request request) {
        String user = request.optional("user");
        String role = request.optional("role");
        List<Row> rows =
                show(request, "SHOW GRANT " + (user == null && role == null ? "" : whom(user, role)) + " ON ALL");
        // An owner's privileges cannot be revoked, and would bury the grants that can.
        Set<List<String>> owners = request.session()
                .compute(execution -> new HashSet<>(Lists.map(
                        execution.catalog().summaries(null),
                        table -> List.of(
                                table.database(),
                                table.name(),
                                table.owner().kind().name(),
                                table.owner().name().toLowerCase(Locale.ROOT)))));
        return Map.of(
                "grants",
                rows.stream()
                        .filter(row -> !owners.contains(Lists.map(
                                List.of("database", "table", "principal_type", "principal_name"),
                                column -> text(row, column))))
                        .map(this::grantOf)
                        .distinct()
                        .toList());
    }

    /// `SHOW GRANT` has a path in the place of a database, and no table.
    private Grant grantOf(Row row) {
        boolean toUser = text(row, "principal_type").equals(Principal.Kind.USER.name());
        boolean onPath = text(row, "table").isEmpty();
        return new Grant(
                toUser ? text(row, "principal_name") : null,
                toUser ? null : text(row, "principal_name"),
                onPath ? null : text(row, "database"),
                onPath ? null : text(row, "table"),
                onPath ? paths.of(text(row, "database")) : null,
                text(row, "privilege"),
                Boolean.TRUE.equals(row.get("grant_option")));
    }

    private static String what(Grant grant) {
        String privilege = Problems.required(grant.privilege, "privilege").toUpperCase(Locale.ROOT);
        if (!PRIVILEGES.contains(privilege)) {
            throw Problems.invalid("privilege is SELECT, INSERT, UPDATE, DELETE or ALL", null);
        }
        if ((grant.path == null) == (grant.table == null)) {
            throw Problems.invalid("A grant names either a table or a path", null);
        }
        return privilege
                + (grant.path != null
                        ? " ON URI " + SqlQuoting.text(grant.path)
                        : " ON TABLE "
                                + SqlQuoting.qualified(
                                        Objects.requireNonNullElse(grant.database, Database.DEFAULT),
                                        Problems.required(grant.table, "table")));
    }

    private static String whom(@Nullable String user, @Nullable String role) {
        if ((user == null) == (role == null)) {
            throw Problems.invalid("A grant names either a user or a role", null);
        }
        return user != null
                ? "USER " + SqlQuoting.name(user)
                : "ROLE " + SqlQuoting.name(Problems.required(role, "role"));
    }

    private static Object run(Request request, String statement) {
        request.session().update(statement);
        return Request.DONE;
    }

    private static List<Row> show(Request request, String statement) {
        return new Rows(request.session().show(statement), ZoneOffset.UTC).toList();
    }

    private static String text(Row row, String column) {
        return Objects.requireNonNullElse(row.getString(column), "");
    }
}
