package dev.skep.session.settings;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Installation;
import dev.skep.sql.Variables;
import dev.skep.tables.fs.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/// Finds and reads `hive-site.xml` and Hadoop's files of that form.
public final class SiteFile {
    private static final String CORE_SITE = "core-site.xml";

    private SiteFile() {}

    /// The properties of `hive-site.xml`, over the default file system that `core-site.xml` names.
    public static Map<String, String> find(Path home) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (first(CORE_SITE, hadoopFolders(home)) instanceof Path file) {
            // The rest of it is for Hadoop's client, which reads it again, with the files that it includes.
            Map<String, String> core = read(file, true);
            String key = Locations.DEFAULT_FILE_SYSTEM.key();
            if (core.getOrDefault(key, core.get("fs.default.name")) instanceof String value) {
                properties.put(key, Variables.substitute(value, core::get));
            }
        }
        if (first("hive-site.xml", hiveFolders(home)) instanceof Path file) {
            properties.putAll(read(file, false));
        }
        return properties;
    }

    /// Those of `core-site.xml` and `hdfs-site.xml` that exist.
    public static List<Path> hadoopFiles(Path home) {
        List<Path> files = new ArrayList<>();
        for (String name : List.of(CORE_SITE, "hdfs-site.xml")) {
            if (first(name, hadoopFolders(home)) instanceof Path file) {
                files.add(file);
            }
        }
        return files;
    }

    private static @Nullable Path first(String name, List<Path> folders) {
        for (Path folder : folders) {
            if (Files.exists(folder.resolve(name))) {
                return folder.resolve(name);
            }
        }
        return null;
    }

    private static List<Path> hadoopFolders(Path home) {
        List<Path> folders = hiveFolders(home);
        Installation.folderIn("HADOOP_CONF_DIR").ifPresent(folders::addFirst);
        return folders;
    }

    private static List<Path> hiveFolders(Path home) {
        List<Path> folders = new ArrayList<>();
        Installation.folderIn("HIVE_CONF_DIR").ifPresent(folders::add);
        folders.add(home.resolve("conf"));
        Installation.folder().ifPresent(install -> folders.add(install.resolve("conf")));
        return folders;
    }

    private static Map<String, String> read(Path file, boolean skipIncludes) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream in = Files.newInputStream(file)) {
            return properties(factory.createXMLStreamReader(in), skipIncludes);
        } catch (IOException | XMLStreamException e) {
            String problem = String.valueOf(e.getMessage()).replace('\n', ' ');
            throw new SkepException(ErrorCode.INVALID_SETTING, "Cannot read " + file + ": " + problem).causedBy(e);
        }
    }

    private static Map<String, String> properties(XMLStreamReader xml, boolean skipIncludes) throws XMLStreamException {
        Map<String, String> properties = new LinkedHashMap<>();
        String name = null;
        String value = null;
        while (xml.hasNext()) {
            xml.next();
            if (xml.isStartElement()) {
                switch (xml.getLocalName()) {
                    case "property" -> {
                        name = xml.getAttributeValue(null, "name");
                        value = xml.getAttributeValue(null, "value");
                    }
                    case "name" -> name = xml.getElementText();
                    case "value" -> value = xml.getElementText();
                    case "include" -> {
                        if (!skipIncludes) {
                            throw new XMLStreamException("XInclude is not supported", xml.getLocation());
                        }
                    }
                    default -> {}
                }
            } else if (xml.isEndElement() && xml.getLocalName().equals("property") && name != null && value != null) {
                properties.put(name.strip(), value.strip());
            }
        }
        return properties;
    }
}
