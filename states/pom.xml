<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.colonnade</groupId>
    <artifactId>colonnade</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>colonnade-states</artifactId>
  <description>World states with scoped despawn, state components and pushdown stacks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.colonnade</groupId>
      <artifactId>colonnade-scheduler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.collections</groupId>
      <artifactId>eclipse-collections</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutates memory and core. It runs here because much of core is reached only by the tests of the later modules. -->
    <profile>
      <id>mutants</id>
      <properties>
        <mutants>dev.colonnade.memory.*,dev.colonnade.core.*</mutants>
        <mutants.tests>*Test,*Properties</mutants.tests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.colonnade</groupId>
          <artifactId>colonnade-memory</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>dev.colonnade</groupId>
          <artifactId>colonnade-core</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>org.hibernate.validator</groupId>
          <artifactId>hibernate-validator</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutants}</targetClasses>
              <targetTests>${mutants.tests}</targetTests>
              <additionalClasspathElements>
                <element>${project.basedir}/../memory/target/test-classes</element>
                <element>${project.basedir}/../core/target/test-classes</element>
                <element>${project.basedir}/../scheduler/target/test-classes</element>
              </additionalClasspathElements>
              <!-- A JVM that a test starts never sees the mutant, and the kernel tests wait for the optimising compiler. -->
              <excludedTestClasses>*.LaunchTest,*.NamedModuleTest,*.SimdTest,*.kernel.*</excludedTestClasses>
              <jvmArgs>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-Djqwik.database=</arg>
                <arg>-Djqwik.shrinking.default=OFF</arg>
              </jvmArgs>
              <outputFormats>HTML,XML</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
