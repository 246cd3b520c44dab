<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.splitpen</groupId>
    <artifactId>splitpen</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>splitpen-party</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.splitpen</groupId>
      <artifactId>splitpen-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.splitpen</groupId>
      <artifactId>splitpen-ceremony</artifactId>
      <version>${project.version}</version>
      <!-- The servers print no sheets. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.pdfbox</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.zxing</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springdoc</groupId>
      <artifactId>springdoc-openapi-starter-webmvc-api</artifactId>
      <version>3.2.0</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
    </dependency>
  </dependencies>
</project>
