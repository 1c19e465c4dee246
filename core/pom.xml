<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ringsort</groupId>
    <artifactId>ringsort-parent</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>ringsort-core</artifactId>
  <name>Ringsort core</name>
  <description>Sorter, for more data than fits in memory, and MapReduce jobs with a local runner.</description>

  <dependencies>
    <dependency>
      <groupId>io.ringsort</groupId>
      <artifactId>ringsort-offheap-buffer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ringsort</groupId>
      <artifactId>ringsort-offheap-buffer</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-bytes</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-core</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Real serializers and a real JDBC driver, for the manual's examples. -->
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>4.32.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${short.run.flags} ${leak.check.flags}</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <forkCount>${test.forks}</forkCount>
          <systemPropertyVariables>
            <junit.jupiter.execution.timeout.default>10m</junit.jupiter.execution.timeout.default>
            <project.version>${project.version}</project.version>
            <agrona.versions>${agrona.version},${agrona.newest.version}</agrona.versions>
            <maven.home>${maven.home}</maven.home>
            <maven.repository>${settings.localRepository}</maven.repository>
            <maven.mode>offline=${settings.offline}</maven.mode>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Seeing through a comparator leans on how the JDK builds it, so that test runs again on the JDK in foreign.jdk. -->
    <profile>
      <id>foreign</id>
      <activation>
        <property>
          <name>foreign.jdk</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>foreign</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <jvm>${foreign.jdk}/bin/java</jvm>
                  <includes>
                    <include>**/ComparatorChainTest.java</include>
                  </includes>
                  <forkCount>1</forkCount>
                  <reportNameSuffix>foreign</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
