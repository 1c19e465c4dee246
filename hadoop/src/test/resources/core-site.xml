<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>fs.file.impl</name>
    <value>io.ringsort.hadoop.UnforkedFileSystem</value>
  </property>
</configuration>
