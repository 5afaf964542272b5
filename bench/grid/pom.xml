<!-- The Selenium Grid that this benchmark starts. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>underpaint</groupId>
  <artifactId>grid-benchmark</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-grid</artifactId>
      <version>4.38.0</version>
    </dependency>
  </dependencies>
</project>
