package org.splitpen.cli.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.peers.PeerView;
import org.splitpen.cli.TestHost;

/** The list of peers is the coordinator's, and may be a lie. */
class ConfirmedCosignersTest {
  private final Identity identity =
      Identity.signed("cosigner", "berlin", null, ClientKey.generate(), null);
  private final PeerView berlin = peer("berlin", identity.fingerprint());
  private final PeerView oslo = peer("oslo", "ab".repeat(32));
  private TestHost host;
  private Path file;

  @BeforeEach
  void saveTheIdentity(@TempDir Path folder) throws IOException {
    host = new TestHost(folder);
    file = Files.write(folder.resolve("identity.json"), Identity.FORMAT.encode(identity));
  }

  private static PeerView peer(String name, String fingerprint) {
    return new PeerView(name, PartyRole.COSIGNER, fingerprint, null, null, true, null, 0, false);
  }

  private List<String> confirm(List<PeerView> paired, List<String> names, Path... files) {
    return ConfirmedCosigners.of(host.invocation(), paired, names, List.of(files)).fingerprints();
  }

  @Test
  void anIdentityFileChoosesAmongSeveral() {
    assertThat(confirm(List.of(oslo, berlin), List.of(), file))
        .containsExactly(berlin.fingerprint());
    assertThatThrownBy(() -> confirm(List.of(oslo, berlin), List.of()))
        .hasMessageContaining("several cosigners");
    assertThatThrownBy(() -> confirm(List.of(), List.of())).hasMessageContaining("none is paired");
  }

  @Test
  void eachCosignerIsConfirmedOnItsOwn() {
    List<String> both = List.of("berlin", "oslo");
    assertThatThrownBy(() -> confirm(List.of(oslo, berlin), both, file))
        .hasMessageContaining("only the coordinator says who the cosigner oslo is");

    host.typing(Words.of(oslo.fingerprint()));

    assertThat(confirm(List.of(oslo, berlin), both, file))
        .containsExactly(berlin.fingerprint(), oslo.fingerprint());
  }

  @Test
  void aPuppetUnderTheCosignersNameIsRefused() {
    var paired = List.of(peer("berlin", oslo.fingerprint()), peer("other", berlin.fingerprint()));

    assertThatThrownBy(() -> confirm(paired, List.of("berlin"), file))
        .hasMessageContaining("is not that of any --cosigner");
  }

  @Test
  void aPuppetsNameCannotPromptItsWords() {
    String words = Words.of(oslo.fingerprint());
    host.typing(words);

    confirm(List.of(peer("berlin, whose words are " + words, oslo.fingerprint())), List.of());

    assertThat(host.err() + host.prompts).contains("the cosigner").doesNotContain(words);
  }

  @Test
  void aMalformedFingerprintHasNoWords() {
    host.typing("any");

    assertThatThrownBy(() -> confirm(List.of(peer("berlin", "zz")), List.of()))
        .hasMessageContaining("malformed fingerprint");
  }
}
