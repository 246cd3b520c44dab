<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>org.splitpen</groupId>
  <artifactId>splitpen</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Splitpen</name>
  <description>An ECDSA key that no machine ever holds</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>protocol</module>
    <module>alternatives</module>
    <module>recovery</module>
    <module>api</module>
    <module>store</module>
    <module>ceremony</module>
    <module>party</module>
    <module>coordinator</module>
    <module>cosigner</module>
    <module>cli</module>
    <module>bench</module>
    <module>e2e</module>
  </modules>

  <properties>
    <java.version>25</java.version>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <bouncycastle.version>1.87</bouncycastle.version>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-sources/.*</errorprone>
    <test.jvm>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC</test.jvm>
    <test.forks>2</test.forks>
    <!-- `make test-all` empties the first and turns the others off. -->
    <test.skipTags>slow</test.skipTags>
    <test.skipFuzz>true</test.skipFuzz>
    <test.skipPostgres>true</test.skipPostgres>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.bouncycastle</groupId>
        <artifactId>bcprov-jdk18on</artifactId>
        <version>${bouncycastle.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bouncycastle</groupId>
        <artifactId>bcpkix-jdk18on</artifactId>
        <version>${bouncycastle.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <failOnWarning>true</failOnWarning>
          <showWarnings>true</showWarnings>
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
          <compilerArgs>
            <!-- Calling libcrypto and the HSM is what "restricted" warns of. -->
            <arg>-Xlint:all,-processing,-restricted,-serial,-classfile,-try</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.splitpen -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${errorprone} -XepOpt:NullAway:OnlyNullMarked=true -Xep:NullAway:OFF</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm}</argLine>
          <forkCount>${test.forks}</forkCount>
          <excludedGroups>${test.skipTags}</excludedGroups>
          <environmentVariables>
            <OPENSSL_CONF>/dev/null</OPENSSL_CONF>
          </environmentVariables>
          <systemPropertyVariables>
            <splitpen.kernel>${project.basedir}/../provider/target/release/libsplitpen_kernel.so</splitpen.kernel>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludes>
                <exclude>**/*FuzzTest.java</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- Jazzer instruments whatever runs after it, so it gets a JVM of its own. -->
          <execution>
            <id>fuzz</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <skipTests>${test.skipFuzz}</skipTests>
              <includes>
                <include>**/*FuzzTest.java</include>
              </includes>
              <argLine>${test.jvm} -XX:+EnableDynamicAgentLoading --sun-misc-unsafe-memory-access=allow -Djazzer.instrument=org.splitpen.**</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <googleJavaFormat/>
            <removeUnusedImports/>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
