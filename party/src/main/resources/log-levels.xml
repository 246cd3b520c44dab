<included>
  <logger name="org.splitpen" level="INFO"/>
  <!-- These warn of what is so by design: optional certificates, and a description that is served. -->
  <logger name="org.apache.tomcat.util.net" level="ERROR"/>
  <logger name="org.springdoc" level="ERROR"/>
  <!-- These would quote a stranger's request. -->
  <logger name="org.springframework.web.servlet.PageNotFound" level="ERROR"/>
  <!-- It warns of each broken connection, which our own errors report. -->
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</included>
