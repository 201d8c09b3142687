<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>jvm-${postgres.platform}</id>
  <componentDescriptors>
    <componentDescriptor>common.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>target/bin/esclusa</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>target/quarkus-app</directory>
      <outputDirectory>quarkus-app</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
