<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ringsort</groupId>
    <artifactId>ringsort-parent</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>ringsort-offheap-buffer</artifactId>
  <name>Ringsort off-heap buffer</name>
  <description>MapOutputBuffer: the native ring, its sort, spill files and merge.</description>

  <properties>
    <!-- Slow tests of algorithms and of files, in which the two kinds of memory do not differ. -->
    <foreign.excludes>CliffsTest, DamagedSpillTest, ForecastTest, GuessedOrderTest, SegmentSortTest, SharedDirectoryTest, TempFilesTest</foreign.excludes>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ringsort</groupId>
      <artifactId>ringsort-codecs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>0.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessors>
                <processor>org.openjdk.jcstress.infra.processors.JCStressTestProcessor</processor>
              </annotationProcessors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests need the optimizing compiler. Small units and a plain collector save a third of their time. -->
          <argLine>-XX:+UseSerialGC -Xms1g -Xmn600m -XX:InlineSmallCode=1000 -XX:FreqInlineSize=100 ${leak.check.flags}</argLine>
          <systemPropertyVariables>
            <!-- Runs the leak check after every test. -->
            <junit.jupiter.extensions.autodetection.enabled>true</junit.jupiter.extensions.autodetection.enabled>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>test-tools</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Other modules must resolve it even when tests are not compiled. -->
              <skip>false</skip>
              <includes>
                <include>io/ringsort/buffer/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the tests again on the JDK in foreign.jdk, 22 or later, where the engine uses java.lang.foreign. -->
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
                  <reportNameSuffix>foreign</reportNameSuffix>
                  <excludes>
                    <exclude>**/*$*, ${foreign.excludes}</exclude>
                  </excludes>
                  <systemPropertyVariables>
                    <second.jdk>true</second.jdk>
                    <sweeps>false</sweeps>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>matrix</id>
      <properties>
        <foreign.excludes/>
      </properties>
    </profile>
    <!-- Exempts naming sun.misc.Unsafe, which only a forked javac without "release" can do. -->
    <profile>
      <id>strict</id>
      <properties>
        <maven.compiler.release/>
        <maven.compiler.source>17</maven.compiler.source>
        <maven.compiler.target>17</maven.compiler.target>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <fork>true</fork>
                  <compilerArgs combine.children="append">
                    <arg>-XDignore.symbol.file</arg>
                    <!-- Newer JDKs also warn of its removal, and of the missing "release". -->
                    <arg>-Xlint:-options,-removal</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                    <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                    <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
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
