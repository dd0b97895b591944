<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>loiter</groupId>
    <artifactId>loiter</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sim-spark</artifactId>
  <description>All that needs Apache Spark: conformance tests, and experiments on a Spark cluster</description>

  <dependencies>
    <dependency>
      <groupId>loiter</groupId>
      <artifactId>sim-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
