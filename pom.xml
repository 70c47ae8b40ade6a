<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.skep</groupId>
  <artifactId>skep</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Skep</name>
  <description>A fast SQL warehouse that speaks Apache Hive's language and file layout.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <!-- A module uses only those above it. -->
  <modules>
    <module>testkit</module>
    <module>core</module>
    <module>sql</module>
    <module>functions</module>
    <module>plan</module>
    <module>expressions</module>
    <module>formats</module>
    <module>metastore</module>
    <module>plugins/hive-metastore</module>
    <module>tables</module>
    <module>planner</module>
    <module>engine</module>
    <module>stages</module>
    <module>session</module>
    <module>server</module>
    <module>web</module>
    <module>cli</module>
    <module>plugins/hive-udf</module>
    <module>bench</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <skep.test.jvm>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:+UseSerialGC -Xmx2g</skep.test.jvm>
    <!-- Off are the checks against this code's own idioms: vectors are records of arrays, hot loops combine flags
         without branching, plans are compared by identity, and a type pattern serves as a null test. -->
    <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-sources/.* -XepDisableWarningsInGeneratedCode -Xep:ArrayRecordComponent:OFF -Xep:BadInstanceof:OFF -Xep:EnumOrdinal:OFF -Xep:ShortCircuitBoolean:OFF -Xep:MissingSummary:OFF -Xep:OperatorPrecedence:OFF -Xep:ReferenceEquality:OFF -XepOpt:NullAway:AnnotatedPackages=dev.skep -XepOpt:NullAway:JSpecifyMode=${nullaway.jspecify}</errorprone.flags>
    <nullaway.jspecify>true</nullaway.jspecify>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>${skep.test.jvm}</argLine>
          <!-- It would make a cluster the default file system of the tests. -->
          <excludedEnvironmentVariables>HADOOP_CONF_DIR</excludedEnvironmentVariables>
          <excludedGroups>${skep.test.skipped}</excludedGroups>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Tests tagged "peers" need other programs; -Dskep.test.all runs them too. -->
    <profile>
      <id>self-contained-tests</id>
      <activation>
        <property>
          <name>!skep.test.all</name>
        </property>
      </activation>
      <properties>
        <skep.test.skipped>peers</skep.test.skipped>
      </properties>
    </profile>

    <!-- Plugins whose libraries are fetched only for those who ask. -->
    <profile>
      <id>large-plugins</id>
      <activation>
        <property>
          <name>skep.test.all</name>
        </property>
      </activation>
      <modules>
        <module>plugins/hadoop</module>
        <module>plugins/spark</module>
      </modules>
    </profile>

    <!-- Error Prone on all code and NullAway on the source. A profile, so that a first run builds quickly. -->
    <profile>
      <id>checks</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone.flags} -Xep:NullAway:ERROR</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
