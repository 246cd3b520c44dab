package org.splitpen.api.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.splitpen.api.Fixtures;
import org.splitpen.api.Json;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.policy.SignedRequest.Subject;
import tools.jackson.databind.JsonNode;

class SignedRequestTest {
  private static final JsonNode FILE = Json.MAPPER.readTree(Fixtures.bytes("signed-requests.json"));

  static final Identity CLIENT = Json.MAPPER.treeToValue(FILE.get("client"), Identity.class);
  static final Subject SUBJECT = Subject.digest("0a1b", "release", "04aa", new byte[] {1, 2, 3});
  static final SignedRequest FROZEN = SignedRequest.parse(FILE.get("digest").asString());

  @Test
  void requestsOfVersionOneStillVerifyAndOnlyForTheirSubject() {
    var window = SignedRequest.parse(FILE.get("window").asString());
    Subject asked = Subject.window("0a1b", "release", 3, 1800, "Version 2.4");

    assertThat(FROZEN.isBy(CLIENT, SUBJECT)).isTrue();
    assertThat(window.isBy(CLIENT, asked)).isTrue();
    assertThat(FROZEN.isBy(CLIENT, asked)).isFalse();
    assertThat(window.isBy(CLIENT, SUBJECT)).isFalse();
  }
}
