package dev.skep.session.access;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.access.Account;
import dev.skep.metastore.access.Documents;
import dev.skep.metastore.access.Principal;
import dev.skep.metastore.access.RoleGrant;
import dev.skep.session.run.Refusals;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/// The accounts that sign in with a password. Thread-safe. The caller decides who may manage them.
public final class Users {
    public static final String FIRST_ADMIN = "admin";
    /// In `SKEP_HOME`, until that password is changed.
    public static final String FIRST_PASSWORD_FILE = "admin-password";

    public static final int SHORTEST_PASSWORD = 8;
    public static final int LONGEST_PASSWORD = 1024;

    private static final int RANDOM_BYTES = 18;

    /// @param roles those granted to the user directly
    public record User(String name, List<String> roles, Instant created) {}

    private final Catalog catalog;
    private final AccessStore store;
    private final Path firstPasswordFile;

    /// For each user, a quick digest of the password that last passed the slow hash. It lives only in memory.
    private final Map<String, byte[]> verified = new ConcurrentHashMap<>();

    private final String digestSalt = randomPassword();

    /// A flood of wrong passwords leaves half the cores to queries.
    private final Semaphore hashing =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

    Users(Catalog catalog, Path home) {
        this.catalog = catalog;
        this.store = catalog.access();
        this.firstPasswordFile = home.resolve(FIRST_PASSWORD_FILE);
    }

    /// Whether a user may be called so. A name is also that of a folder, and goes into LDAP's names and filters.
    public static boolean isName(String name) {
        return !name.isEmpty()
                && name.length() <= AccessStore.LONGEST_NAME
                && name.charAt(0) != '.'
                && name.charAt(0) != '-'
                && name.chars().allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || "_.-@".indexOf(c) >= 0));
    }

    /// The name in lower case, which is how users are known.
    public static String name(String typed) {
        if (!isName(typed)) {
            throw Refusals.invalid(
                    null,
                    "'" + typed + "' cannot be the name of a user",
                    "A name has 1 to " + AccessStore.LONGEST_NAME
                            + " of A-Z a-z 0-9 _ . - @, and starts with neither a dot nor a dash.");
        }
        return typed.toLowerCase(Locale.ROOT);
    }

    public static String randomPassword() {
        byte[] bytes = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(bytes);
        // Letters and digits need no quoting in a URL or on a command line.
        return Base64.getEncoder().encodeToString(bytes).replace('+', 'x').replace('/', 'y');
    }

    public List<User> list() {
        return store.reading(() -> Lists.map(
                store.accounts(),
                account -> new User(
                        account.name(),
                        Lists.map(store.rolesOf(Principal.user(account.name())), RoleGrant::role),
                        Instant.ofEpochSecond(account.createTime()))));
    }

    /// It has another id once the user was removed and added again, and another hash once the password was changed.
    public Optional<Account> account(String name) {
        return store.reading(() -> store.account(name));
    }

    /// What users keep for themselves, whether or not they have an account here.
    public Documents documents() {
        return store.documents();
    }

    /// Whether `admin` still has the password that it was created with.
    public boolean hasFirstPassword() {
        return Files.exists(firstPasswordFile);
    }

    public void add(String typedName, String password, boolean admin) {
        String name = name(typedName);
        String hash = hash(password);
        store.atomically(() -> {
            if (store.account(name).isPresent()) {
                throw Refusals.invalid(
                        null, "The user " + name + " already exists", "skep user passwd sets a password.");
            }
            create(name, hash, admin);
        });
    }

    /// Creates `admin` with a random password, unless some account is an admin's or has that name.
    ///
    /// @return the file that holds its password, if it was created
    public Optional<Path> addFirstAdmin() {
        if (!needsFirstAdmin()) {
            return Optional.empty();
        }
        String password = randomPassword();
        String hash = hash(password);
        boolean[] added = {false};
        store.atomically(() -> {
            if (needsFirstAdmin()) {
                // The file comes first, so that the account never exists with a password that nobody knows.
                PrivateFiles.write(firstPasswordFile, password + "\n");
                create(FIRST_ADMIN, hash, true);
                added[0] = true;
            }
        });
        return added[0] ? Optional.of(firstPasswordFile) : Optional.empty();
    }

    /// Also revokes all that the user was granted, and fails the next statement of each of their sessions.
    ///
    /// @return the names of the databases and tables that the user still owns
    public List<String> remove(String name) {
        store.atomically(() -> store.removeAccount(existing(name).name()));
        forgetFirstPassword(name);
        Predicate<Owner> theirs =
                owner -> owner.kind() == Owner.Kind.USER && owner.name().equalsIgnoreCase(name);
        return Lists.concat(
                Lists.filter(
                        catalog.databaseNames(),
                        each -> catalog.database(each)
                                .map(Database::owner)
                                .filter(theirs)
                                .isPresent()),
                Lists.map(
                        Lists.filter(catalog.summaries(null), table -> theirs.test(table.owner())),
                        TableSummary::qualifiedName));
    }

    public void setPassword(String name, String password) {
        String hash = hash(password);
        store.atomically(() -> store.setPasswordHash(existing(name).name(), hash));
        forgetFirstPassword(name);
    }

    /// Slow, whether or not there is such a user, except for the password that matched last time.
    public boolean hasPassword(String name, String password) {
        String stored = store.account(name).map(Account::passwordHash).orElse(PasswordHash.OF_NOBODY);
        // It covers the stored hash, so it stops matching when any process changes the password.
        byte[] digest = digest(digestSalt + stored + password);
        if (MessageDigest.isEqual(digest, verified.get(name))) {
            return true;
        }
        hashing.acquireUninterruptibly();
        try {
            if (!PasswordHash.matches(password, stored)) {
                return false;
            }
            verified.put(name, digest);
            return true;
        } finally {
            hashing.release();
        }
    }

    private void forgetFirstPassword(String name) {
        if (name(name).equals(FIRST_ADMIN)) {
            PrivateFiles.delete(firstPasswordFile);
        }
    }

    private boolean needsFirstAdmin() {
        return !Lists.any(
                store.accounts(),
                account -> account.name().equals(FIRST_ADMIN)
                        || store.withRoles(Principal.user(account.name())).contains(Principal.ADMIN));
    }

    private void create(String name, String hash, boolean admin) {
        long now = Instant.now().getEpochSecond();
        store.addAccount(name, hash, now);
        if (admin) {
            store.put(new RoleGrant(Principal.ADMIN.name(), Principal.user(name), true, Principal.ADMIN.name(), now));
        }
    }

    private Account existing(String name) {
        return store.account(name(name))
                .orElseThrow(() -> Refusals.invalid(null, "There is no user " + name, "skep user list names them."));
    }

    private static String hash(String password) {
        // SASL PLAIN ends a field at a NUL, and a password file at a line break.
        if (password.length() < SHORTEST_PASSWORD
                || password.length() > LONGEST_PASSWORD
                || password.chars().anyMatch(Character::isISOControl)) {
            throw Refusals.invalid(
                    null,
                    "A password has " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD
                            + " characters, and no control characters");
        }
        return PasswordHash.of(password);
    }

    /// A quick hash, for remembering in memory that a password has passed.
    public static byte[] digest(String salted) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(salted.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
