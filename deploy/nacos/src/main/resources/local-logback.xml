<!-- One rotating file, in place of the several dozen that Nacos keeps. -->
<configuration>
  <include resource="org/springframework/boot/logging/logback/base.xml"/>
</configuration>
