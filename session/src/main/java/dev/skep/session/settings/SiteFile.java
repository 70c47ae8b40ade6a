package dev.skep.session.settings;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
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

/// Reads `hive-site.xml`.
public final class SiteFile {
    private static final String NAME = "hive-site.xml";

    private SiteFile() {}

    /// The properties of the first such file in `HIVE_CONF_DIR`, `conf` under `home`, or the installation's `conf`.
    public static Map<String, String> find(Path home) {
        List<Path> folders = new ArrayList<>();
        String configured = System.getenv("HIVE_CONF_DIR");
        if (configured != null && !configured.isEmpty()) {
            folders.add(Path.of(configured));
        }
        folders.add(home.resolve("conf"));
        String installation = System.getProperty("skep.install");
        if (installation != null) {
            folders.add(Path.of(installation, "conf"));
        }
        for (Path folder : folders) {
            if (Files.exists(folder.resolve(NAME))) {
                return read(folder.resolve(NAME));
            }
        }
        return Map.of();
    }

    static Map<String, String> read(Path file) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream in = Files.newInputStream(file)) {
            return properties(factory.createXMLStreamReader(in));
        } catch (IOException | XMLStreamException e) {
            String problem = String.valueOf(e.getMessage()).replace('\n', ' ');
            throw new SkepException(ErrorCode.INVALID_SETTING, "Cannot read " + file + ": " + problem).causedBy(e);
        }
    }

    private static Map<String, String> properties(XMLStreamReader xml) throws XMLStreamException {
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
                    case "include" -> throw new XMLStreamException("XInclude is not supported", xml.getLocation());
                    default -> {}
                }
            } else if (xml.isEndElement() && xml.getLocalName().equals("property") && name != null && value != null) {
                properties.put(name.strip(), value.strip());
            }
        }
        return properties;
    }
}
