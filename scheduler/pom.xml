<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.colonnade</groupId>
    <artifactId>colonnade</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>colonnade-scheduler</artifactId>
  <description>Systems, phases, worker groups and generated loops.</description>

  <properties>
    <jcstress.version>0.16</jcstress.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.colonnade</groupId>
      <artifactId>colonnade-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>fresh-jvm,${excludedGroups}</excludedGroups>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <!-- The tests that wait for the JIT get a JVM whose profiles the thousands of generated loops have not filled. -->
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>fresh-jvm</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>fresh-jvm</groups>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.colonnade</groupId>
          <artifactId>colonnade-checks</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.openjdk.jcstress</groupId>
          <artifactId>jcstress-core</artifactId>
          <version>${jcstress.version}</version>
          <scope>test</scope>
        </dependency>
        <!-- Eclipse's compiler writes other bytecode than javac for switches and loops, and both must lift. -->
        <dependency>
          <groupId>org.eclipse.jdt</groupId>
          <artifactId>ecj</artifactId>
          <version>3.43.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <!-- Compares the vector forms of Math's functions with Math for all 2^32 floats. It takes some minutes. -->
    <profile>
      <id>exhaustive</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <floats.stride>1</floats.stride>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Every build compiles the classes named *Stress. This profile generates their harness and runs it. -->
    <profile>
      <id>jcstress</id>
      <properties>
        <jcstress.options>-m quick</jcstress.options>
      </properties>
      <build>
        <!-- Keeps the harness out of the other builds. -->
        <directory>${project.basedir}/target/jcstress</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <!-- The generated harness is not free of warnings. -->
                  <compilerArgs combine.self="override"/>
                  <showWarnings>false</showWarnings>
                  <proc>full</proc>
                  <testIncludes>
                    <include>**/*Stress.java</include>
                  </testIncludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <!-- A worker thread would inherit a pinned actor's core. Short strides keep a sample that parks from
                       looking like a hang. -->
                  <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -af NONE -strideSize 64 -strideCount 4 ${jcstress.options}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
