<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.splitpen</groupId>
    <artifactId>splitpen</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>splitpen-alternatives</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.splitpen</groupId>
      <artifactId>splitpen-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.splitpen</groupId>
      <artifactId>splitpen-protocol</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/TestParts*</include>
                <include>**/primes.properties</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
