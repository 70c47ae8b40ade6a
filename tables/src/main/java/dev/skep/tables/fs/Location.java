package dev.skep.tables.fs;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An absolute, normalized place in a file system. As in Hadoop, its text is never percent-encoded.
///
/// @param path starts with a slash, and ends with one only if it is the root
public record Location(String scheme, String authority, String path) implements Serializable {
    /// The scheme of the machine's disk.
    public static final String DISK = "file";

    /// The scheme of Skep's own file system.
    public static final String OWN = "skep";

    /// The schemes of remote stores, each with the one that stands for all of its kind.
    private static final Map<String, String> REMOTE = Map.of(
            "hdfs", "hdfs", "s3a", "s3a", "s3", "s3a", "s3n", "s3a", "abfs", "abfs", "abfss", "abfs", "wasb", "wasb",
            "wasbs", "wasb");

    private static final String USUAL_HDFS_PORT = ":8020";

    /// Reads a location as [#toString] prints it and the metastore keeps it.
    public static Location parse(String text) {
        int colon = schemeLength(text);
        if (colon < 0) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM, "'" + text + "' is not a full location", "Write it as file:///folder.");
        }
        String scheme = text.substring(0, colon).toLowerCase(Locale.ROOT);
        if (!text.startsWith("//", colon + 1)) {
            return new Location(scheme, "", "/").resolve(text.substring(colon + 1));
        }
        int slash = text.indexOf('/', colon + 3);
        int end = slash < 0 ? text.length() : slash;
        String authority = text.substring(colon + 3, end);
        refuseCredentials(scheme, authority, text.indexOf('@', colon) > 0);
        boolean thisMachine = scheme.equals(DISK) && authority.equals("localhost");
        return new Location(scheme, thisMachine ? "" : authority, "/").resolve(text.substring(end));
    }

    /// Locations are stored and printed. An S3 secret may hold slashes, so its `@` can lie beyond the authority.
    private static void refuseCredentials(String scheme, String authority, boolean hasAtSign) {
        int colon = authority.indexOf(':');
        if (colon >= 0 && (colon < authority.indexOf('@') || (hasAtSign && "s3a".equals(REMOTE.get(scheme))))) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "A location on " + scheme + ":// cannot hold credentials",
                    "Put them in core-site.xml, or SET them. For S3 the keys are fs.s3a.access.key and fs.s3a.secret.key.");
        }
    }

    /// A place on the machine's disk.
    public static Location of(Path file) {
        return new Location(DISK, "", "/").resolve(file.toAbsolutePath().toUri().getPath());
    }

    /// Whether `text` starts with something like `file:/`.
    public static boolean hasScheme(String text) {
        return schemeLength(text) > 0;
    }

    private static int schemeLength(String text) {
        int colon = text.indexOf(":/");
        for (int i = 0; i < colon; i++) {
            char c = text.charAt(i);
            if (!Character.isLetter(c) && (i == 0 || !(Character.isDigit(c) || "+-.".indexOf(c) >= 0))) {
                return -1;
            }
        }
        return colon > 0 ? colon : -1;
    }

    /// Follows an absolute or relative path from here. No number of `..` leads above the root.
    public Location resolve(String other) {
        StringBuilder resolved = new StringBuilder(other.startsWith("/") || isRoot() ? "" : path);
        for (String name : other.split("/", -1)) {
            if (name.equals("..")) {
                resolved.setLength(Math.max(0, resolved.lastIndexOf("/")));
            } else if (!name.isEmpty() && !name.equals(".")) {
                resolved.append('/').append(name);
            }
        }
        return new Location(scheme, authority, resolved.isEmpty() ? "/" : resolved.toString());
    }

    /// The entry of this folder that is called `name`.
    public Location child(String name) {
        return new Location(scheme, authority, isRoot() ? "/" + name : path + "/" + name);
    }

    /// The root is its own parent.
    public Location parent() {
        return new Location(scheme, authority, path.substring(0, Math.max(1, path.lastIndexOf('/'))));
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public boolean isRoot() {
        return path.length() == 1;
    }

    /// Whether this is on HDFS or an object store.
    public boolean isRemote() {
        return REMOTE.containsKey(scheme);
    }

    /// Whether a rename here may be a copy and a delete for each file, which can stop half way.
    public boolean isObjectStore() {
        return isRemote() && !scheme.equals("hdfs");
    }

    /// Spells a remote location as its synonyms are spelled: `s3://b` as `s3a://b`, `hdfs://h:8020` as `hdfs://h`.
    public Location usualSpelling() {
        String usual = REMOTE.get(scheme);
        if (usual == null) {
            return this;
        }
        int end = authority.length() - (authority.endsWith(USUAL_HDFS_PORT) ? USUAL_HDFS_PORT.length() : 0);
        return new Location(usual, authority.substring(0, end).toLowerCase(Locale.ROOT), path);
    }

    /// Whether both are on one cluster, bucket or container.
    public boolean sharesStoreWith(Location other) {
        return usualSpelling().resolve("/").contains(other.usualSpelling());
    }

    /// Whether `other` is this location or lies below it.
    public boolean contains(Location other) {
        return scheme.equals(other.scheme)
                && authority.equals(other.authority)
                && other.path.startsWith(path)
                && (isRoot() || other.path.length() == path.length() || other.path.charAt(path.length()) == '/');
    }

    /// Whether one of `places` contains this location.
    public boolean isWithin(Set<Location> places) {
        return places.contains(this) || (!isRoot() && parent().isWithin(places));
    }

    /// Where this location is once `from`, which contains it, has been renamed to `to`.
    public Location moved(Location from, Location to) {
        return to.resolve("./" + path.substring(from.path.length()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Location that
                && path.equals(that.path)
                && scheme.equals(that.scheme)
                && authority.equals(that.authority);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return authority.isEmpty() ? scheme + ":" + path : scheme + "://" + authority + path;
    }
}
