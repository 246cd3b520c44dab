package org.splitpen.party.server;

import java.security.SecureRandom;
import org.splitpen.api.Json;
import org.splitpen.party.protocols.PartMaker;
import org.splitpen.protocol.link.Material;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** What a coordinator and a cosigner both import. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
@ComponentScan("org.splitpen.party")
public class PartyConfiguration {
  /** A misspelt field in a request is refused: passing over it could grant more than was meant. */
  @Bean
  JsonMapper json() {
    return Json.MAPPER.rebuild().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();
  }

  @Bean
  PartMaker partMaker() {
    return Material::makePart;
  }

  @Bean
  SecureRandom random() {
    return new SecureRandom();
  }
}
