package org.splitpen.api.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Fixtures;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;

class ConfigFileTest {
  static final ConfigFile FROZEN = ConfigFile.decode(Fixtures.bytes("config.json"), "it");
  private static final ConfigFile.ClientEntry WEB = FROZEN.clients().getLast();

  /** Anyone can sign a file, so a good signature says nothing of what is in it. */
  static byte[] signed(
      String kind, List<ConfigFile.ClientEntry> clients, List<ConfigFile.PeerEntry> peers) {
    var key = ClientKey.generate();
    return new ConfigFile(
            Identity.signed(kind, "a", null, key, null),
            Instant.EPOCH,
            clients,
            peers,
            List.of(),
            List.of(),
            List.of(),
            "")
        .signedBy(key)
        .encode();
  }

  private static ConfigFile.ClientEntry client(String name, Role role, String key) {
    return new ConfigFile.ClientEntry(name, role, key, null, false, WEB.grants());
  }

  private static void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> ConfigFile.decode(file, "it"))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aFileFromFormatOneStillOpens() {
    assertThat(WEB)
        .extracting(
            ConfigFile.ClientEntry::name,
            ConfigFile.ClientEntry::role,
            ConfigFile.ClientEntry::hasPin)
        .containsExactly("web-1", Role.SIGNER, true);
    assertThat(WEB.grants()).extracting(ClientView.Grant::keyName).containsExactly("web");
    assertThat(FROZEN.peers()).extracting(ConfigFile.PeerEntry::name).containsExactly("cosigner");
    assertThat(FROZEN.committees())
        .extracting(ConfigFile.CommitteeEntry::name)
        .containsExactly("root");
    assertThat(FROZEN.policies().getFirst().rules().lines())
        .containsExactly("rate: 100/min", "clients: [web-1]");
  }

  @Test
  void anEditorMayLayItOutAgain() {
    String saved = "\uFEFF" + Fixtures.text("config.json").replace("\n  ", "\r\n\t");

    assertThat(ConfigFile.decode(saved.getBytes(UTF_8), "it")).isEqualTo(FROZEN);
  }

  static Stream<Arguments> edits() {
    return Stream.of(
        Arguments.of("/exported", "2030-01-01T00:00:00Z"),
        Arguments.of("/clients/1/has_pin", false),
        Arguments.of("/clients/1/until", null),
        Arguments.of("/clients/1/grants/0/certs", true),
        Arguments.of("/peers/0/url", "https://b.example.com"),
        Arguments.of("/committees/0/own", false),
        Arguments.of("/committees/0/document/threshold", 2),
        Arguments.of("/policies/0/rules/rate", "101/min"),
        Arguments.of("/signer/name", "another"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void everyPartIsSigned(String pointer, Object value) {
    assertRefused(Fixtures.edited("config.json", pointer, value), "changed after it was signed");
  }

  @Test
  void aFieldThatWouldBePassedOverIsRefused() {
    assertRefused(Fixtures.edited("config.json", "/clients/1/revoked", true), "does not write");
  }

  @Test
  void aSignedFileHoldsOnlyWhatAPartyCouldHave() {
    String key = WEB.publicKey();

    assertRefused(signed("client", List.of(), List.of()), "not a party");
    assertRefused(signed("coordinator", List.of(WEB, WEB), List.of()), "web-1, is there twice");
    assertRefused(
        signed("coordinator", List.of(WEB, client("b", Role.SIGNER, key)), List.of()), "a key");
    assertRefused(
        signed("coordinator", List.of(client("b", Role.SIGNER, "AAAA")), List.of()),
        "key is damaged");
    assertRefused(
        signed("coordinator", List.of(client("b\u001b", Role.SIGNER, key)), List.of()),
        "a client's name");
    assertRefused(
        signed("coordinator", List.of(client("b", Role.AUDITOR, key)), List.of()),
        "no invitation gives");
    assertRefused(signed("cosigner", List.of(WEB), List.of()), "no invitation gives");
    assertRefused(
        signed(
            "cosigner",
            List.of(new ConfigFile.ClientEntry("b", Role.COORDINATOR, key, null, false, List.of())),
            List.of()),
        "no invitation gives");
    var other = new ConfigFile.PeerEntry("b", null, FROZEN.signer());
    assertRefused(signed("coordinator", List.of(), List.of(other)), "cannot be a coordinator's");
    assertRefused(new byte[ConfigFile.LARGEST_BYTES + 1], "16 MiB");
  }
}
