<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>loiter</groupId>
    <artifactId>loiter</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sim-bench</artifactId>
  <description>JMH benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>loiter</groupId>
      <artifactId>sim-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>
</project>
