<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ringsort</groupId>
    <artifactId>ringsort-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>ringsort-offheap-buffer</artifactId>
  <name>Ringsort off-heap buffer</name>
  <description>MapOutputBuffer: the native ring, its sort, spill files and merge.</description>

  <dependencies>
    <dependency>
      <groupId>io.ringsort</groupId>
      <artifactId>ringsort-codecs</artifactId>
    </dependency>
  </dependencies>
</project>
