<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ringsort</groupId>
    <artifactId>ringsort-parent</artifactId>
    <version>1.0.0</version>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${leak.check.flags}</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
