package dev.skep.spark;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;
import org.slf4j.LoggerFactory;

/// Sends Spark's warnings to `spark.log`, and none to the terminal.
final class SparkLog {
    static final String NAME = "spark.log";

    private static final String PROVIDER = "slf4j.provider";

    private SparkLog() {}

    static synchronized void open(Path folder) {
        ConfigurationBuilder<BuiltConfiguration> builder = ConfigurationBuilderFactory.newConfigurationBuilder();
        builder.setStatusLevel(Level.OFF).setShutdownHook("disable");
        builder.add(builder.newAppender("file", "RollingFile")
                .addAttribute("fileName", folder.resolve(NAME))
                .addAttribute("filePattern", folder.resolve(NAME + ".%i"))
                .add(builder.newLayout("PatternLayout").addAttribute("pattern", "%d{ISO8601} %p %c{1}: %m%n%ex"))
                .addComponent(builder.newComponent("SizeBasedTriggeringPolicy").addAttribute("size", "10MB")));
        builder.add(builder.newRootLogger(Level.WARN).add(builder.newAppenderRef("file")));
        Configurator.reconfigure(builder.build(false));

        // The launcher names a provider for Skep's own copy of SLF4J. This one reads the same property, once.
        String skeps = System.clearProperty(PROVIDER);
        try {
            var _ = LoggerFactory.getILoggerFactory();
        } finally {
            if (skeps != null) {
                System.setProperty(PROVIDER, skeps);
            }
        }
    }
}
