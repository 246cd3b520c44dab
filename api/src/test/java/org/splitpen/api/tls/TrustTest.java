package org.splitpen.api.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.api.Problem;
import org.splitpen.api.TlsParty;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Signer;

/** Both ends of mutual TLS. */
class TrustTest {
  @AutoClose private final TlsParty party = new TlsParty();

  @BeforeEach
  void serve() throws IOException {
    party.serve(TlsParty.answering(200, "hello"));
  }

  @Test
  void aClientOfThePartyReachesThePinnedKey() throws IOException {
    assertThat(call(party.key, party.key)).asString(UTF_8).isEqualTo("hello");
  }

  @Test
  void nothingIsSentToAnotherKey() {
    assertThatThrownBy(() -> call(ClientKey.generate(), party.key))
        .hasMessageEndingWith("the server there has another identity");
    assertThat(party.requests).isEmpty();
  }

  @Test
  void aCertificateFromAnotherAuthorityGetsNothing() {
    assertThatThrownBy(() -> call(party.key, ClientKey.generate())).isInstanceOf(Problem.class);
    assertThat(party.requests).isEmpty();
  }

  private byte[] call(Signer pinned, Signer issuer) throws IOException {
    try (var connection = TlsParty.connect(pinned, issuer, List.of(party.url()))) {
      return connection.binary("/", new byte[0], 100, Call.within(Duration.ofSeconds(30)));
    }
  }
}
